#include "core/base/model/wait_graph.h"
#include "core/run/replay/expectations.h"
#include "core/run/replay/probe.h"
#include "tests/support/support.h"

namespace lockscope {
namespace {

using Replay = test::OnEveryServer;

std::string onShelf(std::string_view steps)
{
    return fmt::format("-- setup\nCREATE TABLE shelf (id INT PRIMARY KEY, tag VARCHAR(20), n INT, KEY by_tag (tag));\n"
                       "INSERT INTO shelf VALUES (10, 'b', 0), (20, 'C', 0), (30, 'a', 0);\n-- steps\n{}",
                       steps);
}

Strings locksAfter(const Recording& replay, int step, const std::function<bool(const Lock&)>& wanted)
{
    Strings found;
    for (const auto& lock : replay.frame(replay.step(step)->settledAt)->locks)
        if (wanted(lock))
            found.push_back(
                fmt::format("{}{} {} {}", lock.session, lock.step, lock.index, keyText(lock.key, {}, false)));
    std::ranges::sort(found);
    return found;
}

bool warns(const Recording& replay, std::string_view words)
{
    return contains(join(replay.warnings, "\n"), words);
}

TEST_P(Replay, InfersImplicitLocksAndOrdersRecordsAsTheServerDoes)
{
    const auto replay = test::replayed(bench, onShelf("A: BEGIN; B: BEGIN; A: INSERT INTO shelf VALUES (15, 'B2', 0); "
                                                      "B: UPDATE shelf SET tag = 'z' WHERE id = 20; A: COMMIT;"));
    EXPECT_EQ(locksAfter(replay, 4, [](const Lock& lock) { return lock.inferred; }),
              (Strings{"A3 PRIMARY 15", "A3 by_tag 'B2', 15", "B4 by_tag 'C', 20", "B4 by_tag 'z', 20"}));
    EXPECT_EQ(locksAfter(replay, 5, [](const Lock& lock) { return lock.session == "A"; }), Strings{});
    const auto strip = replay.frame(replay.step(4)->settledAt)->strips.at(1);
    EXPECT_EQ(mapped(strip->records, [](const IndexRecord& record) { return *record.key.fields[0]; }),
              (Strings{"a", "b", "B2", "C", "z"}));
    EXPECT_EQ(strip->records[3].state, RecordState::Deleted);
    EXPECT_TRUE(replay.step(4)->plan);
}

TEST_P(Replay, LookingDoesNotStartTheSnapshotOrUseUpASetting)
{
    const auto replay = test::replayed(
        bench,
        onShelf("A: SET TRANSACTION ISOLATION LEVEL READ UNCOMMITTED; B: BEGIN; B: UPDATE shelf SET n = 1 WHERE id = "
                "10; A: SELECT n FROM shelf WHERE id = 10;"
                "A: BEGIN; A: UPDATE shelf SET n = 5 WHERE id = 30; B: COMMIT; A: SELECT n FROM shelf WHERE id = 10;"));
    EXPECT_EQ(replay.step(4)->result->rows[0][0], "1");
    EXPECT_EQ(replay.step(8)->result->rows[0][0], "1");
}

TEST_P(Replay, SeesTableMetadataAndNamedLockWaits)
{
    const auto replay = test::replayed(
        bench, onShelf("A: DO GET_LOCK('<b>', 60); B: SELECT GET_LOCK('<b>', 60); A: LOCK TABLES shelf WRITE; C: "
                       "SELECT COUNT(*) FROM shelf; A: UNLOCK TABLES; A: DO RELEASE_LOCK('<b>');"));
    const auto frame = replay.frame(replay.step(4)->settledAt);
    EXPECT_EQ(frame->waits.size(), 2U);
    for (const auto& wait : frame->waits)
        EXPECT_EQ(wait.waiter + wait.blocker + frame->lock(wait.request)->table,
                  wait.waiter == "B" ? "BA<b>" : "CAshelf");
    EXPECT_EQ(replay.step(2)->result->rows[0][0], "1");
    EXPECT_FALSE(replay.wentWrong());
}

TEST_P(Replay, ListsRowLocksWhileTheOnlyWaitIsForMetadata)
{
    const auto replay = test::replayed(
        bench, onShelf("A: BEGIN; A: UPDATE shelf SET n = 1 WHERE id = 10; B: TRUNCATE shelf; A: COMMIT;"));
    EXPECT_EQ(locksAfter(replay, 3, &Lock::onRecord), Strings{"A2 PRIMARY 10"});
}

TEST_P(Replay, ASlowStatementIsNotBlockedAndCanBeCancelled)
{
    std::atomic<bool> cancel = false;
    int slowStep = 0;
    Replayer replayer(bench, parseScenario(onShelf("A: SELECT SLEEP(600) FROM shelf; A: SELECT 7;")),
                      {.stillRunning = [&](int step) { cancel = (slowStep = step) > 0; }, .cancelRunning = &cancel});
    replayer.run();
    EXPECT_EQ(slowStep, 1);
    EXPECT_FALSE(replayer.recording().step(1)->blocked);
    EXPECT_EQ(replayer.recording().step(2)->result->rows[0][0], "7");
}

TEST_P(Replay, EndsAtOnceWhenStuckAndLetsNoWaiterRun)
{
    const auto replay = test::replayed(
        bench, onShelf("A: BEGIN; A: SELECT * FROM shelf; B: ALTER TABLE shelf ADD x INT; C: UPDATE shelf SET n = 9; "
                       "C: DO 1;\n-- checks\nuntouched: SELECT SUM(n) = 0 FROM shelf;"));
    EXPECT_EQ(mapped(replay.steps, &StepRecord::status),
              (std::vector{StepStatus::Done, StepStatus::Done, StepStatus::Waiting, StepStatus::Waiting,
                           StepStatus::Unsent}));
    EXPECT_TRUE(warns(replay, "C still waited for B"));
    EXPECT_TRUE(replay.checks.at(0).passed);
}

TEST_P(Replay, EndsWhileAForeignKeyCheckWaits)
{
    const auto replay = test::replayed(bench, "-- setup\nCREATE TABLE p (id INT PRIMARY KEY); INSERT INTO p VALUES "
                                              "(1); CREATE TABLE c (p INT, FOREIGN KEY (p) REFERENCES p (id));\n"
                                              "-- steps\nA: BEGIN; A: SELECT * FROM p FOR UPDATE; B: INSERT INTO c "
                                              "VALUES (1);\n-- checks\nnot inserted: SELECT COUNT(*) = 0 FROM c;");
    EXPECT_EQ(replay.step(3)->status, StepStatus::Waiting);
    EXPECT_TRUE(GetParam() == "mysql-5.7" ? warns(replay, "would not interrupt") : replay.checks.at(0).passed);
}

TEST_P(Replay, WaitsOutItsOwnTimeoutButNeverAtAPause)
{
    const auto replay = test::replayed(
        bench,
        onShelf("A: BEGIN; A: UPDATE shelf SET n = 1 WHERE id = 10; B: SET innodb_lock_wait_timeout = 1;"
                "B pause at shelf.PRIMARY (20): UPDATE shelf SET n = 2 WHERE id = 20; C: DO SLEEP(2.1); B resume;"
                "B: UPDATE shelf SET n = 2 WHERE id = 10; B if @error = 1205 AND @affected = 0: SELECT 'timed out';"));
    EXPECT_EQ(replay.step(4)->error, 0);
    EXPECT_EQ(replay.step(7)->error, lockTimeoutError);
    EXPECT_EQ(replay.step(8)->status, StepStatus::Done);
}

TEST_P(Replay, ReportsPausesThatDoNotWorkAndGoesOn)
{
    const auto replay =
        test::replayed(bench, onShelf("A pause at shelf.PRIMARY (11): UPDATE shelf SET n = 1; A resume; A pause at "
                                      "shelf.PRIMARY (10): UPDATE shelf SET n = 2 WHERE id = 20; A resume;"
                                      "A pause at shelf.by_tag ('a'): UPDATE shelf SET n = 3; A resume; A if 0 pause "
                                      "at shelf.PRIMARY (10): DELETE FROM shelf; A resume;"));
    EXPECT_TRUE(warns(replay, "no such record") && warns(replay, "never reached") &&
                warns(replay, "has to be (tag, id)"));
    EXPECT_FALSE(replay.wentWrong());
    EXPECT_EQ(replay.step(7)->status, StepStatus::Skipped);
}

TEST_P(Replay, RebuildsADeadlockThatLeavesNoReport)
{
    const auto replay = test::replayed(
        bench, onShelf("A: BEGIN; B: BEGIN; A: DELETE FROM shelf WHERE id = 10; B: DELETE FROM shelf WHERE id = 20; A: "
                       "DELETE FROM shelf WHERE id = 20; B: DELETE FROM shelf WHERE id = 10;"
                       "A: ROLLBACK; B: ROLLBACK; A: BEGIN; A: SELECT * FROM shelf; B: DROP TABLE shelf; A: UPDATE "
                       "shelf SET n = 1; A: ROLLBACK;"));
    ASSERT_EQ(replay.deadlocks.size(), 2U);
    ASSERT_EQ(replay.deadlocks[1].transactions.size(), 2U);
    for (const auto& member : replay.deadlocks[1].transactions)
        EXPECT_EQ(member.waits.value().kind, LockKind::Metadata);
}

TEST_P(Replay, ReadsKeysOfEveryTypeAndOddNames)
{
    const auto typed = test::replayed(bench, test::readCase("keys/scenario.sql"));
    EXPECT_TRUE(contains(
        join(locksAfter(typed, 3, &Lock::onRecord), "\n"),
        "-1234567.8900, '2024-02-29', '2025-12-31 23:59:59.123456', '2025-06-01 00:00:00', 'lichen', '杭州西湖🌿', 'a "
        "story that runs well past the thirty byte limit', NULL, 'ab', '-12:34:56.789', -2.5, -42"));
    const auto odd = test::replayed(
        bench, "-- setup\nCREATE TABLE `<b>表 ``1` (`a b` INT PRIMARY KEY, c INT, KEY `two words` (c)); INSERT INTO "
               "`<b>表 ``1` VALUES (1, 2);\n-- steps\n"
               "甲 pause at `<b>表 ``1`.`two words` (2, 1): DELETE FROM `<b>表 ``1` WHERE `a b` = 1; 甲 resume;");
    EXPECT_EQ(locksAfter(odd, 1, [](const Lock& lock) { return lock.paused && lock.table == "<b>表 `1"; }),
              Strings{"甲1 two words 2, 1"});
}

TEST_P(Replay, SaysWhenTheServerCutsItsList)
{
    std::string text = "-- setup\n";
    std::string steps = "-- steps\nA: BEGIN;";
    for (int i = 0; i < 7; ++i) {
        text += fmt::format("CREATE TABLE t{0} (id INT PRIMARY KEY); INSERT INTO t{0} VALUES (1);\n", i);
        steps += fmt::format("A: SELECT * FROM t{} WHERE id = 1 FOR UPDATE;", i);
    }
    const auto replay = test::replayed(bench, text + steps + "B: DELETE FROM t6 WHERE id = 1; A: COMMIT;");
    const auto frame = replay.frame(replay.step(9)->settledAt);
    EXPECT_EQ(frame->unlisted, bench.capabilities().usesDataLocks() ? Strings{} : Strings{"A"});
    EXPECT_EQ(frame->waits.at(0).blocker, "A");
}

TEST_P(Replay, StepsIntoAStatementLockByLock)
{
    Workbench twin(bench.server(), {});
    Replayer replayer(
        bench, parseScenario(onShelf("A: UPDATE shelf FORCE INDEX (by_tag) SET n = 1 WHERE tag IN ('a', 'b');")));
    Strings order;
    for (stepByOneLock(replayer, twin); const auto* player = replayer.stopped(); stepByOneLock(replayer, twin))
        order.push_back(keyText(player->awaited->key, {}, false));
    order.resize(4);
    EXPECT_EQ(order, (Strings{"'a', 30", "30", "'b', 10", "10"}));
    EXPECT_EQ(replayer.recording().step(1)->affected, 2U);
    EXPECT_FALSE(replayer.recording().step(1)->blocked);
}

TEST_P(Replay, NumbersTheFourMovesOfTheDelayedTask)
{
    const auto replay = test::replayed(bench, test::readCase("incidents/delayed_task_four_moves.sql"));
    const auto frame = frameOfDeadlock(replay.deadlocks.at(0));
    std::map<int, std::string> moves;
    for (const auto& wait : frame.waits)
        for (const auto* lock : {frame.lock(wait.request), frame.lock(wait.obstacle)})
            moves[lock->order] = fmt::format("{} {} {}", lock->session, lock->granted ? "takes" : "waits", lock->index);
    EXPECT_EQ(mapped(moves, [](const auto& move) { return move.second; }),
              (Strings{"A takes PRIMARY", "B takes idx_task_id", "A waits idx_task_id", "B waits PRIMARY"}));
}

TEST_P(Replay, ANameOrAReadOfTheTimeoutSetsNoLimit)
{
    const auto replay = test::replayed(
        bench, onShelf("A: BEGIN; A: UPDATE shelf SET n = 1 WHERE id = 10;\nB: SET @old = "
                       "@@innodb_lock_wait_timeout;\nB: SELECT n AS wait FROM shelf WHERE id = 10 FOR UPDATE;"));
    EXPECT_EQ(replay.step(4)->status, StepStatus::Waiting);
}

TEST_P(Replay, AFailedFirstStatementStillOpensATransaction)
{
    const auto replay =
        test::replayed(bench, onShelf("A: SET autocommit = 0; A: INSERT INTO shelf VALUES (10, 'x', 0);"));
    EXPECT_EQ(replay.step(2)->error, duplicateKeyError);
    EXPECT_TRUE(replay.frame(replay.step(2)->settledAt)->session("A")->inTransaction);
}

TEST_P(Replay, ShowsAnIndexThatTheOptimizerMayNotUse)
{
    const auto version = bench.capabilities().version;
    const char* hiding = version.mariaDb          ? "ALTER INDEX by_tag IGNORED"
                         : version.hasDataLocks() ? "ALTER INDEX by_tag INVISIBLE"
                                                  : "COMMENT 'none here'";
    const auto replay = test::replayed(
        bench,
        onShelf(fmt::format("A: ALTER TABLE shelf {}; A: BEGIN; A: INSERT INTO shelf VALUES (40, 'bb', 0);", hiding)));
    const auto frame = replay.frame(replay.step(3)->settledAt);
    EXPECT_EQ(
        mapped(frame->strips.at(1)->records, [](const IndexRecord& record) { return record.key.fields.at(0).value(); }),
        (Strings{"a", "b", "bb", "C"}));
}

ON_EVERY_SERVER(Replay);

using Debugger = test::OnServer;

TEST_F(Debugger, RestsAtABreakpointUntilTheNextStep)
{
    Replayer replayer(bench, parseScenario(onShelf("A: UPDATE shelf SET n = 1; B: SELECT SUM(n) FROM shelf;")));
    replayer.setBreakpoints({{"shelf", "PRIMARY", {"20"}}});
    replayer.step();
    ASSERT_TRUE(replayer.stopped());
    EXPECT_EQ(replayer.recording().moments.back().kind, MomentKind::InsideStep);
    replayer.run();
    EXPECT_EQ(replayer.recording().step(2)->result->rows[0][0], "3");
}

TEST_F(Debugger, HoldsStepsToWhatTheyExpect)
{
    const auto text =
        onShelf("-- expect: runs, 3 rows\nA: SELECT * FROM shelf;\n-- expect: waits\nA: DO 1;\n-- expect: error "
                "1062\n-- expect on 3.23: ok\nA: INSERT INTO shelf (id) VALUES (10);\n-- expect: ok\nA: DO nothing;");
    const auto failures = failuresOf(parseScenario(text), test::replayed(bench, text), bench.capabilities().version);
    EXPECT_EQ(mapped(failures, [](const std::string& failure) { return failure.substr(0, 6); }),
              (Strings{"step 2", "step 4"}));
}

TEST(OwnServer, WithStockSettingsStillShowsWhoWaitsAndChangesNothing)
{
    for (const auto* id : {"mariadb", "mysql-5.7"}) {
        test::requireServer(id);
        const auto sandbox =
            Server::startSandbox(id, {}, {"--innodb-status-output-locks=OFF", "--performance-schema=OFF"});
        Workbench bench(Server::at(sandbox.observer), {});
        const auto deadlock = test::replayed(bench, test::readCase("incidents/delayed_task.sql"));
        EXPECT_EQ(deadlock.step(3)->error, deadlockError) << id;
        EXPECT_TRUE(deadlock.step(4)->blocked && warns(deadlock, "innodb_status_output_locks")) << id;
        const auto pileUp = test::replayed(bench, test::readCase("scenarios/metadata_lock_pileup.sql"));
        EXPECT_EQ(mapped(pileUp.steps, &StepRecord::blocked),
                  (std::vector{false, false, true, true, true, false, false}))
            << id;
        EXPECT_EQ(bench.observer().value("SELECT @@innodb_status_output_locks"), "0");
    }
}

} // namespace
} // namespace lockscope
