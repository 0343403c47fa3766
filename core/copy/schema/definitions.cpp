#include "core/copy/schema/definitions.h"

#include "core/copy/schema/live_definitions.h"
#include "core/input/report/encoding.h"
#include "core/input/report/text_file.h"
#include "core/sql/ddl/definition_text.h"
#include "core/sql/ddl/table_text.h"
#include "core/sql/names.h"
#include "core/sql/quoting.h"

#include <set>

namespace lockscope {
namespace {

/// Replaces collations that a server lacks with the nearest that it has.
class CollationMapper {
public:
    CollationMapper(Connection& connection, Strings& warnings) : m_connection(connection), m_warnings(warnings)
    {
        for (const auto& row : connection.query("SHOW COLLATION")) {
            m_known.insert(textAt(row, 0));
            if (textAt(row, 3) == "Yes")
                m_defaults[textAt(row, 1)] = textAt(row, 0);
        }
    }

    std::string apply(const std::string& statement)
    {
        return sql::withCollations(statement, std::bind_front(&CollationMapper::nearest, this));
    }

private:
    std::optional<std::string> nearest(const std::string& name)
    {
        const auto cut = name.find('_');
        if (m_known.contains(name) || cut == std::string::npos)
            return std::nullopt;
        auto charset = name.substr(0, cut);
        // MariaDB takes names that it does not list.
        if (std::ranges::all_of(name, isWordByte) &&
            m_connection.attempt(fmt::format("DO _{} '' COLLATE {}", charset, name)).error == 0) {
            m_known.insert(name);
            return std::nullopt;
        }
        if (charset == "utf8" || charset == "utf8mb3")
            charset = m_defaults.contains("utf8") ? "utf8" : "utf8mb3";
        if (auto renamed = charset + name.substr(cut); m_known.contains(renamed))
            return renamed;
        const bool exact = name.ends_with("_bin") || contains(name, "_cs");
        for (const auto& candidate : {charset + (exact ? "_bin" : "_unicode_520_ci"), m_defaults[charset]}) {
            if (m_known.contains(candidate)) {
                addOnce(m_warnings, say("This server has no collation {}, so {} stands in for it. Some text may sort "
                                        "differently.",
                                        name, candidate));
                return candidate;
            }
        }
        return std::nullopt;
    }

    Connection& m_connection;
    Strings& m_warnings;
    std::set<std::string> m_known;
    std::map<std::string, std::string> m_defaults;
};

/// Output that names no table is of the one that the statements name and the dump lacks.
std::string nameOfUnnamed(const Dump& dump, const Strings& statements)
{
    for (const auto& statement : statements)
        if (const auto names = sql::namesIn(statement);
            names.size() == 1 && (statement == names[0] || statement == sql::quoteName(names[0])) &&
            !dump.written().table(names[0]))
            return names[0];
    return std::string(Dump::unnamedTable);
}

class DumpLoader {
public:
    DumpLoader(Workbench& bench, Strings& warnings)
        : m_bench(bench), m_connection(bench.connect()), m_collations(*m_connection, warnings), m_warnings(warnings)
    {
        m_connection->query("SET foreign_key_checks = 0, sql_mode = 'NO_AUTO_VALUE_ON_ZERO'");
        // Not every server has these, and not every account may set them.
        m_connection->attempt("SET innodb_strict_mode = 0");
        m_connection->attempt("SET restrict_fk_on_non_standard_key = 0");
    }

    /// Gives the collation that the schema has then; empty if it is unchanged.
    std::string alterSchema(const std::string& options)
    {
        const auto before = m_connection->value("SELECT @@collation_database");
        m_connection->attempt(m_collations.apply("ALTER DATABASE" + options));
        const auto after = m_connection->value("SELECT @@collation_database");
        return after == before ? "" : after;
    }

    void define(const sql::DefinitionText& definition)
    {
        const auto statement = m_collations.apply(definition.sql);
        auto refusal = run(statement + definition.partitioning);
        if (refusal && !definition.partitioning.empty() && !(refusal = run(statement)))
            m_warnings.push_back(say("The partitioning of {} cannot be read, and is left out.", definition.table));
        if (refusal)
            failures.push_back(say("{} refuses a definition of {}: {}", serverName(), definition.table, *refusal));
    }

    void define(const StoredProgram& program)
    {
        if (program.definition.empty())
            failures.push_back(say("{} is left out, since the account may not see its definition.", program.name));
        else if (const auto refusal = run(m_collations.apply(program.definition)))
            failures.push_back(say("{} refuses a definition of {}: {}", serverName(), program.name, *refusal));
    }

    /// Those of the table's INSERT statements that the server takes.
    Strings acceptedRows(const Table& table)
    {
        auto accepted = table.rows;
        std::erase_if(accepted, [&](const std::string& insert) {
            const auto refusal = run(insert);
            if (contains(insert, " x'") && metUndecodedText())
                throw Error(say("The dump's rows of {} have text that is not UTF-8. Name its encoding with --encoding, "
                                "or in the open dialog.",
                                table.name));
            if (refusal)
                addOnce(m_warnings, say("Rows of {} are left out: {}", table.name, elide(*refusal, 100)));
            return refusal.has_value();
        });
        return accepted;
    }

    Strings failures;

private:
    std::string serverName() const { return m_bench.capabilities().version.name(); }

