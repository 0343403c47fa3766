#include "core/base/platform/files.h"
#include "core/fix/advice/diagnosis.h"
#include "core/present/resources/scenario_file.h"
#include "core/run/replay/replayer.h"
#include "tests/capture/live_server.h"
#include "tests/stock/running_program.h"
#include "tests/support/stock_server.h"

#include <fstream>

namespace lockscope::test {
namespace {

constexpr std::string_view preparesAndLeaves = R"(-- setup
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 1);
-- steps
A: XA START 'x1', 'branch';
A: UPDATE t SET v = 5 WHERE id = 1;
A: XA END 'x1', 'branch';
A: XA PREPARE 'x1', 'branch';
)";

class Guest : public testing::TestWithParam<std::string> {
protected:
    std::vector<Row> prepared() { return root.query("XA RECOVER"); }

    std::string fileWith(std::string_view text) const
    {
        platform::writeFile(folder.path() / "scenario.sql", text);
        return folder.path() / "scenario.sql";
    }

    const StockServer& server = stockServer(GetParam());
    Connection root{server.root()};
    platform::PrivateFolder folder;
};

TEST_P(Guest, APreparedTransactionIsRolledBackAndTheApplicationsOwnIsLeftAlone)
{
    Shop shop(server.root());
    auto& application =
        shop.client({"XA START 'x1', 'branch'", Shop::pay(10), "XA END 'x1', 'branch'", "XA PREPARE 'x1', 'branch'"});
    {
        Workbench bench(Server::at(server.ordinary()), {});
        for (int run = 0; run < 2; ++run) {
            const auto replay =
                replayed(bench, fmt::format("{}B: UPDATE t SET v = 6 WHERE id = 1;", preparesAndLeaves));
            EXPECT_EQ(mapped(replay.steps, &StepRecord::error), std::vector<int>(5));
            EXPECT_TRUE(replay.steps.back().blocked);
            EXPECT_EQ(prepared().size(), 1U);
        }
    }
    application.query("XA COMMIT 'x1', 'branch'");
}

TEST_P(Guest, ARunThatWasKilledAfterPreparingIsClearedByTheNext)
{
    const auto uri = StockServer::uriOf(server.root());
    RunningProgram killed({"replay", fileWith(fmt::format("{}B: DO SLEEP(600);", preparesAndLeaves)), "--server", uri});
    ASSERT_TRUE(killed.prints("still running"));
    killed.interrupt(SIGKILL);
    EXPECT_EQ(prepared().size(), 1U);
    ASSERT_TRUE(eventually([&] {
        const Workbench next(Server::at(server.root()), {});
        return root.query("SHOW DATABASES LIKE 'lockscope%'").empty();
    }));
    EXPECT_TRUE(prepared().empty());
}

TEST_P(Guest, NamedLocksMeetOnlyThoseOfTheSameRun)
{
    const std::string longName(64, 'n');
    root.query(fmt::format("DO GET_LOCK('order:7', 0), GET_LOCK('{}', 0)", longName));
    Workbench bench(Server::at(server.ordinary()), {});
    const auto replay = replayed(bench, fmt::format(R"(-- setup
CREATE TABLE t (id INT PRIMARY KEY);
CREATE PROCEDURE take(n INT) SELECT GET_LOCK(CONCAT('order:', n), 0);
-- steps
A: SELECT GET_LOCK('order:7', 0);
A: SELECT GET_LOCK('{0}', 0);
B: CALL take(7);
B: CALL take(8);
B: SELECT GET_LOCK('{0}', 0);
B: SELECT GET_LOCK('order:7', 600);)",
                                                    longName));
    Strings answers;
    for (std::size_t i = 0; i < 5; ++i)
        answers.push_back(textAt(replay.steps[i].result.value_or(ResultSet()).rows.at(0), 0));
    EXPECT_EQ(answers, (Strings{"1", "1", "0", "1", "0"}));
    EXPECT_EQ(replay.steps[0].result.value_or(ResultSet()).columns, Strings{"GET_LOCK('order:7', 0)"});
    EXPECT_TRUE(
        findIf(replay.frame(6)->locks, [](const Lock& lock) { return !lock.granted && lock.table == "order:7"; }));
    EXPECT_PRED2(contains, replay.catalog->programs.at(0).definition, "GET_LOCK(CONCAT('order:', n), 0)");
}

