#include "core/run/compare/comparison.h"
#include "tests/support/support.h"

namespace lockscope::test {
namespace {

using Comparison = OnServer;

TEST_F(Comparison, MarksOnlyTheStepsThatTheLevelChanges)
{
    const auto scenario =
        parseScenario("-- setup\nCREATE TABLE t (id INT PRIMARY KEY);\nINSERT INTO t VALUES (10);\n-- steps\n"
                      "A: BEGIN;\nA: DELETE FROM t WHERE id = 5;\nB: INSERT INTO t VALUES (6);\nA: COMMIT;\n");
    const auto repeatable = summarizeRun(bench, scenario, "REPEATABLE READ");
    const auto committed = summarizeRun(bench, scenario, "READ COMMITTED");
    EXPECT_EQ(repeatable.outcome, "waits");
    EXPECT_EQ(committed.outcome, "no wait");
    EXPECT_EQ(mapped(compareRuns(repeatable, committed), &ComparedStep::differs),
              (std::vector{false, true, true, false}));
}

TEST(CompareRuns, PairsTheStepsAroundOneThatWasAdded)
{
    const auto steps = compareRuns({.lines = {{"A: x"}, {"A: z"}}}, {.lines = {{"A: x"}, {"A: y"}, {"A: z"}}});
    EXPECT_EQ(mapped(steps, &ComparedStep::left), (std::vector{0, -1, 1}));
    EXPECT_EQ(mapped(steps, &ComparedStep::right), (std::vector{0, 1, 2}));
}

} // namespace
} // namespace lockscope::test
