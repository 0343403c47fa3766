#include "core/capture/history.h"

namespace lockscope {
namespace {

constexpr auto historyColumns = "THREAD_ID, EVENT_ID, END_EVENT_ID, IF(NESTING_EVENT_TYPE = 'TRANSACTION', "
                                "NESTING_EVENT_ID, 0), TIMER_START, TIMER_END, "
                                "SQL_TEXT, CURRENT_SCHEMA, MYSQL_ERRNO, MESSAGE_TEXT, IF(ROWS_SENT > 0, ROWS_SENT, "
                                "ROWS_AFFECTED), EVENT_NAME, NESTING_EVENT_LEVEL";

/// What the client sent, as against a ping, a prepare or a statement inside a routine.
bool isClientStatement(const Row& row)
{
    const auto& name = textAt(row, 11);
    return numberAt(row, 12) == 0 && (name.starts_with("statement/sql/") || name == "statement/com/Execute");
}

SeenStatement statementOfRow(const Row& row)
{
    const bool running = !row[2];
    return {.event = numberAt(row, 1),
            .lastEvent = numberAt(row, 2),
            .transaction = numberAt(row, 3),
            .started = numberAt(row, 4),
            .ended = numberAt(row, 5),
            .sql = textAt(row, 6),
            .schema = textAt(row, 7),
            .running = running,
            .error = running ? 0 : numberAt<int>(row, 8),
            .message = numberAt(row, 8) == 0 ? "" : textAt(row, 9),
            .affected = running ? std::nullopt : toNumber<std::uint64_t>(textAt(row, 10))};
}

} // namespace

History::History(Connection& connection, const Capabilities& capabilities)
    : m_connection(connection), m_capabilities(capabilities)
{
    if (!capabilities.readsPerformanceSchema)
        return;
    const auto consumers =
        connection.attempt("SELECT NAME FROM performance_schema.setup_consumers WHERE ENABLED = 'YES'");
    m_readable = consumers.set && connection
                                          .attempt("SELECT 1 FROM performance_schema.events_statements_history, "
                                                   "performance_schema.events_statements_current LIMIT 0")
                                          .error == 0;
    if (!m_readable)
        return;
    const auto on = [&](const char* name) { return has(consumers.set->rows, Row{name}); };
    if (on("global_instrumentation") && on("thread_instrumentation") && on("events_statements_current") &&
        on("events_statements_history"))
        m_size = toNumber<std::size_t>(connection.value("SELECT @@performance_schema_events_statements_history_size"))
                     .value_or(0);
    m_hasLongHistory =
        on("events_statements_history_long") &&
        connection.attempt("SELECT 1 FROM performance_schema.events_statements_history_long LIMIT 0").error == 0;
}

Strings History::limits() const
{
    if (fromServer())
        return {};
    const auto consumers =
        say("UPDATE performance_schema.setup_consumers SET ENABLED = 'YES' WHERE NAME IN ('global_instrumentation', "
            "'thread_instrumentation', 'events_statements_current', 'events_statements_history');");
    return {say("A transaction's earlier statements are shown only if a poll saw them running. To show them all: {}",
                !m_capabilities.performanceSchemaOn
                    ? say("start the server with performance_schema=ON, and run {}", consumers)
                : m_readable ? consumers
                             : say("GRANT SELECT ON performance_schema.* TO {};", m_capabilities.account))};
}

void History::notePoll(const SessionList& list, const SessionList& before)
{
    ++m_polls;
    const auto now = std::chrono::duration_cast<std::chrono::microseconds>(std::chrono::steady_clock::now() - m_start);
    for (const auto& session : list.sessions) {
        auto& entry = m_entries[session.name()];
        entry.seenAt = m_polls;
        const auto* earlier = before.find(session.id);
        if (!fromServer())
            entry.log.notePoll(session,
                               earlier && earlier->transaction && session.transaction &&
                                   session.transaction->continues(*earlier->transaction),
                               static_cast<std::uint64_t>(now.count()));
    }
    constexpr std::uint64_t pollsRemembered = 4;
    std::erase_if(m_entries, [&](const auto& entry) { return entry.second.seenAt + pollsRemembered < m_polls; });
}

void History::sortByNeed(Strings& sessions)
{
    std::ranges::stable_sort(sessions, {}, [this](const std::string& session) { return m_entries[session].readAt; });
}

void History::refresh(const Strings& sessions, bool far)
{
    if (!fromServer() || sessions.empty())
        return;
    Strings unknown;
    for (const auto& session : sessions)
        if (m_entries[session].thread.empty())
            unknown.push_back(session.substr(1));
    if (!unknown.empty())
        for (const auto& row : m_connection.query(fmt::format(
                 "SELECT PROCESSLIST_ID, THREAD_ID FROM performance_schema.threads WHERE PROCESSLIST_ID IN ({})",
                 join(unknown, ", "))))
            m_entries[sessionName(textAt(row, 0))].thread = textAt(row, 1);
    Strings threads;
    for (const auto& session : sessions)
        if (const auto& thread = m_entries[session].thread; !thread.empty())
            threads.push_back(thread);
    if (threads.empty())
        return;

    // A statement moves from the first table to the others, so this order cannot lose one.
    Strings tables{"current", "history"};
    if (far && m_hasLongHistory)
        tables.emplace_back("history_long");
    std::map<std::string, std::map<std::uint64_t, Row>> events;
    std::map<std::string, std::size_t> kept;
    for (const auto& table : tables) {
        for (auto& row : m_connection.query(
                 fmt::format("SELECT {} FROM performance_schema.events_statements_{} WHERE THREAD_ID IN ({})",
                             historyColumns, table, join(threads, ", ")))) {
            kept[textAt(row, 0)] += table == "history" ? 1U : 0U;
            auto& slot = events[textAt(row, 0)][numberAt(row, 1)];
            slot = std::move(row);
        }
    }
    for (const auto& session : sessions) {
        auto& entry = m_entries[session];
        entry.readAt = m_polls;
        std::vector<SeenStatement> statements;
        for (const auto& event : events[entry.thread])
            if (isClientStatement(event.second))
                statements.push_back(statementOfRow(event.second));
        const auto& all = events[entry.thread];
        entry.log.merge(std::move(statements), kept[entry.thread] >= m_size && !all.empty() ? all.begin()->first : 0);
    }
}

} // namespace lockscope
