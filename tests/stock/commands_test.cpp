#include "tests/capture/live_server.h"
#include "tests/stock/running_program.h"
#include "tests/support/json_program.h"
#include "tests/support/stock_server.h"

#include <nlohmann/json.hpp>

namespace lockscope::test {
namespace {

class StockCommands : public testing::TestWithParam<std::string> {
protected:
    ProgramResult run(Strings arguments, const Endpoint& account) const
    {
        arguments.insert(arguments.end(), {"--server", StockServer::uriOf(account)});
        return runProgram(arguments);
    }

    nlohmann::json json(Strings arguments) const
    {
        arguments.emplace_back("--json");
        const auto result = run(arguments, server.ordinary());
        EXPECT_LE(result.status, 1) << result.errors;
        return nlohmann::json::parse(result.output);
    }

    void TearDown() override
    {
        if (!IsSkipped()) {
            EXPECT_EQ(Connection(server.root()).query("SHOW DATABASES LIKE 'lockscope%'"), std::vector<Row>());
        }
    }

    const StockServer& server = stockServer(GetParam());
    platform::PrivateFolder folder;
};

TEST_P(StockCommands, TheFoundingIncidentReplaysForRootAndForAnOrdinaryAccount)
{
    const bool offersTls = GetParam() != "mysql-5.7";
    for (const auto& account : {server.root(), server.ordinary()}) {
        EXPECT_EQ(Connection(account).security().level,
                  offersTls ? Security::Level::Encrypted : Security::Level::Plain);
        const auto replay = run({"replay", "lesson:delayed-task"}, account);
        EXPECT_EQ(replay.status, 1) << replay.errors;
        EXPECT_PRED2(contains, replay.output, "different indexes");
    }
}

TEST_P(StockCommands, EveryOtherCommandRuns)
{
    EXPECT_TRUE(json({"test-connection"}).at("can_capture"));
    EXPECT_PRED2(contains, json({"explore", "lesson:opposite-order"}).dump(), R"("deadlock":true)");
    EXPECT_EQ(json({"race", "lesson:opposite-order", "--rounds", "5"}).at("rounds"), 5);
    EXPECT_EQ(json({"fix", "lesson:opposite-order"}).at("fixes").at(0).at("verdict"), "proven");

    const auto report = casePath("reports/opposite_order_updates.mysql-8.4.txt");
    EXPECT_EQ(json({"read", report}).at("deadlocks").size(), 1U);
    EXPECT_TRUE(json({"reproduce", report}).at("reproduced"));
    const auto bank = casePath("../../docs/examples/bank/");
    EXPECT_FALSE(json({"scan", bank + "query.log", "--schema", bank + "dump.sql"}).at("findings").empty());
    EXPECT_EQ(run({"export", "lesson:opposite-order", "-o", folder.path() / "page.md"}, server.ordinary()).status, 0);
}

TEST_P(StockCommands, PausesInsideStatementsAreFoundWhereTheServerListsNoLocks)
{
    const auto found = json({"explore", casePath("applications/subquery-in-update.sql")});
    const auto safe = runProgram({"explore", casePath("applications/safe-sorted-transfers.sql"), "--server",
                                  StockServer::uriOf(server.ordinary())});
    EXPECT_PRED2(contains, found.dump(), R"("deadlock":true)");
    // Without SKIP LOCKED, nothing tells which records a statement has locked.
    const auto fixes = json({"fix", casePath("applications/lock-only-by-key.sql")}).at("fixes");
    EXPECT_TRUE(GetParam() == "mysql-5.7" || (safe.status == 0 && fixes.at(0).at("verdict") == "proven"))
        << safe.errors << fixes.at(0).at("reason");
}

TEST(StockMariaDb, ProvesANamedLockAlthoughItListsNoLocks)
{
    const auto uri = StockServer::uriOf(stockServer("mariadb-10.11").ordinary());
    const auto fix = jsonOf({"fix", casePath("applications/same-statement-share-then-write.sql"), "--server", uri})
                         .at("fixes")
                         .at(0);
    EXPECT_EQ(fix.at("verdict"), "proven") << fix.at("reason");
}

TEST_P(StockCommands, ACaptureRecordsADeadlock)
{
    Shop shop(server.root());
    RunningProgram capture(
        {"capture", "--events", "-o", folder.path() / "capture", "--server", StockServer::uriOf(server.ordinary())});
    ASSERT_TRUE(capture.prints(R"("event":"start")"));
    shop.deadlock(shop.client(), shop.client());
    ASSERT_TRUE(capture.prints(R"("event":"deadlock")"));
    EXPECT_EQ(capture.interrupt(), 0);
}

TEST_P(StockCommands, StatementsAndResultsLargerThanASocketsBufferGetThrough)
{
    Connection connection(server.ordinary());
    const std::string large(3'000'000, 'x');
    EXPECT_EQ(connection.value("SELECT '" + large + "' AS large"), large);
}

ON_EVERY_SERVER(StockCommands);

} // namespace
} // namespace lockscope::test
