#include "core/case/casefile/answers.h"
#include "core/case/casefile/use_cases.h"
#include "core/case/incidents/reading.h"
#include "tests/support/support.h"

namespace lockscope::test {
namespace {

/// Two requests really deadlock, and LockScope gets only the report, with or without the definitions.
class ReportAlone : public testing::TestWithParam<bool> {
protected:
    void SetUp() override { requireServer("mysql-8.4"); }

    /// A and B take turns with the statements.
    static Finding findingFor(const std::string& setup, const Strings& statements)
    {
        Workbench bench(sharedServer("mysql-8.4"), {});
        auto text = "-- setup\n" + setup + "\n-- steps\nA: BEGIN; B: BEGIN;\n";
        for (std::size_t i = 0; i < statements.size(); ++i)
            text += fmt::format("{}: {};\n", usualSessionName(i % 2), statements[i]);
        const auto real = replayed(bench, text);
        auto incidents = readPastedIncidents(real.deadlocks.at(0).raw);
        if (GetParam())
            incidents = withCatalog(incidents, real.catalog);
        return explainAndFix(bench, incidents, incidents.deadlocks.at(0), {std::chrono::minutes(5)}, {});
    }

    static std::string firstFixOf(const Finding& finding)
    {
        return finding.recommended() ? finding.recommended()->id : join(finding.missing, " ");
    }
};

INSTANTIATE_TEST_SUITE_P(WithDefinitions, ReportAlone, testing::Bool());

TEST_P(ReportAlone, EachRequestIsGuessedToClearItsOwnChildrenAndNoKeyIsMadeUnique)
{
    const auto finding = findingFor("CREATE TABLE address (id INT AUTO_INCREMENT PRIMARY KEY, user_id INT, is_default "
                                    "INT, KEY ix_user (user_id)); INSERT INTO address VALUES (1, 1, 1), (2, 2, 1);",
                                    {"UPDATE address SET is_default = 0 WHERE user_id = 60",
                                     "UPDATE address SET is_default = 0 WHERE user_id = 61",
                                     "INSERT INTO address (is_default, user_id) VALUES (1, 60)",
                                     "INSERT INTO address (is_default, user_id) VALUES (1, 61)"});
    for (const auto& step : finding.scenario.steps)
        EXPECT_FALSE(contains(step.sql, step.session == "T1" ? "61" : "60")) << step.text();
    EXPECT_EQ(firstFixOf(finding), "update-by-primary-key");
    EXPECT_PRED2(contains, join(finding.report.diagnosis.explanation, " "), "(a guess)");
    for (const auto& fix : finding.report.fixes) {
        EXPECT_FALSE(contains(fix.sql, "UNIQUE")) << fix.id;
        EXPECT_FALSE(fix.id == "named-lock" && passed(fix.verdict)) << "Different keys share the gap.";
    }
}

TEST_P(ReportAlone, NewKeysThatAreInsertedInOppositeOrdersAreSorted)
{
    const auto insert = [](const std::string& name) { return "INSERT INTO tag (name) VALUES ('" + name + "')"; };
    const auto finding = findingFor("CREATE TABLE tag (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(9), UNIQUE KEY "
                                    "by_name (name)) AUTO_INCREMENT = 30;",
                                    {insert("ruby"), insert("rails"), insert("rails"), insert("ruby")});
    EXPECT_EQ(finding.report.diagnosis.pattern, "opposite-order");
    EXPECT_EQ(firstFixOf(finding), "one-lock-order");
}

TEST_P(ReportAlone, BinaryKeysAreReproduced)
{
    const Strings keys{"x'c4ca4238a0b923820dcc509a6f75849b'", "x'c81e728d9d4c2f636f067f89cc14862c'"};
    const auto update = [&](std::size_t key) { return "update item set stock=4 where id=" + keys[key]; };
    const auto finding = findingFor(
        fmt::format(
            "CREATE TABLE item (id BINARY(16) PRIMARY KEY, stock INT); INSERT INTO item VALUES ({}, 5), ({}, 5);",
            keys[0], keys[1]),
        {update(0), update(1), update(1), update(0)});
    EXPECT_EQ(firstFixOf(finding), "one-lock-order");
}

TEST_P(ReportAlone, AWorkersClaimIsGuessedFromTheLockThatItHolds)
{
    const std::string next = "SELECT id FROM job WHERE state = 'ready' ORDER BY prio LIMIT 1 FOR UPDATE";
    const auto finding =
        findingFor("CREATE TABLE job (id INT PRIMARY KEY, state VARCHAR(9), prio INT, worker INT, KEY ix_claim (state, "
                   "prio)); INSERT INTO job VALUES (7, 'ready', 5, 0), (8, 'ready', 6, 0);",
                   {next, next, "UPDATE job SET state = 'busy', worker = 1 WHERE id = 7"});
    EXPECT_EQ(finding.report.diagnosis.pattern, "queue-table");
    EXPECT_TRUE(
        findIf(finding.report.fixes, [](const Fix& each) { return each.id == "skip-locked" && passed(each.verdict); }));
}

TEST(WholeTransactions, MayHaveRunAtALevelThatWasSetForTheServer)
{
    Workbench bench(sharedServer(), {});
    const std::string read = "SELECT n FROM account WHERE id = 1";
    const auto real = replayed(bench, fmt::format(R"(-- setup
CREATE TABLE account (id INT PRIMARY KEY, n INT); INSERT INTO account VALUES (1, 0);
-- steps
A: {0}; A: BEGIN; A: {1}; B: {0}; B: BEGIN; B: {1}; A: {2}; B: {2};)",
                                                  "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE", read,
                                                  "UPDATE account SET n = 9 WHERE id = 1"));
    const auto incidents = withCatalog(readPastedIncidents(real.deadlocks.at(0).raw), real.catalog);
    const auto told = withEarlierStatements(withEarlierStatements(incidents.deadlocks.at(0), 0, read), 1, read);
    const auto found = reproduceIncident(bench, incidents, told, {std::chrono::minutes(5)});
    EXPECT_TRUE(found.reproduced);
    EXPECT_PRED2(contains, writeScenario(found.scenario), "SERIALIZABLE");
}

TEST(AnAnswer, SettlesTheGuessesButNotTheLocksThatDiffer)
{
    EXPECT_TRUE(confirmed({.locksDiffer = true}, {}).locksDiffer);
}

TEST(CauseOfACopy, NamesTheReportedVictim)
{
    const auto rolledBack = [](const std::string& session) {
        return "The server rolled back the whole transaction of " + session + ".";
    };
    Diagnosis copy{.explanation = {"Why.", rolledBack("T1")}};
    copy.takeVictimFrom({.explanation = {rolledBack("T2")}}, {"T1", "T2"});
    EXPECT_EQ(copy.explanation, (Strings{"Why.", rolledBack("T2")}));
}

} // namespace
} // namespace lockscope::test
