// Whether "complete" and "proven" hold on generated scenarios. Arguments: [COUNT [FIRST-SEED [SERVER [EFFORT]]]].

#include "tests/generated/cross_check.h"
#include "tests/generated/orm_scenario.h"

#include <QCoreApplication>

using namespace lockscope;

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const auto argument = [&](int position, int otherwise) {
        return argc > position ? toNumber<int>(argv[position]).value_or(otherwise) : otherwise;
    };
    const int count = argument(1, 1000);
    const int first = argument(2, 1000);
    Workbench bench(Server::startSandbox(argc > 3 ? argv[3] : ""), {});
    std::map<std::string, int> counts;
    for (int seed = first; seed < first + count; ++seed) {
        const auto scenario = test::ormScenario(static_cast<unsigned>(seed));
        const auto result = test::crossCheck(bench, scenario, argument(4, 40));
        counts["orders"] += result.orders;
        counts["incomplete"] += result.gaps.empty() ? 0 : 1;
        counts["complete and clean"] += result.gaps.empty() && result.clean ? 1 : 0;
        counts["go wrong"] += result.clean ? 0 : 1;
        counts["deadlock"] += result.deadlocks ? 1 : 0;
        counts["have a proven fix"] += result.fixed ? 1 : 0;
        counts["are contradicted"] += result.contradictions.empty() ? 0 : 1;
        for (const auto& contradiction : result.contradictions)
            fmt::print("Seed {} is CONTRADICTED. {}\n", seed, contradiction);
        if (!result.gaps.empty())
            fmt::print("Seed {} is incomplete. {}\n{}\n", seed, result.gaps.front(),
                       writeScenario({.steps = scenario.steps}));
        if (constexpr int betweenReports = 10; (seed - first + 1) % betweenReports == 0 || seed + 1 == first + count)
            fmt::print(
                "{}, {} scenarios: {}\n", bench.capabilities().version.name(), seed - first + 1,
                join(mapped(counts, [](const auto& entry) { return fmt::format("{} {}", entry.second, entry.first); }),
                     ", "));
        std::fflush(stdout);
    }
    return counts["are contradicted"] == 0 ? 0 : 1;
}
