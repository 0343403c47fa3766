// What watching costs a server. Usage: bench_capture [SANDBOX] [throughput|stall|queue|open]

#include "core/base/platform/private_folder.h"
#include "core/base/store/recording_file.h"
#include "core/server/server.h"
#include "tests/bench/timing.h"
#include "ui/capture/session_views.h"
#include "ui/render/picture.h"
#include "ui/widgets/style.h"

#include <QApplication>
#include <QPainter>

#include <atomic>
#include <cmath>
#include <list>
#include <numeric>
#include <random>
#include <thread>

using namespace lockscope;
using namespace lockscope::bench;
using namespace std::chrono_literals;

namespace {

class Bench {
public:
    explicit Bench(const std::string& choice) : m_server(Server::startSandbox(choice)), m_root(m_server.observer)
    {
        fmt::print("{}\n", readCapabilities(m_root).version.name());
        m_root.query("UPDATE performance_schema.setup_consumers SET ENABLED = 'YES' WHERE NAME IN "
                     "('events_statements_current', 'events_statements_history')");
        m_root.query("SET GLOBAL innodb_lock_wait_timeout = 600");
        m_root.query("CREATE DATABASE b");
    }

    /// Eight writers, on so few rows that they often wait. A poll with its pause takes turns with an unwatched stretch.
    void throughput()
    {
        constexpr int rows = 128;
        constexpr int rounds = 160;
        fill("hot", rows);
        std::atomic<std::uint64_t> commits = 0;
        std::vector<std::jthread> writers;
        for (unsigned seed = 0; seed < 8; ++seed) {
            writers.emplace_back([&, seed](const std::stop_token& stop) {
                Connection connection(m_server.observer);
                std::mt19937 random(seed);
                for (; !stop.stop_requested(); ++commits) {
                    connection.query("BEGIN");
                    for (const unsigned half : {0U, 1U})
                        connection.query(fmt::format("UPDATE b.hot SET n = n + 1 WHERE id = {}",
                                                     half * rows / 2 + random() % (rows / 2)));
                    connection.query("COMMIT");
                }
            });
        }
        Recorder recorder(m_server.observer, {m_path});
        const auto rate = [&](bool watched) {
            const auto before = commits.load();
            const double elapsed = millisecondsOf(
                [&] { watched ? watchFor(recorder, 1ms) : std::this_thread::sleep_for(RecorderOptions().interval); });
            return static_cast<double>(commits - before) / elapsed * 1000;
        };
        rate(true);
        std::vector<double> ratios;
        std::vector<double> plain;
        for (int i = 0; i < rounds; ++i) {
            const bool watchedFirst = i % 2 == 0;
            const double first = rate(watchedFirst);
            const double second = rate(!watchedFirst);
            // As logarithms, since a plain mean of noisy ratios comes out too high.
            ratios.push_back(std::log(watchedFirst ? first / second : second / first));
            plain.push_back(watchedFirst ? second : first);
        }
        const double mean = std::accumulate(ratios.begin(), ratios.end(), 0.0) / rounds;
        const double squares = std::accumulate(ratios.begin(), ratios.end(), 0.0, [&](double sum, double each) {
            return sum + (each - mean) * (each - mean);
        });
        fmt::print("Throughput, watched / unwatched: geometric mean {:.3f} (standard error {:.3f}), median {:.3f}; {} "
                   "pairs at "
                   "{:.0f} transactions a second, {} waits seen\n",
                   std::exp(mean), std::sqrt(squares / (rounds - 1) / rounds), std::exp(median(ratios)), rounds,
                   median(plain), m_last.totals.waits);
    }

    void stall()
    {
        fill("big", 1 << 20);
        fill("other", 1);
        Connection holder(m_server.observer);
        Connection waiter(m_server.observer);
        holder.query("BEGIN");
        holder.query("SELECT SUM(n) FROM b.big FOR UPDATE");
        waiter.send("UPDATE b.big SET n = 1 WHERE id = 500000");
        const auto longestStall = [&](const std::function<void()>& meanwhile) {
            double longest = 0;
            std::jthread bystander([&](const std::stop_token& stop) {
                Connection connection(m_server.observer);
                for (; !stop.stop_requested(); std::this_thread::sleep_for(1ms))
                    longest =
                        std::max(longest, millisecondsOf([&] { connection.query("UPDATE b.other SET n = n + 1"); }));
            });
            meanwhile();
            bystander = {};
            return longest;
        };
        const double unwatched = longestStall([] { std::this_thread::sleep_for(5s); });
        const double watched = longestStall([&] {
            Recorder recorder(m_server.observer, {m_path});
            watchFor(recorder, 5s);
        });
        const double usual = longestStall([&] { m_root.attempt("SELECT * FROM sys.innodb_lock_waits"); });
        const auto& waits = m_last.frame->waits;
        if (waits.size() != 1 || waits[0].blocker != sessionName(std::to_string(holder.id())))
            throw Error("The wait was not reported.");
        fmt::print("Longest stall with a million row locks held: unwatched {:.1f} ms, watched {:.1f} ms, with "
                   "sys.innodb_lock_waits {:.0f} ms ({:.0f} times as long)\n",
                   unwatched, watched, usual, usual / watched);
        holder.query("ROLLBACK");
    }

