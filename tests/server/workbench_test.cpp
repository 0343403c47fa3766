#include "core/server/sandbox.h"
#include "tests/support/support.h"

namespace lockscope {
namespace {

using Connections = test::OnEveryServer;

std::string failureOf(const std::function<void()>& job)
{
    try {
        job();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

std::string scratchSchemas(const Server& server)
{
    return Connection(server.observer)
        .value("SELECT COUNT(*) FROM information_schema.SCHEMATA WHERE SCHEMA_NAME LIKE 'lockscope%'");
}

TEST_P(Connections, GiveValuesAsTheServerSentThem)
{
    bench.prepare({});
    const auto rows = bench.connect()->query(
        "SELECT 12345678901234567890.10, CAST('2025-12-31 23:59:59.123456' AS DATETIME(6)), NULL, '🌿'");
    EXPECT_EQ(rows.at(0), (Row{"12345678901234567890.10", "2025-12-31 23:59:59.123456", std::nullopt, "🌿"}));
}

TEST_P(Connections, CannotTouchFilesSettingsOrSendTwoStatements)
{
    bench.prepare({{"CREATE TABLE t (a TEXT)"}});
    const auto connection = bench.connect();
    const auto file = test::casePath("logs/counts.json");
    for (const auto& statement :
         Strings{"DO 1; DO 2", "SELECT 1 INTO OUTFILE 'x'", "LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE t",
                 "SET GLOBAL max_connections = 10", "SELECT * FROM mysql.user"})
        EXPECT_NE(connection->attempt(statement).error, 0) << statement;
    EXPECT_EQ(connection->value("SELECT LOAD_FILE('" + file + "') IS NULL"), "1");
}

TEST_P(Connections, AFailedSetupNamesItsLine)
{
    EXPECT_TRUE(failureOf([&] {
                    bench.prepare({{"DO 1", 3}, {"INSERT INTO missing VALUES (1)", 4}});
                }).starts_with("line 4,"));
}

ON_EVERY_SERVER(Connections);

TEST(OwnServer, KeepsAScenarioInsideItsSchemaAndDropsIt)
{
    const auto server = Server::at(test::sharedServer().observer);
    Connection(server.observer).query("CREATE DATABASE IF NOT EXISTS shop");
    {
        Workbench bench(server, {});
        for (const char* outside :
             {"DELETE FROM shop.t", "DELETE FROM `shop` . t", "USE shop", "SET a = 1, GLOBAL max_connections = 5",
              "SET @@global.max_connections = 5", "DROP DATABASE shop", "/*!50000 DROP SCHEMA shop */",
              "PREPARE s FROM 'DELETE FROM shop.t'", "PREPARE s FROM @text", "CREATE USER x", "CALL shop.p()",
              R"(DELETE FROM "shop".t)", "CREATE PROCEDURE p() DROP DATABASE shop",
              "CREATE PROCEDURE p() BEGIN DO 1; IF 1 THEN FLUSH LOGS; END IF; END",
              "CREATE PROCEDURE p() BEGIN PREPARE s FROM @text; END", "EXECUTE IMMEDIATE 'USE ' 'shop'"})
            EXPECT_THROW(bench.requireContained(outside, 1), ScenarioError) << outside;
        for (const char* inside :
             {"SELECT shop.id FROM shop", "SELECT 'shop.t'", "SELECT @@global.autocommit", "CREATE TABLE user (a INT)",
              "CREATE PROCEDURE p() BEGIN SELECT CASE WHEN a THEN stop - start END FROM (SELECT 1) backup WHERE a; END",
              "CREATE PROCEDURE p() UPDATE t JOIN u USING (id) SET password = 'a'",
              "CREATE PROCEDURE p() BEGIN SET instance = 1; IF immediate THEN DO 1; END IF; END"})
            EXPECT_NO_THROW(bench.requireContained(inside, 1)) << inside;
        bench.prepare({{"CREATE TABLE t (a INT)"}});
        EXPECT_EQ(scratchSchemas(server), "1");
        const Workbench second(server, {});
        EXPECT_EQ(scratchSchemas(server), "1") << "a schema in use is not abandoned";
    }
    EXPECT_EQ(scratchSchemas(server), "0");
}

TEST(OwnServer, NamesTheCauseAndTheCure)
{
    auto endpoint = test::sharedServer().observer;
    Connection root(endpoint);
    root.query("CREATE USER guest@localhost IDENTIFIED BY 'right'");
    endpoint.user = "guest";
    const auto failure = [&] { return failureOf([&] { Workbench(Server::at(endpoint), {}).prepare({}); }); };
    endpoint.password = "wrong";
    EXPECT_TRUE(contains(failure(), "password")) << failure();
    endpoint.password = "right";
    EXPECT_TRUE(contains(failure(), "GRANT PROCESS ON *.* TO 'guest'@'localhost'")) << failure();
    root.query("GRANT PROCESS ON *.* TO guest@localhost");
    EXPECT_TRUE(contains(failure(), "GRANT ALL ON `lockscope\\_%`.*")) << failure();
    endpoint.socket += "-missing";
    EXPECT_TRUE(contains(failure(), "server is running")) << failure();
}

TEST(Sandboxes, AnEmptyFolderOfACrashedRunIsRemovedToo)
{
    const platform::PrivateFolder inUse;
    const auto abandoned = std::filesystem::path(inUse.path()) += "-abandoned";
    std::filesystem::create_directory(abandoned);
    for (const auto& folder : {inUse.path(), abandoned})
        std::filesystem::last_write_time(folder, std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
    const platform::PrivateFolder next;
    EXPECT_FALSE(std::filesystem::exists(abandoned));
    EXPECT_TRUE(std::filesystem::exists(inUse.path()));
}

TEST(Sandboxes, LeaveNothingBehind)
{
    const auto chosen = installedServers().back().version.id();
    std::filesystem::path folder;
    {
        const auto server = Server::startSandbox(chosen);
        folder = std::filesystem::path(server.observer.socket).parent_path();
        EXPECT_EQ(std::filesystem::status(folder).permissions(), std::filesystem::perms::owner_all);
        EXPECT_EQ(Connection(server.observer).value("SELECT @@skip_networking"), "1");
    }
    EXPECT_FALSE(std::filesystem::exists(folder));
    EXPECT_TRUE(contains(failureOf([] { Server::startSandbox("3.23"); }), chosen));
    EXPECT_TRUE(contains(failureOf([&] { Server::startSandbox(chosen, {}, {"--no-such-option"}); }), "no-such-option"));
}

} // namespace
} // namespace lockscope
