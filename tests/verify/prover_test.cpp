#include "tests/generated/cross_check.h"
#include "tests/support/support.h"
#include "tests/verify/renaming.h"

namespace lockscope {
namespace {

using Fixes = test::OnServer;
using FixesEverywhere = test::OnEveryServer;

Strings withVerdict(const FixReport& report, Verdict verdict)
{
    Strings ids;
    for (const auto& fix : report.fixes)
        if (fix.verdict == verdict)
            ids.push_back(fix.id);
    return ids;
}

TEST_P(FixesEverywhere, TheDuplicateInsert)
{
    const auto report = proveFixes(bench, parseScenario(test::readCase("incidents/duplicate_insert.sql")));
    EXPECT_EQ(report.diagnosis.pattern, "check-then-insert");
    EXPECT_EQ(withVerdict(report, Verdict::Proven),
              (Strings{"unique-key-insert-ignore", "upsert", "named-lock", "lock-tables"}));
    ASSERT_EQ(withVerdict(report, Verdict::Refuted), Strings{"lock-up-front"});
    EXPECT_EQ(test::replayed(bench, writeScenario(report.fixes.at(4).counterexample.value())).deadlocks.size(), 1U);
    EXPECT_FALSE(test::replayed(bench, writeScenario(report.fixes.at(0).scenario.value())).wentWrong());
}

TEST_P(FixesEverywhere, TheDelayedTask)
{
    const auto report = proveFixes(bench, parseScenario(test::readCase("incidents/delayed_task.sql")));
    EXPECT_EQ(report.diagnosis.pattern, "different-indexes");
    const auto explanation = join(report.diagnosis.explanation, " ");
    EXPECT_TRUE(contains(explanation, "index merge")) << explanation;
    EXPECT_EQ(withVerdict(report, Verdict::Proven),
              (Strings{"update-by-primary-key", "fold-insert-update", "pin-index", "named-lock"}));
    EXPECT_EQ(withVerdict(report, Verdict::Refuted), (Strings{"add-index", "narrow-condition", "read-committed"}));
    // It leaves out rows that the statement matches, and only its author knows whether that is meant.
    EXPECT_EQ(withVerdict(report, Verdict::Untested).at(0), "name-the-row");
}

ON_EVERY_SERVER(FixesEverywhere);

TEST_F(Fixes, EveryCaseGetsItsCauseAndAProvenFixUnderOtherNames)
{
    const std::vector<std::array<std::string, 3>> cases{
        {"incidents/delayed_task_four_moves", "different-indexes", "update-by-primary-key"},
        {"incidents/duplicate_insert", "check-then-insert", "unique-key-insert-ignore"},
        {"incidents/duplicate_insert_ignore_existing", "lost-update", "atomic-update"},
        {"scenarios/delete_missing_then_insert", "gap-lock-then-insert", "update-by-primary-key"},
        {"scenarios/duplicate_key_rollback", "duplicate-key-shared-lock", "named-lock"},
        {"scenarios/fk_child_then_parent", "foreign-key-parent", "lock-parent-first"},
        {"scenarios/gap_lock_then_insert", "gap-lock-then-insert", "find-or-create"},
        {"scenarios/insert_ignore_then_update", "duplicate-key-shared-lock", "upsert"},
        {"scenarios/lost_update", "lost-update", "atomic-update"},
        {"scenarios/metadata_lock_pileup", "metadata-pile-up", "no-idle-transaction"},
        {"scenarios/opposite_order_updates", "opposite-order", "one-lock-order"},
        {"scenarios/partitioned_no_pruning", "missed-partition-pruning", "update-by-primary-key"},
        {"scenarios/share_then_upgrade", "shared-then-exclusive", "lock-up-front"},
        {"scenarios/three_way_cycle", "opposite-order", "one-lock-order"},
        {"scenarios/unindexed_update", "no-usable-index", "add-index"},
        {"scenarios/write_skew", "write-skew", "lock-up-front"}};
    for (const auto& [name, pattern, firstFix] : cases) {
        const auto text = test::readCase(name + ".sql");
        const auto scenario = parseScenario(test::renamed(text, *test::replayed(bench, text).catalog));
        const auto report = test::untilFirstProof(bench, scenario);
        EXPECT_EQ(report.diagnosis.pattern, pattern) << name;
        EXPECT_EQ(withVerdict(report, Verdict::Proven), Strings{firstFix}) << name;
    }
}

TEST_F(Fixes, NoFixWinsByDroppingWork)
{
    // Changing only the first row that matches ends the deadlock, and leaves a tag behind.
    auto scenario = parseScenario(test::readCase("scenarios/delete_missing_then_insert.sql"));
    scenario.setup.push_back({"INSERT INTO photo_tag (photo_no, label) VALUES (2, 'second')"});
    scenario.steps.insert(scenario.steps.begin() + 2, {"A", "DELETE FROM photo_tag WHERE photo_no = 2"});
    const auto report = proveFixes(bench, scenario);
    const auto* fix = findIf(report.fixes, [](const Fix& each) { return each.id == "update-by-primary-key"; });
    ASSERT_TRUE(fix);
    EXPECT_EQ(fix->verdict, Verdict::Proven);
    EXPECT_PRED2(contains, fix->sql, "DELETE FROM photo_tag WHERE tag_id IN (@keys...) AND photo_no = 2");
}

TEST_F(Fixes, AUniqueKeyIsUntestedWhileDuplicatesExist)
{
    auto scenario = parseScenario(test::readCase("incidents/duplicate_insert.sql"));
    scenario.setup.push_back({"INSERT INTO t_task (CenterTaskID, Runs) VALUES (1, 1), (1, 1)"});
    const auto report = proveFixes(bench, scenario);
    const auto* fix = findIf(report.fixes, [](const Fix& each) { return each.id == "unique-key-insert-ignore"; });
    ASSERT_TRUE(fix);
    EXPECT_EQ(fix->verdict, Verdict::Untested);
    EXPECT_TRUE(contains(fix->reason, "Duplicate entry")) << fix->reason;
}

TEST_F(Fixes, InsertIgnoreComesWithTheCureForTheLostUpdateThatItWouldLeave)
{
    const auto fix = proveFixes(bench, parseScenario(test::readCase("incidents/duplicate_insert.sql"))).fixes.at(0);
    EXPECT_EQ(fix.id, "unique-key-insert-ignore");
    EXPECT_PRED2(contains, fix.sql, "SET Runs = Runs + 1");
}

Fix fixOf(Workbench& bench, const std::string& id, const std::string& scenario)
{
    return proveFixes(bench, parseScenario(scenario), {.only = {id}}).fixes.at(0);
}

/// Two sessions run the same steps, in turns.
std::string byTwo(const std::string& setup, const Strings& steps)
{
    auto text = "-- setup\n" + setup + "\n-- steps\n";
    for (const auto& step : steps)
        text += fmt::format("A{0};\nB{0};\n", step);
    return text;
}

TEST_F(Fixes, ComputingInTheUpdateLeavesItsConditionAlone)
{
    const auto fix = fixOf(
        bench, "atomic-update",
        byTwo("CREATE TABLE t (id INT PRIMARY KEY, name CHAR(1), n INT); INSERT INTO t VALUES (1, 'a', 0);",
              {": SELECT id, n INTO @id, @n FROM t WHERE name = 'a'", ": UPDATE t SET n = @n + 1 WHERE id = @id"}));
    EXPECT_EQ(fix.verdict, Verdict::Proven);
    EXPECT_PRED2(contains, fix.sql, "SET n = n + 1 WHERE id = @id");
}

TEST_F(Fixes, AnUpsertNeverDropsAGuardOfTheUpdate)
{
    const auto verdictWith = [&](const std::string& guard) {
        return fixOf(bench, "upsert",
                     byTwo("CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, sku CHAR(1), n INT);",
                           {": SELECT id INTO @id FROM t WHERE sku = 'a'",
                            " if @id IS NULL: INSERT INTO t (sku, n) VALUES ('a', 9)",
                            " if @id IS NOT NULL: UPDATE t SET n = n - 5 WHERE id = @id" + guard}))
            .verdict;
    };
    EXPECT_EQ(verdictWith(""), Verdict::Proven);
    EXPECT_EQ(verdictWith(" AND n >= 5"), Verdict::Untested);
}

TEST_F(Fixes, AConditionOnTheDateOfAColumnBecomesARange)
{
    const auto fix = fixOf(bench, "compare-bare-column",
                           "-- setup\nCREATE TABLE t (id INT PRIMARY KEY, at DATETIME, n INT, KEY (at)); INSERT INTO t "
                           "VALUES (1, '2026-01-01 23:59:59', 0), (2, '2026-01-02', 0), (3, '2026-02-01', 0), (4, "
                           "'2026-03-01', 0), (5, '2026-04-01', 0);\n"
                           "-- steps\nA: BEGIN; A: UPDATE t SET n = 1 WHERE DATE(at) = '2026-01-01'; B: UPDATE t SET n "
                           "= 1 WHERE id = 4; A: COMMIT;");
    EXPECT_EQ(fix.verdict, Verdict::Proven) << fix.reason;
    EXPECT_PRED2(contains, fix.sql, "WHERE at >= '2026-01-01' AND at < '2026-01-01' + INTERVAL 1 DAY");
}

TEST_F(Fixes, NoRowIsLockedByAnIdThatOnlyEndsOneOfItsTexts)
{
    const auto report = proveFixes(
        bench, parseScenario(byTwo("CREATE TABLE tag (id INT PRIMARY KEY, slug VARCHAR(9) UNIQUE, n INT); INSERT INTO "
                                   "tag VALUES (50, 'tag-50', 0);",
                                   {": BEGIN", ": SELECT n FROM tag WHERE slug = 'tag-50' LOCK IN SHARE MODE",
                                    ": UPDATE tag SET n = n + 1 WHERE slug = 'tag-50'", ": COMMIT"})));
    EXPECT_TRUE(report.provedAny());
    EXPECT_FALSE(contains(join(mapped(report.fixes, &Fix::sql), " "), "id = 50"));
}

TEST_F(Fixes, AnIndexOnATextColumnHasAPrefix)
{
    const auto fix = fixOf(
        bench, "add-index",
        "-- setup\nCREATE TABLE t (id INT PRIMARY KEY, token TEXT, n INT); INSERT INTO t VALUES (1, 'a', 0), (2, 'b', "
        "0), (3, 'c', 0), (4, 'd', 0);\n"
        "-- steps\nA: BEGIN; A: UPDATE t SET n = 1 WHERE token = 'a'; B: UPDATE t SET n = 1 WHERE id = 4; A: COMMIT;");
    EXPECT_EQ(fix.verdict, Verdict::Proven) << fix.reason;
    EXPECT_PRED2(contains, fix.sql, "(token(63))");
}

TEST_F(Fixes, ACleanScenarioGetsNone)
{
    const auto report = proveFixes(bench, parseScenario(test::readCase("scenarios/read_committed_no_gap.sql")));
    EXPECT_EQ(report.diagnosis.pattern, "none");
    EXPECT_TRUE(report.fixes.empty());
}

using Diagnosing = test::OnServer;

TEST_F(Diagnosing, BlamesNoSingleStatementForASharedLockOfAnEarlierOne)
{
    const auto replay = test::replayed(
        bench, "-- setup\nCREATE TABLE t (id INT PRIMARY KEY, k INT, n INT, KEY by_k (k)); INSERT INTO t VALUES (1, "
               "10, 0);\n-- steps\nA: BEGIN; A: SELECT k FROM t FORCE INDEX (by_k) WHERE k = 10 LOCK IN SHARE "
               "MODE;\nB: UPDATE t SET k = 20 WHERE id = 1; A: UPDATE t SET n = 1 WHERE id = 1;");
    const auto cause = diagnose(replay);
    EXPECT_EQ(cause.pattern, "different-indexes");
    EXPECT_TRUE(contains(join(cause.explanation, " "), "comes from an earlier statement"));
}

TEST_F(Diagnosing, ADeadlockWhoseReportWasReplacedIsNoMetadataDeadlock)
{
    const auto replay = test::replayed(
        bench,
        "-- setup\nCREATE TABLE t (id INT PRIMARY KEY, n INT); INSERT INTO t VALUES (1, 0), (2, 0), (3, 0), (4, 0), "
        "(5, 0);\n-- steps\n"
        "A: BEGIN; B: BEGIN; C: BEGIN; A: UPDATE t SET n = 1 WHERE id = 3; A: UPDATE t SET n = 1 WHERE id = 4; A: "
        "UPDATE t SET n = 1 WHERE id = 5;"
        "B: UPDATE t SET n = 1 WHERE id = 1; C: UPDATE t SET n = 1 WHERE id = 2; B: UPDATE t SET n = 2 WHERE id = 3;"
        "C: UPDATE t SET n = 2 WHERE id = 4; A: UPDATE t SET n = 3 WHERE id IN (1, 2);");
    ASSERT_EQ(replay.deadlocks.size(), 2U);
    EXPECT_EQ(diagnose(replay).pattern, "opposite-order");
    for (const auto& deadlock : replay.deadlocks)
        EXPECT_NE(diagnose(deadlock, *replay.catalog, &replay).pattern, "metadata-deadlock");
}

} // namespace
} // namespace lockscope
