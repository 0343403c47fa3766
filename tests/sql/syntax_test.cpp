#include "core/sql/reach.h"
#include "core/sql/statement.h"

#include <gtest/gtest.h>

namespace lockscope::sql {
namespace {

Strings realTablesOf(std::string_view text)
{
    return mapped(analyze(text).tables, &RowSource::name);
}

TEST(Syntax, TellsTablesFromDerivedAndCommonOnes)
{
    EXPECT_EQ(realTablesOf("WITH d AS (SELECT 1 id FROM a) UPDATE d JOIN w ON d.id = w.id SET w.n = 1"),
              (Strings{"w", "a"}));
    EXPECT_EQ(realTablesOf("UPDATE (SELECT -10 AS n) d, wallet w SET w.n = d.n"), Strings{"wallet"});
    EXPECT_EQ(realTablesOf("DELETE c FROM post p JOIN comment c USING (id)"), (Strings{"comment", "post"}));
    EXPECT_EQ(realTablesOf("DELETE FROM c USING post p LEFT JOIN comment c ON LEFT(p.a, 1) = c.a"),
              (Strings{"comment", "post"}));
    EXPECT_EQ(realTablesOf("(SELECT 1 FROM a) UNION ALL (SELECT 2 FROM (b, c) LIMIT 1) ORDER BY 1"),
              (Strings{"a", "b", "c"}));
    EXPECT_EQ(realTablesOf("WITH a AS (SELECT * FROM a) SELECT * FROM a"), Strings{"a"});
    EXPECT_EQ(realTablesOf("INSERT INTO \"a\" (x) VALUES (1) AS new ON DUPLICATE KEY UPDATE x = (SELECT 1 FROM b)"),
              (Strings{"a", "b"}));
    EXPECT_FALSE(analyze("UPDATE (SELECT 1) d, wallet SET n = 1").simple());
}

TEST(Syntax, TellsFunctionsAndKeywordsFromColumnsOfTheSameName)
{
    EXPECT_FALSE(analyze("UPDATE t SET sleep = sleep + 1 WHERE note = 'SLEEP(1)'").applies({"SLEEP"}));
    EXPECT_TRUE(analyze("UPDATE t SET n = 1 WHERE id IN (SELECT sleep(1))").applies({"SLEEP"}));
    EXPECT_TRUE(analyze("INSERT INTO t VALUES (NEXT VALUE FOR s)").applies({"NEXTVAL"}));
    EXPECT_TRUE(analyze("DELETE FROM t WHERE a = 1 || b = 2").applies({"OR"}));
    EXPECT_TRUE(analyze("LOCK TABLES a READ, b x WRITE").locksForWriting);
    EXPECT_FALSE(analyze("LOCK TABLES `write` READ").locksForWriting);
    EXPECT_TRUE(analyze("/* tag */ ROLLBACK TO s").rollsBack());
    EXPECT_TRUE(analyze("START TRANSACTION WITH CONSISTENT SNAPSHOT").takesSnapshot);
    EXPECT_EQ(analyze("SELECT 1 FROM information_schema.statistics").kind, StatementClass::Inspection);
    EXPECT_TRUE(readsColumn("GREATEST(`t`.`n`, 1)", "N"));
    EXPECT_FALSE(readsColumn("(SELECT n FROM u) + n(1)", "n"));
}

TEST(Syntax, CallsWhatItDoesNotUnderstandOpaque)
{
    for (const char* text : {"EXECUTE prepared", "HANDLER t READ FIRST", "SELECT * FROM t WHERE (a = 1",
                             "UPDATE t SET a = 'cut", "SELECT * FROM t FOR SYSTEM_TIME ALL"})
        EXPECT_TRUE(analyze(text).opaque) << text;
    for (const char* text :
         {"SELECT a FROM t FOR UPDATE OF t SKIP LOCKED", "SELECT 1 FROM DUAL", "CALL p", "SET NAMES utf8",
          "SET autocommit = ON, SESSION unique_checks = OFF", "SET sql_mode = DEFAULT",
          "SET character_set_client = binary", "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED",
          "SELECT SUBSTRING(a FROM 1 FOR 2), `order`.desc FROM `order` LOCK IN SHARE MODE", "ROLLBACK TO s",
          "SET STATEMENT max_statement_time = 1 FOR UPDATE t SET a = 1"})
        EXPECT_FALSE(analyze(text).opaque) << text;
}

TEST(Syntax, DeepNestingIsOpaqueAndNeverOverflowsTheStack)
{
    constexpr std::size_t depth = 30000;
    std::string selects;
    for (std::size_t i = 0; i < depth; ++i)
        selects += "SELECT * FROM (";
    for (const auto& text : {"SELECT " + std::string(depth, '(') + "1" + std::string(depth, ')'), selects,
                             "DELETE FROM t WHERE " + std::string(depth, '(') + "a = 1" + std::string(depth, ')'),
                             "SELECT 1 FROM " + std::string(depth, '(')})
        EXPECT_TRUE(analyze(text).opaque);
}

} // namespace
} // namespace lockscope::sql
