#include "core/live/capture/statement_log.h"

#include "core/base/model/recording.h"
#include "core/sql/control.h"
#include "core/sql/fingerprint.h"
#include "core/sql/literal.h"
#include "core/sql/script.h"
#include "core/sql/settings.h"
#include "core/sql/statement.h"

namespace lockscope {
namespace {

using sql::Verb;

bool closesTransaction(const SeenStatement& statement, const sql::Statement& parsed)
{
    return !statement.running && (statement.error == deadlockError || statement.error == snapshotConflictError ||
                                  parsed.verb == Verb::Ddl || parsed.endsTransaction());
}

/// As many as two readings of the history give.
constexpr std::size_t recentStatements = 24;

bool opensOrEnds(const SeenStatement& statement)
{
    const auto control = sql::controlOf(statement.sql);
    return statement.error == deadlockError || control == sql::Control::Begin || control == sql::Control::Commit ||
           control == sql::Control::Rollback;
}

bool opens(const SeenStatement& statement)
{
    return sql::controlOf(statement.sql) == sql::Control::Begin;
}

} // namespace

bool isSameStatement(const std::string& printed, const std::string& seen)
{
    constexpr std::size_t compared = 200;
    if (printed.empty())
        return false;
    if (sql::isTemplate(printed) || sql::isTemplate(seen))
        return sql::fingerprint(printed).substr(0, compared) == sql::fingerprint(seen).substr(0, compared);
    // Each source spoils an emoji or a blob in its own way: it escapes it, prints `?`, or ends the text there.
    const auto first = squeeze(printed).substr(0, compared);
    const auto second = squeeze(seen).substr(0, compared);
    const auto [inFirst, inSecond] = std::ranges::mismatch(first, second);
    const auto spoiltAt = [](const std::string& text, std::string::const_iterator at) {
        return at != text.end() && (!isAscii(*at) || *at < ' ' || *at == '?' || *at == '\\');
    };
    const auto endsInString = [](const std::string& text, std::string::const_iterator at) {
        return at == text.end() && sql::endsUnclosed(text);
    };
    const auto isCutAt = [](const std::string& text, std::string::const_iterator at) {
        return std::string_view(at, text.end()) == "...";
    };
    return first == second || isCutAt(first, inFirst) || isCutAt(second, inSecond) || spoiltAt(first, inFirst) ||
           spoiltAt(second, inSecond) || endsInString(first, inFirst) || endsInString(second, inSecond);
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
            statement.afterGap |= std::exchange(gap, false);
            if (!m_statements.empty())
                m_statements.back().running = false;
            m_autocommitOff = !sql::changeMadeBy(statement.sql).autocommit.value_or(!m_autocommitOff);
            m_statements.push_back(std::move(statement));
        } else if (at->event == statement.event && (at->running || (at->deduced && !statement.sql.empty()))) {
            // The values show only while it runs.
            if (!at->sql.empty() && !at->deduced && (!sql::isTemplate(at->sql) || !statement.running))
                std::tie(statement.sql, statement.deduced) = std::pair(at->sql, false);
            std::tie(statement.afterGap, statement.step, statement.stepIsOpen, statement.learnt) =
                std::tuple(at->afterGap, at->step, at->stepIsOpen, at->learnt);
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

bool StatementLog::wantsNames() const
{
    return std::ranges::any_of(m_statements, [](const SeenStatement& each) {
        return each.prepared && !each.running && !each.summed &&
               (each.sql.empty() || each.deduced || sql::opensWith(each.sql, {"EXECUTE"}));
    });
}

bool StatementLog::followsGap(std::size_t position) const
{
    const auto* before = position > 0 ? &m_statements[position - 1] : nullptr;
    // A prepared statement without a name, which touched no row, could be a COMMIT.
    return m_statements[position].afterGap || (!m_nested && before && before->sql.empty() && before->error == 0 &&
                                               before->effort == Effort{before->effort.time});
}

bool StatementLog::continuesTransaction(std::size_t position) const
{
    const auto& before = m_statements[position - 1];
    const auto transaction = m_statements[position].transaction;
    if (m_nested)
        return before.transaction == transaction || (before.event < transaction && transaction <= before.lastEvent);
    // Otherwise it takes a BEGIN before them, or a COMMIT after them.
    for (auto i = position; i > 0 && !followsGap(i); --i)
        if (opensOrEnds(m_statements[i - 1]))
            return opens(m_statements[i - 1]) || m_autocommitOff;
    for (auto i = position; i < m_statements.size() && !followsGap(i); ++i)
        if (opensOrEnds(m_statements[i]))
            return !opens(m_statements[i]);
    return m_autocommitOff;
}

void StatementLog::forEachSuccession(const std::function<void(const std::string&, const std::string&)>& visit)
{
    for (auto i = m_statements.size() - std::min(m_statements.size(), recentStatements); i < m_statements.size(); ++i) {
        auto& statement = m_statements[i];
        if (statement.learnt || statement.sql.empty() || statement.deduced)
            continue;
        const auto* before = i > 0 && !statement.afterGap ? &m_statements[i - 1] : nullptr;
        const bool first = m_nested ? statement.transaction == 0
                                    : opens(statement) || (before && opensOrEnds(*before) && !opens(*before));
        statement.learnt = first || (before && !before->sql.empty() && !before->deduced && continuesTransaction(i));
        if (statement.learnt)
            visit(first ? "" : before->sql, statement.sql);
    }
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
        if (first == 0 || (followsGap(first) && newest.transaction == 0))
            break;
    }
    missed = followsGap(first) && (newest.transaction != 0 || first == recent);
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
        const auto parsed = sql::analyze(statement.sql);
        namesFreed |= parsed.applies({"RELEASE_LOCK", "RELEASE_ALL_LOCKS"});
        if (i < first &&
            ((!tablesFreed && parsed.verb == Verb::LockTables) || (!namesFreed && parsed.applies({"GET_LOCK"}))))
            found.statements.insert(found.statements.begin(), &statement);
        tablesFreed |=
            parsed.verb == Verb::UnlockTables || parsed.verb == Verb::LockTables || parsed.verb == Verb::Begin;
    }
    bool gap = found.missed;
    for (auto i = first; i < end; ++i) {
        auto& statement = m_statements[i];
        gap |= statement.sql.empty() || (statement.afterGap && i > first);
        found.missed |= gap || statement.deduced;
        if (statement.sql.empty())
            continue;
        if (std::exchange(gap, false))
            found.gaps.push_back(found.statements.size());
        found.statements.push_back(&statement);
    }
    return found;
}

} // namespace lockscope
