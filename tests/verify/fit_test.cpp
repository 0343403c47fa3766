#include "core/fix/verify/prover.h"
#include "core/run/explore/explorer.h"
#include "tests/support/support.h"

// Each of these fixes passes on its scenario's own rows, and would be wrong in the application.
namespace lockscope {
namespace {

class FixThatFits : public test::OnServer {
protected:
    /// A sends the request with `a` in the place of each `#`, and B with `b`. A line may start with `if CONDITION:`.
    Fix tried(const std::string& id, const std::string& setup, const Strings& request, const char* a = "",
              const char* b = "")
    {
        auto text = "-- setup\n" + setup + "\n-- steps\n";
        for (const auto& [session, value] : {std::pair("A", a), {"B", b}})
            for (const auto& line : request)
                text += fmt::format("{}{} {};\n", session, line.starts_with("if ") ? "" : ":",
                                    replaceAll(line, "#", value));
        const auto report = proveFixes(bench, parseScenario(text), {.only = {id}});
        EXPECT_NE(report.diagnosis.pattern, "none") << text;
        return report.fixes.empty() ? Fix{.verdict = Verdict::Untested} : report.fixes.front();
    }

    const std::string account = "CREATE TABLE account (id INT PRIMARY KEY, n INT NOT NULL, rate FLOAT); INSERT INTO "
                                "account VALUES (1, 100, 1.5);";
    const std::string read = "SELECT n INTO @n FROM account WHERE id = 1";
};

TEST_F(FixThatFits, NoUniqueKeyForAReadThatAllowsSeveralRows)
{
    const auto verdictWith = [&](const std::string& term) {
        return tried("unique-key-insert-ignore",
                     "CREATE TABLE stay (id INT AUTO_INCREMENT PRIMARY KEY, room INT, day INT, ended INT, KEY (room));",
                     {"SELECT id FROM stay WHERE room = 2" + term,
                      "if @affected = 0: INSERT INTO stay (room, day) VALUES (2, 10)"})
            .verdict;
    };
    EXPECT_EQ(verdictWith(""), Verdict::Proven);
    EXPECT_EQ(verdictWith(" AND day > 9"), Verdict::Untested);
    EXPECT_EQ(verdictWith(" AND ended IS NULL"), Verdict::Untested);
}

TEST_F(FixThatFits, AnAtomicUpdateTakesItsGuardAlongAndLeavesNoOldValueInUse)
{
    const auto guarded =
        tried("atomic-update", account, {read, "if @n >= #: UPDATE account SET n = @n - # WHERE id = 1"}, "70", "20");
    EXPECT_EQ(guarded.verdict, Verdict::Proven);
    EXPECT_PRED2(contains, guarded.sql, "AND n >= 70");
    EXPECT_PRED2(contains, join(guarded.duties, " "), "changed a row");
    EXPECT_EQ(
        tried("atomic-update", account, {read, "UPDATE account SET n = @n + 1 WHERE id = 1", "SELECT @n + 1 AS ticket"})
            .verdict,
        Verdict::Untested);
}

TEST_F(FixThatFits, NoVersionCheckOnAFloat)
{
    EXPECT_EQ(tried("version-check", account, {read, "UPDATE account SET n = @n + 1 WHERE id = 1"}).verdict,
              Verdict::Proven);
    EXPECT_EQ(tried("version-check", account,
                    {"SELECT rate INTO @r FROM account WHERE id = 1", "UPDATE account SET rate = @r + 1 WHERE id = 1"})
                  .verdict,
              Verdict::Untested);
}

TEST_F(FixThatFits, GivingUpAGapLockThatGuardsEqualKeysLeavesThatToTheApplication)
{
    const auto fix = tried(
        "read-committed",
        "CREATE TABLE label (id INT AUTO_INCREMENT PRIMARY KEY, owner INT, KEY (owner)); INSERT INTO label VALUES (1, "
        "1), (2, 9);",
        {"BEGIN", "DELETE FROM label WHERE owner = #", "INSERT INTO label (owner) VALUES (#)", "COMMIT"}, "4", "5");
    EXPECT_PRED2(contains, join(fix.duties, " "), "same key of label");
}

const std::string wallets = "CREATE TABLE wallet (id INT AUTO_INCREMENT PRIMARY KEY, owner INT NOT NULL UNIQUE, n "
                            "INT); INSERT INTO wallet VALUES (1, 1, 0);";

TEST_F(FixThatFits, FindOrCreateStillLocksARowThatItFinds)
{
    const auto fix = tried("find-or-create", wallets,
                           {"BEGIN", "SET @n = 0", "SELECT n INTO @n FROM wallet WHERE owner = # FOR UPDATE",
                            "if @affected = 0: INSERT INTO wallet (owner, n) VALUES (#, 0)",
                            "UPDATE wallet SET n = @n + 10 WHERE owner = #", "COMMIT"},
                           "5", "6");
    ASSERT_EQ(fix.verdict, Verdict::Proven) << fix.reason;
    auto onOneRow = writeScenario(*fix.scenario);
    for (const char* owner : {"owner = 5", "owner = 6"})
        onOneRow = replaceAll(onOneRow, owner, "owner = 1");
    EXPECT_FALSE(explore(bench, parseScenario(onOneRow)).wentWrong());
}

TEST_F(FixThatFits, GivingUpTheLockOfARowThatExistsLeavesThatToTheApplication)
{
    const auto scenarioWith = [](const std::string& lock) {
        auto text = "-- setup\n" + wallets + "\n-- steps\n";
        for (const auto& [session, owner] : {std::pair("A", 5), {"B", 6}})
            text +=
                fmt::format("{0}: BEGIN;\n{0}: SET @n = 0;\n{0}: SELECT n INTO @n FROM wallet WHERE owner = {1}{2};\n"
                            "{0} if @affected = 0: INSERT INTO wallet (owner, n) VALUES ({1}, 0);\n"
                            "{0}: UPDATE wallet SET n = @n + 10 WHERE owner = {1};\n{0}: COMMIT;\n",
                            session, owner, lock);
        return parseScenario(text);
    };
    const auto report = proveFixes(bench, scenarioWith(" FOR UPDATE"), {.own = scenarioWith("")});
    ASSERT_EQ(report.fixes.size(), 1U);
    EXPECT_PRED2(contains, join(report.fixes[0].duties, " "), "same key of wallet");
}

TEST_F(FixThatFits, DeletingByIdSaysThatEqualKeysCanThenMeetADuplicate)
{
    const auto fix =
        tried("update-by-primary-key", wallets,
              {"BEGIN", "DELETE FROM wallet WHERE owner = #", "INSERT INTO wallet (owner, n) VALUES (#, 1)", "COMMIT"},
              "5", "6");
    EXPECT_PRED2(contains, join(fix.duties, " "), "error 1062 from wallet");
}

TEST_F(FixThatFits, ASortedBatchWarnsOfTheIdThatItLeaves)
{
    const auto fix = tried(
        "sort-batch",
        "CREATE TABLE tag (name CHAR(1) PRIMARY KEY, n INT DEFAULT 0); INSERT INTO tag (name) VALUES ('a'), ('b');",
        {"BEGIN", "INSERT INTO tag (name) VALUES # ON DUPLICATE KEY UPDATE n = n + 1", "SELECT LAST_INSERT_ID()",
         "COMMIT"},
        "('a'), ('b')", "('b'), ('a')");
    EXPECT_PRED2(contains, join(fix.duties, " "), "LAST_INSERT_ID()");
}

} // namespace
} // namespace lockscope
