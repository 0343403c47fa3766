#include "core/search/scan/sightings.h"

#include "core/copy/builder/builder.h"
#include "core/copy/schema/reached_part.h"
#include "core/copy/schema/whole_data.h"
#include "core/run/explore/search.h"
#include "core/run/replay/replayer.h"
#include "core/search/reproduce/reproducer.h"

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

/// The members' jobs, on the rows that the jobs before `position` leave when they run one after another.
Scenario scenarioAt(Workbench& bench, const LoggedApplication& logged, const load::MetDeadlock& met,
                    std::size_t position)
{
    Scenario scenario{.server = logged.application.server};
    for (std::size_t i = 0; i < met.members.size(); ++i) {
        const auto& job = logged.jobs[met.members[i].job];
        for (const auto& statements : {job.settings->statements(), job.statements})
            for (const auto& statement : statements)
                scenario.steps.push_back({.session = usualSessionName(i),
                                          .sql = statement,
                                          .line = static_cast<int>(scenario.steps.size()) + 1});
    }
    const auto statements = mapped(scenario.steps, &Step::sql);
    auto catalog = reachedPart(*logged.application.catalog, statements);
    if (position > 0) {
        const load::Jobs before(logged.jobs.begin(), logged.jobs.begin() + static_cast<std::ptrdiff_t>(position));
        auto all = before;
        all.push_back({.statements = statements});
        load::replayUnderLoad(bench, logged.setupFor(all), before, {.clients = 1});
        for (auto& table : catalog.tables)
            table.rows = rowsAsInserts(*bench.connect(), table, {"LIMIT 2000"});
    }
    scenario.setup = Application(std::make_shared<const Catalog>(std::move(catalog))).setupFor(statements);
    return scenario;
}

std::optional<Scenario> searchedOnLoggedRows(Workbench& bench, const LoggedApplication& logged,
                                             const load::MetDeadlock& met)
{
    const auto scenario = scenarioAt(bench, logged, met, std::ranges::min(mapped(met.members, &load::Place::job)));
    std::optional<Scenario> found;
    SerialRuns serial(bench, scenario, std::time(nullptr));
    searchOrders(bench, scenario, {.budget = std::chrono::seconds(2)}, serial,
                 [&](const Outcome& outcome, const Scenario&, const Recording&) {
                     if (outcome.deadlock)
                         found = outcome.scenario;
                     return !found;
                 });
    return found;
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
    Replayer replayer(bench, parseScenario(writeScenario(scenario)));
    replayer.run();
    if (replayer.recording().deadlocks.empty())
        return std::nullopt;
    Finding finding{
        .id = sighting.id,
        .cause = diagnose(replayer.recording()),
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

std::vector<Sighting> sightingsIn(const load::LoadResult& result, const load::Jobs& jobs,
                                  const std::vector<Profile>& profiles)
{
    constexpr std::size_t mostExamples = 4;
    std::vector<Sighting> sightings;
    for (const auto& met : result.met) {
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
        // The search is exact, but its work grows quickly with the statements.
        const bool isShort = std::ranges::all_of(
            example.members, [&](const load::Place& at) { return logged.jobs[at.job].statements.size() <= 4; });
        auto scenario = isShort ? searchedOnLoggedRows(bench, logged, example) : std::nullopt;
        if (!scenario)
            scenario = reproducedAsSeen(bench, logged.application, example.report);
        if (auto finding = scenario ? confirmed(bench, sighting, *scenario) : std::nullopt)
            return {.findings = {std::move(*finding)}};
    }
    return {
        .undecided = {
            {mapped(sighting.statements, sql::fingerprint),
             say("They deadlocked when the log was replayed under load, but no scenario was found that does so every "
                 "time. `lockscope race` on the log shows it."),
             Gap::Kind::Timing}}};
}

} // namespace lockscope::scan
