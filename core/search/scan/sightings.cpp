#include "core/search/scan/sightings.h"

#include "core/copy/builder/builder.h"
#include "core/copy/schema/reached_part.h"
#include "core/copy/schema/whole_data.h"
#include "core/run/replay/probe.h"
#include "core/run/replay/replayer.h"
#include "core/search/reproduce/reproducer.h"
#include "core/search/scan/confirmation.h"
#include "core/sql/fingerprint.h"
#include "core/sql/statement.h"

namespace lockscope::scan {
namespace {

/// The position of the template that has the waiting statement and most of the job's others.
std::optional<std::size_t> templateOf(const load::Job& job, const std::string& waiting,
                                      const std::vector<Profile>& profiles)
{
    const auto shapes = mapped(job.statements, sql::fingerprint);
    std::optional<std::size_t> best;
    std::ptrdiff_t bestFit = 0;
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        const auto& own = profiles[i].shape->statements;
        if (!has(own, waiting) || !profiles[i].problem.empty())
            continue;
        const auto fit =
            2 * std::ranges::count_if(own, [&](const auto& each) { return has(shapes, each); }) - std::ssize(own);
        if (!best || fit > bestFit)
            std::tie(best, bestFit) = std::pair(i, fit);
    }
    return best;
}

/// A request that names an id which the server once gave out finds its row. In a copy from an older dump it locks the
/// gap at the table's end instead, and so holds up an insert that would never wait in production.
bool restsOnMissingRow(const load::MetDeadlock& met, const load::Jobs& jobs, const Catalog& catalog)
{
    return std::ranges::any_of(met.report.transactions, [&](const Transaction& member) {
        const auto& wait = member.waits;
        const auto* table = wait && wait->kind == LockKind::InsertIntention && wait->index == "PRIMARY"
                                ? catalog.table(wait->table)
                                : nullptr;
        const auto* key = table ? soleKeyOf(*table) : nullptr;
        if (!key || !key->autoIncrement)
            return false;
        const auto goesByGivenId = [&](const std::string& text) {
            const auto statement = sql::analyze(text);
            if (!statement.locksRows() || !statement.uses(table->name))
                return true;
            if (!statement.inserts())
                return statement.equality(key->name).has_value();
            return !statement.insertColumns.empty() && !statement.nested &&
                   !findIf(statement.insertColumns, [&](const std::string& each) { return sameName(each, key->name); });
        };
        return std::ranges::all_of(met.members, [&](const load::Place& at) {
            return std::ranges::all_of(jobs[at.job].statements, goesByGivenId);
        });
    });
}

void addSteps(Scenario& scenario, const std::string& session, const Strings& statements, std::size_t first,
              std::size_t last)
{
    for (auto i = first; i < std::min(last, statements.size()); ++i)
        scenario.steps.push_back({session, statements[i]});
}

/// The rows that the log had made shortly before the deadlock, and the jobs from there on. Under load, the records that
/// those delete are not yet purged, and statements lock them.
Scenario stateBefore(Workbench& bench, const LoggedApplication& logged, const load::MetDeadlock& met)
{
    constexpr std::size_t recentJobs = 8;
    const auto members = mapped(met.members, &load::Place::job);
    const auto last = std::ranges::max(members);
    const auto first = std::min(last - std::min(last, recentJobs), std::ranges::min(members));
    Scenario scenario{.server = logged.application.server};
    scenario.steps.push_back({.session = "Reader",
                              .sql = "START TRANSACTION WITH CONSISTENT SNAPSHOT",
                              .note = say("Keeps deleted records from being purged, as a busy server would.")});
    Strings statements;
    for (auto i = first; i <= last; ++i) {
        const auto& own = logged.jobs[i].statements;
        if (!has(members, i) && (own.size() > 1 || !has(met.tables(), sql::analyze(own.front()).table())))
            continue;
        statements.insert(statements.end(), own.begin(), own.end());
        if (!has(members, i))
            addSteps(scenario, "Earlier", own, 0, own.size());
    }
    if (!findIf(scenario.steps, [](const Step& step) { return sql::analyze(step.sql).changes(); }))
        scenario.steps.erase(scenario.steps.begin());
    auto catalog = reachedPart(*logged.application.catalog, statements);
    if (first > 0) {
        const load::Jobs before(logged.jobs.begin(), logged.jobs.begin() + static_cast<std::ptrdiff_t>(first));
        auto all = before;
        all.push_back({.statements = statements});
        load::replayUnderLoad(bench, logged.setupFor(all), before, {.clients = 1});
        for (auto& table : catalog.tables)
            table.rows = rowsAsInserts(*bench.connect(), table, {"LIMIT 2000"});
    }
    scenario.setup = Application(std::make_shared<const Catalog>(std::move(catalog))).setupFor(statements);
    return scenario;
}

/// Each member gets as far as it had. Then one rests at a record inside its statement, while the others send theirs.
std::optional<Scenario> pausedOnLoggedRows(Workbench& bench, const LoggedApplication& logged,
                                           const load::MetDeadlock& met)
{
    constexpr std::size_t pausesAtEachEnd = 3;
    auto start = stateBefore(bench, logged, met);
    const auto count = met.members.size();
    const auto sendFrom = [&](Scenario& scenario, std::size_t member, std::size_t first, std::size_t last) {
        addSteps(scenario, usualSessionName(member), logged.jobs[met.members[member].job].statements, first, last);
    };
    for (std::size_t i = 0; i < count; ++i) {
        addSteps(start, usualSessionName(i), logged.jobs[met.members[i].job].settings->statements(), 0, SIZE_MAX);
        sendFrom(start, i, 0, met.members[i].statement);
    }
    for (std::size_t first = 0; first < count; ++first) {
        auto whole = start;
        for (std::size_t i = 0; i < count; ++i)
            sendFrom(whole, (first + i) % count, met.members[(first + i) % count].statement,
                     met.members[(first + i) % count].statement + 1);
        auto locks = locksTakenBy(bench, start, whole.steps[start.steps.size()]).locks;
        if (locks.size() > 2 * pausesAtEachEnd)
            locks.erase(locks.begin() + pausesAtEachEnd, locks.end() - pausesAtEachEnd);
        std::vector<std::optional<PausePoint>> pauses{std::nullopt};
        for (const auto& lock : locks)
            addOnce(pauses, pausePointOf(lock, *logged.application.catalog));
        for (const auto& pause : pauses) {
            auto scenario = whole;
            scenario.steps[start.steps.size()].pause = pause;
            if (pause)
                scenario.steps.push_back({usualSessionName(first)});
            for (std::size_t i = 0; i < count; ++i)
                sendFrom(scenario, i, met.members[i].statement + 1, SIZE_MAX);
            if (runsToADeadlock(bench, scenario))
                return scenario;
        }
    }
    return std::nullopt;
}

std::optional<Scenario> reproducedAsSeen(Workbench& bench, const Application& application, Deadlock deadlock)
{
    deadlock.server = application.server;
    auto found =
        reproduce(bench, deadlock, *application.catalog, {.budget = std::chrono::seconds(1), .onlySeen = true});
    return found.reproduced ? std::optional(std::move(found.scenario)) : std::nullopt;
}

/// Only if the scenario deadlocks again when it is replayed from its text.
std::optional<Finding> confirmed(Workbench& bench, const Sighting& sighting, const Scenario& scenario)
{
    const auto replay = replayOf(bench, parseScenario(writeScenario(scenario)));
    if (replay.deadlocks.empty())
        return std::nullopt;
    Finding finding{
        .id = sighting.id,
        .cause = diagnose(replay),
        .tables = sighting.tables,
        .statements = sighting.statements,
        .assumptions = {say("{} requests run at the same time, as they did when the log was replayed under load.",
                            sighting.templates.size())},
        .scenario = scenario,
        .clashes = {{sighting.templates, {sighting.id}}}};
    for (const auto& statement : sighting.statements)
        if (const auto origin = originOf(statement); origin != Origin{})
            addOnce(finding.origins, origin);
    finding.scenario.title = squeeze(fmt::format("{}: {}", finding.cause.title, join(finding.tables, ", ")));
    finding.scenario.description = finding.assumptions.front();
    return finding;
}

} // namespace

