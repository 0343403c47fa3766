#pragma once

#include "core/input/report/input_file.h"
#include "core/sql/ddl/definition_text.h"

#include <map>
#include <stop_token>

namespace lockscope {

class RowCollector;

/// The tables, triggers, views, routines and first rows of a dump, a script or an article, as text that no server has
/// seen yet.
class Dump {
public:
    /// The name of a table whose DESCRIBE output comes without one.
    static constexpr std::string_view unnamedTable = "unnamed_table";

    /// Streams a file of any size, or the SQL files of a folder as mydumper and MySQL Shell write it. Throws Error when
    /// it defines no table.
    static Dump read(const InputFile& input, const std::stop_token& stop = {}) { return readAll({input}, stop); }
    static Dump readAll(const InputFiles& inputs, const std::stop_token& stop = {});
    static Dump ofText(std::string_view text);
    /// What another server has read, to be read again.
    static Dump ofCatalog(const Catalog& catalog);

    /// Of each table it has the name, the rows, and the parents of its foreign keys, but no columns.
    const Catalog& written() const { return m_written; }
    /// Its CREATE TABLE, and then whatever alters it.
    const std::vector<sql::DefinitionText>& statementsOf(const std::string& table) const
    {
        return m_statements.at(table);
    }
    /// Such as `mysql 8.4`, where a dump's header tells.
    const std::string& server() const { return m_server; }
    /// Such as `CHARACTER SET latin1`, from its CREATE DATABASE; empty if it has none.
    const std::string& schemaOptions() const { return m_schemaOptions; }
    void forgetRows()
    {
        for (auto& table : m_written.tables)
            table.rows.clear();
    }

    /// What was left out or is in doubt.
    const Strings& warnings() const { return m_warnings; }
    /// That it was read from. They have the rows that it has left out.
    const InputFiles& files() const { return m_files; }

private:
    static Dump collected(RowCollector& collector, const std::string& name);
    void addTable(sql::DefinitionText definition);
    void addPrograms(std::vector<StoredProgram> programs);
    Table* tableNamed(const std::string& name);

    Catalog m_written;
    std::map<std::string, std::size_t> m_positions;
    std::map<std::string, std::vector<sql::DefinitionText>> m_statements;
    std::string m_server;
    std::string m_schemaOptions;
    Strings m_warnings;
    InputFiles m_files;
};

} // namespace lockscope
