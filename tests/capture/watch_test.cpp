#include "core/live/capture/kill.h"
#include "core/live/capture/live_locks.h"
#include "tests/capture/live_server.h"

namespace lockscope::test {
namespace {

class Watching : public LiveServer {};
ON_EVERY_SERVER(Watching);

TEST_P(Watching, ARowWaitShowsItsIdleBlockerAndWhatThatDid)
{
    auto& holder = shop.client({"SELECT 'before'", "SET TRANSACTION ISOLATION LEVEL READ COMMITTED", "BEGIN",
                                Shop::pay(10), Shop::pay(20), Shop::pay(40), "SELECT 1"});
    auto& waiter = shop.client({"SELECT 'before'"});
    shop.block(waiter, Shop::pay(20));
    const auto frame = until([](const CaptureStatus& status) { return !status.frame->strips.empty(); }).frame;
    ASSERT_EQ(frame->waits.size(), 1U);
    const auto& wait = frame->waits[0];
    EXPECT_EQ(wait.blocker, nameOf(holder));
    EXPECT_EQ(wait.likelyCause, Shop::pay(20));
    ASSERT_TRUE(frame->lock(wait.obstacle));
    EXPECT_EQ(frame->lock(wait.obstacle)->key.fields, Row{"20"});
    const auto& blocker = *frame->session(wait.blocker);
    EXPECT_EQ(blocker.statements, (Strings{"BEGIN", Shop::pay(10), Shop::pay(20), Shop::pay(40), "SELECT 1"}));
    EXPECT_FALSE(blocker.statementsMissed);
    EXPECT_EQ(blocker.activity, Activity::Idle);
    EXPECT_EQ(blocker.isolation, "READ COMMITTED");
    EXPECT_EQ(blocker.account, "root@localhost");
    EXPECT_EQ(frame->session(nameOf(waiter))->statements, Strings{Shop::pay(20)});
    EXPECT_EQ(frame->strips[0]->records.size(), 4U);
}

TEST_P(Watching, AReaderWithAutocommitOffIsFoundAsABlocker)
{
    const std::string read = "SELECT * FROM wallet WHERE id = 30 LOCK IN SHARE MODE";
    auto& holder = shop.client({"SET autocommit = 0", Shop::pay(10), "COMMIT", read, "SELECT 2"});
    auto& waiter = shop.client();
    shop.block(waiter, Shop::pay(30));
    const auto frame = untilWaiting(waiter).frame;
    EXPECT_EQ(frame->waits.at(0).blocker, nameOf(holder));
    EXPECT_EQ(frame->waits.at(0).likelyCause, read);
    EXPECT_EQ(frame->session(nameOf(holder))->statements, (Strings{read, "SELECT 2"}));
}

TEST_P(Watching, AMetadataPileUpIsShownAndNotJoined)
{
    auto& holder = shop.client({"BEGIN", Shop::pay(10)});
    auto& rowWaiter = shop.client();
    auto& alter = shop.client();
    auto& reader = shop.client();
    shop.block(rowWaiter, Shop::pay(10));
    alter.send("ALTER TABLE wallet ADD note INT");
    ASSERT_TRUE(eventually([&] {
        return shop.root.value(fmt::format("SELECT STATE FROM information_schema.PROCESSLIST WHERE ID = {}",
                                           alter.id())) == "Waiting for table metadata lock";
    }));
    reader.send("SELECT * FROM wallet");
    const auto frame = untilWaiting(reader).frame;
    EXPECT_EQ(waitOf(*frame, reader)->blocker, nameOf(alter));
    EXPECT_TRUE(findIf(frame->waits, [&](const Wait& wait) {
        return wait.waiter == nameOf(alter) && wait.blocker == nameOf(holder) && wait.likelyCause == Shop::pay(10);
    }));
    EXPECT_EQ(waitOf(*frame, rowWaiter)->blocker, nameOf(holder));
    EXPECT_PRED2(contains, join(frame->notes, " "), "would queue behind a metadata lock");
}

TEST_P(Watching, AFollowedSessionThatIsOnlyBusyDoesNotWait)
{
    auto& busy = shop.client();
    const auto capabilities = readCapabilities(shop.root);
    LiveLocks locks(shop.root, capabilities);
    const auto list = readSessions(shop.root, capabilities);
    const std::jthread work([&](const std::stop_token& stop) {
        while (!stop.stop_requested())
            busy.query(
                "DO GET_LOCK('a', 0), GET_LOCK('b', 0), GET_LOCK('c', 0), (SELECT 1 FROM entry), RELEASE_ALL_LOCKS()");
    });
    std::size_t waits = 0;
    for (int i = 0; i < 3000; ++i)
        waits += locks.read(list, {nameOf(busy)}, {}).waits.size();
    EXPECT_EQ(waits, 0U);
}

TEST_P(Watching, NamedAndTableLocksShowTheirHolders)
{
    auto& named = shop.client({"SELECT GET_LOCK('job', 0)", "SELECT 1"});
    auto& locker = shop.client({"LOCK TABLES wallet WRITE"});
    auto& first = shop.client();
    auto& second = shop.client();
    first.send("SELECT GET_LOCK('job', 600)");
    second.send("SELECT * FROM wallet");
    untilWaiting(first);
    const auto frame = untilWaiting(second).frame;
    EXPECT_EQ(waitOf(*frame, first)->blocker, nameOf(named));
    EXPECT_EQ(waitOf(*frame, first)->likelyCause, "SELECT GET_LOCK('job', 0)");
    EXPECT_EQ(waitOf(*frame, second)->blocker, nameOf(locker));
    EXPECT_EQ(waitOf(*frame, second)->likelyCause, "LOCK TABLES wallet WRITE");
}

TEST_P(Watching, ALongQueueHasOneEdgeEach)
{
    constexpr std::size_t queued = 40;
    auto& holder = shop.client({"BEGIN", Shop::pay(10)});
    for (std::size_t i = 0; i < queued; ++i)
        shop.block(shop.client(), Shop::pay(10));
    const auto frame = until([](const CaptureStatus& status) { return status.frame->waits.size() >= queued; }).frame;
    EXPECT_EQ(mapped(frame->waits, &Wait::blocker), Strings(queued, nameOf(holder)));
    for (const auto& wait : frame->waits) {
        ASSERT_TRUE(frame->lock(wait.request));
        EXPECT_EQ(frame->lock(wait.request)->session, wait.waiter);
    }
}

TEST_P(Watching, ALargeHolderIsNamedButNotListed)
{
    for (int step = 100; step < 100'000; step *= 2)
        shop.root.query(fmt::format("INSERT INTO wallet SELECT id + {0}, CONCAT('w', id + {0}), 0 FROM wallet", step));
    auto& holder = shop.client({"BEGIN", "SELECT COUNT(balance) FROM wallet FOR UPDATE"});
    auto& waiter = shop.client();
    shop.block(waiter, Shop::pay(10));
    const auto status = untilWaiting(waiter);
    EXPECT_EQ(status.frame->waits.at(0).blocker, nameOf(holder));
    if (status.server.starts_with("MySQL 8") || status.server.starts_with("MySQL 9")) {
        EXPECT_EQ(status.frame->unlisted, Strings{nameOf(holder)});
        EXPECT_LT(status.frame->locks.size(), 5U);
        EXPECT_PRED2(contains, join(status.frame->notes, " "), "would stall the server");
    }
}

TEST_P(Watching, FollowedSessionsBecomeSteps)
{
    auto& a = shop.client();
    auto& b = shop.client();
    recorder().follow({nameOf(a), nameOf(b)});
    recorder().poll();
    a.query("BEGIN");
    a.query(Shop::pay(10));
    shop.client({"SELECT 'somebody else'"});
    shop.block(b, Shop::pay(10));
    untilWaiting(b);
    a.query("COMMIT");
    Shop::resultOf(b);
    until([](const CaptureStatus& status) { return status.frame->waits.empty(); });
    for (int i = 0; i < 15; ++i)
        a.query(fmt::format("SELECT {}", i));
    Recording recording;
    until([&](const CaptureStatus&) { return (recording = openRecording(path)).steps.back().sql == "SELECT 14"; });
    ASSERT_GT(recording.steps.size(), 5U);
    const auto& steps = recording.steps;
    EXPECT_EQ((Strings{steps[0].sql, steps[1].sql, steps[2].sql, steps[3].sql}),
              (Strings{"BEGIN", Shop::pay(10), Shop::pay(10), "COMMIT"}));
    EXPECT_TRUE(steps[2].blocked);
    EXPECT_EQ(steps[2].status, StepStatus::Done);
    EXPECT_EQ(recording.frame(steps[2].sentAt)->waits.size(), 1U);
    EXPECT_EQ(steps[3].note, "");
    EXPECT_PRED2(contains, steps[4].note, "missed");
}

TEST_P(Watching, AnAccountWithOnlyProcessIsToldWhatItLacks)
{
    watcher.user = shop.schema;
    shop.root.query(fmt::format("CREATE USER {}@localhost", watcher.user));
    try {
        recorder();
        ADD_FAILURE() << "An empty view would mean no privilege.";
    } catch (const Error& error) {
        EXPECT_PRED2(contains, error.what(), "GRANT PROCESS");
        EXPECT_FALSE(std::filesystem::exists(path));
    }
    shop.root.query(fmt::format("GRANT PROCESS ON *.* TO {}@localhost", watcher.user));
    auto& holder = shop.client({"BEGIN", Shop::pay(10), "DO GET_LOCK('job', 0)"});
    auto& waiter = shop.client();
    auto& named = shop.client();
    shop.block(waiter, Shop::pay(10));
    named.send("DO GET_LOCK('job', 600)");
    untilWaiting(waiter);
    const auto status = untilWaiting(named);
    EXPECT_EQ(waitOf(*status.frame, named)->blocker, nameOf(holder));
    EXPECT_EQ(status.frame->session(nameOf(waiter))->statements, Strings{Shop::pay(10)});
    EXPECT_TRUE(status.frame->session(nameOf(holder))->statementsMissed);
    EXPECT_PRED2(contains, join(status.limits, " "), "GRANT SELECT ON performance_schema.*");
    EXPECT_PRED2(contains, join(status.frame->notes, " "), "GRANT SELECT ON `" + shop.schema + "`.`wallet`");
}

TEST_P(Watching, KillChecksThatItIsTheSameTransaction)
{
    auto& holder = shop.client({"BEGIN", Shop::pay(10)});
    const auto look = [&](const Connection& connection, std::uint64_t rowsChanged) {
        LiveSession seen;
        until([&](const CaptureStatus& status) {
            seen = *findIf(status.sessions, [&](const LiveSession& each) { return each.name() == nameOf(connection); });
            return seen.transaction && seen.transaction->rowsChanged == rowsChanged;
        });
        return seen;
    };
    const auto stale = look(holder, 1);
    for (const auto& statement : {std::string("COMMIT"), std::string("BEGIN"), Shop::pay(10)})
        holder.query(statement);
    EXPECT_THROW(killSession(shop.server, stale, KillScope::Connection), Error);
    holder.query(Shop::pay(20));

    auto& waiter = shop.client();
    shop.block(waiter, Shop::pay(10));
    killSession(shop.server, look(waiter, 0), KillScope::Query);
    constexpr int interrupted = 1317;
    EXPECT_EQ(Shop::resultOf(waiter).error, interrupted);
    const auto current = look(holder, 2);
    EXPECT_PRED2(contains, join(killConsequences(current, KillScope::Connection), " "), "2 row changes");
    killSession(shop.server, current, KillScope::Connection);
    EXPECT_EQ(waiter.value("SELECT balance FROM wallet WHERE id = 20 FOR UPDATE"), "200");
}

} // namespace
} // namespace lockscope::test