bool Sighting::isAmong(const std::vector<Finding>& findings) const
{
    const auto shapes = mapped(statements, sql::fingerprint);
    return std::ranges::any_of(findings, [&](const Finding& finding) {
        const auto waitsAlike = [&](const std::string& statement) { return has(shapes, sql::fingerprint(statement)); };
        return has(finding.ids(), id) ||
               (finding.tables == tables && std::ranges::all_of(finding.statements, waitsAlike));
    });
}

load::LoadResult replayBriefly(Workbench& bench, const LoggedApplication& logged)
{
    constexpr std::size_t runsOfEachKind = 30;
    constexpr std::size_t enoughDeadlocks = 60;
    constexpr int mostRounds = 12;
    constexpr std::size_t plentyOfTransactions = 2000;
    const auto start = std::chrono::steady_clock::now();
    const auto enough = [&](const load::LoadResult& sofar) {
        // On a busy machine, two seconds may have been too few to meet anything.
        const std::chrono::seconds longest(sofar.met.size() < 10 && sofar.transactions < plentyOfTransactions ? 6 : 2);
        // Not every deadlock that was met can be made into a scenario, so a short log that has some goes on.
        return sofar.deadlocks >= enoughDeadlocks || (sofar.rounds >= mostRounds && sofar.met.empty()) ||
               std::chrono::steady_clock::now() > start + longest;
    };
    // The rest of a long log would only hold up the search of pairs, which tries each kind with every other.
    // Snapshot conflicts are found by nothing but the load, so a server that has them gets all of it.
    const auto jobs = load::startWithEveryKind(logged.jobs, bench.checksSnapshots() ? mostJobs : plentyOfTransactions,
                                               runsOfEachKind);
    return load::replayUnderLoad(bench, logged.setupFor(jobs), jobs, {.enough = enough});
}

