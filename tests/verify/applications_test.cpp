#include "core/fix/advice/frameworks.h"
#include "core/fix/verify/prover.h"
#include "core/fix/verify/race.h"
#include "core/run/explore/explorer.h"
#include "core/run/explore/search.h"
#include "tests/generated/cross_check.h"
#include "tests/generated/orm_scenario.h"
#include "tests/support/support.h"
#include "tests/verify/renaming.h"

#include <gmock/gmock.h>

namespace lockscope {
namespace {

using testing::HasSubstr;
using Applications = test::OnServer;
using ApplicationsEverywhere = test::OnEveryServer;

Scenario application(const std::string& name)
{
    return parseScenario(test::readCase("applications/" + name + ".sql"));
}

const Fix& fixNamed(const FixReport& report, const std::string& id)
{
    static const Fix absent{.reason = "it was not proposed"};
    const auto* fix = findIf(report.fixes, [&](const Fix& each) { return each.id == id; });
    return fix ? *fix : absent;
}

TEST_P(ApplicationsEverywhere, TheSearchFindsEachDeadlockAsAScenarioThatReplays)
{
    const auto& version = bench.capabilities().version;
    for (const auto& file : test::listCases("applications", ".sql")) {
        SCOPED_TRACE(file);
        const auto text = test::readCase(file);
        // 5.7 has no WITH, MariaDB none in front of an UPDATE, and it scans both of those pages in one direction.
        if (contains(file, "error-") || (!version.hasDataLocks() && !version.mariaDb && contains(text, "WITH ")) ||
            (version.mariaDb && (contains(file, "cte-") || contains(file, "range-"))))
            continue;
        const auto found = explore(bench, parseScenario(text));
        const auto* deadlock = findIf(found.outcomes, [](const Outcome& outcome) { return outcome.deadlock; });
        if (contains(file, "safe-"))
            EXPECT_TRUE(found.coverage.complete() && !found.wentWrong()) << join(found.coverage.reasons(), "\n");
        else
            EXPECT_TRUE(deadlock && !test::replayed(bench, writeScenario(deadlock->scenario)).deadlocks.empty());
    }
}

ON_EVERY_SERVER(ApplicationsEverywhere);

TEST_F(Applications, EachGetsItsCauseAndItsLightestFixUnderOtherNames)
{
    // By default, only MySQL 8 and later run INSERT ... SELECT without the AUTO-INC lock.
    const bool autoInc = bench.observer().value("SELECT @@innodb_autoinc_lock_mode") != "2";
    const std::vector<std::array<std::string, 3>> cases{
        {"call-whole-transaction", "opposite-order", "one-at-a-time"},
        {"cte-update", "opposite-order", "one-lock-order"},
        {"delete-cascade", "foreign-key-cascade", "one-lock-order"},
        {"django-get-for-update", "opposite-order", "one-lock-order"},
        {"find-or-create-as-logged", "gap-lock-then-insert", "find-or-create"},
        {"insert-ignore-opposite", "opposite-order", "sort-batch"},
        {"insert-two-foreign-keys-one-lock", "foreign-key-parent", "lock-all-rows-first"},
        {"same-statement-share-then-write", autoInc ? "auto-inc" : "insert-select",
         autoInc ? "one-at-a-time" : "lock-up-front"},
        {"subquery-in-update", "subquery-shared-lock", "lock-all-rows-first"},
        {"trigger-stock", "opposite-order", "one-lock-order"},
        {"updatable-view", "opposite-order", "one-lock-order"}};
    for (const auto& [name, pattern, firstFix] : cases) {
        // The others have no WITH before an UPDATE.
        if (name == "cte-update" && !bench.capabilities().version.hasDataLocks())
            continue;
        const auto text = replaceAll(test::readCase("applications/" + name + ".sql"), "`", "");
        const auto report =
            test::untilFirstProof(bench, parseScenario(test::renamed(text, *test::replayed(bench, text).catalog)));
        EXPECT_EQ(report.diagnosis.pattern, pattern) << name;
        ASSERT_TRUE(report.provedAny()) << name;
        EXPECT_EQ(report.fixes.front().id, firstFix) << name;
    }
}

TEST_F(Applications, ARowNamedByItsKeyIsNoQueue)
{
    const auto report = proveFixes(bench, application("django-get-for-update"), {.races = true});
    EXPECT_FALSE(fixNamed(report, "skip-locked").scenario);
    const auto& sorted = fixNamed(report, "one-lock-order");
    EXPECT_TRUE(has(mapped(sorted.diff, &DiffLine::change), Change::MovedHere));
    EXPECT_EQ(sorted.inFramework.value().framework, "Django");
    EXPECT_GT(report.race.value().deadlocks, 0);
    EXPECT_EQ(sorted.race.value().deadlocks, 0);
    EXPECT_EQ(sorted.race.value().rounds, RaceOptions().rounds);
}

TEST_F(Applications, ReadCommittedIsRefutedWhereItLetsADuplicateIn)
{
    // The two sessions create different coupons, so only a second request for the same one shows it.
    auto scenario = application("find-or-create-as-logged");
    for (auto& step : scenario.steps)
        step.sql = step.session == "B" ? replaceAll(step.sql, "spring", "summer") : step.sql;
    const auto report = proveFixes(bench, scenario);
    EXPECT_THAT(join(report.diagnosis.explanation, " "), HasSubstr("treated as conditional"));
    const auto& fix = fixNamed(report, "read-committed");
    ASSERT_EQ(fix.verdict, Verdict::Refuted);
    EXPECT_FALSE(test::replayed(bench, writeScenario(fix.counterexample.value())).checks.at(0).passed);
}

TEST_F(Applications, ASweepKeepsChangingEveryRowThatMatches)
{
    const auto report = proveFixes(bench, application("update-many-by-status"));
    ASSERT_TRUE(report.provedAny());
    for (auto fix : report.fixes) {
        if (fix.verdict != Verdict::Proven)
            continue;
        auto& scenario = fix.scenario.value();
        scenario.setup.push_back({"UPDATE orders SET status = 'pending' WHERE id IN (2, 20)"});
        scenario.checks = {{"all expire", "SELECT COUNT(*) = 0 FROM orders WHERE status = 'pending'"}};
        EXPECT_TRUE(test::replayed(bench, writeScenario(scenario)).checks.at(0).passed) << fix.id;
    }
}

TEST_F(Applications, TheAdviceForATriggerNamesIt)
{
    const auto report = proveFixes(bench, application("trigger-stock"));
    EXPECT_THAT(join(report.diagnosis.explanation, " "), HasSubstr("trigger take_stock"));
    EXPECT_THAT(report.fixes.at(0).explanation, HasSubstr("take_stock"));
    const auto& out = fixNamed(report, "trigger-write-out");
    EXPECT_EQ(out.verdict, Verdict::Proven) << out.reason;
    EXPECT_THAT(out.sql, HasSubstr("DROP TRIGGER take_stock"));
}

TEST_F(Applications, ACounterGoesLastOrOutOfTheTransaction)
{
    const auto report = proveFixes(bench, parseScenario(R"(-- setup
CREATE TABLE stats (id INT PRIMARY KEY, edits INT NOT NULL); INSERT INTO stats VALUES (1, 0);
CREATE TABLE page (id INT PRIMARY KEY, title CHAR(1)); INSERT INTO page VALUES (1, 'x');
-- steps
A: BEGIN; A: update `stats` set `edits` = `edits` + 1 where `id` = 1; A: update `page` set `title` = 'a' where `id` = 1; A: COMMIT;
B: BEGIN; B: update `page` set `title` = 'b' where `id` = 1; B: update `stats` set `edits` = `edits` + 1 where `id` = 1; B: COMMIT;)"));
    EXPECT_EQ(fixNamed(report, "counter-last").verdict, Verdict::Proven);
    const auto& after = fixNamed(report, "counter-after-commit");
    EXPECT_EQ(after.verdict, Verdict::Proven);
    EXPECT_FALSE(after.duties.empty());
    EXPECT_EQ(after.inFramework.value().framework, "Laravel");
}

TEST_F(Applications, ACounterThatGuardsTheTransactionStaysInIt)
{
    const auto report = proveFixes(bench, parseScenario(R"(-- setup
CREATE TABLE stock (id INT PRIMARY KEY, n INT NOT NULL); INSERT INTO stock VALUES (1, 9);
CREATE TABLE cart (id INT PRIMARY KEY, state CHAR(1)); INSERT INTO cart VALUES (1, 'x');
-- steps
A: BEGIN; A: UPDATE stock SET n = n - 1 WHERE id = 1 AND n >= 1; A: UPDATE cart SET state = 'a' WHERE id = 1; A: COMMIT;
B: BEGIN; B: UPDATE cart SET state = 'b' WHERE id = 1; B: UPDATE stock SET n = n - 1 WHERE id = 1 AND n >= 1; B: COMMIT;)"));
    EXPECT_TRUE(report.provedAny());
    EXPECT_FALSE(has(mapped(report.fixes, &Fix::id), "counter-after-commit"));
}

TEST_F(Applications, ATransactionRoundAProcedureIsNeverDropped)
{
    const auto verdictWith = [&](const std::string& work) {
        const auto report =
            proveFixes(bench,
                       parseScenario(R"(-- setup
CREATE TABLE t (id INT PRIMARY KEY, n INT NOT NULL); INSERT INTO t VALUES (1, 9), (2, 9);
CREATE PROCEDURE p() UPDATE t SET n = n + 1 WHERE id = 2;
-- steps
A: BEGIN; A: UPDATE t SET n = n - 1 WHERE id = 1; A: )" +
                                     work + "; B: ALTER TABLE t ADD m INT; C: SELECT n FROM t; A: COMMIT;"),
                       {.only = {"no-idle-transaction"}});
        return report.fixes.at(0).verdict;
    };
    EXPECT_EQ(verdictWith("DO 1"), Verdict::Proven);
    EXPECT_EQ(verdictWith("CALL p()"), Verdict::Untested);
}

TEST(FrameworkCode, NamesEveryColumnOfAKey)
{
    const Catalog catalog{{{.name = "cart_items", .columns = {{"id"}, {"cart_id"}, {"product_id"}}}}};
    const auto advice = advice::inFramework(
        {.id = "find-or-create"},
        {"SELECT `cart_items`.* FROM `cart_items` WHERE cart_id = 1 AND product_id = 2 FOR UPDATE"}, catalog);
    EXPECT_PRED2(contains, advice.value().code, "add_index :cart_items, [:cart_id, :product_id], unique: true");
    EXPECT_PRED2(contains, advice.value().code, "find_by(cart_id: cart_id, product_id: product_id)");
}

TEST_F(Applications, AReorderingThatChangesWhatIsReadIsRefuted)
{
    const auto report = proveFixes(bench, parseScenario(R"(-- setup
CREATE TABLE t (id INT PRIMARY KEY, n INT NOT NULL); INSERT INTO t VALUES (1, 0), (2, 0);
CREATE TABLE u (id INT PRIMARY KEY, n INT NOT NULL); INSERT INTO u VALUES (1, 0);
-- steps
A: BEGIN; A: UPDATE t SET n = n + 1 WHERE id = 1; A: SELECT n FROM t WHERE id = 1; A: UPDATE u SET n = 5 WHERE id = 1; A: COMMIT;
B: BEGIN; B: UPDATE u SET n = 6 WHERE id = 1; B: UPDATE t SET n = n + 1 WHERE id = 1; B: COMMIT;)"));
    EXPECT_EQ(fixNamed(report, "counter-last").verdict, Verdict::Refuted);
    EXPECT_THAT(fixNamed(report, "counter-last").reason, HasSubstr("returns other rows"));
}

TEST_F(Applications, AStepThatAlwaysFailsIsNeverNothingToFix)
{
    const auto report = proveFixes(bench, application("error-missing-default"));
    EXPECT_EQ(report.diagnosis.pattern, "failing-step");
    EXPECT_THAT(report.diagnosis.explanation.at(0), HasSubstr("1364"));
    const auto run = test::runProgram(
        {"explore", test::casePath("applications/error-missing-default.sql"), "--server", test::uriOf(bench.server())});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.output, testing::Not(HasSubstr("clean")));
}

TEST_F(Applications, TheHiddenTriggersOfOneSearchChangeNothingInTheNext)
{
    const auto scenario = test::ormScenario(1660);
    for (int search = 0; search < 2; ++search) {
        // With one timestamp the tables are kept, and their hidden triggers with them.
        SerialRuns correct(bench, scenario, 1'700'000'000);
        const auto found = searchOrders(bench, scenario, {}, correct, {});
        EXPECT_FALSE(found.wentWrong());
        EXPECT_EQ(found.coverage.assumed(), Strings());
    }
}

TEST_F(Applications, ARaceCountsWhatGoesWrong)
{
    const auto stuck =
        race(bench,
             parseScenario("-- setup\nCREATE TABLE t (id INT PRIMARY KEY); INSERT INTO t VALUES (1);\n-- steps\n"
                           "A: BEGIN; A: DELETE FROM t; B: BEGIN; B: DELETE FROM t; C: DO nothing;\n"
                           "-- checks\nempty: SELECT COUNT(*) = 0 FROM t;"),
             {.rounds = 3});
    EXPECT_EQ(std::tuple(stuck.rounds, stuck.deadlocks, stuck.timeouts, stuck.failedChecks), std::tuple(3, 0, 3, 3));
    EXPECT_EQ(stuck.errors, (std::map<int, int>{{1054, 3}}));
    const auto safe = test::runProgram({"race", test::casePath("applications/safe-sorted-transfers.sql"), "--rounds",
                                        "20", "--json", "--server", test::uriOf(bench.server())});
    EXPECT_EQ(safe.status, 0);
    EXPECT_THAT(safe.output, HasSubstr(R"("rounds":20,"deadlocks":0,"timeouts":0,"failed_checks":0,"errors":{})"));
}

TEST_F(Applications, NothingContradictsTheVerdictsOnGeneratedScenarios)
{
    constexpr int count = 24;
    int incomplete = 0;
    int fixed = 0;
    int clean = 0;
    for (unsigned seed = 1; seed <= count; ++seed) {
        const auto result = test::crossCheck(bench, test::ormScenario(seed), 20);
        EXPECT_EQ(result.contradictions, Strings{}) << "seed " << seed;
        incomplete += result.gaps.empty() ? 0 : 1;
        fixed += result.fixed ? 1 : 0;
        clean += result.clean ? 1 : 0;
    }
    EXPECT_LE(incomplete, count / 10);
    EXPECT_TRUE(fixed > 0 && clean > 0);
}

} // namespace
} // namespace lockscope