    void queue()
    {
        constexpr std::size_t sessions = 500;
        fill("queue", 8);
        std::list<Connection> clients;
        for (const auto* statement : {"BEGIN", "UPDATE b.queue SET n = 1 WHERE id = 3"})
            (clients.empty() ? clients.emplace_back(m_server.observer) : clients.front()).query(statement);
        for (std::size_t i = 0; i < sessions; ++i)
            clients.emplace_back(m_server.observer).send(fmt::format("UPDATE b.queue SET n = {} WHERE id = 3", i));
        Recorder recorder(m_server.observer, {m_path});
        while (m_last.frame->waits.size() < sessions)
            watchFor(recorder, 1ms);
        ui::BlockingTree tree;
        tree.resize(800, 200);
        const bool modern = readCapabilities(m_root).usesDataLocks();
        std::vector<double> polls;
        std::vector<double> drawings;
        for (int i = 0; i < 9; ++i) {
            std::this_thread::sleep_for(250ms);
            polls.push_back(millisecondsOf([&] { m_last = recorder.poll(); }));
            drawings.push_back(millisecondsOf([&] {
                tree.present(*m_last.frame, *m_last.catalog, {}, {});
                tree.grab();
                const auto graph = ui::drawLockGraph({m_last.frame, m_last.catalog});
                QImage image(graph->size.toSize(), QImage::Format_RGB32);
                QPainter painter(&image);
                graph->paint(painter, {ui::theme()});
            }));
        }
        const double usual = millisecondsOf([&] {
            m_root.query(modern ? "SELECT * FROM performance_schema.data_lock_waits"
                                : "SELECT * FROM information_schema.innodb_lock_waits");
        });
        fmt::print("500 sessions on one row: poll {:.0f} ms (slowest {:.0f}), tree and graph drawn in {:.0f} ms "
                   "(slowest {:.0f}); reading all wait edges takes {:.0f} ms\n",
                   median(polls), std::ranges::max(polls), median(drawings), std::ranges::max(drawings), usual);
    }

    /// A recording of 10,000 different frames, each with 20 locks.
    void open()
    {
        Recording recording;
        for (int i = 0; i < 10'000; ++i) {
            Frame frame;
            for (int key = i; key < i + 20; ++key)
                frame.locks.push_back(
                    {.session = "#1", .table = "t", .index = "PRIMARY", .mode = "X", .key = {{std::to_string(key)}}});
            recording.append({.headline = fmt::format("#{} waits for #1.", i), .time = captureTime()},
                             std::move(frame));
        }
        const double saving = millisecondsOf([&] { saveRecording(recording, m_path); });
        const double opening = millisecondsOf([&] { openRecording(m_path).frame(recording.size() - 1); });
        fmt::print("10,000 frames: opened in {:.0f} ms, {:.2f} times the {:.0f} ms of saving them; {} kB\n", opening,
                   opening / saving, saving, std::filesystem::file_size(m_path) / 1000);
    }

private:
    void fill(const std::string& table, int rows)
    {
        m_root.query(fmt::format("CREATE TABLE b.{} (id INT PRIMARY KEY, n INT NOT NULL)", table));
        m_root.query(fmt::format("INSERT INTO b.{} VALUES (0, 0)", table));
        for (int count = 1; count < rows; count *= 2)
            m_root.query(fmt::format("INSERT INTO b.{0} SELECT id + {1}, 0 FROM b.{0}", table, count));
    }

    /// Polls and pauses as Recorder::run does.
    void watchFor(Recorder& recorder, std::chrono::milliseconds time)
    {
        for (const auto end = std::chrono::steady_clock::now() + time; std::chrono::steady_clock::now() < end;) {
            m_last = recorder.poll();
            std::this_thread::sleep_for(m_last.pause);
        }
    }

    Server m_server;
    Connection m_root;
    platform::PrivateFolder m_folder;
    std::string m_path = m_folder.path() / "bench.lockscope";
    CaptureStatus m_last;
};

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    try {
        Bench bench(argc > 1 ? argv[1] : "8.4");
        for (const auto& [name, part] : {std::pair("throughput", &Bench::throughput),
                                         {"stall", &Bench::stall},
                                         {"queue", &Bench::queue},
                                         {"open", &Bench::open}})
            if (argc <= 2 || std::string_view(argv[2]) == name)
                (bench.*part)();
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
