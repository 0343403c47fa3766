#include "core/reproduce/plan.h"

namespace lockscope::reproduction {
namespace {

constexpr std::string_view outsiderName = "Other";

/// Without a record dump, a lock on the supremum reads as next-key.
bool sameHeld(const Lock& original, const Lock& found)
{
    return sameName(original.index, found.index) && sameName(original.table, found.table) &&
           original.mode == found.mode &&
           (original.kind == found.kind ||
            (!original.key.known() && found.key.supremum && original.kind == LockKind::NextKey));
}

void compareDetails(const Transaction& original, const Transaction& found, const std::string& name, Likeness& likeness)
{
    const auto differs = [&](bool different, int weight, const std::string& sentence) {
        likeness.flaws += different ? weight : 0;
        likeness.sameLocks &= !different || weight == 1;
        if (different)
            addOnce(likeness.differences, sentence);
    };
    const auto& key = original.waits->key;
    const bool hiddenId = original.waits->index == hiddenClusteredIndex;
    differs(key.known() && !key.guessed && !hiddenId && !couldBe(key, found.waits->key), 3,
            say("{} waits at another key than in the report.", name));
    const auto* held = findIf(original.holds, [](const Lock& lock) { return lock.onRecord(); });
    differs(held && !found.holds.empty() &&
                !findIf(found.holds, [&](const Lock& lock) { return sameHeld(*held, lock); }),
            4, say("{} holds another kind of lock than in the report.", name));
    differs(original.tablesInUse > 0 && original.tablesInUse != found.tablesInUse, 3,
            say("The statement of {} seems to run by another plan than in the report.", name));
    const auto counts =
        say("The counts of locks and undo entries differ, so the real transactions did more, or other, work.");
    differs(original.undoEntries != found.undoEntries, 1, counts);
    differs((original.undoEntries > 0) != (found.undoEntries > 0), 1, counts);
    differs(original.rowLocks != found.rowLocks, 1, counts);
    differs(original.lockStructs != found.lockStructs, 1, counts);
}

} // namespace

std::string sessionName(std::size_t member)
{
    return fmt::format("T{}", member + 1);
}

std::vector<Step> Plan::steps(const Evidence& evidence) const
{
    std::vector<Step> result;
    const auto inTransaction = [&](std::size_t member) { return !autocommit || !earlier[member].statements.empty(); };
    const std::string other(outsiderName);
    for (std::size_t member = 0; member < earlier.size(); ++member) {
        if (!world.isolation.empty())
            result.push_back({.session = sessionName(member),
                              .sql = "SET SESSION TRANSACTION ISOLATION LEVEL " + world.isolation,
                              .note = say("Guessed: a report does not show the isolation level.")});
        if (inTransaction(member))
            result.push_back({sessionName(member), "BEGIN"});
    }
    if (!outsider.empty())
        result.push_back({other, "BEGIN"});
    for (const auto& statement : outsider)
        result.push_back(
            {.session = other, .sql = statement, .note = say("Guessed: a session that the report does not show.")});
    for (std::size_t i = 0; i < earlier.size(); ++i) {
        const auto member = earlierReversed ? earlier.size() - 1 - i : i;
        for (const auto& statement : earlier[member].statements)
            result.push_back({.session = sessionName(member),
                              .sql = statement,
                              .note = earlier[member].guessed
                                          ? say("Guessed: one way to take the lock that {} will wait for.",
                                                sessionName(evidence.members[member].blocks))
                                          : say("From the capture.")});
    }
    for (const auto member : order) {
        const bool pauses = pause && member == order.front();
        result.push_back(
            {sessionName(member), evidence.members[member].statement.text, "", pauses ? pause : std::nullopt,
             pauses ? say("From the report. The pause is guessed: it stands for a moment's delay inside the statement.")
                    : say("From the report.")});
    }
    if (pause)
        result.push_back({sessionName(order.front())});
    if (!outsider.empty())
        result.push_back({.session = other, .sql = outsiderCommits ? "COMMIT" : "ROLLBACK", .note = say("Guessed.")});
    return result;
}

bool sameRequest(const Lock& original, const Lock& found)
{
    return sameName(original.table, found.table) && sameName(original.index, found.index) &&
           sameName(original.partition, found.partition) && original.mode == found.mode && original.kind == found.kind;
}

Likeness compare(const Evidence& evidence, const std::vector<const Transaction*>& found)
{
    Likeness likeness;
    for (std::size_t i = 0; i < found.size(); ++i) {
        const auto& original = evidence.members[i].reported;
        if (!found[i] || !found[i]->waits || !sameRequest(*original.waits, *found[i]->waits))
            continue;
        ++likeness.waits;
        compareDetails(original, *found[i], sessionName(i), likeness);
    }
    likeness.matches = likeness.waits == std::ssize(found);
    return likeness;
}

} // namespace lockscope::reproduction