TEST_P(Guest, CtrlCEndsAWaitAndLeavesNothing)
{
    RunningProgram replay({"replay", fileWith(fmt::format("{}B: DO SLEEP(600);", preparesAndLeaves)), "--server",
                           StockServer::uriOf(server.ordinary())});
    ASSERT_TRUE(replay.prints("still running"));
    EXPECT_EQ(replay.interrupt(), 130);
    EXPECT_TRUE(eventually([&] { return root.query("SHOW DATABASES LIKE 'lockscope%'").empty(); }));
    EXPECT_TRUE(prepared().empty());
}

ON_EVERY_SERVER(Guest);

TEST(FrozenServer, HoldsUpNeitherAStatementNorALoginNorTheCleanUp)
{
    const StockServer server("mysql-8.4");
    const platform::PrivateFolder folder;
    platform::writeFile(folder.path() / "slow.sql", "-- steps\nA: BEGIN;\nB: DO SLEEP(600);");
    const auto uri = StockServer::uriOf(server.ordinary());
    RunningProgram replay({"replay", folder.path() / "slow.sql", "--server", uri});
    RunningProgram capture({"capture", "--events", "-o", folder.path() / "capture", "--server", uri});
    ASSERT_TRUE(replay.prints("still running"));
    ASSERT_TRUE(capture.prints(R"("event":"start")"));
    server.setFrozen(true);
    EXPECT_EQ(replay.interrupt(SIGTERM), 130);
    EXPECT_TRUE(capture.prints(R"("event":"lost")"));
    EXPECT_EQ(capture.interrupt(), 0);

    std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(Connection(server.ordinary(), stop.get_token()), Cancelled);
}

TEST(ScannedCommand, EndsWithAllThatItStartedWhenLockScopeIsKilled)
{
    requireServer(serverIds().at(0));
    RunningProgram scan({"scan", "--", "sh", "-c",
                         "trap '' TERM; sleep 600 & echo $! >&2; echo $! >\"$0\"; echo started; wait",
                         testing::TempDir() + "lockscope-child"});
    ASSERT_TRUE(scan.prints("started"));
    std::string child;
    std::ifstream(testing::TempDir() + "lockscope-child") >> child;
    std::filesystem::remove(testing::TempDir() + "lockscope-child");
    const auto runs = [&] { return std::ifstream("/proc/" + child + "/cmdline").peek() != EOF; };
    ASSERT_TRUE(eventually(runs));
    scan.interrupt(SIGKILL);
    EXPECT_TRUE(eventually(std::not_fn(runs)));
}

/// A server that keeps no report is the extreme of one whose report a neighbour's deadlock has replaced.
TEST(Neighbours, EveryLessonHasItsCauseWithoutTheServersReport)
{
    requireServer("mariadb-10");
    const auto silent = Server::startSandbox("mariadb-10", {}, {"--innodb-deadlock-report=off"});
    Workbench withReports(sharedServer("mariadb-10"), {});
    Workbench without(silent, {});
    int compared = 0;
    for (const auto& lesson : lessons()) {
        if (!parseScenario(lesson.text).expects(deadlockError))
            continue;
        const auto replay = replayed(without, lesson.text);
        compared += replay.deadlocks.empty() ? 0 : 1;
        EXPECT_EQ(diagnose(replay).pattern, diagnose(replayed(withReports, lesson.text)).pattern) << lesson.name;
    }
    EXPECT_GE(compared, 10);
}

} // namespace
} // namespace lockscope::test
