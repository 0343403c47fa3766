// How long the real window takes to come up, to open a long recording, and to redraw at another frame of it.
#include "core/model/wait_graph.h"
#include "core/store/recording_file.h"
#include "tests/bench/timing.h"
#include "ui/views/picture_view.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QTemporaryDir>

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

/// Returns once both pictures of the moment are on the screen.
void settle(ui::MainWindow& window)
{
    const auto views = window.findChildren<ui::PictureView*>();
    while (window.document().empty() ||
           std::ranges::any_of(views, [](const auto* view) { return view->drawing() || !view->picture(); }))
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::processEvents();
}

void measureLongRecording(ui::MainWindow& window, const QString& path)
{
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
                   window.open({path});
                   settle(window);
               }));
    for (const bool jumps : {false, true}) {
        std::vector<double> moves;
        std::vector<double> repaints;
        for (int i = 1; i <= 200; ++i) {
            moves.push_back(millisecondsOf([&] {
                window.document().moveTo(jumps ? static_cast<int>(random() % frames) : i);
                settle(window);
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

void measureLargeFrame(ui::MainWindow& window, int locks)
{
    Frame frame{.sessions = {{"A"}, {"B", Activity::Waiting}}};
    for (int id = 0; id < locks; ++id)
        frame.locks.push_back(lockOn("A", 0, id, true));
    frame.locks.push_back(lockOn("B", 0, locks / 2, false));
    frame.waits = deriveWaits(frame.locks);
    Recording recording{.source = Source::Report};
    recording.append({MomentKind::Waits}, std::move(frame));
    const double blocked = millisecondsOf([&] { window.document().open(recording); });
    fmt::print("draw {} locks: {:.0f} ms, of which {:.0f} ms on the GUI thread\n", locks,
               blocked + millisecondsOf([&] { settle(window); }), blocked);
}

} // namespace

int main(int argc, char** argv)
{
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    if (qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    std::unique_ptr<QApplication> application;
    std::unique_ptr<ui::MainWindow> window;
    fmt::print("window up: {:.0f} ms\n", millisecondsOf([&] {
                   application = std::make_unique<QApplication>(argc, argv);
                   window = std::make_unique<ui::MainWindow>();
                   window->resize(1480, 940);
                   window->show();
                   QApplication::processEvents();
                   window->repaint();
               }));
    measureLongRecording(*window, home.filePath("long.lockscope"));
    for (const int locks : {10'000, 100'000})
        measureLargeFrame(*window, locks);
}
