// A step with its whole frame, against the bare queries for one: the statement, and one read each of the server's
// three lock tables. Where the statement blocks, the bare side polls data_lock_waits until it shows the wait.

#include "core/run/replay/replayer.h"
#include "tests/bench/timing.h"

#include <QCoreApplication>

using namespace lockscope;
using namespace lockscope::bench;

namespace {

constexpr const char* scenarioText = R"(-- setup
CREATE TABLE wallet (id INT PRIMARY KEY, owner INT NOT NULL, coins INT NOT NULL, KEY by_owner (owner));
INSERT INTO wallet VALUES (1, 1, 100), (2, 2, 100), (3, 3, 100);
-- steps
A: BEGIN;
B: BEGIN;
A: UPDATE wallet SET coins = coins - 10 WHERE id = 1;
B: UPDATE wallet SET coins = coins - 25 WHERE id = 2;
A: UPDATE wallet SET coins = coins + 10 WHERE id = 2;
B: COMMIT;
A: SELECT * FROM wallet;
A: COMMIT;
)";
constexpr std::size_t blockedStep = 4;

void runBare(Workbench& workbench, const Scenario& scenario, std::vector<std::vector<double>>& samples)
{
    workbench.prepare(scenario.setup);
    const auto first = workbench.connect();
    const auto second = workbench.connect();
    auto& observer = workbench.observer();
    first->query("SELECT * FROM wallet");
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        samples[i].push_back(millisecondsOf([&] {
            auto& session = scenario.steps[i].session == "A" ? *first : *second;
            if (i == blockedStep)
                session.send(scenario.steps[i].sql);
            else
                session.query(scenario.steps[i].sql);
            while (i == blockedStep + 1 && !first->poll())
                Connection::awaitAny({first.get()}, std::chrono::seconds(1));
            for (bool seen = false; !seen;)
                seen = !observer.query("SELECT * FROM performance_schema.data_lock_waits").empty() || i != blockedStep;
            observer.query("SELECT * FROM performance_schema.data_locks");
            observer.query("SELECT * FROM performance_schema.metadata_locks");
        }));
    }
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    Workbench workbench(Server::startSandbox("8.4"), {});
    const auto scenario = parseScenario(scenarioText);
    std::vector<std::vector<double>> bare(scenario.steps.size());
    auto stepped = bare;
    for (int round = 0; round < 200; ++round) {
        runBare(workbench, scenario, bare);
        Replayer replayer(workbench, scenario);
        for (auto& samples : stepped)
            samples.push_back(millisecondsOf([&] { replayer.step(); }));
    }
    double bareTotal = 0;
    double steppedTotal = 0;
    for (std::size_t i = 0; i < bare.size(); ++i) {
        bareTotal += median(bare[i]);
        steppedTotal += median(stepped[i]);
        fmt::print("{:<56} bare {:.2f} ms, step {:.2f} ms, ratio {:.1f}\n", scenario.steps[i].text(), median(bare[i]),
                   median(stepped[i]), median(stepped[i]) / median(bare[i]));
    }
    fmt::print("All steps: bare {:.2f} ms, stepped {:.2f} ms, ratio {:.2f}\n", bareTotal, steppedTotal,
               steppedTotal / bareTotal);
}
