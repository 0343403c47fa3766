#include "core/fix/advice/diagnosis.h"
#include "core/present/resources/scenario_file.h"
#include "core/run/replay/expectations.h"
#include "tests/support/support.h"

namespace lockscope {
namespace {

using Lessons = test::OnEveryServer;

TEST_P(Lessons, DoWhatTheirNotesSayAndAreDiagnosedAsWhatTheyTeach)
{
    std::map<std::string, std::string> causes{
        {"gap-lock", "gap-lock-then-insert"},
        {"missing-index", "no-usable-index"},
        {"type-mismatch", "type-mismatch"},
        {"repeatable-read", bench.checksSnapshots() ? "snapshot-conflict" : "none"},
        {"lost-update", "lost-update"},
        {"write-skew", "write-skew"},
        {"opposite-order", "opposite-order"},
        {"three-way", "opposite-order"},
        {"shared-then-exclusive", "shared-then-exclusive"},
        {"gap-then-insert", "gap-lock-then-insert"},
        {"duplicate-key", "duplicate-key-shared-lock"},
        {"delete-reinsert", "delete-reinsert"},
        {"upsert-unique-key", "upsert-second-unique-key"},
        {"foreign-key", "foreign-key-parent"},
        {"cascade", "foreign-key-cascade"},
        {"insert-select", "insert-select"},
        {"auto-inc", bench.capabilities().version.hasDataLocks() ? "insert-select" : "auto-inc"},
        {"queue", "queue-table"},
        {"partitions", "missed-partition-pruning"},
        {"idle-transaction", "idle-transaction"},
        {"metadata-lock", "metadata-pile-up"},
        {"metadata-deadlock", "metadata-deadlock"},
        {"named-lock", "named-lock"},
        {"duplicate-insert", "check-then-insert"},
        {"duplicate-insert-cured", "none"},
        {"delayed-task", "different-indexes"},
        {"delayed-task-cured", "none"}};
    for (const auto& lesson : lessons()) {
        SCOPED_TRACE(lesson.name);
        const auto scenario = parseScenario(lesson.text);
        EXPECT_TRUE(contains(scenario.description, "Goal: ") && contains(scenario.description, "Takeaway: "));
        auto replay = test::replayed(bench, lesson.text);
        if (const auto cause = causes.extract(lesson.name)) {
            EXPECT_EQ(diagnose(replay).pattern, cause.mapped());
        }
        // The two incidents are there to fail their checks.
        if (lesson.name == "duplicate-insert" || lesson.name == "delayed-task") {
            EXPECT_FALSE(replay.checks.at(0).passed);
            replay.checks.clear();
        }
        EXPECT_EQ(failuresOf(scenario, replay, bench.capabilities().version), Strings{});
        EXPECT_EQ(replay.warnings, Strings{});
    }
    EXPECT_TRUE(causes.empty());
}

ON_EVERY_SERVER(Lessons);

TEST(SnapshotIsolation, LessonsExpectWhatMariaDbDoesByDefaultFrom11_6)
{
    test::requireServer("mariadb");
    const auto server = Server::startSandbox("mariadb", {}, {"--innodb-snapshot-isolation=ON"});
    Workbench bench(server, {});
    int conflicts = 0;
    for (const auto& lesson : lessons()) {
        const auto scenario = parseScenario(lesson.text);
        auto replay = test::replayed(bench, lesson.text);
        replay.checks.clear();
        conflicts += has(mapped(replay.steps, &StepRecord::error), snapshotConflictError) ? 1 : 0;
        EXPECT_EQ(failuresOf(scenario, replay, ServerVersion::parse("11.8.2-MariaDB")), Strings{}) << lesson.name;
    }
    EXPECT_EQ(conflicts, 2);
}

} // namespace
} // namespace lockscope
