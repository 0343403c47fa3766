#include "core/search/changes/change_tests.h"

#include "core/base/platform/files.h"
#include "core/base/platform/private_folder.h"
#include "core/run/explore/search.h"
#include "core/search/reproduce/reproducer.h"

namespace lockscope::changes {

ChangeTests::ChangeTests(const scan::LoggedApplication& logged, const scan::Options& options)
    : m_logged(logged), m_options(options), m_bench(logged.server, options.stop)
{
}

load::Jobs ChangeTests::jobsWith(const Changes& changes) const
{
    auto jobs = m_logged.jobs;
    for (auto& job : jobs)
        for (const auto& change : changes)
            change.applyTo(job);
    return jobs;
}

load::LoadResult ChangeTests::underLoad(const Changes& changes, const load::LoadOptions& options)
{
    const auto jobs = jobsWith(changes);
    auto setup = m_logged.setupFor(jobs);
    for (const auto& change : changes)
        for (const auto& statement : change.setup)
            setup.push_back({statement});
    m_bench.standInFor(m_logged.application.server);
    return load::replayUnderLoad(m_bench, setup, jobs, options);
}

std::optional<Coverage> ChangeTests::endsDeadlockOf(const Scenario& scenario, const TemplateChange& change)
{
    Scenario changed{.setup = scenario.setup, .server = scenario.server};
    Captions added;
    bool differs = !change.setup.empty();
    for (const auto& session : scenario.sessions()) {
        Strings statements;
        for (const auto& step : scenario.steps)
            if (step.session == session && !step.isResume())
                statements.push_back(step.sql);
        const auto before = statements;
        if (change.rule)
            change.rule(statements, added);
        differs |= statements != before;
        for (const auto& statement : statements)
            changed.steps.push_back({session, statement});
    }
    if (!differs)
        return std::nullopt;
    // An added lock may be in a table that the scenario had no use for.
    const auto defined = m_bench.catalogOf(scenario.setup, 0);
    const auto more = m_logged.application.setupFor(mapped(added, [](const auto& each) { return each.first; }));
    for (const auto& table : m_logged.application.catalog->tables)
        if (!defined->table(table.name) && has(mapped(more, &SetupStatement::sql), table.definition)) {
            changed.setup.push_back({table.definition});
            for (const auto& rows : table.rows)
                changed.setup.push_back({rows});
        }
    for (const auto& statement : change.setup)
        if (defined->table(sql::analyze(statement).table()))
            changed.setup.push_back({statement});
    try {
        SerialRuns serial(m_bench, changed, std::time(nullptr));
        const auto goesOn = [](const Outcome& outcome, const Scenario&, const Recording&) {
            return !outcome.deadlock && !outcome.stuck && !outcome.timeout;
        };
        const auto search = searchOrders(m_bench, changed, {.budget = std::chrono::seconds(4)}, serial, goesOn);
        const bool ends =
            search.orders > 0 && search.failingSteps().empty() &&
            std::ranges::all_of(search.outcomes, [&](const Outcome& each) { return goesOn(each, {}, {}); });
        return ends ? std::optional(search.coverage) : std::nullopt;
    } catch (const ScenarioError&) {
        return std::nullopt;
    }
}

scan::Report ChangeTests::rescan(const Changes& changes, std::chrono::seconds budget)
{
    std::string log;
    load::LogWriter writer(m_logged.application.server, [&](std::string_view text) { log += text; });
    for (const auto& job : jobsWith(changes))
        writer.add(job);
    const platform::PrivateFolder folder;
    platform::writeFile(folder.path() / "changed.log", log);
    auto catalog = *m_logged.application.catalog;
    // The jobs have their real plans already.
    for (auto& table : catalog.tables)
        table.rowsCut = false;
    for (const auto& change : changes)
        for (const auto& statement : change.setup)
            catalog.tables.back().definition += ";\n" + statement;
    return scan::scanLogs({InputFile(folder.path() / "changed.log")}, Dump::ofCatalog(catalog),
                          {.server = m_logged.server,
                           .underLoad = false,
                           .budget = budget,
                           .threads = m_options.threads,
                           .stop = m_options.stop});
}

std::optional<Scenario> ChangeTests::scenarioOf(const Deadlock& deadlock)
{
    auto found = reproduce(m_bench, deadlock, *m_logged.application.catalog,
                           {.budget = std::chrono::seconds(5), .onlySeen = true});
    return found.reproduced ? std::optional(std::move(found.scenario)) : std::nullopt;
}

} // namespace lockscope::changes
