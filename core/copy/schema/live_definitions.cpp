#include "core/copy/schema/live_definitions.h"

#include "core/copy/schema/reached_part.h"
#include "core/server/catalog_reader.h"
#include "core/sql/quoting.h"

#include <set>

namespace lockscope {

Catalog readReachedDefinitions(Connection& connection, const std::string& schema, const Strings& statements)
{
    const auto quoted = sql::quoteString(schema);
    // An outline, in which each thing is only a name until it has been reached and read.
    Catalog known;
    for (const auto& row : connection.query(
             "SELECT TABLE_NAME, TABLE_TYPE FROM information_schema.TABLES WHERE TABLE_SCHEMA = " + quoted)) {
        if (textAt(row, 1) == "VIEW")
            known.programs.push_back({ProgramKind::View, textAt(row, 0)});
        else
            known.tables.push_back({.name = textAt(row, 0)});
    }
    for (const auto& row : connection.query(
             "SELECT ROUTINE_NAME, ROUTINE_TYPE FROM information_schema.ROUTINES WHERE ROUTINE_SCHEMA = " + quoted))
        known.programs.push_back(
            {textAt(row, 1) == "FUNCTION" ? ProgramKind::Function : ProgramKind::Procedure, textAt(row, 0)});
    auto wanted = statements;
    const auto named = reachedPart(known, statements).tables;
    for (const auto& row : connection.query("SELECT EVENT_OBJECT_TABLE, ACTION_STATEMENT FROM "
                                            "information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = " +
                                            quoted))
        if (!reachedPart({named}, {textAt(row, 1)}).tables.empty())
            wanted.push_back(sql::quoteName(textAt(row, 0)));
    std::set<std::pair<bool, std::string>> read;
    for (std::size_t before = 1; std::exchange(before, read.size()) != read.size();) {
        const auto part = reachedPart(known, wanted);
        for (auto& program : known.programs)
            if ((has(part.views, program.name) || has(part.routines, program.name)) &&
                program.kind != ProgramKind::Trigger && read.emplace(false, program.name).second)
                program.definition = readProgramDefinition(connection, schema, program.kind, program.name);
        for (auto& table : known.tables) {
            if (!part.table(table.name) || !read.emplace(true, table.name).second)
                continue;
            auto one = readCatalog(connection, schema, table.name);
            if (!one.tables.empty())
                table = std::move(one.tables.front());
            std::ranges::move(one.programs, std::back_inserter(known.programs));
        }
    }
    auto part = reachedPart(known, wanted);
    std::erase_if(part.tables, [](const Table& table) { return table.definition.empty(); });
    return part;
}

} // namespace lockscope
