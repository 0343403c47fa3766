#include "core/fix/verify/trial.h"

#include "core/fix/verify/same_work.h"
#include "core/run/explore/search.h"
#include "core/sql/fingerprint.h"

namespace lockscope {
namespace {

/// Two requests that both do what this session does, with the same values.
Scenario twinsOf(const Scenario& scenario, const std::string& session)
{
    Scenario twins{.title = scenario.title, .setup = scenario.setup, .server = scenario.server};
    for (const auto& name : {session, session + "_again"})
        for (const auto& step : scenario.steps)
            if (step.session == session && !step.isResume())
                twins.steps.push_back({.session = name, .sql = step.sql, .condition = step.condition});
    return twins;
}

/// The table in which the session locks and then inserts, so that its lock on the gap may be all that guards the
/// insert.
std::string tableGuardedByGap(const Scenario& scenario, const std::string& session)
{
    Strings searched;
    for (const auto& step : scenario.steps) {
        const auto statement = step.session == session ? sql::analyze(step.sql) : sql::Statement();
        if (statement.inserts() && containsName(searched, statement.table()))
            return statement.table();
        if (statement.locksRows() && !statement.inserts())
            searched.push_back(statement.table());
    }
    return {};
}

/// The twins, where the rows that the original's session inserts into the table are there already.
Scenario withRowsOf(const Scenario& original, const std::string& session, const std::string& table, Scenario twins)
{
    for (const auto& step : original.steps) {
        const auto insert = step.session == session ? sql::analyze(step.sql) : sql::Statement();
        if (insert.verb == sql::Verb::Insert && insert.simple() && sameName(insert.table(), table))
            twins.setup.push_back({insert.ignore ? insert.text : insert.with(insert.verbSpan, "INSERT IGNORE")});
    }
    return twins;
}

class FixTrial {
public:
    FixTrial(Fix& fix, Workbench& bench, const OriginalBehaviour& behaviour)
        : m_fix(fix), m_scenario(*fix.scenario), m_bench(bench), m_behaviour(behaviour), m_original(behaviour.original),
          m_server(bench.capabilities().version.name()), m_coverage(behaviour.premises)
    {
    }

    void run(bool narrows)
    {
        const auto search =
            searchOrders(m_bench, m_scenario, {.budget = m_behaviour.budget, .waitsMatter = !m_behaviour.waits.empty()},
                         m_original, std::bind_front(&FixTrial::judgeOrder, this));
        m_fix.orders = search.orders;
        m_coverage.add(search.coverage);
        if (m_fix.verdict == Verdict::Pending && search.failingSteps().empty())
            judgeWork(narrows);
        for (const auto& each : m_behaviour.findOrCreates)
            if (m_fix.verdict == Verdict::Pending && !each.unique)
                lookForDuplicates(each);
        if (m_fix.verdict == Verdict::Pending && m_coverage.complete())
            lookAtEqualKeys();
        if (m_fix.verdict != Verdict::Pending)
            return;
        if (!m_coverage.complete())
            return conclude(m_coverage.verdict(),
                            say("No interleaving that ran went wrong, but the search is incomplete. {}",
                                join(m_coverage.reasons(), " ")));
        m_fix.assumes = m_coverage.conditions();
        const auto uncompared = m_original.generated().caveat();
        const auto interleavings = counted(static_cast<std::size_t>(search.orders), "interleaving", "interleavings");
        conclude(
            m_coverage.verdict(),
            say("Nothing goes wrong in the {} that can differ, pauses inside statements included, on this data and {}.",
                interleavings, m_server) +
                " " +
                (m_testedWithMoreRows ? say("It does the same work as the original, also when more rows match.")
                                      : say("It does the same work as the original.")) +
                (uncompared.empty() ? "" : " " + uncompared));
    }

    void conclude(Verdict verdict, std::string reason)
    {
        m_fix.verdict = verdict;
        m_fix.reason = std::move(reason);
    }

private:
    bool judgeOrder(const Outcome& outcome, const Scenario& played, const Recording& replay)
    {
        constexpr int syntaxError = 1064;
        if (has(mapped(replay.steps, &StepRecord::error), syntaxError) && !m_original.meets(syntaxError)) {
            conclude(Verdict::Untested, say("{} does not have this syntax.", m_server));
        } else if (const auto objection = objectionTo(outcome, played, replay)) {
            conclude(Verdict::Refuted, say("{} in at least one interleaving, on {}.", *objection, m_server));
            m_fix.counterexample = outcome.scenario;
        }
        return m_fix.verdict == Verdict::Pending;
    }

