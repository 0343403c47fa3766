#include "core/fix/preflight/ddl.h"

#include "core/sql/ddl/alter_options.h"
#include "core/sql/names.h"
#include "core/sql/statement.h"

namespace lockscope::preflight {

namespace {

/// Such as the parent of a new foreign key.
Strings otherTablesOf(const sql::Statement& definition)
{
    auto names = tablesUsedBy(definition);
    std::erase_if(names, [&](const std::string& each) {
        return sameName(each, definition.objectKind == "TABLE" ? definition.object() : definition.table());
    });
    return names;
}

/// Whether it is a CREATE TABLE that selects from another.
bool copiesRows(const sql::Statement& definition)
{
    return definition.keyword() == "create" && definition.objectKind == "TABLE" && definition.tree->scopes.size() > 1 &&
           !otherTablesOf(definition).empty();
}

} // namespace

Strings tablesUsedBy(const sql::Statement& definition)
{
    Strings tables;
    for (const auto& table : definition.tables)
        addOnce(tables, table.name);
    const auto words = definition.keyword() == "alter" ? sql::namesIn(definition.text) : Strings();
    for (std::size_t i = 1; i < words.size(); ++i)
        if (sameName(words[i - 1], "REFERENCES"))
            addOnce(tables, words[i]);
    return tables;
}

void tryDefinition(Connection& emptyCopy, Forecast& forecast)
{
    auto parsed = sql::analyze(forecast.sql);
    if (parsed.keyword() == "optimize")
        parsed = sql::analyze(fmt::format("ALTER TABLE {} FORCE", sql::quoteName(parsed.table())));
    const auto& statement = parsed.text;
    const bool alters = (parsed.keyword() == "alter" && parsed.objectKind == "TABLE") || parsed.objectKind == "INDEX";
    const auto ownAlgorithm = sql::ddlOption(statement, "ALGORITHM");
    const auto ownLock = sql::ddlOption(statement, "LOCK");
    const std::array<std::pair<std::string, std::string>, 8> ways{{{"INSTANT", "NONE"},
                                                                   {"NOCOPY", "NONE"},
                                                                   {"INPLACE", "NONE"},
                                                                   {"INPLACE", "SHARED"},
                                                                   {"INPLACE", "EXCLUSIVE"},
                                                                   {"COPY", "NONE"},
                                                                   {"COPY", "SHARED"},
                                                                   {"COPY", "EXCLUSIVE"}}};
    for (const auto& [algorithm, lock] : ways) {
        if (!alters || (ownAlgorithm.empty() ? algorithm == "NOCOPY" : algorithm != ownAlgorithm) ||
            (!ownLock.empty() && lock != ownLock))
            continue;
        Strings options;
        if (ownAlgorithm.empty())
            options.push_back("ALGORITHM=" + algorithm);
        if (ownLock.empty() && algorithm != "INSTANT")
            options.push_back("LOCK=" + lock);
        if (emptyCopy.attempt(sql::withDdlOptions(statement, options)).error != 0)
            continue;
        forecast.algorithm = algorithm;
        forecast.blocksWrites = lock != "NONE";
        forecast.blocksReads = lock == "EXCLUSIVE";
        if (lock != "NONE")
            forecast.advice.push_back(say("On a large table, use a tool that copies it in the background, such as "
                                          "gh-ost or pt-online-schema-change."));
        else if (!options.empty())
            forecast.advice.push_back(say("Add these options, so that the server refuses it if it would block: {}",
                                          sql::withDdlOptions(statement, options)));
        break;
    }
    if (forecast.algorithm.empty()) {
        if (const auto result = emptyCopy.attempt(statement); result.error != 0)
            return forecast.unknown.push_back(say("It fails on the copy: {} (error {})", result.message, result.error));
        if (alters) {
            forecast.unknown.push_back(say("The server takes no ALGORITHM for it, so what it blocks is unknown."));
        } else {
            forecast.blocksWrites = parsed.verb == sql::Verb::LockTables || copiesRows(parsed);
            forecast.blocksReads = parsed.locksForWriting;
        }
    }
    const auto others = otherTablesOf(parsed);
    if (copiesRows(parsed))
        forecast.advice.push_back(
            say("It share-locks every row that it reads from {} until it ends. At READ COMMITTED it does not.",
                listInWords(others)));
    else if (alters && forecast.blocksWrites == true && !others.empty())
        forecast.advice.push_back(say("Writes to {} can wait for it too.", listInWords(others)));
    if (alters && forecast.algorithm != "INSTANT" &&
        sql::namesAnyOf(statement, {"UNIQUE", "PRIMARY", "FOREIGN", "CHECK", "MODIFY", "CHANGE", "CONVERT"}))
        forecast.unknown.push_back(say(
            "It was tried on an empty table. Duplicates, NULLs or values that do not fit can make it fail on yours."));
    if (parsed.keyword() != "create" || parsed.objectKind != "TABLE")
        forecast.advice.push_back(say("It needs the table to itself for a moment. While it waits for an open "
                                      "transaction, every new statement on the table waits behind it. Send SET SESSION "
                                      "lock_wait_timeout = 1 first, and try again after error 1205."));
}

} // namespace lockscope::preflight
