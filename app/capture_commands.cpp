#include "app/capture_events.h"
#include "app/incident_commands.h"
#include "app/server_options.h"
#include "core/base/platform/files.h"
#include "core/base/store/recording_file.h"
#include "core/live/capture/checkup.h"
#include "core/live/capture/incident_scenario.h"
#include "core/search/reproduce/checking.h"

#include <array>
#include <cmath>
#include <thread>

namespace lockscope::app {
namespace {

Strings followedSessions(const Invocation& invocation)
{
    Strings names;
    const auto list = invocation.value("follow");
    for (auto id : invocation.has("follow") ? split(list, ',') : std::vector<std::string_view>()) {
        id = trim(id);
        const auto number = toNumber<std::uint64_t>(id.substr(id.starts_with('#') ? 1 : 0));
        if (!number)
            throw Error(say("--follow needs connection ids, such as 12,15, not '{}'.", list));
        addOnce(names, sessionName(std::to_string(*number)));
    }
    return names;
}

/// Says on standard error what has changed since the poll before.
void reportNews(const CaptureStatus& now, const CaptureStatus& before, bool counts)
{
    for (const auto& limit : now.limits)
        if (!has(before.limits, limit))
            report(limit);
    if (now.problem != before.problem)
        report(now.problem.empty() ? say("Connected again.") : now.problem);
    if (now.security != before.security && now.security.level != Security::Level::Socket)
        report(now.security.description());
    if (counts && now.totals.deadlocks + now.totals.timeouts != before.totals.deadlocks + before.totals.timeouts)
        report(say("So far {} and {}.", counted(now.totals.deadlocks, "deadlock", "deadlocks"),
                   counted(now.totals.timeouts, "timeout", "timeouts")));
}

void printTotals(const Invocation& invocation, const CaptureStatus& status)
{
    const auto& totals = status.totals;
    if (invocation.has("json")) {
        printJson(totalsJson(invocation.value("output"), status));
        return;
    }
    print(say("Recorded {}, {} and {} in {}.", counted(totals.waits, "wait", "waits"),
              counted(totals.deadlocks, "deadlock", "deadlocks"),
              counted(totals.timeouts, "lock wait timeout", "lock wait timeouts"), invocation.value("output")));
    if (const auto unseen = totals.unseenDeadlocks + totals.unseenTimeouts; unseen > 0)
        print(say("{} of those happened between polls, and are only counted.", unseen));
    if (totals.gaps > 0)
        print(say("The connection was lost {}; the recording marks where.", counted(totals.gaps, "time", "times")));
    constexpr std::size_t mostPrinted = 5;
    for (const auto& [heading, costs] :
         {std::pair(say("Waiting caused, by the blocker's likely statement:"), &status.costlyStatements),
          {say("Waiting, by where it was:"), &status.costlyRanges}}) {
        if (!costs->empty())
            print(heading);
        for (std::size_t i = 0; i < std::min(costs->size(), mostPrinted); ++i)
            print(fmt::format("{:9.1f} s  {}", (*costs)[i].seconds,
                              elide(squeeze((*costs)[i].name + " " + (*costs)[i].detail), 100)));
    }
}

void writeIncident(const Invocation& invocation, const Endpoint& endpoint)
{
    const auto capture = openRecording(invocation.value("output"));
    const int position = lastIncident(capture);
    if (position < 0) {
        report(say("No deadlock, timeout or wait was captured, so no scenario is written."));
        return;
    }
    auto scenario = scenarioOfIncident(capture, position, invocation.has("with-rows") ? &endpoint : nullptr);
    // Written first, so that nothing is lost if no sandbox starts.
    platform::writeFile(invocation.value("scenario"), writeScenario(scenario));
    try {
        // Ctrl+C is how a capture is ended, so it must not also end this.
        auto unstopped = invocation;
        unstopped.stop = {};
        Workbench bench(
            sandboxFor(unstopped,
                       ServerVersion::parse(capture.settings.contains("version") ? capture.settings.at("version") : "")
                           .dialect(),
                       scenario.server),
            {});
        const auto checked = checkScenario(bench, std::move(scenario), capture, position);
        platform::writeFile(invocation.value("scenario"), writeScenario(checked.scenario));
        report(checked.verdict);
    } catch (const Error& error) {
        report(say("The scenario could not be checked: {}", error.what()));
    }
}

RecorderOptions recorderOptions(const Invocation& invocation)
{
    using Seconds = std::chrono::duration<double>;
    constexpr double megabyte = 1 << 20;
    RecorderOptions options{.path = invocation.value("output"),
                            .rotation = {static_cast<std::uint64_t>(megabyte * invocation.number("rotate-size", 0)),
                                         invocation.seconds("rotate-every", {}),
                                         static_cast<std::size_t>(std::ceil(invocation.number("keep", 0)))},
                            .errorLog = invocation.value("error-log")};
    options.sizeLimit = static_cast<std::uint64_t>(
        megabyte * invocation.number(
                       "max-size", options.rotation.size > 0 ? 0 : static_cast<double>(options.sizeLimit) / megabyte));
    options.interval = std::chrono::duration_cast<std::chrono::milliseconds>(
        Seconds(invocation.number("interval", Seconds(options.interval).count())));
    if (invocation.has("keep") && !options.rotation.wanted())
        throw Error(say("--keep goes with --rotate-size or --rotate-every."));
    // An empty recording has about 50 kB.
    if (constexpr double smallest = 0.1; invocation.number("rotate-size", smallest) < smallest)
        throw Error(say("--rotate-size has to be at least {} MB.", smallest));
    if (!options.errorLog.empty())
        platform::requireReadable(options.errorLog);
    return options;
}

void awaitServer(const Endpoint& endpoint, const std::stop_token& stop)
{
    for (std::string reported;;) {
        try {
            const Connection connection(endpoint, stop);
            return;
        } catch (const ConnectionError& error) {
            if (isRefusedLogin(error))
                throw;
            if (std::exchange(reported, error.what()) != error.what())
                report(reported);
        }
        for (int slice = 0; slice < 40; ++slice) {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
            throwIfStopped(stop);
        }
    }
}

int runCapture(const Invocation& invocation)
{
    using Seconds = std::chrono::duration<double>;
    using Clock = std::chrono::steady_clock;
    const auto options = recorderOptions(invocation);
    const Seconds duration(invocation.number("for", std::numeric_limits<double>::infinity()));
    const auto followed = followedSessions(invocation);
    const bool printsEvents = invocation.has("events");
    if (invocation.has("with-rows") && !invocation.has("scenario"))
        throw Error(say("--with-rows goes with --scenario."));
    if (printsEvents && invocation.has("json"))
        throw Error(say("--events prints JSON already. Leave out --json."));

    const auto endpoint = ownServer(invocation);
    if (invocation.has("wait"))
        awaitServer(endpoint, invocation.stop);
    Recorder recorder(endpoint, options, invocation.stop);
    recorder.follow(followed);
    const auto printEvents = [&](const CaptureStatus& status) {
        for (const auto& event : status.events)
            if (printsEvents)
                printEvent(event, status);
    };
    const auto start = Clock::now();
    CaptureStatus last;
    const auto end = recorder.run([&](CaptureStatus& status) {
        if (last.server.empty()) {
            report(say("Recording {} at {}. Ctrl+C ends it.", status.server, endpoint.display()));
            for (const auto& name : followed)
                if (!has(mapped(status.sessions, &LiveSession::name), name))
                    report(say("There is no connection {} to follow yet.", name));
            if (printsEvents)
                printStartEvent(options.path, status);
        }
        if (!status.problem.empty())
            std::tie(status.limits, status.security) = std::pair(last.limits, last.security);
        reportNews(status, last, !printsEvents);
        printEvents(status);
        last = status;
        const Seconds left = duration - (Clock::now() - start);
        if (left < status.pause)
            status.pause = std::max(Recorder::shortestInterval, std::chrono::ceil<std::chrono::milliseconds>(left));
        return left.count() > 0;
    });
    printEvents(end);
    if (!printsEvents)
        printTotals(invocation, end);
    if (invocation.has("scenario"))
        writeIncident(invocation, endpoint);
    return Done;
}

int runTestConnection(const Invocation& invocation)
{
    const auto checkup = checkConnection(ownServer(invocation), invocation.stop);
    const auto position = [](const Ability& check) { return static_cast<std::size_t>(check.result); };
    if (invocation.has("json")) {
        printJson({{"server", checkup.server},
                   {"security", checkup.security.label()},
                   {"can_capture", checkup.canCapture},
                   {"checks", mapped(checkup.abilities, [&](const Ability& check) {
                        constexpr std::array names{"works", "limited", "fails", "not-tried"};
                        return Json{{"subject", check.subject},
                                    {"result", names.at(position(check))},
                                    {"detail", orNull(check.detail)}};
                    })}});
    } else {
        print(checkup.server);
        for (const auto& check : checkup.abilities) {
            print(fmt::format("{}: {}", check.subject, resultName(check.result)));
            if (!check.detail.empty())
                print("    " + replaceAll(check.detail, "\n", "\n    "));
        }
    }
    return checkup.canCapture ? Done : Found;
}

} // namespace

Commands captureCommands()
{
    std::vector<Option> options{
        {"-o,--output", "The recording to write", Option::Takes::Value, true},
        {"--for", "Seconds to record; without it, until interrupted"},
        {"--follow", "Record every statement of these connections, such as 12,15"},
        {"--interval", "Seconds between polls (0.25)"},
        {"--max-size", "Megabytes to keep, the newest ones (256)"},
        {"--rotate-size", "Begin a new file at this many megabytes"},
        {"--rotate-every", "Begin a new file after this many seconds"},
        {"--keep", "How many closed files to keep; without it, all"},
        {"--events", "Print one line of JSON for each event", Option::Takes::Nothing},
        {"--error-log", "The server's error log, for the deadlocks between two polls"},
        {"--wait", "Wait for the server if it is not up yet", Option::Takes::Nothing},
        {"--scenario", "Also write the last incident to this scenario file"},
        {"--with-rows", "Put the rows around the locked keys in that scenario", Option::Takes::Nothing},
        jsonOption()};
    std::ranges::copy(connectionOptions(), std::back_inserter(options));
    auto testOptions = connectionOptions();
    testOptions.push_back(jsonOption());
    return {{"capture", "Record the waits, deadlocks and timeouts of a running server", Command::Files::None, options,
             false, runCapture},
            {"test-connection", "List what will and will not work with a server and an account", Command::Files::None,
             testOptions, false, runTestConnection}};
}

} // namespace lockscope::app
