#include "core/base/model/recording.h"
#include "core/input/report/assembler.h"
#include "core/input/report/parser.h"
#include "core/live/capture/victim.h"
#include "tests/support/support.h"

namespace lockscope::test {
namespace {

/// One run of a member's statement. It has no end while it runs.
struct StatementRun {
    std::uint64_t started = 0;
    std::uint64_t ended = 0;
    int error = 0;
};

int victimWhenTheSecondIsNamed(const std::vector<StatementRun>& first, const std::vector<StatementRun>& second)
{
    const Deadlock deadlock{.victim = 2, .transactions = {{.sql = "DELETE FROM a"}, {.sql = "DELETE FROM b"}}};
    const auto logOf = [](const Transaction& member, const std::vector<StatementRun>& attempts) {
        StatementLog log;
        log.merge(mapped(attempts,
                         [&](const StatementRun& each) {
                             return SeenStatement{.event = each.started,
                                                  .started = each.started,
                                                  .ended = each.ended,
                                                  .sql = member.sql,
                                                  .running = each.ended == 0,
                                                  .error = each.error};
                         }),
                  0);
        return log;
    };
    auto firstLog = logOf(deadlock.transactions[0], first);
    auto secondLog = logOf(deadlock.transactions[1], second);
    return victimInHistory(deadlock, {&firstLog, &secondLog});
}

TEST(Victim, IsWhoeverFailedLastWhileTheOthersRan)
{
    EXPECT_EQ(victimWhenTheSecondIsNamed({{12, 13, deadlockError}}, {{10, 14}}), 1);
    EXPECT_EQ(victimWhenTheSecondIsNamed({{2, 5}, {12, 13, deadlockError}}, {{3, 4, deadlockError}, {10, 14}}), 1);
    EXPECT_EQ(victimWhenTheSecondIsNamed({{3, 4, deadlockError}, {10, 14}}, {{2, 5}, {12, 13, deadlockError}}), 2);
}

TEST(Victim, IsNotTakenFromAnEarlierDeadlock)
{
    EXPECT_EQ(victimWhenTheSecondIsNamed({{3, 4, deadlockError}, {10, 0}}, {{2, 5}, {12, 0}}), 0);
    EXPECT_EQ(victimWhenTheSecondIsNamed({{3, 4, deadlockError}}, {{20, 21}}), 0);
    EXPECT_EQ(victimWhenTheSecondIsNamed({{10, 14}}, {}), 0);
}

TEST(Victim, OnceKnownEndsTheReportsDoubt)
{
    auto text = readCase("reports/delayed_task.mariadb-10.11.txt");
    text[text.find('(', text.find("WE ROLL BACK")) + 1] = '2';
    auto deadlock = parseReport(text).deadlocks.at(0);
    ASSERT_TRUE(contains(join(deadlock.caveats, " "), "lightest"));
    const auto caveats = deadlock.caveats.size();
    overruleVictim(deadlock, 1);
    EXPECT_EQ(deadlock.victim, 1);
    EXPECT_FALSE(contains(join(deadlock.caveats, " "), "lightest"));
    EXPECT_EQ(deadlock.caveats.size(), caveats - 1);
}

} // namespace
} // namespace lockscope::test
