#include "core/search/scan/sightings.h"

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
    constexpr std::size_t mostExamples = 3;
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
            sighting->examples.push_back(met.report);
    }
    std::ranges::stable_sort(
        sightings, {}, [](const Sighting& each) { return std::pair(each.templates.size(), SIZE_MAX - each.count); });
    return sightings;
}

Verdicts pinDown(Workbench& bench, const Application& application, const Sighting& sighting)
{
    for (auto example : sighting.examples) {
        example.server = application.server;
        const auto found =
            reproduce(bench, example, *application.catalog, {.budget = std::chrono::seconds(2), .onlySeen = true});
        if (!found.reproduced)
            continue;
        Finding finding{
            .id = sighting.id,
            .cause = diagnose(example, *application.catalog),
            .tables = sighting.tables,
            .statements =
                mapped(example.transactions,
                       [](const Transaction& each) { return each.logged.sent.empty() ? each.sql : each.logged.sent; }),
            .assumptions = {say("{} requests run at the same time, as they did when the log was replayed under load.",
                                sighting.templates.size())},
            .scenario = found.scenario,
            .clashes = {{sighting.templates, {sighting.id}}}};
        for (const auto& statement : sighting.statements)
            if (const auto origin = originOf(statement); origin != Origin{})
                addOnce(finding.origins, origin);
        finding.scenario.title = squeeze(fmt::format("{}: {}", finding.cause.title, join(finding.tables, ", ")));
        finding.scenario.description = finding.assumptions.front();
        return {.findings = {std::move(finding)}};
    }
    return {
        .undecided = {
            {mapped(sighting.statements, sql::fingerprint),
             say("They deadlocked when the log was replayed under load, but no scenario was found that does so every "
                 "time. `lockscope race` on the log shows it."),
             Gap::Kind::Timing}}};
}

} // namespace lockscope::scan
