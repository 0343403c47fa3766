#include "core/case/incidents/joining.h"
#include "core/present/outline/lanes.h"
#include "core/present/outline/readable_sql.h"
#include "tests/support/support.h"

namespace lockscope::test {
namespace {

const std::string accounts =
    "-- setup\nCREATE TABLE t (id INT PRIMARY KEY, v INT);\nINSERT INTO t VALUES (1, 0), (2, 0), (9, 0);\n-- steps\n";

/// Such as `A holds 1`, in the order of the rows.
Strings storyOf(const Lanes& lanes)
{
    auto bars = lanes.bars;
    std::ranges::stable_sort(bars, {}, &Lanes::Bar::asked);
    return mapped(bars, [&](const Lanes::Bar& bar) {
        return fmt::format("{} {} {}", lanes.sessions.at(static_cast<std::size_t>(bar.lane)),
                           bar.waited() ? "waits" : "holds", bar.lock.key.fields.at(0).value());
    });
}

using LanesOfReplay = OnEveryServer;

TEST_P(LanesOfReplay, ShowTheOppositeOrderAndFoldWhatDoesNotMatter)
{
    std::string reads;
    for (int i = 0; i < 12; ++i)
        reads += "A: SELECT v FROM t WHERE id = 9;\n";
    const auto replay =
        replayed(bench, accounts + "A: BEGIN;\nA: UPDATE t SET v = 1 WHERE id = 1;\n" + reads +
                            "B: BEGIN;\nB: UPDATE t SET v = 2 WHERE id = 2;\nA: UPDATE t SET v = 1 WHERE id = 2;\n"
                            "B: UPDATE t SET v = 2 WHERE id = 1;\nA: COMMIT;\nB: COMMIT;\n");
    const auto lanes = buildLanes(replay, 0);
    EXPECT_EQ(storyOf(lanes), (Strings{"A holds 1", "B holds 2", "A waits 2", "B waits 1"}));
    EXPECT_TRUE(
        std::ranges::all_of(lanes.bars, [](const Lanes::Bar& bar) { return bar.onCycle && bar.freed > bar.asked; }));
    EXPECT_EQ(columnName(lanes.columns.at(0), *replay.catalog), "id=1");
    const auto& fold = lanes.rows.at(2);
    EXPECT_EQ(fold.counts, (std::vector{12, 1}));
    EXPECT_EQ(buildLanes(replay, 0, {fold.fold}).rows.size(), lanes.rows.size() + 12);
}

TEST_P(LanesOfReplay, NameAGapAndGrantTheWaitWhenItIsFreed)
{
    const auto replay = replayed(
        bench,
        accounts +
            "A: BEGIN;\nA: DELETE FROM t WHERE id = 5;\nB: BEGIN;\nB: INSERT INTO t VALUES (6, 0);\nA: COMMIT;\n");
    const auto lanes = buildLanes(replay, 0);
    EXPECT_EQ(columnName(lanes.columns.at(0), *replay.catalog), "gap before id=9");
    EXPECT_EQ(storyOf(lanes), (Strings{"A holds 9", "B waits 9"}));
    EXPECT_EQ(lanes.bars.at(0).freed, 4);
    EXPECT_EQ(lanes.bars.at(1).granted, 4);
}

ON_EVERY_SERVER(LanesOfReplay);

TEST(LanesOfReport, MarkEveryStartAsAGuessAndLockBeforeAnybodyWaits)
{
    for (const auto& name : listCases("reports", ".txt")) {
        const auto report = readIncidents({casePath(name)});
        for (int position = 0; position < report.size(); ++position) {
            const auto lanes = buildLanes(report, position);
            for (const auto& bar : lanes.bars) {
                EXPECT_EQ(bar.guessed, !bar.waited()) << name;
                EXPECT_TRUE(bar.waited() || std::ranges::none_of(lanes.bars,
                                                                 [&](const Lanes::Bar& other) {
                                                                     return other.waited() &&
                                                                            other.column == bar.column &&
                                                                            other.asked < bar.asked;
                                                                 }))
                    << name;
            }
        }
    }
    const auto ring = buildLanes(readIncidents({casePath("reports/three_way_cycle.mariadb-10.11.txt")}), 0);
    EXPECT_EQ(ring.columns.size(), 3U);
    EXPECT_EQ(std::ranges::count(ring.bars, true, &Lanes::Bar::onCycle), 6);
}

TEST(LanesOfReport, StartAtTheStatementThatAQueryLogNames)
{
    const auto incidents =
        withLogs(readIncidents({casePath("apps/shop/error.log.gz")}), {casePath("apps/shop/busy.log.gz")});
    const auto lanes = buildLanes(incidents, 0);
    ASSERT_EQ(lanes.bars.size(), 4U);
    for (const auto& bar : lanes.bars)
        EXPECT_EQ(shortSql(lanes.rows.at(static_cast<std::size_t>(bar.asked)).sql),
                  fmt::format("SELECT … FROM shop_product WHERE id = {} LIMIT 21 FOR UPDATE",
                              bar.lock.key.fields.at(0).value()));
}

} // namespace
} // namespace lockscope::test
