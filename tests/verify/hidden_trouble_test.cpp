#include "core/fix/verify/prover.h"
#include "core/fix/verify/race.h"
#include "core/run/explore/explorer.h"
#include "tests/support/support.h"

// What goes wrong in these scenarios reaches neither the client as a deadlock, nor a plain comparison of the rows.
namespace lockscope {
namespace {

using HiddenTrouble = test::OnServer;
using HiddenTroubleEverywhere = test::OnEveryServer;
ON_EVERY_SERVER(HiddenTroubleEverywhere);

Scenario twice(std::string_view setup, const Strings& request)
{
    std::string steps;
    for (const char* session : {"A", "B"})
        for (const auto& statement : request)
            steps += fmt::format("{}: {};\n", session, statement);
    return parseScenario(fmt::format("-- setup\n{}\n-- steps\n{}", setup, steps));
}

bool gives(const Exploration& found, bool Outcome::*trouble)
{
    return std::ranges::any_of(found.outcomes, trouble);
}

constexpr std::string_view account =
    "CREATE TABLE account (id INT PRIMARY KEY, n INT); INSERT INTO account VALUES (1, 0), (2, 0);";

TEST_P(HiddenTroubleEverywhere, AUuidHidesNoOtherValueOfItsColumn)
{
    const std::string options = "CREATE TABLE options (name CHAR(9) PRIMARY KEY, value TEXT); INSERT INTO options "
                                "VALUES ('site', UUID()), ('count', '0');";
    const std::string read = "SELECT value INTO @old FROM options WHERE name = 'count'";
    for (const char* value : {"@old + 1", "CONCAT(@old, ' ', UUID())", "CONCAT(@old, ' ', SHA2(RAND(), 256))"}) {
        const auto write = fmt::format("UPDATE options SET value = {} WHERE name = 'count'", value);
        EXPECT_TRUE(gives(explore(bench, twice(options, {"BEGIN", read, write, "COMMIT"})),
                          bench.checksSnapshots() ? &Outcome::conflict : &Outcome::anomaly))
            << value;
        const auto locked = explore(bench, twice(options, {"BEGIN", read + " FOR UPDATE", write, "COMMIT"}));
        EXPECT_FALSE(locked.wentWrong()) << value;
        EXPECT_EQ(locked.coverage.assumed(), Strings());
    }
}

Scenario withOrders(const std::string& setup, const Strings& rest)
{
    auto scenario = twice(
        "CREATE TABLE orders (id INT AUTO_INCREMENT PRIMARY KEY, who INT); " + std::string(account) + setup, rest);
    for (auto& step : scenario.steps)
        step.sql = replaceAll(step.sql, "@me", step.session == "A" ? "7" : "8");
    return scenario;
}

TEST_F(HiddenTrouble, AnUpdateIsLostInAnInvisibleColumnOrInTheSeventhDigitOfAFloat)
{
    for (const char* type : {"INT INVISIBLE", "FLOAT"}) {
        const auto setup =
            fmt::format("CREATE TABLE t (id INT PRIMARY KEY, n {}); INSERT INTO t (id, n) VALUES (1, 1000000);", type);
        const auto adding = [&](const std::string& lock) {
            return explore(bench, twice(setup, {"BEGIN", "SELECT n INTO @n FROM t WHERE id = 1" + lock,
                                                "UPDATE t SET n = @n + 1 WHERE id = 1", "COMMIT"}));
        };
        EXPECT_TRUE(gives(adding(""), &Outcome::anomaly)) << type;
        EXPECT_FALSE(adding(" FOR UPDATE").wentWrong()) << type;
    }
}

TEST_F(HiddenTrouble, AnIdInsideATextHasToNameTheSameRow)
{
    const std::string invoices = "CREATE TABLE invoice (id INT AUTO_INCREMENT PRIMARY KEY, number VARCHAR(20)); INSERT "
                                 "INTO invoice VALUES (1, 'INV-001');";
    EXPECT_TRUE(
        gives(explore(bench, twice(invoices,
                                   {"INSERT INTO invoice (number) VALUES ('')", "SELECT MAX(id) INTO @id FROM invoice",
                                    "INSERT INTO invoice (number) VALUES (CONCAT('INV-', LPAD(@id, 3, '0')))"})),
              &Outcome::anomaly));
    EXPECT_FALSE(
        explore(bench, twice(invoices,
                             {"INSERT INTO invoice (number) VALUES ('')",
                              "INSERT INTO invoice (number) VALUES (CONCAT('INV-', LPAD(LAST_INSERT_ID(), 3, '0')))"}))
            .wentWrong());
}

TEST_F(HiddenTrouble, AnIdInsideATextHidesNothingElseOfIt)
{
    const auto events = [](const std::string& lock) {
        return withOrders("CREATE TABLE event (id INT AUTO_INCREMENT PRIMARY KEY, body TEXT);",
                          {"BEGIN", "INSERT INTO orders (who) VALUES (@me)",
                           "SELECT n + 1 INTO @n FROM account WHERE id = 1" + lock,
                           "INSERT INTO event (body) VALUES (CONCAT('order ', LAST_INSERT_ID(), ', number ', @n))",
                           "UPDATE account SET n = n + 1 WHERE id = 1", "COMMIT"});
    };
    EXPECT_TRUE(explore(bench, events("")).wentWrong());
    EXPECT_FALSE(explore(bench, events(" FOR UPDATE")).wentWrong());
}

TEST_P(HiddenTroubleEverywhere, AnIdThatIsPassedOnWithNoForeignKeyCountsByItsRow)
{
    const std::string audit = "CREATE TABLE audit (order_id INT, who INT);";
    const std::string order = "INSERT INTO orders (who) VALUES (@me)";
    // The counter orders the sessions, whichever of them got the lower id.
    const std::string count = "UPDATE account SET n = n * 10 + @me WHERE id = 1";
    for (const auto& passedOn :
         {withOrders(audit + "CREATE TRIGGER audits AFTER INSERT ON orders FOR EACH ROW INSERT INTO audit VALUES "
                             "(NEW.id, NEW.who);",
                     {order, count}),
          withOrders(audit, {order, count, "INSERT INTO audit SELECT id, who FROM orders WHERE who = @me"}),
          withOrders(audit, {order, count, "INSERT INTO audit VALUES (LAST_INSERT_ID(), @me)"})})
        EXPECT_FALSE(explore(bench, passedOn, {.prune = false}).wentWrong()) << writeScenario(passedOn);
    EXPECT_TRUE(gives(explore(bench, withOrders(audit, {order, "INSERT INTO audit SELECT MAX(id), @me FROM orders"})),
                      &Outcome::anomaly));
}

TEST_F(HiddenTrouble, AnIdInOneRowHidesNoLostUpdateInAnother)
{
    EXPECT_TRUE(explore(bench, withOrders("SET sql_mode = ''; ALTER TABLE orders ADD day DATE NOT NULL DEFAULT "
                                          "'0000-00-00'; SET sql_mode = DEFAULT; UPDATE account SET n = 100;",
                                          {"INSERT INTO orders (who, day) VALUES (@me, '2026-01-01')",
                                           "INSERT INTO account VALUES (@me, LAST_INSERT_ID())",
                                           "SELECT n INTO @n FROM account WHERE id = 1",
                                           "UPDATE account SET n = @n + 1 WHERE id = 1"}))
                    .wentWrong());
}

TEST_F(HiddenTrouble, TheIdOfARowThatIsGoneIsNoAnomaly)
{
    EXPECT_FALSE(explore(bench, withOrders("CREATE TABLE audit (order_id INT, who INT);",
                                           {"INSERT INTO orders (who) VALUES (@me)",
                                            "UPDATE account SET n = n * 10 + @me WHERE id = 1",
                                            "INSERT INTO audit VALUES (LAST_INSERT_ID(), @me)",
                                            "DELETE FROM orders WHERE id = LAST_INSERT_ID()"}))
                     .wentWrong());
}

TEST_F(HiddenTrouble, AColumnThatCannotBeComparedIsNamed)
{
    const auto found = explore(bench, twice(account, {"UPDATE account SET n = RAND() * 1e9 WHERE id = 1"}));
    EXPECT_FALSE(found.wentWrong());
    EXPECT_PRED2(contains, join(found.coverage.assumed(), " "), "account.n");
}

TEST_F(HiddenTrouble, NoFixIsProvenByWhereARandomKeyHappenedToFall)
{
    const auto report =
        proveFixes(bench,
                   twice("CREATE TABLE bill (id CHAR(64) PRIMARY KEY, no INT); INSERT INTO bill VALUES ('0001', 1);",
                         {"BEGIN", "SELECT MAX(no) + 1 INTO @no FROM bill",
                          "INSERT INTO bill VALUES (SHA2(UUID(), 256), @no)", "COMMIT"}),
                   {.only = {"lock-up-front"}});
    ASSERT_EQ(report.fixes.size(), 1U);
    EXPECT_TRUE(has(std::array{Verdict::Conditional, Verdict::Refuted}, report.fixes.front().verdict));
}

TEST_P(HiddenTroubleEverywhere, ADeadlockThatAHandlerCatchesIsStillOne)
{
    const auto calls = [](const char* second) {
        return parseScenario(fmt::format(R"(-- setup
{}
DELIMITER //
CREATE PROCEDURE clear(a INT, b INT) BEGIN
  DECLARE EXIT HANDLER FOR SQLEXCEPTION ROLLBACK;
  START TRANSACTION; UPDATE account SET n = 0 WHERE id = a; UPDATE account SET n = 0 WHERE id = b; COMMIT;
END//
DELIMITER ;
-- steps
A: CALL clear(1, 2);
B: CALL clear({});)",
                                         account, second));
    };
    EXPECT_TRUE(gives(explore(bench, calls("2, 1")), &Outcome::deadlock));
    // The server still shows the report of that deadlock.
    EXPECT_FALSE(explore(bench, calls("1, 2")).wentWrong());
}

TEST_F(HiddenTrouble, NowaitAndAShortGetLockTimeOut)
{
    EXPECT_TRUE(gives(explore(bench, twice(account, {"SELECT GET_LOCK('job', 1)"})), &Outcome::timeout));
    if (const auto& version = bench.capabilities().version; !version.mariaDb && !version.hasDataLocks())
        return;
    const auto refused = twice(account, {"BEGIN", "SELECT n FROM account WHERE id = 1 FOR UPDATE NOWAIT", "COMMIT"});
    EXPECT_TRUE(gives(explore(bench, refused), &Outcome::timeout));
    const auto report = proveFixes(bench, refused);
    EXPECT_EQ(report.diagnosis.pattern, "no-wait");
    EXPECT_FALSE(report.provedAny());
}

TEST_F(HiddenTrouble, AnErrorOfSomeInterleavingsIsNamed)
{
    const auto found = explore(bench, twice(account, {"INSERT INTO account VALUES (3, 0)"}));
    EXPECT_PRED2(contains, join(found.coverage.assumed(), " "), "error 1062 in some interleavings");
}

TEST_F(HiddenTrouble, ATableThatIsRebuiltUnderASnapshotIsAConflict)
{
    const auto report = proveFixes(bench, parseScenario(fmt::format(R"(-- setup
{} CREATE TABLE setting (id INT PRIMARY KEY);
-- steps
A: BEGIN; A: SELECT * FROM setting; A: SELECT * FROM account; A: COMMIT;
B: ALTER TABLE account MODIFY n BIGINT;)",
                                                                    account)));
    EXPECT_EQ(report.diagnosis.pattern, "snapshot-conflict");
    EXPECT_PRED2(contains, report.diagnosis.title, "1412");
}

TEST(SnapshotIsolation, Error1020GetsItsCauseAndAFix)
{
    Workbench bench(test::sharedServer("mariadb-11.8"), {});
    const auto report = proveFixes(bench, twice(account, {"BEGIN", "SELECT n FROM account WHERE id = 2",
                                                          "UPDATE account SET n = n + 1 WHERE id = 1", "COMMIT"}));
    EXPECT_EQ(report.diagnosis.pattern, "snapshot-conflict");
    EXPECT_EQ(report.fixes.at(0).id, "read-committed");
    EXPECT_EQ(report.fixes.at(0).verdict, Verdict::Proven);
    EXPECT_EQ(mishapsOf({.errors = {{snapshotConflictError, 3}, {duplicateKeyError, 5}}}), 3);
}

} // namespace
} // namespace lockscope
