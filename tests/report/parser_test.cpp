#include "tests/report/digest.h"
#include "tests/support/support.h"

namespace lockscope::test {
namespace {

std::string caveatsOf(const Deadlock& deadlock)
{
    return join(deadlock.caveats, " ");
}

std::string refusalOf(const std::string& text)
{
    try {
        parseReport(text);
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

const std::string opening =
    "*** (1) TRANSACTION:\nTRANSACTION 7, ACTIVE 1 sec\nMySQL thread id 1, query id 2 localhost root\n";

TEST(Parser, ReadsEveryRecordedReportWholeAndInItsDialect)
{
    for (const auto& path : listCases("reports", ".txt")) {
        const auto report = parseReport(readCase(path));
        ASSERT_EQ(report.deadlocks.size(), 1U) << path;
        const auto& deadlock = report.deadlocks[0];
        EXPECT_EQ(report.warnings, Strings()) << path;
        EXPECT_EQ(deadlock.dialect, contains(path, "mariadb") ? Dialect::MariaDb
                                    : contains(path, "5.7")   ? Dialect::MySqlOld
                                                              : Dialect::MySql8)
            << path;
        EXPECT_EQ(deadlock.time.size(), 19U) << path;
        const auto lines = split(deadlock.raw, '\n');
        for (const auto& member : deadlock.transactions) {
            EXPECT_TRUE(lines.at(static_cast<std::size_t>(member.line) - 1).starts_with("TRANSACTION " + member.id))
                << path;
            EXPECT_TRUE(lines.at(static_cast<std::size_t>(member.waits.value().line) - 1).starts_with("Record lock"))
                << path;
        }
    }
}

TEST(Parser, FindsEveryDeadlockOfALogWithOrWithoutMarks)
{
    const std::map<std::string, std::size_t> counts{
        {"mysql-5.7", 98}, {"mysql-8.4-default-verbosity", 95}, {"mysql-8.4-verbosity-3", 26}, {"mariadb-10.11", 98}};
    for (const auto& [name, count] : counts) {
        const auto report = parseReport(readCase("logs/" + name + ".log"));
        EXPECT_EQ(report.deadlocks.size(), count) << name;
        EXPECT_EQ(report.warnings, Strings()) << name;
        for (const auto& deadlock : report.deadlocks) {
            EXPECT_EQ(deadlock.time.empty(), contains(name, "default")) << name;
            for (const auto& member : deadlock.transactions)
                EXPECT_TRUE(member.waits && !member.sql.empty() && !contains(member.sql, "InnoDB")) << deadlock.raw;
        }
    }
}

TEST(Parser, LeavesADeadlockBehindWhenTheLogGoesOn)
{
    std::string chatter;
    while (chatter.size() <= maxTransactionText)
        chatter += "2026-01-02T03:04:05.000000Z 9 [Warning] [MY-010055] [Server] " + std::string(4000, 'x') + "\n";
    const auto report = parseReport(readCase("logs/mysql-8.4-default-verbosity.log") + chatter);
    EXPECT_EQ(report.deadlocks.size(), 95U);
    EXPECT_FALSE(contains(report.deadlocks.back().raw, "[Server]"));
    EXPECT_EQ(parseReport(opening + "DO 1\n" + chatter).deadlocks.size(), 1U);
}

TEST(Parser, ReadsMySql50)
{
    const std::string text = R"(080102  3:04:05
*** (1) TRANSACTION:
TRANSACTION 0 51, ACTIVE 4 sec, process no 9, OS thread id 11 starting index read
LOCK WAIT 3 lock struct(s), heap size 320
MySQL thread id 4, query id 9 localhost root Updating
update kiln set heat = 1 where id = 2
*** (1) WAITING FOR THIS LOCK TO BE GRANTED:
RECORD LOCKS space id 0 page no 50 n bits 72 index `by heat` of table `works/kiln` trx id 0 51 lock_mode X waiting
Record lock, heap no 2 PHYSICAL RECORD: n_fields 2; compact format; info bits 32 0: len 4; hex 80000007; asc     ;; 1: SQL NULL;
*** (2) TRANSACTION:
TRANSACTION 0 52, ACTIVE (PREPARED) 2 sec
insert into kiln values (3)
*** (2) WAITING FOR THIS LOCK TO BE GRANTED:
TABLE LOCK table `works/kiln` trx id 0 52 lock mode AUTO-INC waiting
*** WE ROLL BACK TRANSACTION (2)
)";
    EXPECT_EQ(
        digestOf(text),
        "victim 2\n0 51: update kiln set heat = 1 where id = 2\n  waits kiln.by heat  X next-key (7, NULL (guess))\n"
        "0 52: insert into kiln values (3)\n  waits kiln.  AUTO-INC auto-inc (key not shown)\n");
    const auto deadlock = parseReport(text).deadlocks.at(0);
    EXPECT_EQ(deadlock.time, "2008-01-02 03:04:05");
    EXPECT_TRUE(deadlock.transactions[0].waits->deleteMarked);
}

TEST(Parser, ReadsAGaleraConflictAsTheApplierWaitingForTheVictimsLock)
{
    const std::string conflict = R"(*** Priority TRANSACTION:
TRANSACTION 91, ACTIVE 0 sec starting index read
1 lock struct(s), heap size 360, 0 row lock(s)
MySQL thread id 2, OS thread handle 0x7f, query id 52 System lock

*** Victim TRANSACTION:
TRANSACTION 90, ACTIVE 3 sec
2 lock struct(s), heap size 360, 1 row lock(s), undo log entries 1
MySQL thread id 5, OS thread handle 0x7e, query id 50 localhost root
update kiln set heat = 2
*** WAITING FOR THIS LOCK TO BE GRANTED:
RECORD LOCKS space id 8 page no 4 n bits 72 index `PRIMARY` of table `works`.`kiln` trx id 90 lock_mode X
170102 20:05:18 [Note] WSREP: cluster conflict due to high priority abort for threads:
   THD: 2, mode: applier, state: executing, conflict: no conflict, seqno: 17
)";
    const auto report = parseReport(conflict + conflict);
    ASSERT_EQ(report.deadlocks.size(), 2U);
    EXPECT_EQ(report.warnings, Strings());
    EXPECT_EQ(report.deadlocks[1].kind, DeadlockKind::ClusterConflict);
    EXPECT_EQ(report.deadlocks[1].time, "2017-01-02 20:05:18");
    EXPECT_EQ(digestOf(conflict),
              "victim 2\n91: \n90: update kiln set heat = 2\n  holds kiln.PRIMARY  X next-key (key not shown)\n");
}

TEST(Parser, ReadsASearchThatWentTooDeep)
{
    const auto deadlock =
        parseReport(
            R"(130102 17:39:24TOO DEEP OR LONG SEARCH IN THE LOCK TABLE WAITS-FOR GRAPH, WE WILL ROLL BACK FOLLOWING TRANSACTION

*** TRANSACTION:
TRANSACTION 3AF, ACTIVE 0 sec setting auto-inc lock
MySQL thread id 4, OS thread handle 0x7f, query id 9 localhost root update
INSERT INTO kiln VALUES (NULL)
*** WAITING FOR THIS LOCK TO BE GRANTED:
TABLE LOCK table `works`.`kiln` trx id 3AF lock mode AUTO-INC waiting
*** WE ROLL BACK TRANSACTION (2)
)")
            .deadlocks.at(0);
    EXPECT_EQ(deadlock.kind, DeadlockKind::TooDeep);
    EXPECT_EQ(deadlock.victim, 1);
    EXPECT_TRUE(contains(caveatsOf(deadlock), "No cycle is proved"));
}

TEST(Parser, DoubtsAVictimThatMariaDbCannotHaveChosen)
{
    const auto text = readCase("reports/delayed_task.mariadb-10.11.txt");
    const auto naming = [&](int victim) {
        auto changed = text;
        changed[text.find('(', text.find("WE ROLL BACK")) + 1] = static_cast<char>('0' + victim);
        return caveatsOf(parseReport(changed).deadlocks.at(0));
    };
    EXPECT_TRUE(contains(naming(0), "does not say which"));
    EXPECT_FALSE(contains(naming(1), "lightest"));
    EXPECT_TRUE(contains(naming(2), "lightest"));
}

TEST(Parser, MergesALiveTransactionThatIsPrintedTwice)
{
    const std::string heading = "---TRANSACTION 1290, ACTIVE 1 sec\n"
                                "2 lock struct(s), heap size 1136, 1 row lock(s), undo log entries 1\n"
                                "MySQL thread id 5, OS thread handle 1403, query id 12 localhost root\n";
    const std::string table = "TABLE LOCK table `works`.`kiln` trx id 1290 lock mode IX\n";
    const std::string record = "RECORD LOCKS space id 23 page no 3 n bits 72 index PRIMARY of table `works`.`kiln` "
                               "trx id 1290 lock_mode X locks rec but not gap\nRecord lock, heap no 2\n";
    for (const auto& again : {table + record, record}) {
        const auto live = parseReport(fmt::format("------------\nTRANSACTIONS\n------------\n{0}{1}{0}{2}"
                                                  "--------\nFILE I/O\n--------\n",
                                                  heading, table, again))
                              .live;
        ASSERT_EQ(live.transactions.size(), 1U);
        EXPECT_EQ(live.transactions[0].holds.size(), 2U);
        EXPECT_EQ(live.structuresListed.at(5), again == record ? 1 : 2);
    }
}

TEST(Parser, KeepsAStatementThatLooksLikeAReport)
{
    const std::string statement =
        "UPDATE t SET note = '\n-------------\nRECORD LOCKS are slow\nTRANSACTIONS\n*** stars\n' WHERE id = 1";
    const auto text = opening + statement + "\n*** (1) WAITING FOR THIS LOCK TO BE GRANTED:\n";
    EXPECT_EQ(parseReport(text).deadlocks.at(0).transactions.at(0).sql, statement);
}

TEST(Parser, MarksAStatementThatTheServerCutInsideACharacter)
{
    const auto statement = "INSERT INTO t VALUES ('" + std::string(2972, 'x') + "杭州";
    const auto member = parseReport(opening + statement.substr(0, 3000) + "\n").deadlocks.at(0).transactions.at(0);
    EXPECT_TRUE(member.sqlCut);
    EXPECT_TRUE(member.sql.ends_with("x杭"));
}

TEST(Parser, NamesTheLineThatIsDamaged)
{
    const auto lock = opening + "DO 1\n*** (1) WAITING FOR THIS LOCK TO BE GRANTED:\n";
    EXPECT_TRUE(parseReport(lock + "RECORD LOCKS space id 1 <anonymized>\n").warnings.at(0).starts_with("Line 6: "));
    auto report = parseReport(
        lock + "RECORD LOCKS page no 3 index k of table `a`.`t` trx id 7 lock_mode X waiting\n"
               "Record lock, heap no 2 PHYSICAL RECORD: n_fields 2\n 0: len 4; hex 80000001;\n 1: len 4; hex 80...\n");
    EXPECT_TRUE(report.warnings.at(0).starts_with("Line 7: "));
    decodeKeys(report.deadlocks.at(0), {});
    EXPECT_EQ(keyText(report.deadlocks[0].transactions.at(0).waits->key, {}, false), "1 (cut) (guess)");
}

TEST(Parser, GivesNoLockToTheWrongTransactionWhenAHeadingIsLeftOut)
{
    auto text = sectionOf(readCase("reports/opposite_order_updates.mysql-5.7.txt"));
    const auto whole = parseReport(text).deadlocks.at(0).transactions.at(0);
    const auto start = text.find("*** (2) TRANSACTION");
    text.erase(start, text.find("*** (2) HOLDS") - start);
    const auto first =
        parseReport(replaceAll(text, "MySQL thread", "# the thread\nMySQL thread")).deadlocks.at(0).transactions.at(0);
    EXPECT_EQ(first.sql, whole.sql);
    EXPECT_TRUE(first.holds.empty());
    EXPECT_EQ(first.waits.value().heapNo, whole.waits->heapNo);
}

TEST(Parser, ReadsNamesThatHoldItsKeywords)
{
    const auto lock =
        parseLockLine("RECORD LOCKS space id 1 page no 3 n bits 8 index rest of table x of table `a b`.`c``d` "
                      "/* Partition `p`, Subpartition `p s` */ trx id 7 lock mode S")
            .value()
            .lock;
    EXPECT_EQ((Strings{lock.index, lock.schema, lock.table, lock.partition}),
              (Strings{"rest of table x", "a b", "c`d", "p s"}));
}

TEST(Parser, SaysThatTheJsonLogHasNoTransactions)
{
    const auto report = parseReport(
        R"({ "prio" : 3, "err_code" : 12468, "msg" : "Transactions deadlock detected, dumping detailed information." })");
    EXPECT_TRUE(report.deadlocks.empty());
    EXPECT_TRUE(contains(report.warnings.at(0), "log_sink_internal"));
}

TEST(Parser, RefusesWhatIsPastItsLimits)
{
    EXPECT_TRUE(contains(refusalOf("\n" + std::string(maxLineLength + 1, 'x')), "line 2 is longer"));
    EXPECT_TRUE(contains(refusalOf(opening + std::string(maxStatementLength + 1, 'x')), "a statement is longer"));
    std::string endless = opening;
    for (std::size_t i = 0; i < maxCycleLength; ++i)
        endless += "*** (2) TRANSACTION:\nTRANSACTION 8, ACTIVE 1 sec\n";
    EXPECT_TRUE(contains(refusalOf(endless), "more than 1000 transactions"));
    EXPECT_EQ(refusalOf(opening + std::string(maxStatementLength - 1, 'x')), "");
}

} // namespace
} // namespace lockscope::test
