#include "core/run/explore/explorer.h"
#include "tests/support/support.h"

#include <random>
#include <set>

namespace lockscope {
namespace {

using Explore = test::OnServer;
using ExploreEverywhere = test::OnEveryServer;

std::set<std::string> summaries(const Exploration& found)
{
    const auto all = mapped(found.outcomes, &Outcome::summary);
    return {all.begin(), all.end()};
}

Scenario withoutPauses(Scenario scenario)
{
    std::erase_if(scenario.steps, [](const Step& step) { return step.isResume(); });
    for (auto& step : scenario.steps)
        step.pause.reset();
    return scenario;
}

Scenario onStock(std::string_view steps)
{
    return parseScenario(
        fmt::format("-- setup\nCREATE TABLE stock (id INT PRIMARY KEY, bin INT, n INT, KEY by_bin (bin));\nINSERT INTO "
                    "stock VALUES (1, 30, 0), (3, 20, 0), (5, 10, 0);\n-- steps\n{}",
                    steps));
}

Scenario onTags(std::string_view steps)
{
    return parseScenario(fmt::format(R"(-- setup
CREATE TABLE tag (id INT AUTO_INCREMENT PRIMARY KEY, slug VARCHAR(9) NOT NULL UNIQUE, uses INT NOT NULL DEFAULT 0);
INSERT INTO tag (slug) VALUES ('a'), ('b'), ('c'), ('t1'), ('t2'), ('t3');
-- steps
{})",
                                     steps));
}

Scenario randomScenario(unsigned seed)
{
    std::mt19937 random(seed);
    const Strings writes{"UPDATE stock SET n = n * 2 + {1} WHERE id = {0}",
                         "UPDATE stock SET n = COALESCE(@seen, 0) + {1} WHERE id = {0}",
                         "INSERT IGNORE INTO stock VALUES ({0} + 1, {1}, 0)",
                         "UPDATE stock SET n = {1} WHERE bin = {0}0"};
    const Strings openers{"SELECT SUM(n) INTO @seen FROM stock WHERE id = {0}",
                          "SELECT SUM(n) INTO @seen FROM stock",
                          "SELECT n FROM stock WHERE id = {0} LOCK IN SHARE MODE",
                          "SELECT n FROM stock WHERE id = {0} + 1 FOR UPDATE",
                          "SELECT n FROM stock",
                          writes[0],
                          writes[3]};
    // A third of the seeds read a value and write it back, a third each lock one row and go for the other's, and a
    // third do anything.
    const bool crossing = seed % 3 == 1;
    const auto pick = [&](const Strings& statements) {
        return statements.at(random() % (seed % 3 == 2 ? statements.size() : 2));
    };
    const auto anyRow = [&] { return random() % 2 == 0 ? 1 : 3; };
    std::string steps;
    for (const char* session : {"A", "B"}) {
        const auto add = [&](const std::string& statement, int row) {
            steps += fmt::format("{}: {};", session, fmt::format(fmt::runtime(statement), row, 1 + random() % 3));
        };
        const bool transaction = crossing || random() % 4 != 0;
        const int ownRow = *session == 'A' ? 1 : 3;
        steps += transaction ? fmt::format("{}: BEGIN;", session) : "";
        const auto opener = crossing ? openers.at(2 + random() % 4) : pick(openers);
        add(opener, crossing ? ownRow : anyRow());
        const auto write = pick(writes);
        add(write, crossing ? 4 - ownRow : anyRow());
        steps += transaction ? fmt::format("{}: COMMIT;", session) : "";
    }
    return onStock(steps);
}

TEST_P(ExploreEverywhere, FindsTheDelayedTaskWithNoPauseWritten)
{
    const auto found = explore(bench, withoutPauses(parseScenario(test::readCase("incidents/delayed_task.sql"))));
    EXPECT_TRUE(found.coverage.complete()) << join(found.coverage.reasons(), "\n");
    const auto* deadlock = findIf(found.outcomes, [](const Outcome& outcome) { return outcome.deadlock; });
    ASSERT_TRUE(deadlock);
    EXPECT_EQ(test::replayed(bench, writeScenario(deadlock->scenario)).deadlocks.size(), 1U);
}

TEST_P(ExploreEverywhere, FindsWrongDataWithNoCheckWritten)
{
    for (const char* name :
         {"incidents/duplicate_insert.sql", "scenarios/lost_update.sql", "scenarios/write_skew.sql"}) {
        auto scenario = parseScenario(test::readCase(name));
        scenario.checks.clear();
        // A server that checks snapshots refuses the write that would lose an update.
        const bool isRefused = bench.checksSnapshots() && contains(name, "lost_update");
        EXPECT_EQ(summaries(explore(bench, scenario)),
                  (std::set<std::string>{isRefused ? "snapshot conflict" : "anomaly", "clean"}))
            << name;
    }
}

TEST_F(Explore, AStatementThatCannotRunProvesNothing)
{
    const auto found = explore(bench, onStock("A: UPDATE stock SET m = 1; B: UPDATE stock SET n = 2;"));
    EXPECT_FALSE(found.coverage.complete());
    EXPECT_TRUE(contains(join(found.coverage.reasons(), " "), "Unknown column 'm'"));
}

ON_EVERY_SERVER(ExploreEverywhere);

TEST_F(Explore, GeneratedIdsAndTimesAreNoAnomaly)
{
    const auto found =
        explore(bench, parseScenario(
                           "-- setup\nCREATE TABLE log (id INT AUTO_INCREMENT PRIMARY KEY, who CHAR(2), at DATETIME(6) "
                           "DEFAULT NOW(6), token CHAR(36));\n-- steps\n"
                           "A: INSERT INTO log (who, token) VALUES ('a1', UUID()); B: INSERT INTO log (who) VALUES "
                           "('b1'); A: INSERT INTO log (who) VALUES ('a2'); B: INSERT INTO log (who) VALUES ('b2');"));
    EXPECT_EQ(summaries(found), std::set<std::string>{"clean"});
    EXPECT_TRUE(found.coverage.complete());
}

TEST_F(Explore, PausesTwoScansThatRunInOppositeDirections)
{
    EXPECT_TRUE(summaries(explore(bench, onStock("A: UPDATE stock SET n = 1 WHERE id > 0; B: UPDATE stock FORCE INDEX "
                                                 "(by_bin) SET n = 1 WHERE bin > 0;")))
                    .contains("deadlock"));
    const auto alike = explore(
        bench, onStock("A: UPDATE stock SET n = n + 1 WHERE id > 0; B: UPDATE stock SET n = n + 2 WHERE id < 9;"));
    EXPECT_TRUE(alike.coverage.complete() && !alike.wentWrong());
}

TEST_F(Explore, PausesInsertsBetweenTheirRows)
{
    const auto crossing = explore(bench, onStock("A: INSERT IGNORE INTO stock VALUES (7, 0, 0), (8, 0, 0); B: INSERT "
                                                 "IGNORE INTO stock VALUES (8, 0, 0), (7, 0, 0);"));
    EXPECT_TRUE(summaries(crossing).contains("deadlock"));
    EXPECT_TRUE(explore(bench, onStock("A: INSERT IGNORE INTO stock VALUES (7, 0, 0), (8, 0, 0); B: INSERT IGNORE INTO "
                                       "stock VALUES (7, 1, 1), (8, 1, 1);"))
                    .coverage.complete());
}

// Since MySQL 5.7.26, a row that meets a duplicate in a secondary index leaves a lock on the end of the primary key.
TEST_F(Explore, FindsTwoUpsertsThatEachLockTheGapInWhichTheOtherInserts)
{
    if (bench.capabilities().version.mariaDb)
        GTEST_SKIP() << "MariaDB leaves no lock where it takes a row out again";
    for (const char* steps :
         {"A: INSERT INTO tag (slug) VALUES ('a'), ('b') ON DUPLICATE KEY UPDATE uses = uses + 1;"
          "B: INSERT INTO tag (slug) VALUES ('t1'), ('t2') ON DUPLICATE KEY UPDATE uses = uses + 1;",
          "A: BEGIN; A: INSERT IGNORE INTO tag (slug) VALUES ('a'); A: INSERT INTO tag (slug) VALUES ('m'); A: COMMIT;"
          "B: BEGIN; B: INSERT IGNORE INTO tag (slug) VALUES ('t2'); B: INSERT INTO tag (slug) VALUES ('z'); B: "
          "COMMIT;",
          "A: BEGIN; A: INSERT INTO tag (slug) VALUES ('a'); A: INSERT INTO tag (slug) VALUES ('m'); A: COMMIT;"
          "B: BEGIN; B: INSERT INTO tag (slug) VALUES ('t2'); B: INSERT INTO tag (slug) VALUES ('z'); B: COMMIT;",
          "A: BEGIN; A: INSERT IGNORE INTO tag (slug) VALUES ('b'); A: INSERT INTO tag (slug) VALUES ('m'); A: COMMIT;"
          "B: BEGIN; B: INSERT IGNORE INTO tag (slug) VALUES ('b'); B: INSERT INTO tag (slug) VALUES ('z'); B: "
          "COMMIT;"}) {
        const auto found = explore(bench, onTags(steps));
        const auto* deadlock = findIf(found.outcomes, std::mem_fn(&Outcome::deadlock));
        ASSERT_TRUE(deadlock) << steps;
        EXPECT_TRUE(std::ranges::any_of(test::replayed(bench, writeScenario(deadlock->scenario)).steps, isDeadlockError,
                                        &StepRecord::error))
            << writeScenario(deadlock->scenario);
    }
}

TEST_P(ExploreEverywhere, UpsertsThatAskForNothingMoreAreSafeBesideEachOther)
{
    for (const char* other : {"a", "t2"}) {
        const auto found =
            explore(bench, onTags(fmt::format("A: BEGIN; A: INSERT INTO tag (slug) VALUES ('a') {0}; A: COMMIT; B: "
                                              "BEGIN; B: INSERT INTO tag (slug) VALUES ('{1}') {0}; B: COMMIT;",
                                              "ON DUPLICATE KEY UPDATE uses = uses + 1", other)));
        EXPECT_EQ(summaries(found), std::set<std::string>{"clean"});
        EXPECT_TRUE(found.coverage.complete()) << join(found.coverage.reasons(), " ");
    }
}

TEST_P(ExploreEverywhere, TwoUpdatesThatTakeEachOthersUniqueValueAreNeverCompleteAndClean)
{
    const auto swapped =
        explore(bench, onTags("A: UPDATE tag SET slug = 'b' WHERE id = 1; B: UPDATE tag SET slug = 'a' WHERE id = 2;"));
    EXPECT_TRUE(swapped.wentWrong() || !swapped.coverage.complete());
    EXPECT_TRUE(
        explore(bench, onTags("A: UPDATE tag SET slug = 'x' WHERE id = 1; B: UPDATE tag SET slug = 'y' WHERE id = 2;"))
            .coverage.complete());
}

TEST_F(Explore, FindsTheOnePlaceAtWhichTwoLongBatchesCross)
{
    const auto batch = [](const char* session, int swapped) {
        Strings rows;
        for (int id = 100; id < 500; ++id)
            rows.push_back(fmt::format("({}, 0, 0)", id == swapped       ? 1001
                                                     : id == swapped + 1 ? 1002
                                                                         : id + (*session == 'A' ? 0 : 2000)));
        if (*session == 'B')
            std::ranges::reverse(rows);
        return fmt::format("{}: INSERT IGNORE INTO stock VALUES {};", session, join(rows, ", "));
    };
    const auto found = explore(bench, onStock(batch("A", 333) + batch("B", 171)));
    EXPECT_TRUE(found.coverage.complete() && summaries(found).contains("deadlock"))
        << join(found.coverage.reasons(), " ");
    EXPECT_LT(found.orders, 40);
}

TEST_F(Explore, FindsARingOfThreeSingleStatements)
{
    EXPECT_TRUE(summaries(explore(bench, onStock("A: INSERT IGNORE INTO stock VALUES (7, 0, 0), (8, 0, 0); B: INSERT "
                                                 "IGNORE INTO stock VALUES (8, 0, 0), (9, 0, 0);"
                                                 "C: INSERT IGNORE INTO stock VALUES (9, 0, 0), (7, 0, 0);")))
                    .contains("deadlock"));
}

TEST_F(Explore, AnOpaqueStatementIsNamedAndLeavesAGap)
{
    const auto found =
        explore(bench, onStock("A: PREPARE p FROM 'INSERT IGNORE INTO stock VALUES (7, 0, 0), (8, 0, 0)'; A: EXECUTE p;"
                               "B: INSERT IGNORE INTO stock VALUES (8, 0, 0), (7, 0, 0);"));
    EXPECT_FALSE(found.coverage.complete());
    EXPECT_TRUE(contains(join(found.coverage.assumed(), " "), "cannot parse “EXECUTE p”"));
}

TEST_F(Explore, ReportsTimeoutsStuckSessionsAndItsBudget)
{
    const std::string holder = "A: BEGIN; A: UPDATE stock SET n = 1 WHERE id = 1;";
    EXPECT_TRUE(
        summaries(explore(bench, onStock(holder + "B: DELETE FROM stock WHERE id = 1;"))).contains("stuck session"));
    EXPECT_TRUE(
        summaries(
            explore(bench, onStock(holder + "B: SET innodb_lock_wait_timeout = 1; B: DELETE FROM stock WHERE id = 1;")))
            .contains("timeout"));
    const auto cut = explore(bench, parseScenario(test::readCase("scenarios/three_way_cycle.sql")), {.mostOrders = 3});
    EXPECT_EQ(cut.orders, 3);
    EXPECT_FALSE(cut.coverage.complete());
}

TEST_F(Explore, PruningLosesNoOutcomeOfTheCases)
{
    for (const char* folder : {"incidents", "scenarios"}) {
        for (const auto& name : test::listCases(folder, ".sql")) {
            auto scenario = parseScenario(test::readCase(name));
            // Unpruned, three sessions have up to 90,000 orders. Then only the first of them are compared.
            const bool small = scenario.sessions().size() == 2 && scenario.steps.size() < 10;
            const auto pruned = explore(bench, scenario);
            const auto all = explore(bench, scenario, {.prune = false, .mostOrders = small ? 1000 : 60});
            // Without data_locks, a pause that pruning rules out cannot always be placed.
            const bool exhaustive = small && bench.capabilities().version.hasDataLocks();
            EXPECT_TRUE(pruned.coverage.complete() && (all.coverage.complete() || !exhaustive)) << name;
            EXPECT_TRUE(all.coverage.complete() ? summaries(pruned) == summaries(all)
                                                : std::ranges::includes(summaries(pruned), summaries(all)))
                << name;
        }
    }
}

TEST_F(Explore, PruningLosesNoOutcomeOfRandomScenarios)
{
    std::set<std::string> seen;
    for (unsigned seed = 1; seed <= 30; ++seed) {
        const auto scenario = randomScenario(seed);
        const auto all = summaries(explore(bench, scenario, {.prune = false}));
        EXPECT_EQ(summaries(explore(bench, scenario)), all) << writeScenario(scenario);
        seen.insert(all.begin(), all.end());
    }
    EXPECT_TRUE(seen.contains("deadlock") && seen.contains("anomaly"))
        << "the generator made only " << testing::PrintToString(seen);
}

} // namespace
} // namespace lockscope
