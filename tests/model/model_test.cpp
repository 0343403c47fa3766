#include "core/base/model/conflict.h"
#include "core/base/model/describe.h"
#include "core/base/model/wait_graph.h"

#include <gtest/gtest.h>

namespace lockscope {
namespace {

using enum LockKind;

Lock lockOn(const char* session, const char* mode, LockKind kind, const char* key = "1", bool granted = true)
{
    return {.session = session,
            .table = "t",
            .index = "PRIMARY",
            .mode = mode,
            .kind = kind,
            .key = {{key}},
            .granted = granted};
}

TEST(Conflict, RecordsConflictUnlessBothAreShared)
{
    EXPECT_FALSE(mustWait(lockOn("A", "S", Record), lockOn("B", "S", NextKey)));
    EXPECT_TRUE(mustWait(lockOn("A", "S", Record), lockOn("B", "X", NextKey)));
    EXPECT_TRUE(mustWait(lockOn("A", "X", NextKey), lockOn("B", "S", Record)));
    EXPECT_FALSE(mustWait(lockOn("A", "X", Record), lockOn("A", "X", Record)));
}

TEST(Conflict, GapsStopOnlyInserts)
{
    EXPECT_FALSE(mustWait(lockOn("A", "X", Gap), lockOn("B", "X", NextKey)));
    EXPECT_FALSE(mustWait(lockOn("A", "X", NextKey), lockOn("B", "X", Gap)));
    EXPECT_TRUE(mustWait(lockOn("A", "X", InsertIntention), lockOn("B", "S", Gap)));
    EXPECT_FALSE(mustWait(lockOn("A", "X", InsertIntention), lockOn("B", "X", Record)));
    EXPECT_FALSE(mustWait(lockOn("A", "X", InsertIntention), lockOn("B", "X", InsertIntention)));
}

TEST(Conflict, AReadYieldsToAnAlterThatIsStillWaiting)
{
    EXPECT_TRUE(mustWait(lockOn("C", "SHARED_READ", Metadata), lockOn("B", "EXCLUSIVE", Metadata, "", false)));
    EXPECT_FALSE(mustWait(lockOn("B", "EXCLUSIVE", Metadata), lockOn("C", "SHARED_READ", Metadata, "", false)));
    EXPECT_FALSE(mustWait(lockOn("C", "SHARED_WRITE", Metadata), lockOn("B", "SHARED_UPGRADABLE", Metadata)));
}

TEST(WaitGraph, FindsACycleAndLeavesItsTailOut)
{
    const auto waits =
        deriveWaits({lockOn("D", "X", Record, "1", false), lockOn("A", "X", Record, "1"), lockOn("B", "X", Record, "2"),
                     lockOn("A", "X", Record, "2", false), lockOn("B", "X", Record, "1", false)});
    EXPECT_EQ(waits.size(), 3U);
    EXPECT_EQ(findCycle(waits), (Strings{"A", "B"}));
    EXPECT_TRUE(findCycle({{"A", "B"}, {"B", "C"}, {"A", "C"}}).empty());
}

TEST(WaitGraph, DoesNotInventABlocker)
{
    const Frame frame{.locks = {lockOn("A", "X", Record, "1", false), lockOn("B", "X", Record, "2")}};
    const auto waits = deriveWaits(frame.locks);
    ASSERT_EQ(waits.size(), 1U);
    EXPECT_TRUE(contains(describeWait(waits[0], frame, {}), "does not say who"));
}

TEST(Keys, CompareByTheirTypes)
{
    const Column number{.type = ColumnType::Integer};
    const Column kind{.type = ColumnType::Enum, .members = {"moss", "fern"}};
    EXPECT_LT(compareKeys({{"18446744073709551614"}}, {{"18446744073709551615"}}, {{&number}}), 0);
    EXPECT_LT(compareKeys({{"-10"}}, {{"-9"}}, {{&number}}), 0);
    EXPECT_LT(compareKeys({{std::nullopt}}, {{"-9"}}, {{&number}}), 0);
    EXPECT_GT(compareKeys({{"9"}}, {{"10"}}, {{&number, "", 0, true}}), 0);
    EXPECT_LT(compareKeys({{"moss"}}, {{"fern"}}, {{&kind}}), 0);
    EXPECT_LT(compareKeys({{"9"}}, {.supremum = true}, {{&number}}), 0);
}

TEST(Text, RepairsAndCutsUtf8AtCharacters)
{
    EXPECT_EQ(repairUtf8("a\xE6\x9D"), "a\uFFFD");
    EXPECT_EQ(dropPartialCharacter("杭\xE5\xB7"), "杭");
    EXPECT_EQ(elide("杭州西湖", 3), "杭州…");
    EXPECT_FALSE(isUtf8("\xC0\x80"));
}

} // namespace
} // namespace lockscope
