#include "core/server/sandbox.h"
#include "tests/scan/logged_app.h"

// Each of these applications would deadlock if its values were chosen freely.
namespace lockscope::test {
namespace {

const std::string twoRows = "UPDATE a SET n = n + 1 WHERE id = {0}; UPDATE a SET n = n - 1 WHERE id = {1}";
const std::vector<std::vector<int>> eitherWay{{1, 2}, {4, 3}, {5, 6}, {8, 7}, {2, 1}};

void expectSafe(const LoggedApp& app)
{
    const auto report = app.scan();
    EXPECT_GT(report.pairs, 0U);
    EXPECT_EQ(outcomeOf(report), Strings{})
        << (report.findings.empty() ? "" : writeScenario(report.findings[0].scenario));
}

TEST(ScanDoesNotAccuse, RowsThatAreAlwaysSorted)
{
    expectSafe(LoggedApp(counterTable("a")).run(twoRows, {{1, 2}, {2, 3}, {1, 9}, {40, 50}, {3, 7}, {2, 9}}));
}

TEST(ScanDoesNotAccuse, RowsThatAreSortedByIdAndNamedByAnotherUniqueKey)
{
    std::string dump = "CREATE TABLE user (id INT PRIMARY KEY, email VARCHAR(20) NOT NULL UNIQUE, n INT);";
    for (int id = 1; id <= 30; ++id)
        dump += fmt::format("INSERT INTO user VALUES ({0}, 'u{0}@example.com', 0);\n", id);
    expectSafe(LoggedApp(dump).run("UPDATE user SET n = n + 1 WHERE email = 'u{0}@example.com'; UPDATE user SET n = n "
                                   "- 1 WHERE email = 'u{1}@example.com'",
                                   {{1, 2}, {3, 11}, {12, 15}, {9, 10}, {4, 30}, {20, 21}, {5, 6}}));
}

TEST(ScanDoesNotAccuse, ButDoubtsAnOrderThatOneRunShows)
{
    const auto report = LoggedApp(counterTable("a")).run(twoRows, {{1, 2}}).scan();
    EXPECT_TRUE(report.findings.empty());
    ASSERT_EQ(report.coverage.gaps.size(), 1U);
    EXPECT_TRUE(contains(report.coverage.gaps[0].reason, "too few runs"));
}

TEST(ScanDoesNotAccuse, RowsThatAreAllLockedFirst)
{
    expectSafe(LoggedApp(counterTable("a"))
                   .run("SELECT * FROM a WHERE id IN ({0}, {1}) ORDER BY id FOR UPDATE; " + twoRows, eitherWay));
}

TEST(ScanDoesNotAccuse, RowsThatAreSortedByAnotherColumn)
{
    LoggedApp app("CREATE TABLE a (id INT PRIMARY KEY, n INT, sku CHAR(1));"
                  "INSERT INTO a VALUES (1, 0, 'e'), (2, 0, 'a'), (3, 0, 'f'), (4, 0, 'b'), (5, 0, 'd'), (6, 0, 'c');");
    expectSafe(app.run(twoRows, {{2, 1}, {2, 4}, {6, 5}, {1, 3}, {4, 3}, {5, 1}}));
}

TEST(ScanDoesNotAccuse, ChildrenWhoseParentIsLockedFirst)
{
    for (const auto* rows : {"", "INSERT INTO a VALUES (1, 0, 1), (2, 0, 1), (3, 0, 2), (4, 0, 2);"}) {
        LoggedApp app(counterTable("cart") + "CREATE TABLE a (id INT PRIMARY KEY, n INT, cart_id INT);" + rows);
        expectSafe(app.run("SELECT * FROM cart WHERE id = {2} FOR UPDATE; " + twoRows, {{1, 2, 1}, {4, 3, 2}}));
    }
}

TEST(ScanDoesNotAccuse, WorkUnderANamedLockThatIsTakenBeforeTheTransaction)
{
    LoggedApp app(counterTable("a"));
    for (const auto& ids : eitherWay)
        app.send("SELECT GET_LOCK('ledger', 10)").run(twoRows, {ids}).send("SELECT RELEASE_LOCK('ledger')");
    expectSafe(app);
}

TEST(ScanDoesNotAccuse, ANamedLockThatHoldsTheKey)
{
    LoggedApp app(counterTable("a"));
    expectSafe(app.run("SELECT GET_LOCK('a:{0}', 10); SELECT n FROM a WHERE id = {0} LOCK IN SHARE MODE; UPDATE a SET "
                       "n = 1 WHERE id = {0};"
                       "SELECT RELEASE_LOCK('a:{0}')",
                       {{1}, {2}, {3}}));
}

TEST(ScanDoesNotAccuse, AQueueThatSkipsLockedRows)
{
    if (sharedServer().sandbox->server().version.first < 8)
        GTEST_SKIP() << "MySQL 5.7 has no SKIP LOCKED.";
    LoggedApp app("CREATE TABLE job (id INT PRIMARY KEY, state VARCHAR(9)); INSERT INTO job VALUES (1, 'new'), (2, "
                  "'new'), (3, 'new');");
    app.send("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
    expectSafe(app.run("SELECT id FROM job WHERE state = 'new' ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED; UPDATE job "
                       "SET state = 'done' WHERE id = {0}",
                       {{2}, {1}, {3}}));
}

TEST(ScanDoesNotAccuse, GapsAtReadCommitted)
{
    LoggedApp app("CREATE TABLE tag (id INT AUTO_INCREMENT PRIMARY KEY, post INT, KEY (post));");
    app.send("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
    expectSafe(app.run("DELETE FROM tag WHERE post = {0}; INSERT INTO tag (post) VALUES ({0})", {{10}, {20}}));
}

TEST(ScanDoesNotAccuse, RowsThatTheRequestHasJustMade)
{
    LoggedApp app(
        "CREATE TABLE orders (id INT AUTO_INCREMENT PRIMARY KEY, n INT); INSERT INTO orders VALUES (1, 0), (2, 0);"
        "CREATE TABLE line (order_id INT, FOREIGN KEY (order_id) REFERENCES orders (id));"
        "CREATE TABLE doc (id CHAR(9) PRIMARY KEY, n INT); INSERT INTO doc VALUES ('d1', 0), ('d2', 0);");
    app.run("INSERT INTO orders (n) VALUES (0); INSERT INTO line VALUES ({0}); UPDATE orders SET n = 1 WHERE id = {0}",
            {{1}, {2}});
    expectSafe(app.run("INSERT INTO doc VALUES ('d{0}', 0); UPDATE doc SET n = 1 WHERE id = 'd{0}'", {{1}, {2}}));
}

TEST(ScanDoesNotAccuse, RowsThatTheDumpIsTooOldToHave)
{
    LoggedApp app("CREATE TABLE version (id INT AUTO_INCREMENT PRIMARY KEY, current INT);");
    expectSafe(app.run("UPDATE version SET current = 0 WHERE id = {0}; INSERT INTO version (current) VALUES (1)",
                       {{50}, {60}}));
}

TEST(ScanDoesNotAccuse, AnAccountThatAlwaysComesLast)
{
    expectSafe(LoggedApp(counterTable("a")).run(twoRows, {{1, 5}, {9, 5}, {2, 5}, {7, 5}}));
}

TEST(ScanDoesNotAccuse, WhatFollowsAProcedureThatCommitsThroughAnother)
{
    LoggedApp app(counterTable("a") + R"(DELIMITER //
CREATE PROCEDURE finish() COMMIT//
CREATE PROCEDURE take(k INT) BEGIN START TRANSACTION; UPDATE a SET n = n - 1 WHERE id = k; CALL finish(); END//)");
    app.send("SET autocommit = 1; CALL take(3); UPDATE a SET n = 1 WHERE id = 1; UPDATE a SET n = 1 WHERE id = 2");
    app.send("CALL take(4); UPDATE a SET n = 1 WHERE id = 2; UPDATE a SET n = 1 WHERE id = 1");
    EXPECT_EQ(outcomeOf(app.scan()), Strings());
}

TEST(ScanDoesNotAccuse, AMigration)
{
    LoggedApp app(counterTable("a") + counterTable("b"));
    app.send("SELECT version FROM schema_migrations")
        .run(twoRows, eitherWay)
        .send("INSERT INTO schema_migrations VALUES ('1')");
    app.run(replaceAll(twoRows, " a ", " b "), eitherWay).send("SELECT version FROM schema_migrations");
    EXPECT_EQ(outcomeOf(app.scan()), Strings{"b"});
}

TEST(ScanDoesNotAccuse, BatchesThatAreSorted)
{
    LoggedApp app("CREATE TABLE hit (page INT PRIMARY KEY, n INT);");
    expectSafe(app.run("INSERT INTO hit VALUES ({0}, 1), ({1}, 1) ON DUPLICATE KEY UPDATE n = n + 1",
                       {{1, 2}, {2, 3}, {1, 3}, {1, 2}, {3, 4}}));
}

} // namespace
} // namespace lockscope::test