std::vector<Sighting> sightingsIn(const load::LoadResult& result, const load::Jobs& jobs, const Catalog& catalog,
                                  const std::vector<Profile>& profiles)
{
    constexpr std::size_t mostExamples = 6;
    std::vector<Sighting> sightings;
    for (const auto& met : result.met) {
        if (restsOnMissingRow(met, jobs, catalog))
            continue;
        const auto statements =
            mapped(met.members, [&](const load::Place& at) { return jobs[at.job].statements[at.statement]; });
        const auto shapes = mapped(statements, sql::fingerprint);
        const auto id = findingId(shapes);
        auto* sighting = findIf(sightings, [&](const Sighting& each) { return each.id == id; });
        if (!sighting) {
            std::vector<std::size_t> templates;
            for (std::size_t i = 0; i < shapes.size(); ++i)
                if (const auto position = templateOf(jobs[met.members[i].job], shapes[i], profiles))
                    templates.push_back(*position);
            if (templates.size() < shapes.size())
                continue;
            sighting = &sightings.emplace_back(Sighting{id, met.tables(), templates, statements});
        }
        ++sighting->count;
        if (met.onLoggedPaths && sighting->examples.size() < mostExamples)
            sighting->examples.push_back(met);
    }
    std::ranges::stable_sort(
        sightings, {}, [](const Sighting& each) { return std::pair(each.templates.size(), SIZE_MAX - each.count); });
    return sightings;
}

Verdicts pinDown(Workbench& bench, const LoggedApplication& logged, const Sighting& sighting)
{
    for (const auto& example : sighting.examples) {
        auto scenario = pausedOnLoggedRows(bench, logged, example);
        // Made-up rows are the last resort, since they take longest.
        if (!scenario && &example == &sighting.examples.back())
            scenario = reproducedAsSeen(bench, logged.application, example.report);
        if (auto finding = scenario ? confirmed(bench, sighting, *scenario) : std::nullopt)
            return {.findings = {std::move(*finding)}};
    }
    return sighting.unexplained();
}

Verdicts Sighting::unexplained() const
{
    return {
        .undecided = {
            {mapped(statements, sql::fingerprint),
             say("They deadlocked when the log was replayed under load, but no scenario was found that does so every "
                 "time. `lockscope race` on the log shows it."),
             Gap::Kind::Timing}}};
}

} // namespace lockscope::scan
