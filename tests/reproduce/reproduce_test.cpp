#include "core/copy/schema/definitions.h"
#include "core/input/report/parser.h"
#include "core/search/reproduce/reproducer.h"
#include "core/sql/ddl/definition_text.h"
#include "core/sql/statement.h"
#include "tests/support/support.h"

#include <filesystem>

namespace lockscope::test {
namespace {

using namespace std::chrono_literals;

/// Far more than any of these needs, so that a busy machine changes nothing.
const ReproduceOptions patient{5min};

/// The CREATE TABLE statements of the case that a report comes from, and nothing else of it.
std::string definitionsFor(const std::string& report)
{
    const auto name = report.substr(report.find('/'), report.find('.') - report.find('/')) + ".sql";
    const auto* folder = std::filesystem::exists(casePath("scenarios" + name)) ? "scenarios" : "incidents";
    const auto found = sql::findDefinitions(readCase(folder + name)).tables;
    return join(mapped(found, [](const sql::DefinitionText& each) { return each.sql + each.partitioning + ";"; }),
                "\n");
}

std::string withoutDumps(std::string_view report)
{
    std::string text;
    for (const auto line : split(report, '\n'))
        if (!line.starts_with("Record lock") && !line.starts_with(' '))
            text.append(line).append("\n");
    return text;
}

Strings waitsOf(const Deadlock& deadlock)
{
    auto waits = mapped(deadlock.transactions, [](const Transaction& each) {
        return fmt::format("{} | {}.{} {} {}", each.sql, each.waits->table, each.waits->index, each.waits->mode,
                           kindName(each.waits->kind));
    });
    std::ranges::sort(waits);
    return waits;
}

Reproduction reproduced(Workbench& bench, std::string_view report, std::string_view definitions,
                        const ReproduceOptions& options = patient)
{
    Strings warnings;
    return reproduce(bench, parseReport(report).deadlocks.at(0), parseDefinitions(bench, definitions, warnings),
                     options);
}

struct Case {
    std::string report;
    std::string server;
    bool dumps = true;
};

std::vector<Case> cases()
{
    std::vector<Case> all;
    for (const auto& server : serverIds()) {
        for (const auto& report : listCases("reports", server + ".txt")) {
            all.push_back({report, server});
            // Old servers are the ones whose reports come without dumps.
            if (server == "mysql-5.7" || std::getenv("LOCKSCOPE_TEST_THOROUGH"))
                all.push_back({report, server, false});
        }
    }
    return all;
}

class RecordedReport : public testing::TestWithParam<Case> {};

TEST_P(RecordedReport, IsReproducedByAScenarioThatReplays)
{
    const auto text = readCase(GetParam().report);
    Workbench bench(sharedServer(GetParam().server), {});
    const auto result =
        reproduced(bench, GetParam().dumps ? text : withoutDumps(text), definitionsFor(GetParam().report));
    const auto scenario = writeScenario(result.scenario);
    ASSERT_TRUE(result.reproduced) << scenario;
    EXPECT_EQ(waitsOf(result.report.value()), waitsOf(parseReport(text).deadlocks.at(0))) << scenario;
    EXPECT_FALSE(replayed(bench, scenario).deadlocks.empty()) << scenario;
}

GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(RecordedReport);
INSTANTIATE_TEST_SUITE_P(, RecordedReport, testing::ValuesIn(cases()), [](const testing::TestParamInfo<Case>& each) {
    return testNameFor({each.param.report.substr(8) + (each.param.dumps ? "" : " without dumps"), each.index});
});

class Reproduce : public OnServer {
protected:
    const std::string transfers = readCase("reports/opposite_order_updates.mysql-8.4.txt");
    const std::string wallet = definitionsFor("reports/opposite_order_updates.");
};

TEST_F(Reproduce, MarksEveryGuessAndLeavesOutWhatIsNotNeeded)
{
    const auto scenario = reproduced(bench, transfers, wallet + "CREATE TABLE unrelated (id INT);").scenario;
    ASSERT_EQ(scenario.setup.size(), 3U) << writeScenario(scenario);
    EXPECT_TRUE(contains(scenario.setup[1].sql, "from the report"));
    for (const auto& step : scenario.steps) {
        if (sql::analyze(step.sql).locksRows()) {
            EXPECT_TRUE(step.note.starts_with(contains(transfers, step.sql) ? "Seen: in the report" : "Guessed"))
                << step.sql;
        }
    }
}

TEST_F(Reproduce, FindsThePauseWhereNoEarlierStatementIsNeeded)
{
    const std::string report = "reports/delayed_task.mysql-8.4.txt";
    const auto text = writeScenario(reproduced(bench, readCase(report), definitionsFor(report)).scenario);
    EXPECT_TRUE(contains(text, "pause at timed_task.")) << text;
    EXPECT_FALSE(contains(text, "BEGIN")) << text;
}

TEST_F(Reproduce, TellsAChildInsertFromASharedReadByItsCounts)
{
    const std::string report = "reports/fk_child_then_parent.mysql-8.4.txt";
    const auto text = writeScenario(reproduced(bench, readCase(report), definitionsFor(report)).scenario);
    EXPECT_TRUE(contains(text, "T1: INSERT INTO track")) << text;
}

TEST_F(Reproduce, FindsTheThirdSessionThatRolledBack)
{
    const std::string report = "reports/duplicate_key_rollback.mysql-8.4.txt";
    const auto text = writeScenario(reproduced(bench, readCase(report), definitionsFor(report)).scenario);
    EXPECT_TRUE(contains(text, "Other: ROLLBACK")) << text;
}

TEST_F(Reproduce, FillsPlaceholdersAndDropsSchemaNames)
{
    auto text = replaceAll(replaceAll(transfers, "wallet_id = 1", "wallet_id = ?"), "wallet_id = 2", "wallet_id = ?");
    const auto schema = parseReport(text).deadlocks.at(0).transactions.at(0).waits->schema;
    const auto result =
        reproduced(bench, replaceAll(text, "UPDATE wallet", fmt::format("UPDATE `{}`.WALLET", schema)), wallet);
    ASSERT_TRUE(result.reproduced) << join(result.missing, "\n");
    EXPECT_EQ(waitsOf(result.report.value()), waitsOf(parseReport(transfers).deadlocks.at(0)));
    EXPECT_TRUE(contains(join(result.notes, " "), "placeholders"));
}

TEST_F(Reproduce, EndsAStatementThatWasCut)
{
    const auto result =
        reproduced(bench, replaceAll(transfers, "wallet_id = 2", "wallet_id = 2 AND coins IN (75, 80, 9..."), wallet);
    EXPECT_TRUE(result.reproduced) << join(result.missing, "\n");
    EXPECT_TRUE(contains(join(result.notes, " "), "cut short"));
}

TEST_F(Reproduce, UsesTheStatementsThatACaptureSaw)
{
    Strings warnings;
    auto deadlock = parseReport(transfers).deadlocks.at(0);
    deadlock.transactions[0].earlierStatements = {"BEGIN", "UPDATE wallet SET coins = coins - 10 WHERE wallet_id = 1"};
    const auto result = reproduce(bench, deadlock, parseDefinitions(bench, wallet, warnings), patient);
    EXPECT_TRUE(
        contains(writeScenario(result.scenario), "-- Seen: in the capture.\nT1: UPDATE wallet SET coins = coins - 10"));
}

TEST_F(Reproduce, NamesAMissingDefinitionIndexOrColumn)
{
    const auto missing = [&](std::string_view definitions) {
        return join(reproduced(bench, transfers, definitions).missing, " ");
    };
    EXPECT_EQ(missing("CREATE TABLE other (id INT)"), "The definition of the table wallet is missing.");
    EXPECT_EQ(missing("CREATE TABLE wallet (wallet_id INT, coins INT)"),
              "The definition of wallet has no index PRIMARY.");
    EXPECT_TRUE(
        contains(missing("CREATE TABLE wallet (wallet_id INT PRIMARY KEY, cash INT)"), "Unknown column 'coins'"));
}

TEST_F(Reproduce, ClaimsNothingForADeadlockThatCannotHappen)
{
    // An UPDATE by primary key never asks for a shared lock.
    const auto impossible =
        replaceAll(transfers, "lock_mode X locks rec but not gap waiting", "lock mode S locks rec but not gap waiting");
    const auto result = reproduced(bench, impossible, wallet, {1500ms});
    EXPECT_FALSE(result.reproduced);
    EXPECT_FALSE(result.missing.empty());
    EXPECT_TRUE(contains(writeScenario(parseScenario(writeScenario(result.scenario))), "closest attempt"));
}

TEST_F(Reproduce, CanBeCancelled)
{
    std::stop_source source;
    Workbench stoppable(sharedServer(), source.get_token());
    EXPECT_THROW(reproduced(stoppable, transfers, wallet, {5min, [&](ReproduceProgress) { source.request_stop(); }}),
                 Cancelled);
}

} // namespace
} // namespace lockscope::test
