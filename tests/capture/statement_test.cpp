#include "core/base/store/recording_file.h"
#include "tests/capture/live_server.h"

namespace lockscope::test {
namespace {

class WaitingStatement : public LiveServer {
protected:
    /// The victim sends `closing` after a poll has seen its earlier statement.
    Transaction victimThatSends(const std::string& closing, bool disconnects)
    {
        recorder();
        auto& survivor = shop.client({"BEGIN", Shop::pay(20), Shop::pay(30), Shop::pay(40)});
        auto victim = std::make_unique<Connection>(shop.server);
        for (const auto& statement : {"USE " + shop.schema, std::string("BEGIN"), Shop::pay(10)})
            victim->query(statement);
        const auto name = nameOf(*victim);
        shop.block(survivor, Shop::pay(10));
        untilWaiting(survivor);
        EXPECT_EQ(victim->attempt(closing).error, deadlockError);
        if (disconnects) {
            const auto isGone =
                fmt::format("SELECT COUNT(*) FROM performance_schema.threads WHERE PROCESSLIST_ID = {}", victim->id());
            victim.reset();
            EXPECT_TRUE(eventually([&] { return shop.root.value(isGone) == "0"; }));
        }
        const auto status = until([](const CaptureStatus& now) { return now.totals.deadlocks > 0; });
        const auto* event = findIf(status.events, [](const CaptureEvent& each) { return !!each.deadlock; });
        const auto deadlock = event && event->deadlock ? *event->deadlock : Deadlock();
        EXPECT_FALSE(contains(join(deadlock.caveats, " "), "inside a trigger"));
        const auto* member =
            findIf(deadlock.transactions, [&](const Transaction& each) { return each.session == name; });
        return member ? *member : Transaction();
    }
};

TEST_P(WaitingStatement, IsTheReportedOneWhenTheVictimHasDisconnected)
{
    shop.root.query("CREATE TABLE audit (id INT AUTO_INCREMENT PRIMARY KEY, wallet INT)");
    shop.root.query(
        "CREATE TRIGGER noted AFTER UPDATE ON wallet FOR EACH ROW INSERT INTO audit (wallet) VALUES (NEW.id)");
    const auto victim = victimThatSends(Shop::pay(20), true);
    EXPECT_EQ(victim.sql, Shop::pay(20));
    EXPECT_TRUE(has(victim.earlierStatements, Shop::pay(10))) << join(victim.earlierStatements, "; ");
}

TEST_P(WaitingStatement, MayHoldAnEmoji)
{
    const auto victim = victimThatSends("UPDATE wallet SET balance = LENGTH('🦦 otter') WHERE id = 20", false);
    EXPECT_TRUE(victim.sql.ends_with("WHERE id = 20")) << victim.sql;
    EXPECT_TRUE(has(victim.earlierStatements, Shop::pay(10)));
}

TEST_P(WaitingStatement, MayHoldABlob)
{
    const auto victim =
        victimThatSends("UPDATE wallet SET balance = LENGTH(_binary'a\xFF\x01\xC3z') WHERE id = 20", false);
    EXPECT_TRUE(victim.sql.ends_with("WHERE id = 20")) << victim.sql;
    EXPECT_TRUE(has(victim.earlierStatements, Shop::pay(10))) << victim.sql << join(victim.earlierStatements, "; ");
}

ON_EVERY_SERVER(WaitingStatement);

} // namespace
} // namespace lockscope::test
