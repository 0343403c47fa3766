#include "core/case/incidents/reading.h"
#include "core/input/report/outline.h"
#include "tests/support/support.h"

namespace lockscope::test {
namespace {

/// Long enough to be cut into stretches, with new query ids in each round.
std::string repeated(const std::string& log)
{
    std::string text;
    for (int round = 100; text.size() < 3'000'000; ++round)
        text += replaceAll(log, "query id ", fmt::format("query id {}", round));
    return text;
}

Strings summaryOf(const std::string& log, bool skimmed)
{
    const auto recording = readPastedIncidents(log, {.summaryOnly = skimmed});
    auto lines = recording.warnings;
    for (const auto& group : recording.groups) {
        lines.push_back(fmt::format("{} of {}, first at line {}", group.count, join(group.statements, "; "),
                                    recording.deadlocks.at(static_cast<std::size_t>(group.examples.at(0))).firstLine));
        for (const auto& [time, count] : group.byTime)
            lines.push_back(fmt::format("{} at {}", count, time));
    }
    return lines;
}

TEST(Skimming, CountsAsReadingEveryLineDoes)
{
    for (const auto& name : listCases("logs", ".log")) {
        EXPECT_TRUE(outlineDeadlocks(readCase(name), [](const Deadlock&) {})) << name;
        // A new shape at the end has to be found, at its line.
        const auto log = repeated(readCase(name)) + readCase("reports/three_way_cycle.mysql-8.4.txt");
        EXPECT_EQ(summaryOf(log, true), summaryOf(log, false)) << name;
    }
}

TEST(Skimming, LeavesALogInAnotherFormToTheParser)
{
    const auto log = readCase("logs/mysql-5.7.log");
    EXPECT_FALSE(outlineDeadlocks(replaceAll(log, "\n", "\r\n"), [](const Deadlock&) {}));
    for (const auto* prefix : {"\n2026-01-02T03:04:05Z [db-0] ", "\nJan 02 03:04:05 db mysqld[7]: "})
        EXPECT_FALSE(outlineDeadlocks(replaceAll(log, "\n", prefix) + "\n", [](const Deadlock&) {})) << prefix;
}

} // namespace
} // namespace lockscope::test
