#include "core/sql/fingerprint.h"
#include "core/sql/lexer.h"
#include "core/sql/script.h"
#include "core/sql/statement.h"

#include <gtest/gtest.h>

namespace lockscope::sql {
namespace {

Strings tablesOf(std::string_view text)
{
    return mapped(analyze(text).tables, &RowSource::name);
}

TEST(Lexer, KeepsKeywordsInStringsAndCommentsOutOfTheCode)
{
    EXPECT_FALSE(mentions("SELECT 'it''s @error', \"\\\" @error\" /* @error */ -- @error", {"@error"}));
    EXPECT_TRUE(mentions("SELECT 1--@error", {"@error"}));
    EXPECT_TRUE(mentions("/*!40101 SET @@session.autocommit = 0 */", {"autocommit"}));
}

TEST(Lexer, QuotesWhatUsersWrite)
{
    EXPECT_EQ(writeName("order"), "`order`");
    EXPECT_EQ(writeName("a`b"), "`a``b`");
    EXPECT_EQ(writeName("plain_1"), "plain_1");
    EXPECT_EQ(quoteString("O'Neil"), "'O''Neil'");
    EXPECT_EQ(quoteString("\\"), "_utf8mb4 x'5C'");
}

TEST(Fingerprint, IgnoresValuesCaseAndTheLengthOfLists)
{
    EXPECT_EQ(fingerprint("UPDATE `t` SET a = -1 WHERE b IN (1, 2,'x') /* c */"),
              fingerprint("update t  set a=7 where b in(?)"));
    EXPECT_EQ(fingerprint("INSERT INTO t VALUES (1,NULL),(2,'b')"), fingerprint("INSERT INTO t VALUES (3,4)"));
    EXPECT_NE(fingerprint("UPDATE t SET a = a - 1"), fingerprint("UPDATE t SET a = a + 1"));
}

TEST(Fingerprint, TakesDoubleQuotesForNamesOnlyWhereTheStatementShowsAnsiQuotes)
{
    EXPECT_EQ(fingerprint(R"(UPDATE "node" SET "vid"='7' WHERE "nid" = '3')"), "update node set vid = ? where nid = ?");
    EXPECT_EQ(analyze(R"(DELETE FROM "cache" WHERE "cid" = 'a')").equality("cid"), "'a'");
    EXPECT_EQ(fingerprint(R"(UPDATE t SET a = TRIM("x" FROM "secret") WHERE b = "y")"),
              "update t set a = trim (? from ?) where b = ?");
    EXPECT_FALSE(usesAnsiQuotes(R"(PREPARE s FROM "SELECT 1")"));
}

TEST(Script, FollowsDelimiterLines)
{
    const auto pieces =
        splitScript("SELECT ';'; -- one\nDELIMITER $$\nCREATE PROCEDURE p() BEGIN DO 1; END$$\ndelimiter ;\nDO 2");
    EXPECT_EQ(mapped(pieces, &Piece::text), (Strings{"SELECT ';'", "CREATE PROCEDURE p() BEGIN DO 1; END", "DO 2"}));
}

TEST(Script, DropsTheDefinerOfADump)
{
    EXPECT_EQ(squeeze(withoutDefiner("/*!50003 CREATE*/ /*!50017 DEFINER=`app`@`%`*/ /*!50003 TRIGGER x */")),
              "/*!50003 CREATE*/ /*!50017 */ /*!50003 TRIGGER x */");
}

TEST(Statement, FindsItsTables)
{
    EXPECT_EQ(
        tablesOf("SELECT EXTRACT(DAY FROM d) FROM a x FORCE INDEX (i), `b` JOIN s.c ON 1 WHERE e IN (SELECT 1 FROM f)"),
        (Strings{"a", "b", "c", "f"}));
    EXPECT_EQ(tablesOf("INSERT IGNORE INTO a (x) SELECT x FROM b"), (Strings{"a", "b"}));
    EXPECT_EQ(tablesOf("LOCK TABLES a WRITE, b READ"), (Strings{"a", "b"}));
    EXPECT_EQ(tablesOf("CREATE INDEX i ON a (x)"), Strings{"a"});
}

TEST(Statement, SplitsOnlyTheTermsThatAllRowsMustMeet)
{
    const auto statement = analyze("UPDATE t SET a = f(1, 2), t.b = 3 WHERE t.c BETWEEN 1 AND 5 AND (d = 'x' AND 7 = "
                                   "e) AND (f = 1 OR g = 2) LIMIT 1");
    EXPECT_EQ(mapped(statement.assignments, &Assignment::column), (Strings{"a", "b"}));
    EXPECT_EQ(mapped(statement.conditions, &Condition::column), (Strings{"c", "d", "e", ""}));
    EXPECT_EQ(statement.equality("E"), "7");
    EXPECT_EQ(statement.at(statement.limit), "1");
    EXPECT_FALSE(analyze("DELETE FROM t WHERE a = 1 OR b = 2").equality("a"));
}

TEST(Statement, ReadsInsertsAndLockingReads)
{
    const auto insert =
        analyze("INSERT INTO t (a, `b`) VALUES (1, 'x,y'), (2, NOW()) ON DUPLICATE KEY UPDATE b = VALUES(b)");
    EXPECT_EQ(insert.insertRows, (std::vector<Strings>{{"1", "'x,y'"}, {"2", "NOW()"}}));
    EXPECT_TRUE(insert.upsert && insert.assignment("b"));
    const auto read = analyze("SELECT a, b INTO @A, @b FROM t WHERE c = 1 LOCK IN SHARE MODE");
    EXPECT_EQ(read.into, (Strings{"@a", "@b"}));
    EXPECT_EQ(read.readLock, ReadLock::Shared);
    EXPECT_EQ(read.with(read.lockClause, ""), "SELECT a, b INTO @A, @b FROM t WHERE c = 1");
}

TEST(Statement, SurvivesBeingCutAnywhere)
{
    const std::string whole = "WITH c AS (SELECT 1) INSERT INTO `t` (a, b) VALUES (1, 'x'), (2, (SELECT 3 FROM u WHERE "
                              "(v = 1) ORDER BY w)) ON DUPLICATE KEY UPDATE b = 2";
    for (std::size_t start : {0U, 21U})
        for (std::size_t length = 0; length + start <= whole.size(); ++length) {
            const auto statement = analyze(whole.substr(start, length));
            EXPECT_LE(statement.where.begin, statement.where.end);
            EXPECT_LE(statement.where.end, length);
        }
}

} // namespace
} // namespace lockscope::sql
