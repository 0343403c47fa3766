#include "core/fix/advice/wait_kinds.h"

#include "core/fix/advice/diff.h"
#include "core/fix/advice/fix_kinds.h"
#include "core/fix/advice/lock_facts.h"
#include "core/fix/advice/rewrite.h"
#include "core/sql/fingerprint.h"
#include "core/sql/statement.h"

#include <set>

namespace lockscope {
namespace {

/// All waits of one frame in one table.
std::map<std::string, Frame> byTable(const Frame& frame)
{
    std::map<std::string, Frame> parts;
    for (const auto& wait : frame.waits) {
        const auto* request = frame.lock(wait.request);
        const auto [part, isNew] = parts.try_emplace(request ? request->table : "", frame);
        if (isNew)
            part->second.waits.clear();
        part->second.waits.push_back(wait);
    }
    return parts;
}

class WaitSorter {
public:
    explicit WaitSorter(const Recording& recording) : m_recording(recording) {}

    std::vector<WaitKind> run()
    {
        for (int i = 0; i < m_recording.size(); ++i)
            if (const auto& moment = m_recording.moment(i);
                moment.kind == MomentKind::Timeout || (moment.kind != MomentKind::Deadlock && moment.waiters > 0))
                for (const auto& [table, frame] : byTable(*m_recording.frame(i)))
                    add(i, table, frame);
        // Caught between two statements, the passing holder of a hot row looks idle.
        for (auto& [key, kind] : m_kinds)
            if (const auto hot = m_kinds.find({"hot-row", key.second});
                hot != m_kinds.end() && key.first != "hot-row" && m_holders[key].size() > 2)
                merge(hot->second, std::exchange(kind, {}));
        auto kinds = mapped(m_kinds, [](const auto& each) { return each.second; });
        std::erase_if(kinds, [](const WaitKind& each) { return each.count == 0; });
        std::ranges::stable_sort(kinds, std::greater(), &WaitKind::seconds);
        return kinds;
    }

private:
    using Key = std::pair<std::string, std::string>; ///< A pattern and a table.

    static void merge(WaitKind& into, const WaitKind& other)
    {
        into.count += other.count;
        into.seconds += other.seconds;
        into.timeouts += other.timeouts;
        if (other.transaction.size() > into.transaction.size())
            into.transaction = other.transaction;
    }

    void add(int position, const std::string& table, const Frame& frame)
    {
        const auto& moment = m_recording.moment(position);
        auto cause = diagnose(frame, *m_recording.catalog);
        const Key key(cause.pattern, table);
        auto& kind = m_kinds[key];
        // A moment stands until the next one, since a capture records only changes.
        const auto until = moment.kind != MomentKind::Timeout && position + 1 < m_recording.size()
                               ? m_recording.moment(position + 1).time
                               : moment.time;
        const auto lasted = static_cast<double>(until - moment.time) / 1000;
        std::set<std::string> waiters;
        for (const auto& wait : frame.waits) {
            const auto* waiter = frame.session(wait.waiter);
            const auto* blocker = frame.session(wait.blocker);
            if (!waiter || !waiters.insert(wait.waiter).second)
                continue;
            const auto blocking = wait.likelyCause.empty() && blocker ? blocker->sql : wait.likelyCause;
            if (!blocking.empty() && blocker && blocker->activity != Activity::Waiting) {
                kind.blocking = blocking;
                std::erase(kind.statements, sql::fingerprint(blocking));
                kind.statements.insert(kind.statements.begin(), sql::fingerprint(blocking));
                m_holders[key].insert(blocker->transactionId);
                if (blocker->statements.size() > kind.transaction.size())
                    kind.transaction = blocker->statements;
                kind.rowsLocked = std::max(kind.rowsLocked, blocker->rowsLocked);
                kind.rowsChanged = std::max(kind.rowsChanged, blocker->rowsChanged);
            }
            addOnce(kind.statements, sql::fingerprint(waiter->sql));
            // Of a pile-up, the statement that heads it.
            if (kind.waiting.empty() || sql::analyze(waiter->sql).verb == sql::Verb::Ddl)
                kind.waiting = waiter->sql;
            for (const auto* session : {blocker, waiter}) {
                if (session && !session->account.empty())
                    addOnce(kind.accounts, session->account.substr(0, session->account.rfind(':')));
                if (session && !session->program.empty())
                    addOnce(kind.programs, session->program);
            }
            kind.longestSeconds = std::max(kind.longestSeconds, waiter->waitSeconds + lasted);
            kind.count += m_seen.emplace(wait.waiter, waiter->transactionId, waiter->sql).second ? 1 : 0;
            kind.timeouts += moment.kind == MomentKind::Timeout && waiter->victim ? 1 : 0;
        }
        kind.seconds += static_cast<double>(waiters.size()) * lasted;
        kind.firstSeen = kind.firstSeen == 0 ? moment.time : kind.firstSeen;
        kind.lastSeen = until;
        if (waiters.size() >= kind.mostWaiters) {
            kind.mostWaiters = waiters.size();
            kind.cause = std::move(cause);
            kind.moment = position;
            kind.tables = table.empty() ? Strings() : Strings{table};
        }
    }