    std::optional<std::string> objectionTo(const Step& played, const StepRecord& step, bool paused)
    {
        const auto* creation =
            findIf(m_behaviour.findOrCreates, [&](const FindOrCreate& each) { return each.insertLine == played.line; });
        if (step.error == duplicateKeyError && creation && creation->unique)
            addOnce(m_fix.duties,
                    say("Catch error 1062 from the INSERT into {}, and read the row that the other session made.",
                        creation->table));
        else if (step.error != 0 && !m_original.meets(step.error))
            return say("{} meets a new error, {} ({}),", step.session, step.error, step.errorMessage);
        // A step that the fix added waits on behalf of the one that used to. A pause makes others wait by itself.
        if (step.blocked && !paused && std::ranges::any_of(m_behaviour.waits, [&](const auto& waited) {
                return waited.first == step.session && (played.line == 0 || waited.second == played.line);
            }))
            return say("{} still waits", step.session);
        return unusualRead(played, step, m_original);
    }

    std::optional<std::string> objectionTo(const Outcome& outcome, const Scenario& played, const Recording& replay)
    {
        if (outcome.deadlock)
            return say("It deadlocks");
        if (outcome.conflict)
            return has(mapped(replay.steps, &StepRecord::error), tableRebuiltError)
                       ? say("A read fails with error 1412")
                       : say("A transaction is rolled back with error 1020");
        if (outcome.timeout || outcome.stuck)
            return outcome.timeout ? say("A statement times out") : say("A session is left waiting");
        const bool paused = std::ranges::any_of(played.steps, &Step::isResume);
        for (std::size_t i = 0; i < played.steps.size(); ++i)
            if (auto objection = objectionTo(played.steps[i], replay.steps[i], paused))
                return objection;
        if (!outcome.failedChecks.empty())
            return say("The check '{}' fails", outcome.failedChecks.front());
        return outcome.anomaly ? std::optional(say("The final data differs from what the original gives when its "
                                                   "sessions run one after another,"))
                               : std::nullopt;
    }

    void judgeWork(bool narrows)
    {
        const auto work = compareWork(m_bench, m_original, m_scenario);
        for (const auto& duty : work.duties)
            addOnce(m_fix.duties, duty);
        if (work.onlyWithMore && narrows)
            conclude(
                Verdict::Untested,
                say("No interleaving goes wrong on this data. But it changes fewer rows once more of them match, so it "
                    "is right only if the statement was never meant to reach those. Only you can say that."));
        else if (work.onlyWithMore)
            conclude(Verdict::Refuted,
                     say("{} once further rows match, even with the sessions one after another.", work.difference));
        else if (!work.difference.empty())
            conclude(Verdict::Refuted, say("{}, even with the sessions one after another.", work.difference));
        else if (work.withMore)
            lookForDeadlocks(*work.withMore);
        m_testedWithMoreRows = work.withMore.has_value();
    }

    /// The first order whose outcome passes the test, if the search comes to one.
    std::optional<Scenario> findOrder(const Scenario& scenario, const std::function<bool(const Outcome&)>& test,
                                      std::set<int>* errors = nullptr)
    {
        std::optional<Scenario> found;
        SerialRuns serial(m_bench, scenario, m_original.timestamp());
        auto search = searchOrders(m_bench, scenario, {.budget = m_behaviour.budget}, serial,
                                   [&](const Outcome& outcome, const Scenario&, const Recording& replay) {
                                       for (const auto& step : replay.steps)
                                           if (errors && step.error != 0)
                                               errors->insert(step.error);
                                       if (test(outcome))
                                           found = outcome.scenario;
                                       return !found;
                                   });
        // These scenarios have rows and sessions of LockScope's own, on which a step may well fail, and their data is
        // not judged.
        std::erase_if(search.coverage.gaps, [](const Gap& gap) {
            return gap.kind == Gap::Kind::FailingStep || gap.kind == Gap::Kind::Comparison;
        });
        if (!found)
            m_coverage.add(search.coverage);
        return found;
    }

