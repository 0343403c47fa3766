#include "core/base/model/error.h"
#include "core/base/model/wait_graph.h"
#include "core/present/graph/graphviz.h"
#include "core/present/graph/index_map.h"
#include "core/present/graph/layout.h"

#include <gtest/gtest.h>

#include "core/present/graph/dot.h"
#include <future>

namespace lockscope {
namespace {

Lock held(const std::string& session, int id, int order = 0, const std::string& mode = "X")
{
    return {.session = session,
            .table = "t",
            .index = "PRIMARY",
            .mode = mode,
            .key = {{std::to_string(id)}},
            .order = order};
}

Lock wanted(const std::string& session, int id, int order = 0)
{
    auto lock = held(session, id, order);
    lock.granted = false;
    return lock;
}

Frame frameWith(const Locks& locks)
{
    return {locks, deriveWaits(locks)};
}

std::shared_ptr<IndexStrip> stripUpTo(int last)
{
    auto strip = std::make_shared<IndexStrip>(IndexStrip{"t", "", "PRIMARY"});
    for (int id = 1; id <= last; ++id)
        strip->records.push_back({{{std::to_string(id)}}});
    return strip;
}

Strings cellsOf(const Frame& frame, const IndexMapOptions& options = {})
{
    return mapped(buildIndexMap(frame, {}, options).at(0).cells, &IndexRow::Cell::label);
}

TEST(LockGraph, NumbersOnlyTheCycleWhenThereIsOne)
{
    const auto graph = buildLockGraph(
        frameWith({held("A", 9, 1), held("A", 1, 4), held("B", 2, 7), wanted("A", 2, 8), wanted("B", 1, 12)}), {});
    EXPECT_EQ(mapped(graph.arrows, &LockGraph::Arrow::number), (std::vector{1, 2, 3, 4, 0}));
    EXPECT_EQ(std::ranges::count(graph.arrows, true, &LockGraph::Arrow::onCycle), 4);
}

TEST(LockGraph, RanksAllArrowsWithoutACycle)
{
    const auto graph = buildLockGraph(frameWith({held("A", 1, 9), held("A", 2, 4), held("B", 3)}), {});
    EXPECT_EQ(mapped(graph.arrows, &LockGraph::Arrow::number), (std::vector{2, 1, 0}));
}

TEST(LockGraph, FoldsTheRecordsThatNobodyWaitsFor)
{
    Locks locks{wanted("B", 20)};
    for (int id = 1; id <= 39; ++id)
        locks.push_back(held("A", id));
    const auto graph = buildLockGraph(frameWith(locks), {});
    EXPECT_EQ(mapped(graph.resources, &LockGraph::Resource::label), (Strings{"20", "38 more records"}));
    EXPECT_EQ(graph.arrows.back().count, 38);
}

TEST(LockGraph, KeepsOneSessionsSingleLockOutOfAnothersFold)
{
    Locks locks{held("B", 50)};
    for (int id = 1; id <= 20; ++id)
        locks.push_back(held("A", id));
    EXPECT_EQ(mapped(buildLockGraph(frameWith(locks), {}).resources, &LockGraph::Resource::label),
              (Strings{"50", "20 more records"}));
}

TEST(LockGraph, FoldsALongQueueAndKeepsItsHolder)
{
    Locks locks;
    for (int i = 0; i < 60; ++i)
        locks.push_back(wanted(fmt::format("W{}", i), 1, i + 2));
    locks.push_back(held("holder", 1, 1));
    const auto graph = buildLockGraph(frameWith(locks), {});
    EXPECT_TRUE(has(mapped(graph.sessions, &LockGraph::Session::name), "holder"));
    EXPECT_EQ(graph.sessions.back().name, "51 more");
    EXPECT_EQ(graph.arrows.size(), 11U);
    EXPECT_EQ(layOut(graph).labels.size(), 11U);
}

TEST(LockGraph, ExclusiveOnlyKeepsASharedLockThatBlocks)
{
    const auto graph =
        buildLockGraph(frameWith({held("A", 1, 1, "S"), held("A", 2, 1, "S"), wanted("B", 1)}), {}, true);
    EXPECT_EQ(mapped(graph.arrows, &LockGraph::Arrow::label), (Strings{"S record", "X record"}));
}

TEST(LockGraph, SaysWhenTheBlockersLockIsNotListed)
{
    const Frame frame{{wanted("B", 1)}, {{"B", "A", 0, -1}}, {{"A"}, {"B"}}};
    EXPECT_EQ(mapped(buildLockGraph(frame, {}).arrows, &LockGraph::Arrow::label), (Strings{"X record", "not listed"}));
}

TEST(LockGraph, DotKeepsUsersTextAsText)
{
    auto lock = held("A", 1);
    lock.table = R"(a"\N&lt;)";
    EXPECT_TRUE(contains(writeDot(buildLockGraph(frameWith({lock}), {})), R"("a\"\\N&amp;lt;.PRIMARY")"));
}

TEST(Layout, KeepsBoxesApartFromManyThreadsAtOnce)
{
    const auto work = [](int seed) {
        for (int round = 0; round < 12; ++round) {
            Locks locks;
            for (int i = 0; i < 2 + round; ++i) {
                locks.push_back(held(fmt::format("S{}", i * seed % 5), i % 3));
                locks.back().index = fmt::format("i{}", (i + seed) % 4);
            }
            const BoxHeights heights;
            auto centres = layOut(buildLockGraph(frameWith(locks), {}), heights).resources;
            std::ranges::sort(centres);
            for (std::size_t i = 1; i < centres.size(); ++i)
                EXPECT_GE(centres[i] - centres[i - 1], heights.resource);
        }
    };
    auto other = std::async(std::launch::async, work, 3);
    work(2);
    other.get();
}

TEST(Layout, GoesOnAfterAGraphThatGraphvizRefuses)
{
    EXPECT_THROW(placeNodes("digraph{a->"), Error);
    const auto nodes = placeNodes("digraph{a->b}");
    EXPECT_LT(nodes.at("a").y, nodes.at("b").y);
}

TEST(Layout, CanBeCancelled)
{
    // This one would take Graphviz hours.
    std::string queue = "digraph{";
    for (int i = 0; i < 200; ++i)
        for (int j = 0; j < i; ++j)
            queue += fmt::format("n{}->n{};", i, j);
    std::stop_source source;
    auto layout = std::async(std::launch::async, [&] { return placeNodes(queue + "}", source.get_token()); });
    EXPECT_EQ(layout.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
    source.request_stop();
    EXPECT_THROW(layout.get(), Cancelled);
}

TEST(IndexMap, ShowsNeighboursAndFoldsTheRest)
{
    auto frame = frameWith({held("A", 50)});
    frame.strips = {stripUpTo(100)};
    EXPECT_EQ(cellsOf(frame), (Strings{"48 records", "49", "50", "51", "49 records", "+∞"}));
    EXPECT_EQ(cellsOf(frame, {.unfolded = {buildIndexMap(frame, {}).at(0).id()}}).size(), 101U);
}

TEST(IndexMap, NeverFoldsAwayAWait)
{
    Locks locks{wanted("B", 10)};
    for (int id = 1; id <= 20; ++id)
        locks.push_back(held("A", id));
    auto frame = frameWith(locks);
    frame.strips = {stripUpTo(20)};
    EXPECT_EQ(cellsOf(frame), (Strings{"1", "7 records", "9", "10", "11", "8 records", "20", "+∞"}));
}

TEST(IndexMap, BringsAWaitAmongScatteredLocksIntoSight)
{
    Locks locks{wanted("B", 90)};
    for (int id = 5; id <= 95; id += 5)
        locks.push_back(held("A", id));
    auto frame = frameWith(locks);
    frame.strips = {stripUpTo(100)};
    EXPECT_EQ(cellsOf(frame), (Strings{"88 records", "89", "90", "91", "9 records", "+∞"}));
}

TEST(IndexMap, CountsTheSessionsThatGetNoLane)
{
    Locks locks{held("A", 10), held("A", 20)};
    EXPECT_EQ(buildIndexMap(frameWith(locks), {}).at(0).sessionsLeftOut, 0U);
    for (int waiter = 1; waiter <= 50; ++waiter)
        locks.push_back(wanted("W" + std::to_string(waiter), 10));
    const auto row = buildIndexMap(frameWith(locks), {}).at(0);
    EXPECT_EQ(row.sessions.size(), 8U);
    EXPECT_EQ(row.sessionsLeftOut, 43U);
}

TEST(IndexMap, MarksWhatAReportCannotKnow)
{
    EXPECT_EQ(cellsOf(frameWith({held("A", 10), held("B", 9)})), (Strings{"…", "9", "…", "10", "…", "+∞"}));
}

} // namespace
} // namespace lockscope
