// How long the real window takes to come up, to open a long recording, and to redraw at another frame of it.
#include "core/model/wait_graph.h"
#include "core/store/recording_file.h"
#include "tests/bench/timing.h"
#include "tests/bench/window.h"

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
    fmt::print("open {} frames, to the first picture: {:.0f} ms\n", frames, millisecondsOf([&] { screen.open(path); }));
    for (const bool jumps : {false, true}) {
        std::vector<double> moves;
        std::vector<double> repaints;
        for (int i = 1; i <= 200; ++i) {
            moves.push_back(millisecondsOf([&] {
                window.document().moveTo(jumps ? static_cast<int>(random() % frames) : i);
                screen.settle();
            }));
            repaints.push_back(millisecondsOf([&] { window.repaint(); }));
        }
        std::ranges::sort(moves);
        fmt::print("move to {}: median {:.1f} ms, 95th percentile {:.1f} ms; {:.2f} times a bare repaint of the window "
                   "({:.1f} ms)\n",
                   jumps ? "a random frame" : "the next frame", median(moves), moves[moves.size() * 95 / 100],
                   median(moves) / median(repaints), median(repaints));
    }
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
}
