#include "core/base/model/wait_graph.h"
#include "tests/support/support.h"

#include <nlohmann/json.hpp>

#include <set>

namespace lockscope {
namespace {

using Json = nlohmann::json;
using RecordedCases = test::OnEveryServer;

std::set<Json> listedRecordLocks(const Frame& frame)
{
    std::set<Json> locks;
    for (const auto& lock : frame.locks)
        if (lock.onRecord() && !lock.inferred)
            locks.insert(Json::array(
                {lock.session, lock.table, lock.index, lock.mode, kindName(lock.kind),
                 lock.key.supremum
                     ? Json("supremum")
                     : Json(mapped(lock.key.fields, [](const Value& value) { return value.value_or("NULL"); })),
                 lock.granted}));
    return locks;
}

void expectAsRecorded(const Recording& replay, const Json& recorded)
{
    const auto racy = recorded.value("either_victim", std::vector<int>());
    std::size_t victims = 0;
    for (const auto& truth : recorded.at("steps")) {
        const auto& step = *replay.step(truth.at("step"));
        SCOPED_TRACE(step.number);
        victims += truth.at("error") == deadlockError ? 1 : 0;
        EXPECT_EQ(step.blocked, truth.at("blocked"));
        EXPECT_EQ(step.status, truth.contains("skipped") ? StepStatus::Skipped : StepStatus::Done);
        EXPECT_TRUE(has(racy, step.number) || (step.error == 0 ? Json() : Json(step.error)) == truth.at("error"))
            << step.errorMessage;
        if (truth.contains("rows")) {
            EXPECT_EQ(Json(mapped(step.result.value().rows,
                                  [](const Row& row) {
                                      return mapped(row,
                                                    [](const Value& value) { return value ? Json(*value) : Json(); });
                                  })),
                      truth.at("rows"));
        }
        if (truth.contains("locks")) {
            EXPECT_EQ(listedRecordLocks(*replay.frame(step.settledAt)), truth.at("locks").get<std::set<Json>>());
        }
    }
    EXPECT_EQ(mapped(replay.checks, &CheckResult::passed), recorded.value("checks", std::vector<bool>()));
    EXPECT_EQ(replay.deadlocks.size(), victims);
}

TEST_P(RecordedCases, ReplayAsTheyWereRecordedWithWholeCycles)
{
    for (const char* folder : {"incidents", "scenarios"}) {
        for (const auto& name : test::listCases(folder, ".sql")) {
            SCOPED_TRACE(name);
            const auto replay = test::replayed(bench, test::readCase(name));
            const auto recorded = Json::parse(test::readCase(replaceAll(name, ".sql", ".json")));
            if (recorded.contains(GetParam()))
                expectAsRecorded(replay, recorded.at(GetParam()));
            for (int i = 0; i < replay.size(); ++i) {
                const auto frame = replay.frame(i);
                const auto cycle = findCycle(frame->waits);
                EXPECT_EQ(cycle.size(), replay.moment(i).kind != MomentKind::Deadlock ? 0U
                                        : contains(name, "three_way")                 ? 3U
                                                                                      : 2U);
                for (const auto& wait : frame->waits)
                    EXPECT_TRUE(!wait.blocker.empty() && (wait.obstacle >= 0 || GetParam() == "mysql-5.7"))
                        << wait.waiter << " at moment " << i;
            }
        }
    }
}

ON_EVERY_SERVER(RecordedCases);

using Incidents = test::OnServer;

TEST_F(Incidents, GiveTheSameOutcomeAHundredTimes)
{
    for (const char* name : {"incidents/delayed_task", "incidents/duplicate_insert"}) {
        const auto recorded = Json::parse(test::readCase(fmt::format("{}.json", name))).at("mysql-8.4");
        for (int run = 0; run < 100 && !HasFailure(); ++run)
            expectAsRecorded(test::replayed(bench, test::readCase(fmt::format("{}.sql", name))), recorded);
    }
}

} // namespace
} // namespace lockscope
