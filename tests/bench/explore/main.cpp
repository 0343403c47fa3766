// What pruning saves, whether three sessions can be searched to the end, and how soon a fix is proven.

#include "core/explore/explorer.h"
#include "core/report/text_file.h"
#include "core/verify/prover.h"
#include "tests/bench/timing.h"

#include <QCoreApplication>

using namespace lockscope;
using namespace lockscope::bench;

namespace {

Scenario caseNamed(std::string_view name)
{
    return parseScenario(readWholeFile(fmt::format("{}/{}.sql", LOCKSCOPE_CASES, name), std::size_t{1} << 20U));
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    Workbench workbench(Server::startSandbox(""), {});
    fmt::print("{}\n", workbench.capabilities().version.name());
    for (const char* name :
         {"scenarios/opposite_order_updates", "scenarios/gap_lock_then_insert", "scenarios/fk_child_then_parent",
          "scenarios/lost_update", "scenarios/write_skew", "incidents/duplicate_insert_ignore"}) {
        const auto pruned = explore(workbench, caseNamed(name));
        const auto all = explore(workbench, caseNamed(name), {.prune = false});
        fmt::print("{:<36} orders {} against {} ({:.1f}x); with side runs {} against {} ({:.1f}x)\n", name,
                   pruned.orders, all.orders, 1.0 * all.orders / pruned.orders, pruned.orders + pruned.sideRuns,
                   all.orders + all.sideRuns, 1.0 * (all.orders + all.sideRuns) / (pruned.orders + pruned.sideRuns));
    }
    Exploration threeWay;
    const auto time = millisecondsOf([&] { threeWay = explore(workbench, caseNamed("scenarios/three_way_cycle")); });
    fmt::print("three_way_cycle: {} orders, {}, {:.0f} ms\n", threeWay.orders,
               threeWay.complete ? "complete" : "INCOMPLETE", time);
    for (const char* name : {"incidents/duplicate_insert", "incidents/delayed_task"}) {
        const auto start = std::chrono::steady_clock::now();
        std::optional<double> first;
        const auto noteFirst = [&](const FixReport& report) {
            if (!first && report.provedAny())
                first = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        };
        const auto whole = millisecondsOf([&] { proveFixes(workbench, caseNamed(name), {.progress = noteFirst}); });
        fmt::print("{:<36} first proven fix after {:.0f} ms, all verdicts after {:.0f} ms\n", name, first.value(),
                   whole);
    }
}
