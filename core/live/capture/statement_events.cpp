#include "core/live/capture/statement_events.h"

#include "core/sql/literal.h"

namespace lockscope {
namespace {

struct Event {
    std::string name;
    bool nested = false;
    SeenStatement statement;
};

Event eventOfRow(const Row& row)
{
    const bool running = !row[2];
    const auto& name = textAt(row, 10);
    const Effort effort{numberAt(row, 12), numberAt(row, 13), numberAt(row, 14), numberAt(row, 15)};
    return {name,
            numberAt(row, 11) != 0,
            {.event = numberAt(row, 1),
             .lastEvent = numberAt(row, 2),
             .transaction = numberAt(row, 3),
             .started = numberAt(row, 4),
             .ended = numberAt(row, 5),
             .sql = textAt(row, 6),
             .schema = textAt(row, 7),
             .running = running,
             .error = running ? 0 : numberAt<int>(row, 8),
             .message = numberAt(row, 8) == 0 ? "" : textAt(row, 9),
             .affected = running ? std::nullopt : std::optional(effort.sent > 0 ? effort.sent : effort.affected),
             .queryId = numberAt(row, 16),
             .effort = effort,
             .prepared = name == "statement/com/Execute" || name == "statement/sql/execute_sql"}};
}

bool lacksValues(const SeenStatement& statement)
{
    return statement.running && statement.prepared && (statement.sql.empty() || sql::isTemplate(statement.sql));
}

/// What the client sent, as against a ping, a prepare or a statement inside a routine.
std::vector<SeenStatement> clientStatements(const std::map<std::uint64_t, Event>& events)
{
    std::vector<const Event*> sent;
    for (const auto& [id, event] : events)
        if (!event.nested)
            sent.push_back(&event);
    // A busy session overwrites its history while that is read. Ids show the holes, unless idle time takes ids too.
    const auto adjoin = [](const Event* first, const Event* second) {
        return first->statement.lastEvent + 1 == second->statement.event;
    };
    const bool dense = std::ranges::adjacent_find(sent, adjoin) != sent.end();
    std::vector<SeenStatement> statements;
    bool gap = false;
    for (std::size_t i = 0; i < sent.size(); ++i) {
        gap |= i > 0 && (sent[i - 1]->statement.running || (dense && !adjoin(sent[i - 1], sent[i])));
        if (sent[i]->name.starts_with("statement/sql/") || sent[i]->statement.prepared)
            statements.emplace_back(sent[i]->statement).afterGap = std::exchange(gap, false);
    }
    return statements;
}

} // namespace

std::map<std::string, StatementEvents> readStatementEvents(Connection& connection, const Strings& threads,
                                                           EventSources sources)
{
    const auto filter = fmt::format("WHERE THREAD_ID IN ({})", join(threads, ", "));
    std::map<std::string, std::map<std::uint64_t, Event>> events;
    std::map<std::string, StatementEvents> found;
    bool valuesWanted = false;
    const auto read = [&](std::string_view table) {
        for (const auto& row : connection.query(fmt::format(
                 "SELECT THREAD_ID, EVENT_ID, END_EVENT_ID, IF(NESTING_EVENT_TYPE = 'TRANSACTION', NESTING_EVENT_ID, "
                 "0), TIMER_START, TIMER_END, SQL_TEXT, CURRENT_SCHEMA, MYSQL_ERRNO, MESSAGE_TEXT, EVENT_NAME, "
                 "NESTING_EVENT_LEVEL, TIMER_WAIT, ROWS_AFFECTED, ROWS_SENT, ROWS_EXAMINED, {} FROM "
                 "performance_schema.events_statements_{} {}",
                 sources.queryIds ? "STATEMENT_ID" : "0", table, filter))) {
            found[textAt(row, 0)].inHistory += table == "history" ? 1U : 0U;
            const auto& event = events[textAt(row, 0)][numberAt(row, 1)] = eventOfRow(row);
            valuesWanted |= lacksValues(event.statement);
        }
    };
    // A statement moves from the first table to the others, so this order cannot lose one.
    read("current");
    const auto running =
        valuesWanted ? connection.query("SELECT THREAD_ID, PROCESSLIST_INFO FROM performance_schema.threads " + filter)
                     : std::vector<Row>();
    read("history");
    if (sources.longHistory)
        read("history_long");

    for (auto& [thread, result] : found) {
        result.firstEvent = events[thread].begin()->first;
        result.statements = clientStatements(events[thread]);
    }
    // A statement that ran before and after the process list was read is the one that it shows.
    for (const auto& row : running) {
        const auto& own = events[textAt(row, 0)];
        auto& statements = found[textAt(row, 0)].statements;
        if (row[1] && !statements.empty() && statements.back().event == own.rbegin()->first &&
            lacksValues(statements.back()))
            std::tie(statements.back().sql, statements.back().deduced) = std::pair(markedIfCut(*row[1]), false);
    }
    return found;
}

} // namespace lockscope