    /// Bytes that are no UTF-8 are sent in hex. Only the server knows whether their column holds text.
    bool metUndecodedText()
    {
        constexpr std::array badStringCodes{"1300", "1366", "3854"};
        return std::ranges::any_of(m_connection->query("SHOW WARNINGS"), [&](const Row& warning) {
            return has(badStringCodes, textAt(warning, 1)) && contains(textAt(warning, 2), "string");
        });
    }

    std::optional<std::string> run(const std::string& statement)
    {
        m_bench.requireContained(statement, 1);
        const auto result = m_connection->attempt(statement);
        return result.error == 0 ? std::nullopt : std::optional(m_bench.asWritten(result.message));
    }

    Workbench& m_bench;
    Workbench::Lease m_connection;
    CollationMapper m_collations;
    Strings& m_warnings;
};

} // namespace

std::vector<const StoredProgram*> inCreationOrder(const std::vector<StoredProgram>& programs)
{
    std::vector<const StoredProgram*> order;
    std::set<const StoredProgram*> visited;
    const std::function<void(const StoredProgram&)> visit = [&](const StoredProgram& program) {
        if (!visited.insert(&program).second)
            return;
        for (const auto& other : programs)
            if (program.kind == ProgramKind::View && other.kind != ProgramKind::Trigger &&
                contains(lower(program.definition), lower(other.name)) && other.name != program.name &&
                sql::namesAnyOf(program.definition, {other.name}))
                visit(other);
        order.push_back(&program);
    };
    std::ranges::for_each(programs, visit);
    return order;
}

Catalog loadDefinitions(Workbench& bench, const Dump& dump, const Strings& statements, Strings& warnings)
{
    auto wanted = statements;
    wanted.emplace_back(Dump::unnamedTable);
    auto part = statements.empty() ? dump.written() : reachedPart(dump.written(), wanted, Around::Yes);
    const auto renamed = nameOfUnnamed(dump, statements);
    for (const auto& warning : dump.warnings())
        addOnce(warnings, replaceAll(warning, Dump::unnamedTable, renamed));
    if (part.tables.empty())
        return {};
    bench.prepare({});
    DumpLoader loader(bench, warnings);
    auto collation = dump.schemaOptions().empty() ? "" : loader.alterSchema(dump.schemaOptions());
    for (const auto& table : part.tables) {
        for (auto definition : dump.statementsOf(table.name)) {
            definition.sql = replaceAll(definition.sql, sql::quoteName(Dump::unnamedTable), sql::quoteName(renamed));
            loader.define(definition);
        }
    }
    for (auto& table : part.tables)
        table.rows = loader.acceptedRows(table);
    // A dump of one database has no CREATE DATABASE. Its tables mostly got their collation from it.
    if (dump.schemaOptions().empty() && !part.programs.empty())
        if (const auto usual =
                bench.observer().value(fmt::format("SELECT TABLE_COLLATION FROM information_schema.TABLES WHERE "
                                                   "TABLE_SCHEMA = '{}' GROUP BY 1 ORDER BY COUNT(*) DESC, 1",
                                                   bench.schema()));
            !usual.empty())
            collation = loader.alterSchema(" COLLATE " + usual);
    for (const auto* program : inCreationOrder(part.programs))
        loader.define(*program);
    auto catalog = *bench.catalog(true);
    catalog.collation = collation;
    if (catalog.tables.empty())
        throw Error(loader.failures.front());
    for (const auto& failure : loader.failures)
        addOnce(warnings, failure);
    for (auto& table : catalog.tables) {
        if (const auto* written = part.table(table.name)) {
            table.rows = written->rows;
            table.rowsCut = written->rowsCut;
        }
    }
    // The server prints a view in a form that its author would not know.
    for (auto& program : catalog.programs)
        if (const auto* written = findIf(part.programs,
                                         [&](const StoredProgram& each) {
                                             return each.kind == ProgramKind::View && program.kind == each.kind &&
                                                    each.name == program.name;
                                         });
            written && !sql::namesAnyOf(written->definition, {"COLLATE"}))
            program.definition = written->definition;
    return catalog;
}

Catalog readDefinitions(Connection& connection, const Recording& incidents, Strings& warnings)
{
    std::map<std::string, std::set<std::string>> locked;
    const auto want = [&](const Lock& lock) {
        if (lock.onRecord())
            locked[lock.schema].insert(lock.table);
    };
    for (auto deadlock : incidents.deadlocks)
        deadlock.forEachLock(want);
    for (int i = 0; i < incidents.size(); ++i)
        if (incidents.moment(i).kind == MomentKind::Waits)
            std::ranges::for_each(incidents.frame(i)->locks, want);
    Catalog catalog;
    for (const auto& [schema, names] : locked) {
        auto read = readReachedDefinitions(connection, schema, statementsOf(incidents));
        for (const auto& name : names)
            if (!read.table(name))
                warnings.push_back(say("The server has no table {}.{} that this account can see.", schema, name));
        for (auto& table : read.tables) {
            table.schema = schema;
            catalog.tables.push_back(std::move(table));
        }
        std::ranges::move(read.programs, std::back_inserter(catalog.programs));
        std::ranges::move(read.views, std::back_inserter(catalog.views));
        std::ranges::move(read.routines, std::back_inserter(catalog.routines));
    }
    return catalog;
}

} // namespace lockscope
