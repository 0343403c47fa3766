#include "core/search/reproduce/plan.h"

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

/// An insert that meets a duplicate waits at its own unique key. The id behind that may be one that the server has just
/// generated, and so differs between runs.
Transaction withoutGeneratedId(Transaction waiting, const Member& member, const Catalog& catalog)
{
    auto& lock = *waiting.waits;
    const auto* table = catalog.table(lock.table);
    const auto* index = table ? table->index(lock.index) : nullptr;
    if (index && index->unique && member.statement.inserts() && lock.coversRecord() &&
        lock.key.fields.size() > index->parts.size())
        lock.key.fields.resize(index->parts.size());
    return waiting;
}

void compareDetails(const Transaction& original, const Transaction& found, const std::string& name, bool listsAllHolds,
                    Likeness& likeness)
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
    differs(held && (listsAllHolds || !found.holds.empty()) &&
                !findIf(found.holds, [&](const Lock& lock) { return sameHeld(*held, lock); }),
            4, say("{} holds another kind of lock than in the report.", name));
    differs(original.tablesInUse > 0 && original.tablesInUse != found.tablesInUse, 3,
            say("The statement of {} seems to run by another plan than in the report.", name));
    likeness.needlessWrites += original.undoEntries == 0 && found.undoEntries > 0 ? 1 : 0;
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

trace::Settings settingsOf(const Member& member, const DataGuess& dataGuess)
{
    const auto& logged = member.reported.logged;
    const bool guessed = logged.isolation.empty() && !dataGuess.isolation.empty();
    return {.isolation = guessed ? dataGuess.isolation : logged.isolation,
            .variables = logged.variables,
            .isolationGuessed = guessed};
}

trace::Trace Plan::transactions(const KnownFacts& evidence) const
{
    using trace::Basis;
    trace::Trace result{evidence.server};
    for (std::size_t i = 0; i < earlier.size(); ++i) {
        const auto& member = evidence.members[i];
        const auto& logged = member.reported.logged;
        const bool asLogged = !earlier[i].guessed && logged.whole;
        auto& transaction = result.transactions.emplace_back(
            trace::Transaction{.settings = std::make_shared<const trace::Settings>(settingsOf(member, dataGuess)),
                               .statements = earlier[i].statements,
                               .startSeen = asLogged});
        for (auto& statement : transaction.statements)
            if (earlier[i].guessed)
                statement.note = say("one way to take the lock that {} will wait for.", sessionName(member.blocks));
        transaction.statements.push_back(
            {.sql = member.statement.text,
             .basis = member.statementGuessed ? Basis::Guessed : Basis::Seen,
             .note = member.statementGuessed ? say("one way to fire the trigger that waited.")
                     : member.waitsInside    ? say("in the log. The report shows what it ran.")
                                             : say("in the report.")});
        for (const auto& later : withLater && !earlier[i].guessed ? member.later : Strings())
            transaction.statements.push_back({.sql = later, .note = say("in the log, after the deadlock.")});
        if ((asLogged ? logged.autocommit : autocommit) && transaction.statements.size() == 1)
            transaction.ending = trace::Ending::Autocommit;
    }
    if (!outsider.empty())
        result.transactions.push_back(
            {.statements = mapped(outsider,
                                  [](const std::string& sql) {
                                      return trace::Statement{.sql = sql,
                                                              .basis = Basis::Guessed,
                                                              .note = say("a session that the report does not show.")};
                                  }),
             .ending = outsiderCommits ? trace::Ending::Commit : trace::Ending::Rollback,
             .startSeen = false});
    return result;
}

std::vector<Turn> Plan::turns() const
{
    const auto count = earlier.size();
    std::vector<Turn> result(outsider.size(), Turn{count});
    std::vector<std::pair<std::uint64_t, std::size_t>> ranked;
    for (std::size_t member = 0; member < count; ++member)
        for (const auto& statement : earlier[member].statements)
            ranked.emplace_back(earlierOrder == EarlierOrder::ByTime     ? statement.position
                                : earlierOrder == EarlierOrder::Reversed ? count - member
                                                                         : member,
                                member);
    std::ranges::sort(ranked);
    for (const auto& [rank, member] : ranked)
        result.push_back({member});
    for (std::size_t i = 0; i < order.size(); ++i)
        result.push_back({order[i], i < pauses.size() ? std::optional(pauses[i]) : std::nullopt});
    for (std::size_t i = 0; i < pauses.size(); ++i)
        result.push_back({.transaction = order[i], .resumes = true});
    if (!outsider.empty())
        result.push_back({count});
    return result;
}

Strings Plan::names() const
{
    Strings result;
    for (std::size_t i = 0; i < earlier.size(); ++i)
        result.push_back(sessionName(i));
    result.emplace_back(outsiderName);
    return result;
}

std::vector<Step> Plan::steps(const KnownFacts& evidence) const
{
    return stepsOf(transactions(evidence), turns(), names());
}

Scenario Plan::scenario(const KnownFacts& evidence) const
{
    return buildScenario(transactions(evidence), dataGuess.setup(evidence), turns(), names());
}

void Likeness::noteFailure(const std::string& session, const std::string& statement, const std::string& error)
{
    flaws += 5;
    sameLocks = false;
    differences.push_back(
        say("On these rows a statement of {} fails: {} ({})", session, elide(squeeze(statement), 60), error));
}

bool sameRequest(const Lock& original, const Lock& found)
{
    return sameName(original.table, found.table) && sameName(original.index, found.index) &&
           sameName(original.partition, found.partition) && original.mode == found.mode && original.kind == found.kind;
}

Likeness compare(const KnownFacts& evidence, const std::vector<const Transaction*>& found)
{
    Likeness likeness;
    for (std::size_t i = 0; i < found.size(); ++i) {
        const auto& original = evidence.members[i].reported;
        if (!found[i] || !found[i]->waits || !sameRequest(*original.waits, *found[i]->waits))
            continue;
        ++likeness.waits;
        const int flaws = likeness.flaws;
        compareDetails(withoutGeneratedId(original, evidence.members[i], evidence.catalog),
                       withoutGeneratedId(*found[i], evidence.members[i], evidence.catalog), sessionName(i),
                       evidence.listsAllHolds, likeness);
        if (likeness.flaws == flaws)
            likeness.exact.push_back(i);
    }
    likeness.matches = likeness.waits == std::ssize(found);
    return likeness;
}

} // namespace lockscope::reproduction
