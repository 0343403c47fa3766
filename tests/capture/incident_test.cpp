#include "core/fix/verify/prover.h"
#include "core/live/capture/incident_scenario.h"
#include "core/search/reproduce/checking.h"
#include "tests/capture/live_server.h"

namespace lockscope::test {
namespace {

class Incidents : public LiveServer {
protected:
    Recording untilDeadlocks(std::uint64_t count)
    {
        until([&](const CaptureStatus& status) { return status.totals.deadlocks >= count; });
        return openRecording(path);
    }

    /// The last incident's scenario, as a file gives it.
    static std::string scenarioOf(const Recording& capture, const Endpoint* rowsFrom)
    {
        return writeScenario(scenarioOfIncident(capture, lastIncident(capture), rowsFrom));
    }

    void expectSameDeadlock(const Recording& capture)
    {
        const auto statements = [](const Deadlock& deadlock) {
            auto texts = mapped(deadlock.transactions, [](const Transaction& each) {
                return each.waits->index + each.waits->mode + std::string(kindName(each.waits->kind));
            });
            std::ranges::sort(texts);
            return texts;
        };
        for (const auto* rowsFrom : {&shop.server, static_cast<Endpoint*>(nullptr)}) {
            const auto scenario = scenarioOf(capture, rowsFrom);
            const auto replay = replayed(bench, scenario);
            ASSERT_EQ(replay.deadlocks.size(), 1U) << scenario;
            EXPECT_EQ(statements(replay.deadlocks[0]), statements(capture.deadlocks.back())) << scenario;
            EXPECT_EQ(contains(scenario, "水獭"), rowsFrom != nullptr) << scenario;
        }
    }

