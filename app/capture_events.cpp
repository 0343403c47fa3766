#include "app/capture_events.h"

#include "app/command.h"
#include "core/fix/advice/diagnosis.h"

#include <QDateTime>

#include <array>

namespace lockscope::app {
namespace {

void printEventLine(const char* name, std::int64_t time, const Json& fields)
{
    Json line{{"event", name},
              {"time", QDateTime::fromMSecsSinceEpoch(time).toUTC().toString(Qt::ISODateWithMs).toStdString()}};
    line.update(fields);
    printJson(line);
    finishPrinting();
}

Json waitsJson(const Frame& frame)
{
    constexpr std::size_t mostListed = 20;
    auto waits = Json::array();
    for (const auto& wait : frame.waits) {
        const auto* waiter = frame.session(wait.waiter);
        const auto* request = frame.lock(wait.request);
        if (waits.size() < mostListed)
            waits.push_back({{"waiter", wait.waiter},
                             {"blocker", orNull(wait.blocker)},
                             {"seconds", waiter ? waiter->waitSeconds : 0},
                             {"sql", orNull(waiter ? waiter->sql : "")},
                             {"lock", request ? lockJson(*request) : Json()},
                             {"likely_cause", orNull(wait.likelyCause)}});
    }
    return waits;
}

Json costJson(const WaitCost& cost)
{
    return {{"name", cost.name}, {"detail", orNull(cost.detail)}, {"seconds", cost.seconds}, {"waits", cost.waits}};
}

} // namespace

void printEvent(const CaptureEvent& event, const CaptureStatus& status)
{
    using Kind = CaptureEvent::Kind;
    constexpr std::array names{"deadlock", "timeout",     "waits",   "step", "missed",
                               "lost",     "reconnected", "rotated", "end"};
    Json fields{{"message", event.moment.headline}};
    if (event.deadlock) {
        auto deadlock = *event.deadlock;
        deadlock.pattern = diagnose(deadlock, *status.catalog).pattern;
        fields["deadlock"] = deadlockJson(deadlock, *status.catalog);
    } else if (event.kind == Kind::Waits || event.kind == Kind::Timeout) {
        fields.update({{"waiters", event.moment.waiters},
                       {"longest_wait_seconds", event.moment.longestWaitSeconds},
                       {"waits", waitsJson(*event.frame)}});
    } else if (event.kind == Kind::Rotated) {
        fields["file"] = event.closedFile;
    } else if (event.kind == Kind::Reconnected) {
        fields.update({{"server", status.server}, {"security", status.security.label()}});
    }
    fields["totals"] = {{"deadlocks", status.totals.deadlocks},
                        {"unseen_deadlocks", status.totals.unseenDeadlocks},
                        {"timeouts", status.totals.timeouts},
                        {"unseen_timeouts", status.totals.unseenTimeouts}};
    printEventLine(names.at(static_cast<std::size_t>(event.kind)), event.moment.time, fields);
}

void printStartEvent(const std::string& file, const CaptureStatus& status)
{
    printEventLine(
        "start", status.time,
        {{"file", file}, {"server", status.server}, {"security", status.security.label()}, {"limits", status.limits}});
}

Json totalsJson(const std::string& file, const CaptureStatus& status)
{
    const auto& totals = status.totals;
    return {{"file", file},
            {"server", status.server},
            {"waits", totals.waits},
            {"deadlocks", totals.deadlocks},
            {"unseen_deadlocks", totals.unseenDeadlocks},
            {"timeouts", totals.timeouts},
            {"unseen_timeouts", totals.unseenTimeouts},
            {"gaps", totals.gaps},
            {"limits", status.limits},
            {"costly_statements", mapped(status.costlyStatements, costJson)},
            {"costly_ranges", mapped(status.costlyRanges, costJson)}};
}

} // namespace lockscope::app
