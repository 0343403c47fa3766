#include "app/output.h"
#include "app/server_options.h"
#include "core/capture/incident_scenario.h"
#include "core/capture/recorder.h"
#include "core/platform/files.h"
#include "core/store/recording_file.h"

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
void reportNews(const CaptureStatus& now, const CaptureStatus& before)
{
    for (const auto& limit : now.limits)
        if (!has(before.limits, limit))
            report(limit);
    if (now.problem != before.problem)
        report(now.problem.empty() ? say("Connected again.") : now.problem);
    if (now.totals.deadlocks + now.totals.timeouts != before.totals.deadlocks + before.totals.timeouts)
        report(say("So far {} and {}.", counted(now.totals.deadlocks, "deadlock", "deadlocks"),
                   counted(now.totals.timeouts, "timeout", "timeouts")));
}

void printTotals(const Invocation& invocation, const CaptureStatus& status)
{
    const auto& totals = status.totals;
    if (invocation.has("json")) {
        printJson({{"file", invocation.value("output")},
                   {"server", status.server},
                   {"waits", totals.waits},
                   {"deadlocks", totals.deadlocks},
                   {"unseen_deadlocks", totals.unseenDeadlocks},
                   {"timeouts", totals.timeouts},
                   {"unseen_timeouts", totals.unseenTimeouts},
                   {"gaps", totals.gaps},
                   {"limits", status.limits}});
        return;
    }
    print(say("Recorded {}, {} and {} in {}.", counted(totals.waits, "wait", "waits"),
              counted(totals.deadlocks, "deadlock", "deadlocks"),
              counted(totals.timeouts, "lock wait timeout", "lock wait timeouts"), invocation.value("output")));
    if (const auto unseen = totals.unseenDeadlocks + totals.unseenTimeouts; unseen > 0)
        print(say("{} of those happened between polls, and are only counted.", unseen));
    if (totals.gaps > 0)
        print(say("The connection was lost {}; the recording marks where.", counted(totals.gaps, "time", "times")));
}

void writeIncident(const Invocation& invocation, const Endpoint& endpoint)
{
    const auto capture = openRecording(invocation.value("output"));
    const int position = lastIncident(capture);
    if (position < 0) {
        report(say("No deadlock, timeout or wait was captured, so no scenario is written."));
        return;
    }
    const auto text =
        writeScenario(scenarioOfIncident(capture, position, invocation.has("with-rows") ? &endpoint : nullptr));
    platform::writeFile(invocation.value("scenario"), text);
}

int runCapture(const Invocation& invocation)
{
    using Seconds = std::chrono::duration<double>;
    using Clock = std::chrono::steady_clock;
    constexpr double megabyte = 1 << 20;
    RecorderOptions options{invocation.value("output")};
    options.sizeLimit = static_cast<std::uint64_t>(
        megabyte * invocation.number("max-size", static_cast<double>(options.sizeLimit) / megabyte));
    options.interval = std::chrono::duration_cast<std::chrono::milliseconds>(
        Seconds(invocation.number("interval", Seconds(options.interval).count())));
    const Seconds duration(invocation.number("for", std::numeric_limits<double>::infinity()));
    const auto followed = followedSessions(invocation);
    if (invocation.has("with-rows") && !invocation.has("scenario"))
        throw Error(say("--with-rows goes with --scenario."));

    const auto endpoint = ownServer(invocation);
    Recorder recorder(endpoint, options, invocation.stop);
    recorder.follow(followed);
    const auto start = Clock::now();
    CaptureStatus last;
    recorder.run([&](CaptureStatus& status) {
        if (last.server.empty()) {
            report(say("Recording {} at {}. Ctrl+C ends it.", status.server, endpoint.display()));
            for (const auto& name : followed)
                if (!has(mapped(status.sessions, &LiveSession::name), name))
                    report(say("There is no connection {} to follow yet.", name));
        }
        if (!status.problem.empty())
            status.limits = last.limits;
        reportNews(status, last);
        last = status;
        const Seconds left = duration - (Clock::now() - start);
        if (left < status.pause)
            status.pause = std::max(Recorder::shortestInterval, std::chrono::ceil<std::chrono::milliseconds>(left));
        return left.count() > 0;
    });
    printTotals(invocation, last);
    if (invocation.has("scenario"))
        writeIncident(invocation, endpoint);
    return Done;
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
        {"--scenario", "Also write the last incident to this scenario file"},
        {"--with-rows", "Put the rows around the locked keys in that scenario", Option::Takes::Nothing},
        jsonOption()};
    std::ranges::copy(connectionOptions(), std::back_inserter(options));
    return {{"capture", "Record the waits, deadlocks and timeouts of a running server", Command::Files::None, options,
             false, runCapture}};
}

} // namespace lockscope::app
