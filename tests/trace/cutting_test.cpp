#include "core/input/trace/templates.h"
#include "tests/support/scratch_file.h"
#include "tests/trace/logs.h"

#include <gtest/gtest.h>

namespace lockscope::test {
namespace {

const std::string connects = "7 Connect\tapp@localhost on shop using TCP/IP";

Strings cut(const Strings& entries)
{
    return linesIn(generalLog(entries));
}

TEST(Cutting, FollowsAutocommitAndImplicitCommits)
{
    EXPECT_EQ(cut({connects, "DO 1", "SET autocommit=0", "DO 2", "DO 3", "commit", "DO 4", "TRUNCATE t", "DO 5",
                   "CREATE TEMPORARY TABLE u (i INT)", "/*!40101 SET @@session.autocommit = ON */", "DO 6", "BEGIN",
                   "DO 7", "START TRANSACTION", "DO 8", "7 Quit\t"}),
              (Strings{"7 alone: DO 1", "7 commit: DO 2; DO 3", "7 commit: DO 4", "7 alone: TRUNCATE t",
                       "7 commit: DO 5; CREATE TEMPORARY TABLE u (i INT)", "7 alone: DO 6", "7 commit: DO 7",
                       "7 rollback: DO 8"}));
}

TEST(Cutting, KeepsSavepointsAndFollowsXaAndChains)
{
    EXPECT_EQ(cut({connects, "XA START 'x'", "SAVEPOINT a", "DO 1", "ROLLBACK TO a", "XA END 'x'", "XA PREPARE 'x'",
                   "XA COMMIT 'x'", "BEGIN; DO 2; COMMIT AND CHAIN", "DO 3", "DO 4"}),
              (Strings{"7 commit: SAVEPOINT a; DO 1; ROLLBACK TO a", "7 commit: DO 2", "7 unfinished: DO 3; DO 4"}));
}

TEST(Cutting, TellsTheModeOfAConnectionThatIsOlderThanTheLog)
{
    const auto pooled =
        transactionsIn(generalLog({"DO 1", "DO 2", "COMMIT", "DO 3", "DO 4", "ROLLBACK", "DO 5", "DO 6"}));
    EXPECT_EQ(mapped(pooled, lineOf),
              (Strings{"7 commit: DO 1; DO 2", "7 rollback: DO 3; DO 4", "7 unfinished: DO 5; DO 6"}));
    EXPECT_EQ(mapped(pooled, &trace::Transaction::startSeen), (std::vector{false, true, true}));
    EXPECT_EQ(cut({"DO 1", "DO 2", "BEGIN", "DO 3", "COMMIT", "DO 4"}),
              (Strings{"7 alone: DO 1", "7 alone: DO 2", "7 commit: DO 3", "7 alone: DO 4"}));
}

TEST(Cutting, GivesEachTransactionTheSettingsThatItBeganWith)
{
    const auto all = transactionsIn(
        generalLog({connects, "SET SESSION sql_mode = 'ANSI_QUOTES', tx_isolation = 'READ-COMMITTED'", "DO 1",
                    "7 Init DB\tother", "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE", "BEGIN", "DO 2", "COMMIT",
                    "DO 3", "7 Change user\tadmin@localhost on third using TCP/IP", "DO 4"}));
    EXPECT_EQ(mapped(all, lineOf), (Strings{"7 alone READ COMMITTED: DO 1", "7 commit SERIALIZABLE: DO 2",
                                            "7 alone READ COMMITTED: DO 3", "7 alone: DO 4"}));
    EXPECT_EQ(mapped(all, [](const auto& each) { return each.settings->user + "@" + each.settings->database; }),
              (Strings{"app@shop", "app@other", "app@other", "admin@third"}));
    EXPECT_EQ(all[0].settings->statements().back(), "SET SESSION sql_mode = 'ANSI_QUOTES'");
}

TEST(Cutting, GoesOnAcrossRotationButNotAcrossARestart)
{
    const std::string banner = "mysqld, Version: 8.0.33 (Source). started with:\nTcp port: 3306  Unix socket: s\n"
                               "Time                 Id Command    Argument\n";
    const ScratchFile older(banner + generalLog({connects, "BEGIN", "DO 1"}));
    const ScratchFile newer(banner + generalLog({"DO 2", "COMMIT", "BEGIN", "DO 3"}, 16) + banner +
                            generalLog({connects, "DO 4"}, 17));
    trace::LogSummary summary;
    EXPECT_EQ(linesInFiles({newer.path, older.path}, &summary),
              (Strings{"7 commit: DO 1; DO 2", "7 rollback: DO 3", "7 alone: DO 4"}));
    EXPECT_EQ(summary.server, "mysql 8.0");
    EXPECT_EQ(summary.statements, 7U);
}

TEST(Cutting, TakesExecutionsAndWritesBinaryValuesAsText)
{
    EXPECT_EQ(cut({connects, "7 Prepare\tDO ?", "7 Execute\tDO '\xFF\xFE'", "7 Close stmt\t"}),
              Strings{"7 alone: DO  x'FFFE'"});
}

trace::TemplateSet templatesOf(const Strings& entries)
{
    trace::TemplateSet set(2);
    for (auto& transaction : transactionsIn(generalLog(entries)))
        set.add(std::move(transaction));
    return set;
}

TEST(Templates, FoldLoopsBatchesAndSavepointNames)
{
    Strings entries;
    for (const int items : {1, 5, 2}) {
        entries.insert(entries.end(), {"BEGIN", fmt::format("SAVEPOINT s{}", items)});
        std::string rows = "(0, NOW())";
        for (int i = 0; i < items; ++i) {
            entries.push_back(fmt::format("SELECT * FROM item WHERE id = {} FOR UPDATE /* n={} */", i, i));
            entries.push_back(fmt::format("UPDATE item SET note = 'it''s {}' WHERE id = -{}", i, i));
            rows += ", (1, NOW())";
        }
        entries.insert(entries.end(), {"INSERT INTO t2 VALUES " + rows, "COMMIT"});
    }
    entries.insert(entries.end(), {"BEGIN", "INSERT INTO t3 VALUES (1, NOW())", "COMMIT"});
    const auto set = templatesOf(entries);
    ASSERT_EQ(set.all().size(), 2U);
    const auto& cart = *set.ranked().front();
    EXPECT_EQ(cart.count, 3U);
    EXPECT_EQ(cart.repeated, (std::vector{false, true, true, false}));
    EXPECT_EQ(cart.tables, (Strings{"item", "t2"}));
    ASSERT_EQ(cart.samples.size(), 2U);
    for (const auto& run : cart.samples)
        for (std::size_t i = 0; i < run.places.size(); ++i)
            EXPECT_TRUE(
                cart.statements.at(run.places[i]).starts_with(lower(run.transaction.statements[i].sql.substr(0, 6))));
}

TEST(Templates, SeeThroughATestFrameworksTransaction)
{
    const auto test = transactionsIn(generalLog({"BEGIN", "DO 1", "SAVEPOINT `a`", "DO 2", "SAVEPOINT b", "DO 3",
                                                 "RELEASE SAVEPOINT b", "RELEASE SAVEPOINT `a`", "SAVEPOINT c", "DO 4",
                                                 "ROLLBACK TO SAVEPOINT c", "RELEASE SAVEPOINT c", "ROLLBACK"}));
    EXPECT_EQ(mapped(trace::withoutTestWrapper(test.at(0)), lineOf),
              (Strings{"7 alone: DO 1", "7 commit: DO 2; SAVEPOINT b; DO 3; RELEASE SAVEPOINT b", "7 rollback: DO 4"}));
}

TEST(QueryTags, AreReadInBothStyles)
{
    using Tags = std::map<std::string, std::string>;
    EXPECT_EQ(trace::queryTags("DO '/*a=b*/' /*controller='cart',route='%%2Fbuy'*/"),
              (Tags{{"controller", "cart"}, {"route", "/buy"}}));
    EXPECT_EQ(trace::queryTags("/*action:show,line:app/a.rb:7*/ DO 1"),
              (Tags{{"action", "show"}, {"line", "app/a.rb:7"}}));
}

} // namespace
} // namespace lockscope::test
