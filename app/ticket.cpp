#include "app/ticket.h"

#include "app/incident_commands.h"
#include "app/server_options.h"
#include "core/case/casefile/case_file.h"
#include "core/case/casefile/use_cases.h"
#include "core/case/incidents/reading.h"

namespace lockscope::app {
namespace {

void testEachKind(const Invocation& invocation, ui::Ticket& ticket)
{
    const auto& incidents = ticket.recording;
    const auto kinds = ui::ticketDeadlocks(incidents);
    auto server = namedServer(invocation);
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const auto& deadlock = incidents.deadlocks.at(static_cast<std::size_t>(kinds[i]));
        if (findingFor(ticket.findings, incidents, kinds[i]))
            continue;
        report(say("Kind {} of {}: reproducing it, and testing fixes.", i + 1, kinds.size()));
        if (!server)
            server = sandboxFor(invocation, deadlock.dialect, deadlock.server);
        // One kind that cannot be tried must not cost the others their pages.
        try {
            Workbench bench(*server, invocation.stop);
            ticket.findings.push_back(explainAndFix(bench, incidents, deadlock));
        } catch (const Error& error) {
            report(error.what());
            ticket.findings.push_back({.incident = incidentKey(deadlock), .missing = {error.what()}});
        }
    }
}

void testEachWait(const Invocation& invocation, ui::Ticket& ticket, const ServerLike& serverLike)
{
    constexpr std::size_t mostTested = 6;
    const auto dump = namedDump(invocation);
    const auto kinds =
        ticket.recording.source == Source::Capture ? waitKindsOf(ticket.recording) : std::vector<WaitKind>();
    for (std::size_t i = 0; i < std::min(kinds.size(), mostTested); ++i) {
        if (has(mapped(ticket.findings, &Finding::incident), kinds[i].key()))
            continue;
        report(say("Wait {} of {}: testing fixes.", i + 1, kinds.size()));
        ticket.findings.push_back(
            explainWait(ticket.recording, kinds[i], serverLike, invocation.stop, {.dump = dump ? &*dump : nullptr}));
    }
}

} // namespace

ui::Ticket ticketOf(const Invocation& invocation, Recording recording)
{
    const auto& file = invocation.files.front();
    const bool replay = recording.source == Source::Replay;
    ui::Ticket ticket{std::move(recording)};
    if (const auto saved = kindOfFile(file) == FileKind::Recording ? openCase(file) : std::nullopt)
        ticket.findings = saved->findings;
    if (invocation.has("no-fix") || (replay && (!ticket.findings.empty() || ticket.recording.scenario.empty())))
        return ticket;
    if (replay) {
        Finding own{.scenario = parseScenario(ticket.recording.scenario)};
        Workbench bench(serverFor(invocation, own.scenario.server), invocation.stop);
        own.report = testFixes(bench, own);
        ticket.findings = {own};
    } else {
        std::map<std::string, Server> started;
        const auto serverLike = [&](const std::string& wanted) {
            return started.contains(wanted) ? started[wanted] : started[wanted] = serverFor(invocation, wanted);
        };
        testEachKind(invocation, ticket);
        testEachWait(invocation, ticket, serverLike);
        if (!invocation.has("mask"))
            ui::addReplays(ticket, invocation.value("output"), serverLike, invocation.stop);
    }
    return ticket;
}

} // namespace lockscope::app
