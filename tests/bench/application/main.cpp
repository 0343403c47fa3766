// Scans an application's log and finds its list of changes. It also scans one transaction at growing lengths.
// Usage: bench_application [LOG DUMP]

#include "core/base/platform/files.h"
#include "core/base/platform/private_folder.h"
#include "core/search/changes/planner.h"
#include "tests/bench/timing.h"

#include <QCoreApplication>

using namespace lockscope;

namespace {

void timeApplication(const std::string& log, const Dump& dump)
{
    const auto start = std::chrono::steady_clock::now();
    std::set<Strings> known;
    const auto progress = [&](const std::string&, const scan::Report& sofar) {
        for (const auto& finding : sofar.findings)
            if (known.insert(finding.tables).second)
                fmt::print("{:5.1f} s: {} on {}\n",
                           std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
                           finding.cause.pattern, join(finding.tables, ", "));
    };
    const auto report = scan::scanLogs({log}, dump, {.budget = std::chrono::seconds(40), .progress = progress});
    fmt::print("{} findings in 40 s at most; {} of {} pairs and rings tried\n", report.findings.size(), report.tried,
               report.pairs + report.rings);

    changes::ChangeList list;
    const double time =
        bench::millisecondsOf([&] { list = changes::planChanges({log}, dump, {{.budget = changes::usualBudget}}); });
    fmt::print("fix --all in {:.0f} s: {}\n", time / 1000, join(list.summary(), " "));
}

/// Each statement has a shape of its own, so that no loop can be folded. Two kinds take their rows in opposite orders.
void timeLength(int statements, int tables)
{
    std::string dump;
    std::string log;
    for (int table = 0; table < tables; ++table) {
        dump += fmt::format("CREATE TABLE t{} (id INT PRIMARY KEY", table);
        for (int column = 0; column <= statements / tables; ++column)
            dump += fmt::format(", c{} INT NOT NULL DEFAULT 0", column);
        dump += fmt::format(");\nINSERT INTO t{} (id) VALUES (1), (2), (3), (4);\n", table);
    }
    const auto add = [&](const std::string& statement) {
        log += "2026-01-01T00:00:00.000000Z\t    8 Query\t" + statement + "\n";
    };
    for (int run = 0; run < 6; ++run) {
        add("BEGIN");
        for (int i = 0; i < statements; ++i) {
            const bool shared = i >= statements - 2;
            const int place = shared && run % 2 == 1 ? 2 * statements - 3 - i : i;
            add(fmt::format("UPDATE t{0} SET c{1} = c{1} + 1 WHERE id = {2}", place % tables, place / tables,
                            shared ? 4 : 1 + run / 2));
        }
        add("COMMIT");
    }
    const platform::PrivateFolder folder;
    platform::writeFile(folder.path() / "log", log);
    scan::Report report;
    const double time = bench::millisecondsOf([&] {
        report = scan::scanLogs({InputFile(folder.path() / "log")}, Dump::ofText(dump),
                                {.budget = std::chrono::seconds(60)});
    });
    fmt::print("Transactions of {} statements over {} tables: {:.1f} s, {} findings, {}\n", statements, tables,
               time / 1000, report.findings.size(), report.complete() ? "complete" : "INCOMPLETE");
    std::fflush(stdout);
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (argc == 3)
        timeApplication(argv[1], Dump::read(argv[2]));
    else
        for (const auto& [statements, tables] : {std::pair(50, 8), {100, 8}, {200, 8}, {200, 200}})
            timeLength(statements, tables);
}
