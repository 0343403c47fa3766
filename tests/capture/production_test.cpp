#include "core/base/model/describe.h"
#include "core/live/capture/checkup.h"
#include "core/live/capture/kill.h"
#include "tests/capture/live_server.h"

namespace lockscope::test {
namespace {

class Production : public LiveServer {
protected:
    bool mariaDb() const { return GetParam().starts_with("mariadb"); }

    /// Sends the statement, and gives the lock that it then waits for, which has to be the blocker's.
    Lock obstacle(Connection& waiter, const std::string& statement, const Connection& blocker)
    {
        waiter.send(statement);
        const auto status = untilWaiting(waiter);
        const auto* wait = waitOf(*status.frame, waiter);
        EXPECT_EQ(wait->blocker, nameOf(blocker)) << statement;
        const auto* lock = status.frame->lock(wait->obstacle);
        return lock ? *lock : Lock();
    }

    void awaitState(const Connection& connection, const std::string& state)
    {
        ASSERT_TRUE(eventually([&] {
            return shop.root.value(fmt::format("SELECT STATE FROM information_schema.PROCESSLIST WHERE ID = {}",
                                               connection.id())) == state;
        }));
    }
};

TEST_P(Production, NamesACopyingAlterByTheLockThatItHasUpgradedTo)
{
    // Its new column makes the copy take minutes.
    shop.root.query("CREATE TABLE big (id INT PRIMARY KEY, v CHAR(200))");
    shop.root.query("INSERT INTO big VALUES (1, '')");
    for (int rows = 1; rows < 16384; rows *= 2)
        shop.root.query(fmt::format("INSERT INTO big SELECT id + {}, v FROM big", rows));
    recorder();
    auto& alter = shop.client();
    alter.send("ALTER TABLE big ADD slow CHAR(128) AS (SHA2(REPEAT(id, 200000), 512)) STORED, ALGORITHM = COPY, LOCK = "
               "SHARED");
    awaitState(alter, "copy to tmp table");
    const auto lock = obstacle(shop.client(), "UPDATE big SET v = 'x' WHERE id = 1", alter);
    EXPECT_EQ(lock.mode, "SHARED_NO_WRITE");
}

TEST_P(Production, NamesTheHolderOfLockTablesReadAndNoOtherReader)
{
    shop.client({"BEGIN", "SELECT * FROM wallet"});
    auto& holder = shop.client({"LOCK TABLES wallet READ"});
    shop.client({"BEGIN", "SELECT * FROM wallet"});
    auto& writer = shop.client();
    EXPECT_EQ(obstacle(writer, Shop::pay(10), holder).mode, "SHARED_READ_ONLY");
    EXPECT_EQ(untilWaiting(writer).frame->waits.size(), 1U);
}

TEST_P(Production, AGlobalReadLockWaitsForTheRunningWriterAndNotForThoseBehindIt)
{
    auto& gate = shop.client({"DO GET_LOCK('gate', 0)"});
    auto& writer = shop.client();
    obstacle(writer, "UPDATE wallet SET balance = GET_LOCK('gate', 600) WHERE id = 10", gate);
    auto& backup = shop.client();
    obstacle(backup, "FLUSH TABLES WITH READ LOCK", writer);
    auto& late = shop.client();
    obstacle(late, Shop::pay(20), backup);
    EXPECT_EQ(untilWaiting(late).frame->waits.size(), 3U);
}

TEST_P(Production, NamesTheBackupThatStopsACommit)
{
    auto& writer = shop.client({"BEGIN", Shop::pay(10)});
    auto& backup = mariaDb() ? shop.client({"BACKUP STAGE START", "BACKUP STAGE BLOCK_COMMIT"})
                             : shop.client({"FLUSH TABLES WITH READ LOCK"});
    EXPECT_TRUE(obstacle(writer, "COMMIT", backup).granted);
}

TEST_P(Production, ShowsTheLockThatTheRootOfAPileUpHolds)
{
    auto& root = shop.client({"BEGIN", "SELECT * FROM entry"});
    auto& alter = shop.client();
    obstacle(alter, "ALTER TABLE entry ADD note INT", root);
    const auto status = untilWaiting(alter);
    EXPECT_EQ(summarizeHeld(*status.frame, nameOf(root), *status.catalog, false),
              Strings{"SHARED_READ metadata · entry"});
}

TEST_P(Production, ExplainsAPreparedXaTransactionAsABlocker)
{
    shop.client({"XA START 'x'", Shop::pay(10), "XA END 'x'", "XA PREPARE 'x'"});
    shop.clients.pop_back();
    auto& waiter = shop.client();
    shop.block(waiter, Shop::pay(10));
    const auto status = until([&](const CaptureStatus& now) {
        return waitOf(*now.frame, waiter) && waitOf(*now.frame, waiter)->blocker.starts_with("#trx");
    });
    const auto& name = waitOf(*status.frame, waiter)->blocker;
    EXPECT_PRED2(contains, status.frame->session(name)->explanation, "XA RECOVER");
    const auto* live = findIf(status.sessions, [&](const LiveSession& each) { return each.name() == name; });
    EXPECT_THROW(killSession(watcher, *live, KillScope::Connection), Error);
    shop.root.query("XA ROLLBACK 'x'");
}

TEST_P(Production, FindsTheStatementWhoseTriggerWaited)
{
    shop.root.query("CREATE TABLE payment (wallet INT)");
    shop.root.query("CREATE TRIGGER pay AFTER INSERT ON payment FOR EACH ROW UPDATE wallet SET balance = balance + 1 "
                    "WHERE id = NEW.wallet");
    recorder();
    auto& a = shop.client({"BEGIN", Shop::pay(10)});
    auto& b = shop.client({"BEGIN", Shop::pay(20)});
    shop.block(a, "INSERT INTO payment VALUES (20)");
    EXPECT_EQ(b.attempt("INSERT INTO payment VALUES (10)").error + Shop::resultOf(a).error, deadlockError);
    until([](const CaptureStatus& now) { return now.totals.deadlocks > 0; });
    const auto deadlock = openRecording(path).deadlocks.at(0);
    // Only from MySQL 8 on does the history have the ids that lead from the one to the other.
    for (const auto& member : deadlock.transactions)
        EXPECT_EQ(member.sql.starts_with("INSERT") && member.earlierStatements.size() == 2,
                  deadlock.dialect == Dialect::MySql8)
            << member.sql;
}

TEST_P(Production, MarksAStatementThatTheServerHasCut)
{
    auto& holder = shop.client({"BEGIN", Shop::pay(10)});
    auto& waiter = shop.client();
    obstacle(waiter, Shop::pay(10) + " AND owner <> '" + std::string(20'000, 'x') + "'", holder);
    EXPECT_TRUE(untilWaiting(waiter).frame->session(nameOf(waiter))->sql.ends_with("xxx..."));
}

TEST_P(Production, SaysWhatAnAccountCanDoAndItsOwnStatementsMendTheRest)
{
    const auto user = "u" + platform::randomHex(6);
    shop.root.query(fmt::format("CREATE USER {}@localhost", user));
    watcher.user = user;
    const auto mend = [&] {
        for (const auto& ability : checkConnection(watcher).abilities)
            for (auto at = ability.detail.find("GRANT");
                 at != std::string::npos && ability.result != Ability::Result::NotTried;
                 at = ability.detail.find("GRANT", at + 1))
                shop.root.query(
                    replaceAll(ability.detail.substr(at, ability.detail.find(';', at) - at), "`schema`", shop.schema));
    };
    const auto count = [&](Ability::Result result) {
        return std::ranges::count(checkConnection(watcher).abilities, result, &Ability::result);
    };
    EXPECT_FALSE(checkConnection(watcher).canCapture);
    EXPECT_EQ(count(Ability::Result::Fails), 2);
    mend();
    EXPECT_TRUE(checkConnection(watcher).canCapture);
    EXPECT_EQ(count(Ability::Result::Fails), 0);
    // 5.7 does not count every deadlock.
    EXPECT_EQ(count(Ability::Result::Limited), GetParam() == "mysql-5.7" ? 1 : 0);

    shop.client({"BEGIN", Shop::pay(10)});
    const auto status = until([](const CaptureStatus& now) { return !now.transactions.empty(); });
    const auto victim = *findIf(status.sessions, [](const LiveSession& each) { return each.transaction.has_value(); });
    const auto refusal = [&] {
        try {
            killSession(watcher, victim, KillScope::Connection);
        } catch (const Error& error) {
            return std::string(error.what());
        }
        return std::string();
    };
    shop.root.query("CREATE PROCEDURE mysql.rds_kill(id BIGINT) DO 0");
    shop.root.query(fmt::format("GRANT EXECUTE ON PROCEDURE mysql.rds_kill TO {}@localhost", user));
    EXPECT_PRED2(contains, refusal(), "CALL mysql.rds_kill(" + victim.id + ")");
    shop.root.query("DROP PROCEDURE mysql.rds_kill");
    // From 8.0 on, root is a system account, and killing its sessions takes two grants.
    auto hint = refusal();
    for (int grants = 0; grants < 2 && contains(hint, "GRANT"); ++grants, hint = refusal())
        shop.root.query(hint.substr(hint.find("GRANT")));
    EXPECT_EQ(hint, "");
}

TEST_P(Production, SaysWhenTheServerIsSetToReportNoDeadlock)
{
    const auto* setting = mariaDb() ? "innodb_deadlock_report" : "innodb_deadlock_detect";
    shop.root.query(fmt::format("SET GLOBAL {} = 'off'", setting));
    EXPECT_PRED2(contains, join(recorder().poll().limits, " "), fmt::format("SET GLOBAL {} =", setting));
    shop.root.query(fmt::format("SET GLOBAL {} = DEFAULT", setting));
}

ON_EVERY_SERVER(Production);

using Replica = testing::TestWithParam<std::string>;

TEST_P(Replica, ExplainsAnApplierAsABlocker)
{
    const auto port = std::to_string(freePort());
    const auto source = Server::startSandbox(GetParam(), {},
                                             {"--skip-networking=0", "--bind-address=127.0.0.1", "--port=" + port,
                                              "--log-bin=log", "--server-id=7", "--binlog-format=ROW"});
    Shop written(source.observer, "replicated");
    written.root.query("CREATE USER copy@localhost");
    written.root.query("GRANT REPLICATION SLAVE ON *.* TO copy@localhost");
    const auto replica = Server::startSandbox(GetParam(), {}, {"--server-id=8"});
    Shop read(replica.observer, "replicated");
    const bool modern = readCapabilities(read.root).version.hasDataLocks();
    auto shown = written.root.attempt("SHOW MASTER STATUS");
    const auto position = (shown.set ? shown : written.root.attempt("SHOW BINARY LOG STATUS")).set->rows.at(0);
    read.root.query(fmt::format("CHANGE {1}{0} TO {0}_HOST = '127.0.0.1', {0}_PORT = {2}, {0}_USER = 'copy', "
                                "{0}_LOG_FILE = '{3}', {0}_LOG_POS = {4}",
                                modern ? "SOURCE" : "MASTER", modern ? "REPLICATION " : "", port, textAt(position, 0),
                                textAt(position, 1)));
    read.root.query(modern ? "START REPLICA" : "START SLAVE");

    auto& holder = read.client({"BEGIN", Shop::pay(20)});
    written.client({"BEGIN", Shop::pay(10), Shop::pay(20), "COMMIT"});
    const platform::PrivateFolder folder;
    Recorder recorder(replica.observer, {folder.path() / "capture"});
    const auto first = pollUntil(recorder, [](const CaptureStatus& now) { return !now.frame->waits.empty(); });
    const auto applier = first.frame->waits.front().waiter;
    EXPECT_EQ(first.frame->waits.front().blocker, nameOf(holder));
    auto& waiter = read.client();
    waiter.send(Shop::pay(10));
    const auto status = pollUntil(recorder, [&](const CaptureStatus& now) { return waitOf(*now.frame, waiter); });
    EXPECT_EQ(waitOf(*status.frame, waiter)->blocker, applier);
    EXPECT_PRED2(contains, status.frame->session(applier)->explanation, "replication applier");
    EXPECT_EQ(status.frame->session(nameOf(holder))->explanation, "");
}

ON_EVERY_SERVER(Replica);

} // namespace
} // namespace lockscope::test
