#include "core/case/casefile/use_cases.h"

#include "core/case/incidents/joining.h"
#include "core/live/capture/incident_scenario.h"
#include "core/server/installed.h"

namespace lockscope {

Reproduction reproduceIncident(Workbench& bench, const Recording& incidents, const Deadlock& deadlock,
                               ReproduceOptions options)
{
    options.others = incidents.deadlocks;
    return reproduce(bench, deadlock, *incidents.catalog, options);
}

FixReport testFixes(Workbench& bench, const Finding& finding, ProveOptions options)
{
    if (finding.tablesInferred)
        options.given.add(Assumption::Kind::Guess, say("Your tables are like those that were inferred from the report. "
                                                       "Their CREATE TABLE statements would settle that."));
    // A scenario with guesses shows one of the explanations, and must not hide the others.
    const auto withOthers = [&reported = finding.reported](FixReport report) {
        auto& diagnosis = report.diagnosis;
        diagnosis.otherCauses = reported.otherCauses;
        diagnosis.question = reported.question;
        if (!reported.pattern.empty() && reported.pattern != "unknown")
            diagnosis.otherCauses.insert(diagnosis.otherCauses.begin(), reported.pattern);
        std::erase(diagnosis.otherCauses, diagnosis.pattern);
        return report;
    };
    if (options.progress)
        options.progress = [&, tell = options.progress](const FixReport& sofar) { tell(withOthers(sofar)); };
    return withOthers(proveFixes(bench, finding.scenario, options));
}

Finding explainAndFix(Workbench& bench, const Recording& incidents, const Deadlock& deadlock,
                      const ReproduceOptions& reproducing, const ProveOptions& proving)
{
    auto finding = findingOf(deadlock, {}, reproduceIncident(bench, incidents, deadlock, reproducing));
    if (finding.missing.empty()) {
        finding.report = testFixes(bench, finding, proving);
    } else {
        finding.report.diagnosis = diagnose(deadlock, *incidents.catalog);
        finding.report.fixes = adviceFor(finding.report.diagnosis);
    }
    return finding;
}

Finding explainWait(const Recording& capture, const WaitKind& kind,
                    const std::function<Server(const std::string& wanted)>& serverLike, const std::stop_token& stop,
                    const ProveOptions& proving)
{
    Finding finding{.report = {kind.cause}};
    auto& fixes = finding.report.fixes;
    if (capture.source == Source::Capture && kind.cause.pattern != "hot-row" && kind.cause.pattern != "large-batch") {
        try {
            finding.scenario = scenarioOfIncident(capture, kind.moment);
            Workbench bench(serverLike(finding.scenario.server), stop);
            fixes = testFixes(bench, finding, proving).fixes;
        } catch (const Error& error) {
            finding.report.diagnosis.explanation.push_back(say("No fix is tested. {}", error.what()));
        }
    }
    for (auto& advice : adviceFor(kind, *capture.catalog))
        if (!has(mapped(fixes, &Fix::id), advice.id))
            fixes.push_back(std::move(advice));
    return finding;
}

changes::ChangeList fixApplication(const InputFiles& reports, const InputFiles& logs, const Dump& dump,
                                   changes::PlanOptions options)
{
    auto& scanning = options.scanning;
    if (!reports.empty()) {
        const ReadOptions reading{.summaryOnly = true, .stop = scanning.stop};
        auto incidents = readIncidents(reports, reading);
        if (incidents.deadlocks.empty())
            throw Error(say("There is no deadlock in {}.", reports.front().path));
        const auto& first = incidents.deadlocks.front();
        if (!scanning.server)
            scanning.server = Server::startSandbox(
                scanning.sandbox.empty()
                    ? nearestServer(first.server.empty() ? dump.server() : first.server, first.dialect)
                    : scanning.sandbox,
                scanning.stop);
        Workbench bench(*scanning.server, scanning.stop);
        incidents = withDumpAndLogs(bench, std::move(incidents), dump, logs, reading);
        for (const auto& group : incidents.groups) {
            const auto& example = bestExample(incidents, group);
            const auto& typical = incidents.deadlocks.at(static_cast<std::size_t>(group.examples.front()));
            options.reported.push_back(
                {changes::Kind::Source::Reported, group, diagnose(typical, *incidents.catalog).title, example});
        }
    }
    return changes::planChanges(logs, dump, options);
}

} // namespace lockscope
