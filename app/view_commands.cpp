
#include "app/incident_commands.h"
#include "app/scenario_commands.h"
#include "app/server_options.h"
#include "app/ticket.h"
#include "core/case/incidents/reading.h"
#include "core/fix/advice/diagnosis.h"
#include "core/present/masking/masking.h"

#include "core/run/replay/replayer.h"

#include "core/present/resources/tracks.h"
#include "ui/render/account.h"
#include "ui/render/export.h"
#include "ui/render/handout.h"
#include "ui/window/main_window.h"

#include <QApplication>

namespace lockscope::app {
namespace {

int runWindow(const Invocation& invocation)
{
    ui::MainWindow window(invocation.value("sandbox"), namedServer(invocation));
    window.show();
    QStringList paths;
    for (const auto& file : invocation.files)
        paths << QString::fromStdString(file);
    paths.isEmpty() ? window.resume() : window.open(paths, invocation.value("encoding"));
    const std::stop_callback quitOnSignal(invocation.stop, [&window] {
        QMetaObject::invokeMethod(
            &window,
            [&window] {
                // In this order, no question holds the closing up.
                QApplication::exit(Interrupted);
                window.close();
            },
            Qt::QueuedConnection);
    });
    return QApplication::exec();
}

Recording recordingToExport(const Invocation& invocation)
{
    const auto& file = invocation.files.front();
    if (kindOfFile(invocation.input(file)) == FileKind::Scenario) {
        const auto scenario = loadScenario(invocation.input(file));
        Recording replayed;
        inScenarioFile(file, [&] {
            replayed =
                replayEach({scenario}, std::bind_front(serverFor, std::cref(invocation)), invocation.stop).front();
        });
        return replayed;
    }
    auto recording = readNamedIncidents(invocation, false);
    if (invocation.has("schema") || invocation.has("log"))
        std::ranges::for_each(recording.warnings, report);
    return recording;
}

int runTicket(const Invocation& invocation, const std::string& path)
{
    ui::requireTicketFormat(path);
    if (invocation.has("step"))
        throw Error(say("A ticket has a page for each kind of deadlock, so --step does not go with --ticket."));
    auto ticket = ticketOf(invocation, recordingToExport(invocation));
    if (invocation.has("mask"))
        ticket.mask();
    ui::exportTicket(ticket, path, invocation.stop);
    return Done;
}

int runHandout(const Invocation& invocation, const std::string& path)
{
    ui::requireHandoutFormat(path);
    if (invocation.has("step") || invocation.has("ticket"))
        throw Error(say("A handout has every step, so it goes with neither --step nor --ticket."));
    const auto& file = invocation.files.front();
    const auto track = isTrack(file) ? readTrack(file) : Track();
    auto replays = track.lessons.empty()
                       ? std::vector{recordingToExport(invocation)}
                       : replayEach(mapped(invocation.inputs(track.lessons), loadScenario),
                                    std::bind_front(serverFor, std::cref(invocation)), invocation.stop);
    if (replays.front().source != Source::Replay)
        throw Error(say(
            "A handout plays a scenario, a lesson or a track. For a report, --ticket writes a page that plays it."));
    if (invocation.has("mask"))
        replays = mapped(replays, [](const Recording& each) { return masked(each); });
    ui::exportHandout(track.title.empty() ? replays.front().title : track.title, replays, path, invocation.stop);
    return Done;
}

/// A replay counts its steps; a report or a capture counts its moments.
int momentToExport(const Recording& recording, const std::string& step)
{
    const bool replay = recording.source == Source::Replay;
    const int count = replay ? static_cast<int>(recording.steps.size()) : recording.size();
    const int number = toNumber<int>(step).value_or(0);
    if (number < 1 || number > count)
        throw Error(say("--step must be a whole number from 1 to {}, not '{}'.", count, step));
    const int moment = replay ? ui::momentOfStep(recording, number) : number - 1;
    if (moment < 0)
        throw Error(say("Step {} was never sent, so there is no picture of it.", number));
    return moment;
}

int runExport(const Invocation& invocation)
{
    const auto path = invocation.value("output");
    if (invocation.has("handout") || isTrack(invocation.files.front()))
        return runHandout(invocation, path);
    if (invocation.has("ticket"))
        return runTicket(invocation, path);
    ui::requireExportFormat(path);
    auto recording = recordingToExport(invocation);
    if (invocation.has("mask"))
        recording = masked(recording);
    std::ranges::for_each(recording.warnings, report);
    ui::ExportOptions options{.stop = invocation.stop};
    if (invocation.has("step") && recording.size() > 0)
        options.moment = momentToExport(recording, invocation.value("step"));
    ui::exportRecording(recording, path, options);
    return Done;
}

} // namespace

Commands viewCommands()
{
    return {
        {"", say("Open the window"), Command::Files::Any, {}, true, runWindow, Command::Needs::Windows},
        {"export",
         say("Write a picture or a document of a scenario, a report or a recording"),
         Command::Files::One,
         {{"-o,--output", say("The file to write; its extension picks svg, png, pdf, dot, md or html"),
           Option::Takes::Value, true},
          {"--step", say("Only this step of a scenario, or this moment of a report or a capture, counted from 1")},
          evidenceOptions().front(),
          evidenceOptions().back(),
          {"--ticket", say("One page for each kind of deadlock, with its cause and a tested fix, as md, html or pdf"),
           Option::Takes::Nothing},
          {"--handout", say("One web page in which a class steps through a scenario, a track or a folder of scenarios"),
           Option::Takes::Nothing},
          {"--no-fix", say("With --ticket, reproduce nothing and test no fix"), Option::Takes::Nothing},
          {"--mask", say("Replace literals, keys, hosts and users"), Option::Takes::Nothing}},
         true,
         runExport,
         Command::Needs::Painting}};
}

} // namespace lockscope::app
