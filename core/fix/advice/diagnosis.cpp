#include "core/fix/advice/diagnosis.h"

#include "core/base/model/describe.h"
#include "core/base/model/wait_graph.h"
#include "core/fix/advice/patterns.h"

namespace lockscope {
namespace {

using namespace advice;

Diagnosis findPattern(const LockFacts& facts)
{
    // The more particular causes come first: a foreign key's lock is also a shared lock, and a scan also locks gaps.
    for (const auto recognise :
         {autoIncrement, noCycle,       metadataLocks,    namedLocks,        largeBatch,          hotRow,
          insertSelect,  foreignKey,    likelyForeignKey, deleteAndReinsert, upsertOnUniqueKey,   duplicateKeyShare,
          missedPruning, queueTable,    noUsableIndex,    gapThenInsert,     sharedThenExclusive, differentIndexes,
          indexMerge,    oppositeOrder, idleTransaction})
        if (auto found = recognise(facts))
            return std::move(*found);
    Diagnosis plain{"unknown",
                    facts.deadlock ? say("A deadlock that fits no known pattern") : say("Sessions wait for locks")};
    constexpr std::size_t mostSentences = 8;
    for (const auto& wait : facts.frame.waits)
        if (plain.explanation.size() < mostSentences)
            plain.explanation.push_back(describeWait(wait, facts.frame, facts.catalog));
    return plain;
}

Diagnosis diagnoseWaits(const LockFacts& facts)
{
    auto found = findPattern(facts);
    addOtherCauses(facts, found);
    const auto explainOrigin = [&](const Lock& lock, const Known& statement) {
        if (const auto origins = sql::originsOf(lock, statement, facts.catalog); !origins.empty())
            addOnce(found.explanation, say("The locks on {} come from {}, not from a statement that names those rows.",
                                           lock.table, sql::originText(origins)));
    };
    for (const auto& edge : facts.edges) {
        explainOrigin(edge.request, edge.asking);
        if (edge.obstacle && !edge.holding.deduced)
            explainOrigin(*edge.obstacle, edge.holding);
    }
    return found;
}

std::string rolledBack(const std::string& session)
{
    return say("The server rolled back the whole transaction of {}.", session);
}

Diagnosis nothingWrong()
{
    return {"none",
            say("Nothing has gone wrong"),
            {say("No session waits, and none has written anything based on an outdated read.")}};
}

} // namespace

Strings Diagnosis::paragraphs() const
{
    auto all = explanation;
    if (!otherCauses.empty())
        all.push_back(say("This is the likeliest cause, and not a certain one. These fit the report too: {}.",
                          join(otherCauses, ", ")) +
                      " " + question);
    return all;
}

void Diagnosis::takeVictimFrom(const Diagnosis& reported, const Strings& sessions)
{
    const auto sentences = mapped(sessions, rolledBack);
    const auto own = std::ranges::find_first_of(explanation, sentences);
    if (own == explanation.end())
        return;
    if (const auto real = std::ranges::find_first_of(reported.explanation, sentences);
        real != reported.explanation.end())
        *own = *real;
    else
        explanation.erase(own);
}

Diagnosis diagnose(const Deadlock& deadlock, const Catalog& catalog, const Recording* replay)
{
    const auto frame = frameOfDeadlock(deadlock);
    auto found = diagnoseWaits(gatherEvidence(frame, catalog, &deadlock, replay));
    if (deadlock.victim > 0 && deadlock.victim <= std::ssize(deadlock.transactions) &&
        deadlock.kind == DeadlockKind::Cycle) {
        const auto& victim = deadlock.transactions[static_cast<std::size_t>(deadlock.victim) - 1];
        const bool keepsTransaction = victim.waits && victim.waits->kind == LockKind::User;
        found.explanation.push_back(keepsTransaction
                                        ? say("The server ended the GET_LOCK of {} with an error.", victim.session)
                                        : rolledBack(victim.session));
    }
    return found;
}

Diagnosis diagnose(const Frame& frame, const Catalog& catalog)
{
    return frame.waits.empty() ? Diagnosis{"none", say("No session waits")}
                               : diagnoseWaits(gatherEvidence(frame, catalog, nullptr, nullptr));
}

Diagnosis snapshotConflict(int error)
{
    if (error == tableRebuiltError)
        return {"snapshot-conflict",
                say("DDL rebuilds a table after the transaction's first read, and its next read fails with error 1412"),
                {say("The new table has no rows as old as the transaction's snapshot. Run the transaction again after "
                     "error 1412.")}};
    return {"snapshot-conflict",
            say("A row changes after the transaction's first read, and its write fails with error 1020"),
            {say("With innodb_snapshot_isolation, the server rolls such a transaction back. Lock the row with "
                 "the first read, use READ COMMITTED, or run the transaction again after error 1020.")}};
}

Diagnosis diagnose(const Recording& replay)
{
    const auto* whole = findIf(replay.deadlocks, [](const Deadlock& each) {
        return std::ranges::all_of(each.transactions,
                                   [](const Transaction& member) { return member.waits.has_value(); });
    });
    if (!replay.deadlocks.empty())
        return diagnose(whole ? *whole : replay.deadlocks.front(), *replay.catalog, &replay);
    if (auto found = staleRead(replay))
        return std::move(*found);
    if (const auto* failed = findIf(replay.steps, [](const StepRecord& step) { return isSnapshotError(step.error); }))
        return snapshotConflict(failed->error);
    std::shared_ptr<const Frame> worst;
    for (int i = 0; i < replay.size(); ++i)
        if (auto frame = replay.frame(i); frame->waits.size() > (worst ? worst->waits.size() : 0))
            worst = std::move(frame);
    if (const auto* refused = findIf(replay.steps, [](const StepRecord& step) { return isTimeoutError(step.error); });
        refused && !worst)
        return {"no-wait",
                say("A statement fails instead of waiting for a lock"),
                {say("Step {} of {} asks not to wait, and gets error {} while another session holds the lock. The "
                     "application has to handle that error.",
                     refused->number, refused->session, refused->error)}};
    if (const auto* failed = findIf(replay.checks, [](const CheckResult& check) { return !check.passed; });
        failed && !worst)
        return {"unknown",
                say("A check fails, for no known reason"),
                {say("No session waited, and the check '{}' fails: {}.", failed->name, failed->detail)}};
    return worst ? diagnoseWaits(gatherEvidence(*worst, *replay.catalog, nullptr, &replay)) : nothingWrong();
}

void namePatterns(Recording& recording)
{
    for (auto& deadlock : recording.deadlocks) {
        if (deadlock.pattern.empty())
            deadlock.pattern = diagnose(deadlock, *recording.catalog, &recording).pattern;
        for (auto& member : deadlock.transactions)
            if (member.waits && member.waits->origin.empty())
                member.waits->origin =
                    sql::originText(sql::originsOf(*member.waits, sql::analyze(member.sql), *recording.catalog));
    }
}

} // namespace lockscope
