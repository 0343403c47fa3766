#include "core/case/incidents/joining.h"
#include "core/copy/builder/builder.h"
#include "core/copy/builder/named_rows.h"
#include "core/copy/builder/repair.h"
#include "core/copy/schema/definitions.h"
#include "core/input/report/key_decoder.h"
#include "core/input/report/parser.h"
#include "core/search/reproduce/reproducer.h"
#include "tests/support/support.h"

namespace lockscope::test {
namespace {

const ReproduceOptions unhurried{std::chrono::minutes(5)};

void expectReplays(Workbench& bench, const Reproduction& result)
{
    const auto text = writeScenario(result.scenario);
    ASSERT_TRUE(result.reproduced) << text;
    EXPECT_FALSE(replayed(bench, text).deadlocks.empty()) << text;
    for (const auto& step : parseScenario(text).steps)
        EXPECT_NE(provenanceOf(step.note), Provenance::Unmarked) << text;
}

TEST(MadeUpRows, MeetAPatternWithEscapesAndAComparisonThatIsTurnedRound)
{
    const Table table{
        .name = "t",
        .columns = {{.name = "name", .type = ColumnType::Text}, {.name = "n", .type = ColumnType::Integer}}};
    const auto rows =
        building::rowsNamedBy(sql::analyze(R"(DELETE FROM t WHERE name LIKE '\\_tmp\\_5\%%' AND NOT 7 <= n)"), table);
    EXPECT_EQ(rows.at(0), (building::Values{{"name", "'_tmp_5%'"}, {"n", "6"}}));
}

TEST(ReportedStatements, UnitsAndTypesAreNoVariablesOfARoutine)
{
    const Catalog catalog{{{.name = "t", .columns = {{"id"}, {"n"}, {"at"}}}}};
    for (const std::string value : {"TIMESTAMPDIFF(SECOND, at, NOW())", "EXTRACT(YEAR FROM at)", "CONVERT(n, SIGNED)",
                                    "MATCH (at) AGAINST ('x' IN BOOLEAN MODE)"})
        EXPECT_EQ(building::withoutProgramVariables("UPDATE t SET n = " + value + " WHERE id = wanted", catalog),
                  "UPDATE t SET n = " + value + " WHERE id = ?");
}

TEST(LoggedInsert, LeavesItsReportedRecordOutOfTheSetup)
{
    Workbench bench(sharedServer(serverIds().front()), {});
    const std::string count = "UPDATE label SET uses = (SELECT COUNT(*) FROM link WHERE label_id = {0}) WHERE id = {0}";
    const auto recording = replayed(
        bench,
        "-- setup\nCREATE TABLE label (id INT PRIMARY KEY, uses INT);\nINSERT INTO label VALUES (3, 0), (4, 0);\n"
        "CREATE TABLE link (id INT AUTO_INCREMENT PRIMARY KEY, issue_id INT, label_id INT, UNIQUE KEY once (issue_id, "
        "label_id));\n"
        "-- steps\nA: BEGIN;\nB: BEGIN;\nA: INSERT INTO link (issue_id, label_id) VALUES (1, 4);\nB: INSERT INTO link "
        "(issue_id, label_id) VALUES (5, 3);\nA: " +
            replaceAll(count, "{0}", "4") + ";\nB: " + replaceAll(count, "{0}", "3") + ";\n");
    auto deadlock = parseReport(recording.deadlocks.at(0).raw).deadlocks.at(0);
    decodeKeys(deadlock, *recording.catalog);
    for (auto& member : deadlock.transactions) {
        member.earlierStatements = {recording.steps.at(member.sql.ends_with("4") ? 2 : 3).sql};
        member.logged = {.source = LogSource::GeneralLog, .whole = true};
    }
    const auto result = reproduce(bench, deadlock, *recording.catalog, {.budget = unhurried.budget, .onlySeen = true});
    expectReplays(bench, result);
    EXPECT_TRUE(result.asSeen);
}

class LoggedApplication : public testing::TestWithParam<std::pair<std::string, std::string>> {};
INSTANTIATE_TEST_SUITE_P(, LoggedApplication,
                         testing::Values(std::pair("shop", "mysql-8.4"), std::pair("helpdesk", "mysql-5.7")),
                         [](const auto& each) { return each.param.first; });

TEST_P(LoggedApplication, GivesEachKindAScenarioOfItsOwnStatements)
{
    const auto& [app, server] = GetParam();
    if (!has(serverIds(), server))
        GTEST_SKIP() << "It needs " << server;
    Workbench bench(sharedServer(server), {});
    const auto folder = casePath("apps/" + app + "/");
    const auto recording = withDumpAndLogs(bench, readIncidents({folder + "error.log.gz"}),
                                           Dump::read(folder + "dump.sql.gz"), {folder + "busy.log.gz"});
    const auto log = readCase("apps/" + app + "/busy.log.gz");
    int cutDown = 0;
    for (const auto& group : recording.groups) {
        const auto& deadlock = recording.deadlocks.at(static_cast<std::size_t>(group.examples.back()));
        const auto result = reproduce(bench, deadlock, *recording.catalog, unhurried);
        expectReplays(bench, result);
        EXPECT_EQ(result.scenario.server, replaceAll(server, "-", " "));
        for (const auto& step : result.scenario.steps)
            EXPECT_TRUE(contains(log, step.sql) || step.sql == "BEGIN") << writeScenario(result.scenario);
        if (result.cutDown) {
            cutDown += result.cutDown->steps.size() < result.scenario.steps.size() ? 1 : 0;
            EXPECT_FALSE(replayed(bench, writeScenario(*result.cutDown)).deadlocks.empty());
        }
    }
    EXPECT_GT(cutDown, 0);
}

class LoggedProcedure : public OnServer {};

TEST_F(LoggedProcedure, PausesInsideEachCallButTheLast)
{
    const auto folder = casePath("apps/blog/");
    const auto recording = withDumpAndLogs(bench, readIncidents({folder + "error.log.gz"}),
                                           Dump::read(folder + "dump.sql.gz"), {folder + "busy.log.gz"});
    const auto* ring = findIf(recording.deadlocks, [](const Deadlock& each) {
        return each.transactions.size() == 3 && each.transactions[0].waits->table == "accounts";
    });
    ASSERT_TRUE(ring);
    const auto result = reproduce(bench, *ring, *recording.catalog, unhurried);
    expectReplays(bench, result);
    EXPECT_TRUE(result.asSeen);
    EXPECT_EQ(std::ranges::count_if(result.scenario.steps, &Step::isResume), 2);
}

class PostedReport : public testing::TestWithParam<std::string> {
protected:
    Workbench bench{sharedServer(), {}};
    const Deadlock deadlock = readIncidents({casePath(GetParam())}).deadlocks.at(0);
};
INSTANTIATE_TEST_SUITE_P(, PostedReport, testing::ValuesIn(listCases("field", ".txt")), testNameFor);

TEST_P(PostedReport, IsReproducedWithItsDefinitions)
{
    Strings warnings;
    const auto catalog = parseDefinitions(bench, readCase(replaceAll(GetParam(), ".txt", ".schema.sql")), warnings);
    const auto result = reproduce(bench, deadlock, catalog, unhurried);
    expectReplays(bench, result);
    EXPECT_EQ(contains(writeScenario(result.scenario), "TRIGGER"), contains(deadlock.transactions[0].sql, "NEW."));
}

TEST_P(PostedReport, IsReproducedOnInferredTables)
{
    const auto result = reproduce(bench, deadlock, {}, unhurried);
    expectReplays(bench, result);
    EXPECT_TRUE(result.inferred && contains(result.scenario.description, "inferred"));
}

} // namespace
} // namespace lockscope::test
