#include "core/capture/statement_log.h"

#include "core/model/recording.h"
#include "core/sql/statement.h"

namespace lockscope {
namespace {

using sql::Verb;

bool closesTransaction(const SeenStatement& statement, const sql::Statement& parsed)
{
    return !statement.running && (statement.error == deadlockError || parsed.verb == Verb::Ddl ||
                                  (parsed.endsTransaction() && !sql::mentions(statement.sql, {"TO"})));
}

} // namespace

bool isSameStatement(const std::string& printed, const std::string& seen)
{
    constexpr std::size_t compared = 200;
    return !printed.empty() && squeeze(printed).substr(0, compared) == squeeze(seen).substr(0, compared);
}

void StatementLog::dropOldest()
{
    constexpr std::size_t mostKept = 200;
    while (m_statements.size() > mostKept) {
        m_statements.pop_front();
        m_statements.front().afterGap = true;
    }
}

void StatementLog::merge(std::vector<SeenStatement> history, std::uint64_t oldestKept)
{
    if (history.empty())
        return;
    const auto known = m_statements.empty() ? 0 : std::max(m_statements.back().event, m_statements.back().lastEvent);
    bool gap = oldestKept > known + 1;
    for (auto& statement : history) {
        m_nested |= statement.transaction != 0;
        const auto at = std::ranges::lower_bound(m_statements, statement.event, {}, &SeenStatement::event);
        if (at == m_statements.end()) {
            // A statement that came without its text counts as missed.
            statement.afterGap |= std::exchange(gap, statement.sql.empty());
            if (gap)
                continue;
            if (!m_statements.empty())
                m_statements.back().running = false;
            if (sql::mentions(statement.sql, {"autocommit", "@@autocommit", "@@session.autocommit"}) &&
                sql::analyze(statement.sql).verb == Verb::Set)
                m_autocommitOff = sql::mentions(statement.sql, {"OFF", "FALSE"}) || contains(statement.sql, "0");
            m_statements.push_back(std::move(statement));
        } else if (at->event == statement.event && at->running) {
            std::tie(statement.sql, statement.afterGap, statement.step, statement.stepIsOpen) =
                std::tuple(at->sql, at->afterGap, at->step, at->stepIsOpen);
            *at = std::move(statement);
        }
    }
    dropOldest();
}

void StatementLog::notePoll(const LiveSession& session, bool sameTransaction, std::uint64_t now)
{
    m_polled = true;
    auto* last = m_statements.empty() ? nullptr : &m_statements.back();
    const bool goesOn = last && last->running && last->sql == session.sql;
    // A statement can be seen before its transaction is.
    if (!sameTransaction && !(goesOn && !session.waits()))
        ++m_polledTransaction;
    if (goesOn) {
        last->transaction = m_polledTransaction;
        return;
    }
    if (last)
        last->running = false;
    if (!session.sql.empty())
        m_statements.push_back({.event = last ? last->event + 1 : 1,
                                .transaction = m_polledTransaction,
                                .started = now,
                                .sql = session.sql,
                                .schema = session.schema,
                                .running = true,
                                .afterGap = true});
    dropOldest();
}

std::size_t StatementLog::transactionStart(std::size_t last, int ageSeconds, bool inStatement, bool& missed) const
{
    const auto& newest = m_statements[last];
    const auto span = static_cast<std::uint64_t>(ageSeconds + 1) * ticksPerSecond;
    // There, a statement outside any transaction is the first of its own.
    if (m_nested && newest.transaction == 0)
        return last;
    std::size_t first = last;
    std::size_t recent = last;
    for (;; --first) {
        const auto& statement = m_statements[first];
        const auto parsed = sql::analyze(statement.sql);
        // Where the server records transactions, the one that a statement opens is an event inside it.
        if (statement.event < newest.transaction ? newest.transaction <= statement.lastEvent
                                                 : parsed.verb == Verb::Begin)
            return first;
        if (first < last && (closesTransaction(statement, parsed) || statement.event < newest.transaction)) {
            ++first;
            break;
        }
        recent = ageSeconds >= 0 && statement.ended + span >= newest.started ? first : recent;
        // Across a gap, only the server can say that it is still the same transaction.
        if (first == 0 || (statement.afterGap && newest.transaction == 0))
            break;
    }
    missed = m_statements[first].afterGap && (newest.transaction != 0 || first == recent);
    if (newest.transaction != 0)
        return first;
    // No BEGIN is in sight. With autocommit on, the statements before a running one were transactions of their own.
    return m_autocommitOff || !inStatement || missed ? recent : last;
}

TransactionStatements StatementLog::open(int ageSeconds, const SeenStatement* last)
{
    TransactionStatements found;
    auto end = m_statements.size();
    while (last && end > 0 && &m_statements[end - 1] != last)
        --end;
    if (end == 0)
        return {.missed = true};
    const auto& newest = m_statements[end - 1];
    auto first = end;
    if (m_polled) {
        found.missed = true;
        const auto transaction = last ? last->transaction : m_polledTransaction;
        while (first > 0 && m_statements[first - 1].transaction == transaction)
            --first;
    } else if (last || !closesTransaction(newest, sql::analyze(newest.sql))) {
        first = transactionStart(end - 1, ageSeconds, last != nullptr || newest.running, found.missed);
    }
    // LOCK TABLES and named locks outlast transactions.
    bool tablesFreed = false;
    bool namesFreed = false;
    for (auto i = end; i-- > 0;) {
        auto& statement = m_statements[i];
        const auto word = sql::tokenAt(statement.sql, 0);
        namesFreed |= sql::mentions(statement.sql, {"RELEASE_LOCK", "RELEASE_ALL_LOCKS"});
        if (i < first &&
            ((!tablesFreed && word.is("LOCK")) || (!namesFreed && sql::mentions(statement.sql, {"GET_LOCK"}))))
            found.statements.insert(found.statements.begin(), &statement);
        tablesFreed |= word.isAny({"UNLOCK", "LOCK", "BEGIN", "START"});
    }
    for (auto i = first; i < end; ++i) {
        found.missed |= m_statements[i].afterGap && i > first;
        found.statements.push_back(&m_statements[i]);
    }
    return found;
}

} // namespace lockscope
