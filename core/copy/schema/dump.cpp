#include "core/copy/schema/dump.h"

#include "core/base/model/error.h"
#include "core/copy/schema/pasted_text.h"
#include "core/copy/schema/reached_part.h"
#include "core/copy/schema/row_collector.h"
#include "core/input/report/encoding.h"
#include "core/input/report/text_file.h"
#include "core/input/trace/trace.h"
#include "core/sql/ddl/table_text.h"
#include "core/sql/literal.h"
#include "core/sql/names.h"
#include "core/sql/statement.h"

#include <filesystem>
#include <set>

namespace lockscope {
namespace {

/// A folder stands for its SQL files.
InputFiles sqlFilesOf(const InputFiles& inputs, Strings& warnings)
{
    InputFiles files;
    for (const auto& input : inputs) {
        std::error_code notAFolder;
        std::set<std::string> paths;
        for (const auto& entry : std::filesystem::directory_iterator(input.path, notAFolder))
            paths.insert(entry.path());
        if (notAFolder)
            files.push_back(input);
        for (const auto& path : paths) {
            if (path.ends_with(".sql") || path.ends_with(".sql.gz"))
                files.emplace_back(path, input.encoding);
            else if (path.ends_with(".zst") || path.ends_with(".tsv") || path.ends_with(".dat"))
                addOnce(warnings, say("{}: files that are packed with zstd or hold rows as text are left out. Unpack "
                                      "the former; for the latter, add a mysqldump.",
                                      input.path));
        }
    }
    return files;
}

} // namespace

Dump Dump::readAll(const InputFiles& inputs, const std::stop_token& stop)
{
    const auto name = join(mapped(inputs, &InputFile::path), ", ");
    Strings warnings;
    const auto files = sqlFilesOf(inputs, warnings);
    RowCollector collector(name);
    for (const auto& input : files) {
        TextFile file(input);
        for (auto piece = file.read(); !piece.empty(); piece = file.read()) {
            throwIfStopped(stop);
            collector.feed(piece);
        }
        if (files.size() > 1)
            collector.feed("\n;\n");
        if (file.truncated())
            warnings.push_back(fmt::format("{}: {}", input.path,
                                           say("The gzip data ends early, so the rest of the file is missing.")));
    }
    auto dump = collected(collector, name);
    std::ranges::copy(warnings, std::back_inserter(dump.m_warnings));
    dump.m_files = files;
    return dump;
}

Dump Dump::ofText(std::string_view text)
{
    RowCollector collector(say("the definitions"));
    collector.feed(text);
    return collected(collector, say("the definitions"));
}

Dump Dump::ofCatalog(const Catalog& catalog)
{
    Dump dump;
    dump.m_schemaOptions = catalog.collation.empty() ? "" : " COLLATE " + catalog.collation;
    for (const auto& table : catalog.tables) {
        if (dump.tableNamed(table.name))
            continue;
        for (auto& definition : sql::findDefinitions(table.definition).tables)
            dump.addTable(std::move(definition));
        if (auto* added = dump.tableNamed(table.name)) {
            added->rows = table.rows;
            added->rowsCut = table.rowsCut;
        }
    }
    dump.addPrograms(catalog.programs);
    return dump;
}

Dump Dump::collected(RowCollector& collector, const std::string& name)
{
    collector.finish();
    Dump dump;
    for (const auto line : split(std::string_view(collector.text()).substr(0, 1000), '\n'))
        if (constexpr std::string_view label = "-- Server version"; line.starts_with(label))
            dump.m_server = trace::serverNamedBy(line.substr(std::min(line.find_first_of("0123456789"), line.size())));
    const auto text = withoutDecoration(std::exchange(collector.text(), {}));
    auto found = sql::findDefinitions(text);
    dump.m_schemaOptions = sql::schemaOptionsIn(text);
    if (contains(text, "Field") && contains(text, "Type"))
        for (const auto& described : describedTables(text, std::string(unnamedTable), dump.m_warnings))
            for (auto& definition : sql::findDefinitions(described).tables)
                if (!has(mapped(found.tables, &sql::DefinitionText::table), definition.table))
                    found.tables.push_back(std::move(definition));
    // A dump defines each view twice, and an old one makes a table of the first.
    std::set<std::string> views;
    for (const auto& program : found.programs)
        if (program.kind == ProgramKind::View)
            views.insert(program.name);
    for (auto& definition : found.tables) {
        if (!isUtf8(definition.sql + definition.partitioning))
            throw Error(say("{}: the definition of {} is not in UTF-8. Name its encoding with --encoding.", name,
                            repairUtf8(definition.table)));
        if (!views.contains(definition.table))
            dump.addTable(std::move(definition));
    }
    if (dump.m_written.tables.empty())
        throw Error(say("There is no CREATE TABLE statement in {}.", name));
    dump.addPrograms(std::move(found.programs));
    for (auto& [tableName, rows] : collector.rows()) {
        if (auto* table = dump.tableNamed(tableName)) {
            table->rows = mapped(std::exchange(rows.inserts, {}), sql::withBytesInHex);
            table->rowsCut = rows.cut;
        }
    }
    for (const auto& insert : found.inserts)
        if (auto* table = dump.tableNamed(sql::analyze(insert).table()))
            table->rows.push_back(sql::withoutSchemaNames(sql::withBytesInHex(insert), dump.m_written));
    if (!found.events.empty())
        dump.m_warnings.push_back(say("Scheduled events are left out: {}.", join(found.events, ", ")));
    return dump;
}

Table* Dump::tableNamed(const std::string& name)
{
    const auto found = m_positions.find(name);
    return found == m_positions.end() ? nullptr : &m_written.tables[found->second];
}

void Dump::addTable(sql::DefinitionText definition)
{
    auto* table = tableNamed(definition.table);
    if (table && definition.creates) {
        if (m_statements.at(table->name).front().sql != definition.sql)
            addOnce(m_warnings, say("{} is defined more than once. The first definition is used.", table->name));
        return;
    }
    if (definition.creates) {
        m_positions[definition.table] = m_written.tables.size();
        table = &m_written.tables.emplace_back(Table{.name = definition.table});
    }
    if (!table)
        return;
    std::ranges::copy(sql::parentsIn(definition.sql), std::back_inserter(table->foreignKeys));

    m_statements[table->name].push_back(std::move(definition));
}

void Dump::addPrograms(std::vector<StoredProgram> programs)
{
    std::map<std::pair<ProgramKind, std::string>, std::size_t> places;
    std::set<std::string> names;
    for (auto& program : programs) {
        names.insert(program.name);
        const auto [place, isNew] = places.try_emplace({program.kind, program.name}, m_written.programs.size());
        if (isNew && program.kind != ProgramKind::Trigger)
            (program.kind == ProgramKind::View ? m_written.views : m_written.routines).push_back(program.name);
        if (auto* table = tableNamed(program.table))
            table->hasTriggers = true;
        m_written.programs.resize(places.size());
        m_written.programs[place->second] = std::move(program);
    }
    for (auto& program : m_written.programs)
        program.definition = sql::withoutSchemaNames(repairUtf8(program.definition), [&](const std::string& name) {
            return tableNamed(name) || names.contains(name);
        });
}

} // namespace lockscope
