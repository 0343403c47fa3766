// A statement that locks many rows, stepped and drawn in the real window, against the time that the server needs to
// list those locks.

#include "core/base/platform/files.h"
#include "core/server/connection.h"
#include "tests/bench/timing.h"
#include "tests/bench/window.h"

#include <malloc.h>

using namespace lockscope;
using namespace lockscope::bench;

namespace {

double megabytesInUse()
{
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

void measure(const Screen& screen, int rows)
{
    const auto path = screen.home.filePath("big.sql");
    platform::writeFile(
        path.toStdString(),
        fmt::format("-- setup\nCREATE TABLE big (id INT PRIMARY KEY, n INT); SET cte_max_recursion_depth = {0};"
                    "INSERT INTO big WITH RECURSIVE c (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < {0}) "
                    "SELECT i, 0 FROM c;\n"
                    "-- steps\nA: BEGIN; A: SELECT SUM(n) FROM big FOR UPDATE;",
                    rows));
    std::vector<double> stepped;
    std::vector<double> listed;
    double memory = 0;
    for (int round = 0; round < 5; ++round) {
        screen.open(path);
        screen.step();
        const auto before = megabytesInUse();
        stepped.push_back(millisecondsOf([&] { screen.step(); }));
        memory = megabytesInUse() - before;
        Connection observer(screen.window->servers().forReplay()({}).observer);
        listed.push_back(millisecondsOf([&] { observer.query("SELECT * FROM performance_schema.data_locks"); }));
    }
    fmt::print(
        "{:>7} rows: listed in {:.0f} ms, stepped and drawn in {:.0f} ms, ratio {:.2f}; the frame takes {:.0f} MB\n",
        rows, median(listed), median(stepped), median(stepped) / median(listed), memory);
}

} // namespace

int main(int argc, char** argv)
{
    const Screen screen(argc, argv);
    for (const int rows : {10'000, 100'000})
        measure(screen, rows);
}
