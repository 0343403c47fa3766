#include "core/case/casefile/use_cases.h"

#include "core/case/casefile/answers.h"
#include "core/case/incidents/joining.h"
#include "core/copy/builder/builder.h"
#include "core/copy/schema/live_definitions.h"
#include "core/fix/verify/wait_trial.h"
#include "core/live/capture/incident_scenario.h"
#include "core/run/replay/replayer.h"
#include "core/server/installed.h"
#include "core/sql/fingerprint.h"
#include "core/sql/quoting.h"
#include "core/sql/script.h"
#include <set>

namespace lockscope {

namespace {

/// Fixes of two kinds can come to the same statements, as when the parent is the only row to lock first.
bool isSameChange(const Fix& a, const Fix& b)
{
    const auto editsOf = [](const Fix& fix) {
        std::set<std::pair<Change, std::string>> edits;
        for (const auto& line : fix.diff)
            if (line.change != Change::Same)
                edits.emplace(line.change, sql::fingerprint(line.text));
        return edits;
    };
    return a.id == b.id || (!a.diff.empty() && editsOf(a) == editsOf(b));
}

/// Tests the fixes that have passed under each other explanation too, and ranks first those that pass under all.
void testUnderOthers(Workbench& bench, const std::vector<Explanation>& others, FixReport& report)
{
    ProveOptions options{.budgetPerFix = std::chrono::seconds(5)};
    for (const auto& fix : report.fixes)
        if (passed(fix.verdict))
            options.only.push_back(fix.id);
    if (others.empty() || options.only.empty())
        return;
    for (const auto& other : others) {
        const auto there = proveFixes(bench, other.scenario, options).fixes;
        for (auto& fix : report.fixes) {
            if (!passed(fix.verdict) ||
                findIf(there, [&](const Fix& each) { return isSameChange(each, fix) && passed(each.verdict); }))
                continue;
            ++fix.explanationsFailed;
            fix.verdict = Verdict::Conditional;
            fix.assumes.push_back(say("Your code does not take the lock with “{}”. That gives the same report, and "
                                      "this fix did not pass there.",
                                      elide(guessedStatements(other.scenario).at(0), 120)));
        }
    }
    for (auto& fix : report.fixes)
        if (passed(fix.verdict) && fix.explanationsFailed == 0)
            fix.reason += " " + say("The same kind of change passed under every other explanation that was found ({}).",
                                    others.size());
    report.rank();
}

} // namespace

std::vector<Recording> replayEach(const std::vector<Scenario>& scenarios, const ServerLike& serverLike,
                                  const std::stop_token& stop)
{
    std::vector<Recording> replays;
    std::optional<Workbench> bench;
    std::string wanted;
    for (const auto& scenario : scenarios) {
        if (!bench || scenario.server != wanted) {
            bench.reset();
            bench.emplace(serverLike(wanted = scenario.server), stop);
        }
        try {
            namePatterns(replays.emplace_back(replayOf(*bench, scenario)));
        } catch (const ScenarioError& error) {
            if (scenarios.size() == 1)
                throw;
            throw Error(fmt::format("{}: {}", scenario.title, error.what()));
        }
    }
    return replays;
}

std::string setupFromServer(const Endpoint& server, const std::string& database, const Strings& transactions,
                            const std::stop_token& stop)
{
    Strings statements;
    for (const auto& script : transactions)
        std::ranges::move(mapped(sql::splitScript(script), &sql::Piece::text), std::back_inserter(statements));
    Connection connection(server, stop);
    connection.boundWaits(std::chrono::seconds(1));
    connection.query("USE " + sql::quoteName(database));
    const auto catalog = readReachedDefinitions(connection, database, statements);
    if (catalog.tables.empty())
        throw Error(
            say("{} has none of the tables that the transactions name, or this account may not see them.", database));
    Strings remarks;
    std::string script;
    for (const auto& statement : setupFor(catalog, statements, {}, remarks))
        script +=
            contains(statement, ";") ? fmt::format("DELIMITER //\n{}//\nDELIMITER ;\n", statement) : statement + ";\n";
    return script;
}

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
    if (finding.locksDiffer)
        options.given.add(Assumption::Kind::Guess, say("Your transactions are like the scenario's. It has the report's "
                                                       "waits, but other keys, held locks or query plans."));
    // A scenario with guesses shows one of the explanations, and must not hide the others.
    const auto withOthers = [&finding](FixReport report) {
        const auto& reported = finding.reported;
        auto& diagnosis = report.diagnosis;
        if (!finding.incident.empty())
            diagnosis.takeVictimFrom(reported, finding.scenario.sessions());
        diagnosis.otherCauses = reported.otherCauses;
        diagnosis.question = reported.question;
        if (!reported.pattern.empty() && reported.pattern != "unknown")
            diagnosis.otherCauses.insert(diagnosis.otherCauses.begin(), reported.pattern);
        for (const auto& other : finding.others)
            addOnce(diagnosis.otherCauses, other.cause.pattern);
        std::erase(diagnosis.otherCauses, diagnosis.pattern);
        return report;
    };
    if (options.progress)
        options.progress = [&, tell = options.progress](const FixReport& sofar) { tell(withOthers(sofar)); };
    auto report = withOthers(proveFixes(bench, finding.scenario, options));
    if (!options.own)
        testUnderOthers(bench, finding.others, report);
    return report;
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

Finding explainWait(const Recording& capture, const WaitKind& kind, const ServerLike& serverLike,
                    const std::stop_token& stop, const ProveOptions& proving)
{
    Finding finding{.incident = kind.key(), .report = {kind.cause, adviceFor(kind, *capture.catalog)}};
    auto& fixes = finding.report.fixes;
    try {
        finding.scenario = scenarioOfIncident(capture, kind.moment);
        Workbench bench(serverLike(finding.scenario.server), stop);
        finding.sandbox = bench.server().sandbox ? bench.capabilities().version.id() : "";
        fixes = timeWaitFixes(bench, kind, finding.scenario, proving.dump);
        // A wait between two sessions may have a cure that removes it in every interleaving.
        const bool small = kind.cause.pattern != "hot-row" && kind.cause.pattern != "large-batch";
        for (auto& proved :
             small ? testFixes(bench, finding, {.budgetPerFix = proving.budgetPerFix, .own = proving.own}).fixes
                   : std::vector<Fix>()) {
            if (auto* timed = findIf(fixes, [&](const Fix& each) { return each.id == proved.id; }); !timed)
                fixes.push_back(std::move(proved));
            else if (!passed(timed->verdict) && proved.verdict != Verdict::Untested)
                *timed = std::move(proved);
        }
    } catch (const Error& error) {
        finding.report.diagnosis.explanation.push_back(say("No fix is tested. {}", error.what()));
    }
    finding.report.rank();
    return finding;
}

std::vector<changes::Kind> reportedKinds(const Recording& incidents)
{
    std::vector<changes::Kind> kinds;
    for (const auto& group : incidents.groups) {
        if (group.examples.empty())
            continue;
        const auto& typical = incidents.deadlocks.at(static_cast<std::size_t>(group.examples.front()));
        kinds.push_back({changes::Kind::Source::Reported, group, diagnose(typical, *incidents.catalog).title,
                         bestExample(incidents, group)});
    }
    return kinds;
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
        options.reported = reportedKinds(incidents);
    }
    return changes::planChanges(logs, dump, options);
}

} // namespace lockscope
