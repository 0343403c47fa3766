#include "core/present/outline/histories.h"

#include "core/base/model/wait_graph.h"
#include "core/input/trace/lock_taker.h"
#include "core/present/outline/lane_sources.h"
#include "core/present/outline/readable_sql.h"

namespace lockscope::outline {
namespace {

/// Unless a cycle has more. The rest of a pile-up is counted.
constexpr std::size_t mostLanes = 5;

History historyOf(const SessionState& session, const Transaction* member, const Frame& frame)
{
    History history{session.name, session.statements, session.statementsDeduced};
    history.wait =
        findIf(frame.waits, [&](const Wait& each) { return each.waiter == session.name && each.request >= 0; });
    history.waiting = session.sql;
    if (member) {
        history.statements = member->earlierStatements;
        history.deduced = member->earlierDeduced;
        history.ranks = member->logged.ranks;
        history.waiting = member->logged.sent.empty() ? member->sql : member->logged.sent;
        history.inner = member->logged.sent.empty() || member->sqlCut ? "" : shortSql(member->sql);
    } else if (!history.statements.empty() && history.statements.back() == session.sql) {
        history.statements.pop_back();
    }
    if (!history.wait && !history.waiting.empty())
        history.statements.push_back(history.waiting);
    return history;
}

/// Stands for a lock that the server does not list, but that has to be there.
Lock unlistedLock(Lock request, const std::string& holder)
{
    request.session = holder;
    request.mode.clear();
    request.kind = request.kind == LockKind::InsertIntention ? LockKind::Gap : request.kind;
    request.granted = request.inferred = true;
    request.step = request.line = 0;
    request.origin.clear();
    return request;
}

void findTaker(History::Held& held, const History& history, const Wait& wait, const Transaction* member,
               const Recording& recording, const Lock& contested)
{
    const auto* step = recording.step(held.lock.step);
    const auto named = std::ranges::find(history.statements, step ? step->sql : wait.likelyCause);
    if (named != history.statements.end()) {
        held.taker = static_cast<int>(named - history.statements.begin());
        held.guessed = !step;
    } else if (const auto taker = member ? trace::takerOf(contested, *member, *recording.catalog) : std::nullopt) {
        held.taker = static_cast<int>(taker->position);
        held.guessed = !taker->certain;
        held.lock.origin = held.lock.origin.empty() ? taker->origin : held.lock.origin;
    }
}

} // namespace

std::pair<std::vector<History>, int> historiesAt(const Recording& recording, int position, const Frame& frame,
                                                 const Lanes& columns)
{
    const int deadlock = recording.moment(position).deadlock;
    const auto memberOf = [&](const std::string& session) {
        return deadlock < 0 ? nullptr
                            : findIf(recording.deadlocks.at(static_cast<std::size_t>(deadlock)).transactions,
                                     [&](const Transaction& each) { return each.session == session; });
    };
    const auto cycle = findCycle(frame.waits);
    std::map<std::string, int> awaitedColumns;
    std::set<std::string> blockers;
    for (const auto& wait : frame.waits) {
        if (!awaitedColumns.contains(wait.waiter))
            awaitedColumns[wait.waiter] = wait.request < 0 ? -1 : columnOf(columns, *frame.lock(wait.request));
        blockers.insert(wait.blocker);
    }
    enum Role { InCycle, RootBlocker, Waiter, Bystander };
    const auto roleOf = [&](const SessionState* each) {
        return has(cycle, each->name)                ? InCycle
               : awaitedColumns.contains(each->name) ? Waiter
               : blockers.contains(each->name)       ? RootBlocker
                                                     : Bystander;
    };
    auto sessions = mapped(frame.sessions, [](const SessionState& each) { return &each; });
    std::ranges::stable_sort(sessions, {}, roleOf);
    std::vector<History> histories;
    int leftOut = 0;
    for (const auto* session : sessions) {
        if (histories.size() < std::max(mostLanes, cycle.size()) &&
            (roleOf(session) != Bystander || frame.waits.empty()))
            histories.emplace_back(historyOf(*session, memberOf(session->name), frame)).onCycle =
                roleOf(session) == InCycle;
        else if (roleOf(session) == Waiter)
            ++leftOut;
    }
    for (const auto& wait : frame.waits) {
        auto* holder = findIf(histories, [&](const History& each) { return each.session == wait.blocker; });
        const int column = awaitedColumns[wait.waiter];
        if (!holder || column < 0 || wait.request < 0 || has(mapped(holder->held, &History::Held::column), column))
            continue;
        const auto& request = *frame.lock(wait.request);
        const auto* obstacle = frame.lock(wait.obstacle);
        // It may only be further ahead in the same queue.
        if (obstacle ? !obstacle->granted : !holder->onCycle && holder->wait && awaitedColumns[wait.blocker] == column)
            continue;
        History::Held held{obstacle ? *obstacle : unlistedLock(request, wait.blocker), column, -1, true,
                           onCycle(wait, cycle)};
        findTaker(held, *holder, wait, memberOf(wait.blocker), recording, obstacle ? *obstacle : request);
        holder->held.push_back(std::move(held));
    }
    return {std::move(histories), leftOut};
}

} // namespace lockscope::outline