    const Recording& m_recording;
    std::map<Key, WaitKind> m_kinds;

    std::map<Key, std::set<std::string>> m_holders;
    std::set<std::tuple<std::string, std::string, std::string>> m_seen;
};

} // namespace

std::vector<WaitKind> waitKindsOf(const Recording& recording)
{
    return WaitSorter(recording).run();
}

std::string WaitKind::cost() const
{
    if (seconds == 0 && timeouts == 0)
        return say("{} had just begun when the capture last looked.", counted(count, "wait", "waits"));
    if (count == 1)
        return timeouts > 0 ? say("One statement waited for about {:.1f} s, and timed out.", longestSeconds)
                            : say("One statement waited for about {:.1f} s.", longestSeconds);
    return say("{} lost about {:.1f} s in all, with up to {} at once. The longest took {:.1f} s, and {} timed out.",
               counted(count, "wait", "waits"), seconds, mostWaiters, longestSeconds, timeouts);
}

const WaitKind* waitKindAt(const std::vector<WaitKind>& kinds, const Recording& recording, int position)
{
    if (recording.size() == 0 || recording.moment(position).deadlock >= 0)
        return nullptr;
    if (const auto* shown = findIf(kinds, [&](const WaitKind& each) { return each.moment == position; }))
        return shown;
    const auto parts = byTable(*recording.frame(position));
    const auto isInTables = [&](const WaitKind& each) {
        return parts.contains(each.tables.empty() ? "" : each.tables.front());
    };
    const auto* same = findIf(kinds, [&](const WaitKind& each) {
        return isInTables(each) &&
               diagnose(parts.at(each.tables.empty() ? "" : each.tables.front()), *recording.catalog).pattern ==
                   each.cause.pattern;
    });
    return same ? same : findIf(kinds, isInTables);
}

std::vector<Fix> adviceFor(const WaitKind& kind, const Catalog& catalog)
{
    constexpr std::uint64_t rowsOfAChunk = 1000;
    const auto statement = sql::analyze(kind.blocking);
    const auto* table = catalog.table(statement.table());
    auto fixes = adviceFor(kind.cause);
    if (const auto bare = table ? advice::withBareColumns(statement, *table) : "";
        !bare.empty() && kind.cause.pattern == "large-batch") {
        const auto kinds = advice::fixKinds();
        auto range =
            findIf(kinds, [](const advice::FixKind& each) { return each.id == "compare-bare-column"; })->describe();
        std::tie(range.verdict, range.sql) = std::pair(Verdict::Untested, bare);
        fixes.insert(fixes.begin(), std::move(range));
    }
    for (auto& fix : fixes) {
        fix.reason = say("It was not run, so how much waiting it saves is unknown.");
        if (fix.id == "batch-in-chunks" && table)
            fix.sql = advice::inChunks(statement, *table, rowsOfAChunk);
        if (!fix.sql.empty())
            fix.diff = diffLines(say("The transaction"), {squeeze(kind.blocking)}, {fix.sql});
        if (fix.id == "ddl-short-timeout")
            fix.diff = diffLines(say("The migration"), {}, {fix.sql = "SET SESSION lock_wait_timeout = 1"});
    }
    return fixes;
}

} // namespace lockscope
