#include "core/live/capture/history.h"

#include "core/live/capture/statement_events.h"

namespace lockscope {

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
    m_readsPrepared =
        connection.attempt("SELECT 1 FROM performance_schema.prepared_statements_instances LIMIT 0").error == 0;
    m_hasQueryIds =
        connection.attempt("SELECT STATEMENT_ID FROM performance_schema.events_statements_history LIMIT 0").error == 0;
}

Strings History::limits() const
{
    if (fromServer() && !m_readsPrepared)
        return {say("Prepared statements are shown only while they run. To show them all: GRANT SELECT ON "
                    "performance_schema.prepared_statements_instances TO {};",
                    m_capabilities.account)};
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
        const bool continues = earlier && earlier->transaction && session.transaction &&
                               session.transaction->continues(*earlier->transaction);
        entry.transactionSince = continues || !session.transaction ? entry.transactionSince : m_polls;
        entry.transactionId = session.transaction ? session.transaction->id : entry.transactionId;
        if (!fromServer() || !session.connected())
            entry.log.notePoll(session, continues, static_cast<std::uint64_t>(now.count()));
    }
    constexpr std::uint64_t pollsRemembered = 4;
    std::erase_if(m_entries, [&](const auto& entry) { return entry.second.seenAt + pollsRemembered < m_polls; });
}

void History::sortByNeed(Strings& sessions)
{
    std::ranges::stable_sort(sessions, {}, [this](const std::string& session) { return m_entries[session].readAt; });
}

TransactionStatements History::open(const std::string& session, const LiveSession* live)
{
    auto& entry = m_entries[session];
    // What was read then belongs to an earlier transaction.
    if (fromServer() && entry.readAt + 1 < entry.transactionSince)
        return {.missed = true};
    return entry.log.open(live && live->transaction ? live->transaction->ageSeconds : -1);
}

TransactionStatements History::lastSeenOf(const Transaction& transaction)
{
    auto& entry = m_entries[transaction.session];
    const bool same = entry.transactionId == transaction.id && entry.readAt >= entry.transactionSince;
    return same ? entry.log.open(transaction.activeSeconds) : TransactionStatements();
}

Strings History::sample(const SessionList& list)
{
    constexpr std::uint64_t pollsBetweenSamples = 16;
    constexpr std::size_t mostSampled = 4;
    Strings active;
    if (fromServer() && (m_polls < m_learntAt + pollsBetweenSamples || m_polls % pollsBetweenSamples == 0))
        for (const auto& session : list.sessions)
            if (session.running || session.seconds <= 1)
                active.push_back(session.name());
    sortByNeed(active);
    active.resize(std::min(active.size(), mostSampled));
    return active;
}

History::Entries History::withThreads(const Strings& sessions)
{
    Strings unknown;
    for (const auto& session : sessions)
        if (!session.empty() && m_entries[session].thread.empty() && toNumber<std::uint64_t>(session.substr(1)))
            unknown.push_back(session.substr(1));
    if (!unknown.empty())
        for (const auto& row : m_connection.query(fmt::format(
                 "SELECT PROCESSLIST_ID, THREAD_ID FROM performance_schema.threads WHERE PROCESSLIST_ID IN ({})",
                 join(unknown, ", "))))
            m_entries[sessionName(textAt(row, 0))].thread = textAt(row, 1);
    Entries entries;
    for (const auto& session : sessions)
        if (auto& entry = m_entries[session]; !entry.thread.empty())
            entries.push_back(&entry);
    return entries;
}

void History::read(const Entries& entries, bool far)
{
    // The sums come first, so that every execution in them is in the history too.
    Strings preparing;
    for (auto* entry : entries) {
        if (!entry->prepared.empty() || entry->log.wantsNames())
            preparing.push_back(entry->thread);
        for (auto& statement : entry->log.statements())
            statement.summed = !statement.running;
    }
    auto prepared = preparing.empty() ? std::map<std::string, PreparedStatements>()
                                      : readPreparedStatements(m_connection, preparing);
    auto events =
        readStatementEvents(m_connection, mapped(entries, &Entry::thread), {far && m_hasLongHistory, m_hasQueryIds});
    for (auto* entry : entries) {
        auto& own = events[entry->thread];
        entry->readAt = m_polls;
        entry->upToDate = !own.statements.empty();
        // The server leaves out the rows that it is just writing.
        const bool full = own.inHistory + 2 >= m_size;
        entry->log.merge(std::move(own.statements), full ? own.firstEvent : 0);
        nameExecutions(entry->log.statements(), prepared[entry->thread], entry->prepared);
        entry->prepared = std::move(prepared[entry->thread]);
        entry->log.forEachSuccession([this](const std::string& before, const std::string& statement) {
            m_learntAt = m_usualOrder.learn(before, statement) ? m_polls : m_learntAt;
        });
    }
}

void History::refresh(const Strings& sessions, bool far)
{
    if (!fromServer())
        return;
    for (const auto& session : sessions)
        m_entries[session].upToDate = false;
    auto entries = withThreads(sessions);
    // The second reading has the sums with what the first one found, and few other executions in between.
    for (int readings = 0; readings < 2 && !entries.empty(); ++readings) {
        read(entries, far && readings == 0);
        std::erase_if(entries, [](const Entry* entry) { return !entry->log.wantsNames(); });
    }
}

void History::readSettings(const Strings& sessions)
{
    // Older servers would gather the variables of every session for it.
    if (!m_capabilities.usesDataLocks())
        return;
    for (auto* entry : withThreads(sessions)) {
        if (std::exchange(entry->settingsRead, true))
            continue;
        const auto result = m_connection.attempt(fmt::format(
            "SELECT VARIABLE_NAME, VARIABLE_VALUE FROM performance_schema.variables_by_thread WHERE THREAD_ID = {} AND "
            "VARIABLE_NAME IN ('sql_mode', 'transaction_isolation', 'collation_connection', 'foreign_key_checks')",
            entry->thread));
        for (const auto& row : result.set ? result.set->rows : std::vector<Row>())
            if (textAt(row, 1) != m_capabilities.variable(textAt(row, 0)))
                entry->settings[textAt(row, 0)] = textAt(row, 1);
    }
}

void History::forgetSteps()
{
    for (auto& entry : m_entries)
        for (auto& statement : entry.second.log.statements())
            std::tie(statement.step, statement.stepIsOpen) = std::pair(0, false);
}

} // namespace lockscope
