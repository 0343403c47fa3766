#include "core/search/reproduce/checking.h"

#include "core/run/replay/replayer.h"
#include "core/sql/statement.h"

namespace lockscope {
namespace {

Strings requestsIn(const Deadlock& deadlock)
{
    auto requests = mapped(deadlock.transactions, [](const Transaction& each) {
        const auto& lock = each.waits.value_or(Lock());
        return lower(fmt::format("{} {} {} {}", lock.table, lock.index, lock.mode, kindName(lock.kind)));
    });
    std::ranges::sort(requests);
    return requests;
}

bool showsIncident(const Recording& replay, const Recording& capture, const Moment& moment)
{
    if (moment.deadlock >= 0)
        return has(mapped(replay.deadlocks, requestsIn),
                   requestsIn(capture.deadlocks.at(static_cast<std::size_t>(moment.deadlock))));
    return std::ranges::any_of(replay.steps, [&](const StepRecord& step) {
        return moment.kind == MomentKind::Timeout ? step.error == lockTimeoutError : step.blocked;
    });
}

/// With the settings and the rows that the scenario has, which the report lacks.
Reproduction searchFor(Workbench& bench, const Scenario& scenario, const Recording& capture, int position,
                       const ReproduceOptions& options)
{
    auto deadlock = capture.deadlocks.at(static_cast<std::size_t>(capture.moment(position).deadlock));
    deadlock.server = scenario.server;
    const auto frame = capture.frame(position);
    for (auto& member : deadlock.transactions)
        if (const auto* session = frame->session(member.session); session && session->isolation != "REPEATABLE READ")
            member.logged.isolation = session->isolation;
    auto catalog = *capture.catalog;
    for (const auto& setup : scenario.setup)
        if (const auto statement = sql::analyze(setup.sql); statement.inserts() && !statement.ignore)
            for (auto& table : catalog.tables)
                if (table.name == statement.table())
                    table.rows.push_back(setup.sql);
    return reproduce(bench, deadlock, catalog, options);
}

} // namespace

CheckedScenario checkScenario(Workbench& bench, Scenario scenario, const Recording& capture, int position,
                              const ReproduceOptions& options)
{
    const auto& moment = capture.moment(position);
    const auto server = bench.capabilities().version.name();
    CheckedScenario result{std::move(scenario)};
    Strings missing;
    try {
        Replayer replayer(bench, result.scenario);
        replayer.run();
        result.isIncident = showsIncident(replayer.recording(), capture, moment);
        for (const auto& step : replayer.recording().steps)
            if (step.error != 0 && !isConflictError(step.error))
                missing.push_back(say("Step {} fails: {}.", step.number, step.errorMessage));
    } catch (const ScenarioError& error) {
        missing.push_back(error.problem);
    }
    result.verdict = say("Checked: on {} this replays to the captured incident.", server);
    if (!result.isIncident && moment.deadlock >= 0 && !capture.catalog->tables.empty()) {
        auto found = searchFor(bench, result.scenario, capture, position, options);
        std::ranges::copy(found.missing, std::back_inserter(missing));
        if ((result.isIncident = found.reproduced)) {
            result.scenario = std::move(found.scenario);
            result.verdict = say("As captured, the statements did not deadlock on {}. A search found the interleaving "
                                 "and the rows with which they do.",
                                 server);
        }
    }
    if (!result.isIncident) {
        if (missing.empty())
            missing.push_back(say("It may need statements that were not seen, other rows, or another session."));
        result.verdict = say("On {} this does NOT replay to the captured incident. {}", server, join(missing, " "));
    }
    result.scenario.description = fmt::format("{}\n{}", squeeze(result.verdict), result.scenario.description);
    return result;
}

} // namespace lockscope
