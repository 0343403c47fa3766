#include "core/live/capture/incident_scenario.h"
#include "tests/capture/live_server.h"
#include "tests/faults/in_folder.h"

#include <nlohmann/json.hpp>

namespace lockscope::test {
namespace {

/// No server takes an emoji in a name, so those are in the keys and the folders.
constexpr const char* oddTable =
    "CREATE TABLE ```my <b>表` (`id 号` INT PRIMARY KEY, `k ``<i>` VARCHAR(20) NOT NULL, value INT, UNIQUE KEY `by "
    "``k`` <b>索引` (`k ``<i>`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;\n";

std::string oddScenario()
{
    const auto update = [](char session, const char* key) {
        return fmt::format("{}: UPDATE ```my <b>表` SET value = value + 1 WHERE `k ``<i>` = '{}';\n", session, key);
    };
    return fmt::format("-- setup\n{}INSERT INTO ```my <b>表` VALUES (1, 'a 🔒', 0), (2, '水 <b>', 0);\n-- steps\nA: "
                       "BEGIN; B: BEGIN;\n{}{}{}{}A: COMMIT; B: COMMIT;\n",
                       oddTable, update('A', "a 🔒"), update('B', "水 <b>"), update('A', "水 <b>"), update('B', "a 🔒"));
}

class OddNames : public OnEveryServer, protected InFolder {
protected:
    nlohmann::json run(Strings arguments) const
    {
        arguments.emplace_back("--json");
        const auto result = runProgram(onServer(arguments, sharedServer(GetParam())));
        EXPECT_LT(result.status, 2) << result.errors;
        return nlohmann::json::parse(result.output);
    }
};

TEST_P(OddNames, GoFromAReplayThroughItsReportToAFix)
{
    const auto original = replayed(bench, oddScenario());
    const auto& waited = original.deadlocks.at(0).transactions.at(0).waits;
    EXPECT_EQ(waited->table, "`my <b>表");
    EXPECT_EQ(waited->index, "by `k` <b>索引");
    const auto report = write("报告 <b>.txt", original.deadlocks.at(0).raw);
    const auto again = path("again 🔒.sql");
    EXPECT_TRUE(run({"reproduce", report, "--schema", write("t `s`.sql", oddTable), "--time-limit", "300", "-o", again})
                    .at("reproduced"));
    EXPECT_EQ(run({"replay", again, "-o", path("r 🔒.lockscope")}).at("deadlocks").size(), 1U);
    EXPECT_EQ(runProgram({"export", path("r 🔒.lockscope"), "-o", path("page.html")}).status, 0);
    EXPECT_THAT(read("page.html"),
                testing::AllOf(testing::HasSubstr("&lt;b&gt;表"), testing::Not(testing::HasSubstr("<b>表"))));
    const auto fixes = run({"fix", write("odd.sql", oddScenario()), "--budget", "300"}).at("fixes");
    EXPECT_EQ(fixes.at(0).at("verdict"), "proven");
    for (const auto& fix : fixes)
        EXPECT_THAT(fix.dump(), testing::Not(testing::ContainsRegex("error (1064|1146|1054|3057)")));
}

TEST_P(OddNames, GoFromACaptureToItsScenario)
{
    Shop shop(sharedServer(GetParam()).observer, "my `shop` <b>商店");
    const auto file = path("capture 🔒.lockscope");
    {
        Recorder recorder(shop.server, {file});
        recorder.poll();
        auto& first = shop.client();
        shop.deadlock(first, shop.client(), [&] {
            pollUntil(recorder, [&](const CaptureStatus& status) { return waitOf(*status.frame, first) != nullptr; });
        });
        pollUntil(recorder, [](const CaptureStatus& status) { return status.totals.deadlocks == 1; });
    }
    const auto capture = openRecording(file);
    EXPECT_EQ(capture.deadlocks.at(0).transactions.at(0).waits->schema, shop.schema);
    const auto scenario = scenarioOfIncident(capture, lastIncident(capture), &shop.server);
    EXPECT_EQ(replayed(bench, writeScenario(scenario)).deadlocks.size(), 1U);
}

ON_EVERY_SERVER(OddNames);

} // namespace
} // namespace lockscope::test
