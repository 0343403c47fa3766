#include "core/base/model/describe.h"

#include "core/base/model/conflict.h"

namespace lockscope {
namespace {

std::string coverage(const Lock& lock)
{
    if (lock.key.supremum && lock.kind == LockKind::Gap)
        return lock.innerPage ? say("It covers the gap between two pages of the index, and stops only inserts.")
                              : say("It covers the gap after the last record, and stops only inserts.");
    switch (lock.kind) {
    case LockKind::Record: return say("It covers the record alone, not the gap before it.");
    case LockKind::Gap: return say("It covers the gap before the record, not the record, and stops only inserts.");
    case LockKind::NextKey: return say("It covers the record and the gap before it.");
    case LockKind::InsertIntention:
        return say("It marks an insert into the gap before the record, and blocks no other session.");
    case LockKind::Table:
        return lock.mode.starts_with('I')
                   ? say("It marks that the transaction locks rows, and blocks only locks on the whole table.")
                   : say("It covers the whole table.");
    case LockKind::AutoInc: return say("It reserves the table's counter until the statement ends.");
    case LockKind::Metadata:
        return lock.table.starts_with('(') ? say("It guards a schema, or the whole server, against changes.")
                                           : say("It guards the table's definition.");
    case LockKind::User:
        return say("It lasts until RELEASE_LOCK or the end of the connection; COMMIT does not free it.");
    }
    return {};
}

} // namespace

std::string placeName(const Lock& lock)
{
    if (lock.kind == LockKind::User)
        return fmt::format("'{}'", lock.table);
    auto name = lock.table.empty() ? say("an unnamed object") : lock.table;
    if (!lock.index.empty())
        name += "." + lock.index;
    return lock.partition.empty() ? name : fmt::format("{} [{}]", name, lock.partition);
}

std::string modeName(const Lock& lock)
{
    if (lock.kind == LockKind::AutoInc)
        return lock.mode;
    if (lock.kind == LockKind::InsertIntention)
        return "insert intention";
    return (lock.mode.empty() ? "" : lock.mode + " ").append(kindName(lock.kind));
}

std::string lockName(const Lock& lock, const Catalog& catalog)
{
    const auto name = say("{} lock on {}", modeName(lock), placeName(lock));
    return lock.onRecord() ? fmt::format("{} ({})", name, keyText(lock.key, fieldsOf(lock, catalog), true)) : name;
}

std::string describeLock(const Lock& lock, const Catalog& catalog)
{
    const auto name = lockName(lock, catalog);
    Strings sentences{lock.granted  ? say("{} holds the {}.", lock.session, name)
                      : lock.paused ? say("{} is paused at a breakpoint, first in line for the {}.", lock.session, name)
                                    : say("{} waits for the {}.", lock.session, name),
                      coverage(lock)};
    if (lock.step > 0)
        sentences.push_back(lock.granted ? say("Step {} took it.", lock.step)
                                         : say("Step {} asked for it.", lock.step));
    if (!lock.origin.empty())
        sentences.push_back(say("It comes from {}, not from the statement's own text.", lock.origin));
    if (lock.inferred)
        sentences.push_back(lock.onRecord() && lock.granted
                                ? say("Inferred: the lock on a record that a transaction has changed is implicit, and "
                                      "the server lists it only once someone runs into it.")
                                : say("Inferred: the server did not list it."));
    if (lock.deleteMarked)
        sentences.push_back(say("The record is marked as deleted, and carries locks until it is purged."));
    return join(sentences, " ");
}

std::string describeWait(const Wait& wait, const Frame& frame, const Catalog& catalog)
{
    const auto* request = frame.lock(wait.request);
    const auto* obstacle = frame.lock(wait.obstacle);
    const auto wanted = request ? say("{} waits for the {}.", wait.waiter, lockName(*request, catalog))
                                : say("{} waits for a lock.", wait.waiter);
    if (wait.blocker.empty())
        return say("{} The server does not say who holds it.", wanted);
    if (!obstacle || !request)
        return say("{} {} stands in its way, with a lock that the server does not list.", wanted, wait.blocker);
    const auto since = obstacle->step > 0 ? say(" since step {}", obstacle->step) : "";
    return obstacle->granted ? say("{} {} holds {} there{}. {}", wanted, wait.blocker, modeName(*obstacle), since,
                                   conflictRule(*request, *obstacle))
                             : say("{} {} is ahead in the queue with {}. {}", wanted, wait.blocker, modeName(*obstacle),
                                   conflictRule(*request, *obstacle));
}

std::string describeResult(const StepRecord& step)
{
    if (step.status == StepStatus::Skipped)
        return say("skipped");
    if (step.status != StepStatus::Done)
        return step.status == StepStatus::Waiting ? say("still waiting") : say("not sent");
    if (step.error != 0)
        return say("error {}: {}", step.error, step.errorMessage);
    return step.result || step.affected.value_or(0) > 0 ? counted(step.affected.value_or(0), "row", "rows")
                                                        : say("done");
}

std::string activityName(const SessionState& session)
{
    if (session.victim)
        return say("victim");
    switch (session.activity) {
    case Activity::Running: return say("running");
    case Activity::Waiting: return say("waiting");
    case Activity::Paused: return say("paused");
    case Activity::Ended: return say("ended");
    case Activity::Idle: break;
    }
    return session.inTransaction ? say("in transaction") : say("idle");
}

Strings summarizeHeld(const Frame& frame, std::string_view session, const Catalog& catalog, bool exclusiveOnly)
{
    std::vector<std::vector<const Lock*>> groups;
    for (const auto& lock : frame.locks) {
        if (lock.session != session || !lock.granted)
            continue;
        const auto inTheWay = [&](const Wait& wait) { return frame.lock(wait.obstacle) == &lock; };
        if ((exclusiveOnly && !lock.exclusive()) || (lock.routine() && !findIf(frame.waits, inTheWay)))
            continue;
        auto* group = findIf(groups, [&](const auto& each) {
            const Lock& first = *each.front();
            return first.kind == lock.kind && first.mode == lock.mode && first.inferred == lock.inferred &&
                   first.index == lock.index && first.table == lock.table && first.partition == lock.partition;
        });
        (group ? *group : groups.emplace_back()).push_back(&lock);
    }
    std::stable_partition(groups.begin(), groups.end(), [](const auto& group) { return group.front()->exclusive(); });
    return mapped(groups, [&](const auto& group) {
        const Lock& first = *group.front();
        auto line = fmt::format("{} · {}", modeName(first), placeName(first));
        if (first.onRecord())
            line += group.size() == 1 ? fmt::format(" ({})", keyText(first.key, fieldsOf(first, catalog), false))
                                      : fmt::format(" × {}", group.size());
        return first.inferred ? say("{}, inferred", line) : line;
    });
}

std::string statementHeadline(const std::string& session, std::string_view statement)
{
    constexpr std::size_t shownLength = 120;
    return fmt::format("{}: {}", session, elide(squeeze(statement), shownLength));
}

} // namespace lockscope