    Workbench bench{sharedServer(GetParam()), {}};
};
ON_EVERY_SERVER(Incidents);

TEST_P(Incidents, ADeadlockKeepsItsEarlierStatementsAndReplays)
{
    auto& a = shop.client();
    auto& b = shop.client();
    shop.deadlock(a, b);
    recorder();
    const auto victim = shop.deadlock(a, b);
    const auto capture = untilDeadlocks(1);
    ASSERT_EQ(capture.deadlocks.size(), 1U);
    ASSERT_EQ(capture.deadlocks[0].transactions.size(), 2U);
    EXPECT_EQ(capture.deadlocks[0].transactions.at(static_cast<std::size_t>(capture.deadlocks[0].victim) - 1).thread,
              victim);
    for (const auto& member : capture.deadlocks[0].transactions) {
        EXPECT_EQ(member.earlierStatements, (Strings{"BEGIN", Shop::pay(member.session == nameOf(a) ? 10 : 20)}));
        EXPECT_FALSE(member.waits->key.guessed);
    }
    expectSameDeadlock(capture);
}

TEST_P(Incidents, ACapturedDeadlockGetsAProvenFix)
{
    recorder();
    shop.deadlock(shop.client(), shop.client());
    const auto scenario = parseScenario(scenarioOf(untilDeadlocks(1), &shop.server));
    // The first proof is enough, and spares the time of the others.
    struct Proved : std::exception {};
    const auto stopAtProof = [](const FixReport& report) {
        if (report.provedAny())
            throw Proved();
    };
    FixReport report;
    EXPECT_THROW(report = proveFixes(bench, scenario, {std::chrono::seconds(300), stopAtProof}), Proved)
        << writeScenario(scenario) << join(mapped(report.fixes, &Fix::reason), "\n");
}

TEST_P(Incidents, AGapDeadlockReplaysWithoutTheRowThatItsWinnerInserted)
{
    recorder();
    auto& a =
        shop.client({"BEGIN", fmt::format("SELECT * FROM {}.wallet WHERE id = 25 FOR UPDATE -- new?", shop.schema)});
    auto& b = shop.client({"BEGIN", "SELECT * FROM wallet WHERE id = 26 FOR UPDATE;"});
    shop.block(a, "INSERT INTO wallet VALUES (25, 'a', 0)");
    EXPECT_EQ(b.attempt("INSERT INTO wallet VALUES (26, 'b', 0)").error + Shop::resultOf(a).error, deadlockError);
    a.query("COMMIT");
    b.query("COMMIT");
    expectSameDeadlock(untilDeadlocks(1));
}

TEST_P(Incidents, AScenarioIsCheckedAndItsOrderSearchedFor)
{
    recorder();
    shop.deadlock(shop.client(), shop.client());
    auto capture = untilDeadlocks(1);
    const int position = lastIncident(capture);
    auto scenario = scenarioOfIncident(capture, position);
    EXPECT_TRUE(checkScenario(bench, scenario, capture, position).verdict.starts_with("Checked"));
    std::ranges::stable_sort(scenario.steps, {}, &Step::session);
    const auto mended = checkScenario(bench, scenario, capture, position, {std::chrono::minutes(5)});
    EXPECT_TRUE(mended.isIncident && contains(mended.verdict, "A search found")) << mended.verdict;
    EXPECT_EQ(replayed(bench, writeScenario(mended.scenario)).deadlocks.size(), 1U);
    capture.catalog = std::make_shared<Catalog>();
    const auto lacking = checkScenario(bench, scenarioOfIncident(capture, position), capture, position);
    EXPECT_TRUE(!lacking.isIncident && contains(lacking.scenario.description, "wallet")) << lacking.verdict;
}

TEST_P(Incidents, AScenarioKeepsTriggersAndTheTablesThatTheyWrite)
{
    auto& a = shop.client({"CREATE TRIGGER books AFTER INSERT ON entry FOR EACH ROW UPDATE tally SET n = n + 1",
                           "CREATE TABLE tally (n INT)"});
    recorder();
    a.query("BEGIN");
    a.query("INSERT INTO entry VALUES (1, 30)");
    auto& b = shop.client({"BEGIN", "SELECT * FROM wallet WHERE id = 30 LOCK IN SHARE MODE"});
    shop.block(a, Shop::pay(30));
    EXPECT_EQ(b.attempt(Shop::pay(30)).error + Shop::resultOf(a).error, deadlockError);
    a.query("COMMIT");
    b.query("COMMIT");
    const auto scenario = scenarioOf(untilDeadlocks(1), nullptr);
    EXPECT_TRUE(contains(scenario, "TRIGGER") && contains(scenario, "CREATE TABLE `tally`")) << scenario;
    EXPECT_EQ(replayed(bench, scenario).deadlocks.size(), 1U) << scenario;
}

TEST_P(Incidents, AScenarioKeepsTheRoutinesThatOtherRoutinesCall)
{
    auto& a = shop.client({"CREATE TABLE tally (n INT)", "CREATE TABLE tariff (cents INT)",
                           "CREATE PROCEDURE count_one () MODIFIES SQL DATA UPDATE tally SET n = n + 1",
                           "CREATE FUNCTION fee () RETURNS INT DETERMINISTIC BEGIN CALL count_one; RETURN (SELECT "
                           "COUNT(*) FROM tariff); END"});
    recorder();
    a.query("BEGIN");
    a.query("UPDATE wallet SET balance = balance - fee() WHERE id = 10");
    auto& b = shop.client({"BEGIN", Shop::pay(30)});
    shop.block(a, Shop::pay(30));
    EXPECT_EQ(b.attempt(Shop::pay(10)).error + Shop::resultOf(a).error, deadlockError);
    a.query("COMMIT");
    b.query("COMMIT");
    const auto scenario = scenarioOf(untilDeadlocks(1), nullptr);
    EXPECT_PRED2(contains, scenario, "CREATE TABLE `tally`");
    EXPECT_PRED2(contains, scenario, "CREATE TABLE `tariff`");
    EXPECT_EQ(replayed(bench, scenario).deadlocks.size(), 1U) << scenario;
}

TEST_P(Incidents, AForeignKeyDeadlockReplays)
{
    recorder();
    auto& a = shop.client({"BEGIN", "INSERT INTO entry VALUES (1, 30)"});
    auto& b = shop.client({"BEGIN", "INSERT INTO entry VALUES (2, 30)"});
    shop.block(a, Shop::pay(30));
    EXPECT_EQ(b.attempt(Shop::pay(30)).error + Shop::resultOf(a).error, deadlockError);
    a.query("COMMIT");
    b.query("COMMIT");
    expectSameDeadlock(untilDeadlocks(1));
}

TEST_P(Incidents, WithoutHistoryTheMissingStatementsAreMarkedGuesses)
{
    shop.keepHistory(false);
    EXPECT_PRED2(contains, join(recorder().poll().limits, " "), "events_statements_history");
    shop.deadlock(shop.client(), shop.client());
    const auto capture = untilDeadlocks(1);
    EXPECT_PRED2(contains, join(capture.deadlocks.at(0).caveats, " "), "may have been missed");
    EXPECT_PRED2(contains, scenarioOf(capture, nullptr), "Guessed: the statement that took");
    expectSameDeadlock(capture);
}

TEST_P(Incidents, DeadlocksBetweenPollsAreCounted)
{
    recorder();
    for (int i = 0; i < 3; ++i)
        shop.deadlock(shop.client(), shop.client());
    const auto capture = untilDeadlocks(1);
    EXPECT_EQ(capture.deadlocks.size(), 1U);
    if (GetParam() == "mysql-5.7") {
        EXPECT_PRED2(contains, join(capture.warnings, " "), "leaves out some deadlocks");
        return;
    }
    EXPECT_EQ(recorder().poll().totals.deadlocks, 3U);
    EXPECT_PRED2(contains, join(capture.warnings, " "), "2 more deadlocks");
}

TEST_P(Incidents, ATimeoutIsKeptWithItsBlocker)
{
    for (const bool history : {true, false}) {
        shop.keepHistory(history);
        Recorder own(shop.server, {path});
        auto& holder = shop.client({"BEGIN", Shop::pay(10)});
        auto& waiter = shop.client({"SET innodb_lock_wait_timeout = 1"});
        // On a busy machine a whole wait can pass between two polls.
        for (bool seen = false; !seen;) {
            waiter.send(Shop::pay(10));
            const auto totals = own.poll().totals;
            const auto after = pollUntil(own, [&](const CaptureStatus& status) {
                                   return status.totals.timeouts > totals.timeouts;
                               }).totals;
            ASSERT_EQ(Shop::resultOf(waiter).error, lockTimeoutError);
            seen = after.unseenTimeouts == totals.unseenTimeouts;
        }
        holder.query("COMMIT");
        const auto capture = openRecording(path);
        const auto& moment = capture.moment(lastIncident(capture));
        EXPECT_EQ(moment.headline, fmt::format("{} {}timed out waiting for {}.", nameOf(waiter),
                                               history ? "" : "most likely ", nameOf(holder)));
        if (history) {
            EXPECT_TRUE(
                has(mapped(replayed(bench, scenarioOf(capture, nullptr)).steps, &StepRecord::error), lockTimeoutError));
        }
    }
}

} // namespace
} // namespace lockscope::test
