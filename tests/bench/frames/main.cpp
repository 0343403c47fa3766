// How long the real window takes to come up, to open a long recording, to redraw at another frame of it, and to scroll
// through long lanes.
#include "core/base/model/wait_graph.h"
#include "core/base/store/recording_file.h"
#include "tests/bench/timing.h"
#include "tests/bench/window.h"

#include <QAction>
#include <QScrollBar>

#include <random>

using namespace lockscope;
using bench::median;
using bench::millisecondsOf;

namespace {

Lock lockOn(const std::string& session, int index, int id, bool granted)
{
    return {.session = session,
            .table = "orders",
            .index = index == 0 ? "PRIMARY" : fmt::format("index_{}", index),
            .mode = "X",
            .key = {{std::to_string(id)}},
            .granted = granted};
}

/// Two to six sessions with up to `locksEach` locks, each but the first waiting for the one before it.
Frame randomFrame(std::mt19937& random, int locksEach)
{
    const auto upTo = [&](int most) { return std::uniform_int_distribution(1, most)(random); };
    Frame frame;
    for (int session = 0, sessions = 1 + upTo(5); session < sessions; ++session) {
        const auto name = fmt::format("#{}", session + 1);
        frame.sessions.push_back({name, session == 0 ? Activity::Idle : Activity::Waiting, true, false, 0,
                                  fmt::format("UPDATE orders SET state = {} WHERE id = {}", upTo(9), upTo(9999))});
        for (int i = 0, count = upTo(locksEach); i < count; ++i)
            frame.locks.push_back(lockOn(name, i % 3, 1000 * session + i, true));
        if (session > 0)
            frame.locks.push_back(lockOn(name, 0, 1000 * (session - 1), false));
    }
    frame.waits = deriveWaits(frame.locks);
    return frame;
}

void measureFrames(const bench::Screen& screen, const std::string& what, const std::function<void(int)>& change)
{
    std::vector<double> frames;
    std::vector<double> repaints;
    for (int i = 1; i <= 200; ++i) {
        frames.push_back(millisecondsOf([&] {
            change(i);
            screen.settle();
        }));
        repaints.push_back(millisecondsOf([&] { screen.window->repaint(); }));
    }
    std::ranges::sort(frames);
    fmt::print(
        "{}: median {:.1f} ms, 95th percentile {:.1f} ms; {:.2f} times a bare repaint of the window ({:.1f} ms)\n",
        what, median(frames), frames[frames.size() * 95 / 100], median(frames) / median(repaints), median(repaints));
}

void measureLongRecording(const bench::Screen& screen)
{
    auto& window = *screen.window;
    const auto path = screen.home.filePath("long.lockscope");
    constexpr int frames = 10'000;
    std::mt19937 random(1);
    Recording recording{.source = Source::Capture, .title = "Benchmark"};
    for (int i = 0; i < frames; ++i)
        recording.append({.kind = MomentKind::Waits,
                          .headline = fmt::format("Moment {}", i),
                          .time = 1'700'000'000'000 + 100LL * i,
                          .waiters = 1},
                         randomFrame(random, 12));
    saveRecording(recording, path.toStdString());
    fmt::print("open {} frames, to the first picture: {:.0f} ms\n", frames, millisecondsOf([&] {
                   screen.open(path);
                   window.findChild<QAction*>("debug")->trigger();
                   screen.settle();
               }));
    for (const auto* picture : {"picture3", "picture2", "picture1"}) {
        window.findChild<QAction*>(picture)->trigger();
        for (const bool jumps : {false, true})
            measureFrames(screen,
                          fmt::format("{}, move to {}", window.findChild<QAction*>(picture)->text().toStdString(),
                                      jumps ? "a random frame" : "the next frame"),
                          [&](int i) { window.document().moveTo(jumps ? static_cast<int>(random() % frames) : i); });
    }
}

/// Ten sessions take turns. Every statement takes, waits for or frees one of eight rows, so that none folds away.
Recording longReplay()
{
    constexpr int sessions = 10;
    Recording recording{.title = "Benchmark", .finished = true};
    Frame frame;
    for (int i = 0; i < sessions; ++i)
        frame.sessions.push_back({recording.sessions.emplace_back(1, static_cast<char>('A' + i))});
    recording.append({}, frame);
    std::mt19937 random(2);
    while (recording.steps.size() < 2000) {
        const auto& session = recording.sessions[random() % sessions];
        const auto own = std::ranges::find(frame.locks, session, &Lock::session);
        const int id = static_cast<int>(random() % 8);
        auto sql = fmt::format("SELECT `orders`.`id`, `orders`.`state`, `orders`.`total` FROM `orders` WHERE "
                               "`orders`.`id` = {} LIMIT 21 FOR UPDATE",
                               id);
        if (own == frame.locks.end()) {
            frame.locks.push_back(lockOn(session, 0, id, false));
        } else if (own->granted) {
            frame.locks.erase(own);
            sql = "COMMIT";
        } else {
            continue;
        }
        std::set<std::string> taken;
        for (auto& lock : frame.locks)
            lock.granted = taken.insert(lock.resource()).second;
        frame.waits = deriveWaits(frame.locks);
        const int number = recording.size();
        recording.steps.push_back({.number = number,
                                   .session = session,
                                   .sql = sql,
                                   .status = StepStatus::Done,
                                   .sentAt = number,
                                   .settledAt = number,
                                   .endedAt = number});
        recording.append({.kind = MomentKind::Step, .step = number, .headline = fmt::format("Step {}", number)}, frame);
    }
    return recording;
}

void measureLongLanes(const bench::Screen& screen)
{
    auto recording = longReplay();
    const auto path = screen.home.filePath("lanes.lockscope");
    saveRecording(recording, path.toStdString());
    fmt::print("open 10 sessions and 2000 steps, to their lanes: {:.0f} ms\n",
               millisecondsOf([&] { screen.open(path); }));
    screen.window->document().moveTo(recording.size() - 1);
    screen.settle();
    auto* bar =
        screen.window->findChild<QWidget*>("replayPage")->findChild<ui::PictureView*>("lanes")->verticalScrollBar();
    measureFrames(screen, "Lanes, scroll by a notch", [&](int i) { bar->setValue(90 * i); });
    measureFrames(screen, "Lanes, scroll by a drag", [&](int i) { bar->setValue(bar->maximum() / 200 * i); });
    measureFrames(screen, "Lanes of a replay, move to the next step",
                  [&](int i) { screen.window->document().moveTo(i); });
}

} // namespace

int main(int argc, char** argv)
{
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    std::optional<bench::Screen> screen;
    fmt::print("window up: {:.0f} ms\n", millisecondsOf([&] { screen.emplace(argc, argv); }));
    fmt::print("from there to the first step, drawn: {:.0f} ms\n", millisecondsOf([&] {
                   screen->open("lesson:delayed-task");
                   screen->step();
               }));
    measureLongRecording(*screen);
    measureLongLanes(*screen);
}