    /// A rewrite may avoid its locks only because it finds no row, or just one.
    void lookForDeadlocks(Scenario withMore)
    {
        withMore.checks.clear();
        m_fix.counterexample = findOrder(withMore, &Outcome::deadlock);
        if (m_fix.counterexample)
            conclude(Verdict::Refuted, say("It deadlocks once further rows match, on {}.", m_server));
    }

    /// An order in which two requests for one key both create its row, if there is one.
    std::optional<Scenario> duplicatesIn(const Scenario& scenario, const FindOrCreate& creation)
    {
        auto twins = twinsOf(scenario, creation.session);
        Strings terms;
        for (std::size_t i = 0; i < creation.columns.size(); ++i)
            terms.push_back(fmt::format("{} <=> {}", sql::writeName(creation.columns[i]), creation.values[i]));
        twins.checks = {
            {say("the row is created once"), fmt::format("SELECT COUNT(*) <= 1 FROM {} WHERE {}",
                                                         sql::writeName(creation.table), join(terms, " AND "))}};
        return findOrder(twins, [](const Outcome& outcome) { return !outcome.failedChecks.empty(); });
    }

    /// The scenario's sessions may create different keys. Two requests for the same one have to stay safe too.
    void lookForDuplicates(const FindOrCreate& creation)
    {
        auto order = duplicatesIn(m_scenario, creation);
        if (!order)
            return;
        if (duplicatesIn(m_original.scenario(), creation))
            return addOnce(
                m_fix.duties,
                say("Add a unique key on {} ({}): with or without this change, two requests can create that row twice.",
                    creation.table, join(creation.columns, ", ")));
        conclude(
            Verdict::Refuted,
            say("Two requests for the same {} then create its row of {} twice, since no unique key refuses the second.",
                listInWords(creation.columns), creation.table));
        m_fix.counterexample = std::move(order);
    }

    /// Sessions with different keys share a gap, and a fix may part them by locking none. Equal keys then lose their
    /// guard, whether their row exists or not.
    void lookAtEqualKeys()
    {
        const auto& original = m_original.scenario();
        std::set<Strings> kinds;
        for (const auto& session : original.sessions()) {
            const auto table = tableGuardedByGap(original, session);
            const auto before = twinsOf(original, session);
            if (table.empty() ||
                !kinds.insert(mapped(before.steps, [](const Step& step) { return sql::fingerprint(step.sql); })).second)
                continue;
            const auto after = twinsOf(m_scenario, session);
            std::set<int> errorsBefore;
            std::set<int> errorsAfter;
            const auto spoilsExistingRows = [&](const Scenario& twins, std::set<int>& errors) {
                return findOrder(withRowsOf(before, session, table, twins), &Outcome::anomaly, &errors).has_value();
            };
            const bool spoilsNewRows = !has(mapped(m_behaviour.findOrCreates, &FindOrCreate::session), session) &&
                                       findOrder(after, &Outcome::anomaly) && !findOrder(before, &Outcome::anomaly);
            const bool spoils = !spoilsNewRows && spoilsExistingRows(after, errorsAfter);
            const bool spoiled =
                (spoils || errorsAfter.contains(duplicateKeyError)) && spoilsExistingRows(before, errorsBefore);
            if (spoilsNewRows || (spoils && !spoiled))
                addOnce(m_fix.duties,
                        say("Keep two requests for the same key of {} apart, as by locking their parent row. With this "
                            "change they can leave wrong data, which the original's locks prevent.",
                            table));
            else if (errorsAfter.contains(duplicateKeyError) && !errorsBefore.contains(duplicateKeyError))
                addOnce(m_fix.duties, say("Retry after error 1062 from {}. With this change, two requests for one key "
                                          "that has a row already can meet it, which the original's locks prevent.",
                                          table));
        }
    }

    Fix& m_fix;
    const Scenario& m_scenario;
    Workbench& m_bench;
    const OriginalBehaviour& m_behaviour;
    SerialRuns& m_original;
    std::string m_server;
    Coverage m_coverage;
    bool m_testedWithMoreRows = false;
};

} // namespace

void putToTrial(Fix& fix, bool narrows, Workbench& bench, const OriginalBehaviour& behaviour)
{
    FixTrial trial(fix, bench, behaviour);
    try {
        trial.run(narrows);
    } catch (const ScenarioError& error) {
        trial.conclude(Verdict::Untested, say("The change cannot be set up: {}", error.problem));
    }
}

} // namespace lockscope
