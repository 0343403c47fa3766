// A statement that locks many rows, against the time that the server needs to list those locks; and a warm start.

#include "core/replay/replayer.h"
#include "tests/bench/timing.h"

#include <QCoreApplication>

#include <malloc.h>

using namespace lockscope;
using namespace lockscope::bench;

namespace {

double megabytesInUse()
{
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

void measure(Workbench& workbench, int rows)
{
    const auto scenario = parseScenario(
        fmt::format("-- setup\nCREATE TABLE big (id INT PRIMARY KEY, n INT); SET cte_max_recursion_depth = {0};"
                    "INSERT INTO big WITH RECURSIVE c (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < {0}) "
                    "SELECT i, 0 FROM c;\n"
                    "-- steps\nA: BEGIN; A: SELECT SUM(n) FROM big FOR UPDATE;",
                    rows));
    std::vector<double> stepped;
    std::vector<double> listed;
    double memory = 0;
    for (int round = 0; round < 3; ++round) {
        Replayer replayer(workbench, scenario);
        replayer.step();
        const auto before = megabytesInUse();
        stepped.push_back(millisecondsOf([&] { replayer.step(); }));
        memory = megabytesInUse() - before;
        listed.push_back(
            millisecondsOf([&] { workbench.observer().query("SELECT * FROM performance_schema.data_locks"); }));
    }
    fmt::print("{:>7} rows: listed in {:.0f} ms, stepped in {:.0f} ms, ratio {:.2f}; the frame takes {:.0f} MB\n", rows,
               median(listed), median(stepped), median(stepped) / median(listed), memory);
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    Workbench workbench(Server::startSandbox("8.4"), {});
    for (const int rows : {10'000, 100'000})
        measure(workbench, rows);
    fmt::print(
        "From no server to the end of the first step: {:.0f} ms\n", millisecondsOf([] {
            Workbench fresh(Server::startSandbox("8.4"), {});
            Replayer(
                fresh,
                parseScenario("-- setup\nCREATE TABLE t (id INT PRIMARY KEY);\n-- steps\nA: INSERT INTO t VALUES (1);"))
                .step();
        }));
}
