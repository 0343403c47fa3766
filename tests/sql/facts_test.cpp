#include "core/sql/binding.h"
#include "core/sql/column_uses.h"
#include "core/sql/control.h"
#include "core/sql/ddl/table_text.h"
#include "core/sql/literal.h"
#include "core/sql/program.h"
#include "core/sql/reach.h"
#include "core/sql/script.h"

#include <gtest/gtest.h>

namespace lockscope::sql {
namespace {

std::string comparisonsIn(std::string_view text)
{
    Strings found;
    for (const auto& use : columnUsesOf(analyze(text)))
        if (use.inCondition)
            found.push_back(
                fmt::format("{} {} {}", use.name, use.op, use.joined ? "column" : join(use.constants, ",")));
    return join(found, "; ");
}

TEST(ColumnUses, ReadAComparisonFromItsColumnWhicheverWayItIsWritten)
{
    EXPECT_EQ(comparisonsIn("DELETE FROM t WHERE 5 < a AND NOT (b = 1 OR c IN (2, -3)) AND (d) = TRUE AND e IS NULL"),
              "a > 5; b <> 1; c NOT IN 2,-3; d = 1; e IS NULL");
    EXPECT_EQ(comparisonsIn("UPDATE t JOIN u ON t.id = u.t_id SET n = 7 WHERE k = UNHEX('ff') AND m BETWEEN 1 AND 9"),
              "id = column; t_id = column; k = UNHEX('ff'); m BETWEEN 1,9");
}

TEST(ColumnUses, ACounterOnlyAddsToItself)
{
    for (const auto* value : {"n + 1", "t.n - @x * 2", "1 + n", "(COALESCE(n, 0) + VALUES(m))", "n + VALUES(n)",
                              "VALUES(n) + n", "t.n + new.n"})
        EXPECT_TRUE(addsToItself({"n", value})) << value;
    for (const auto* value :
         {"n * 2 + 1", "10 - n", "1 + n * 2", "n + n", "GREATEST(n - 1, 0)", "m + 1", "VALUES(n) + 1", "-n", "n"})
        EXPECT_FALSE(addsToItself({"n", value})) << value;
}

TEST(ColumnUses, AViewRenamesAColumnWithOrWithoutAs)
{
    EXPECT_FALSE(renamesAnyOf(analyze("CREATE VIEW v AS select `t`.`k` AS `k`, n AS m from t"), {"k"}));
    for (const std::string item : {"t.k AS code", "k code", "k + 0 AS code"})
        EXPECT_TRUE(renamesAnyOf(analyze("CREATE VIEW v AS SELECT " + item + " FROM t"), {"k"})) << item;
}

TEST(Placeholders, GoWithTheirColumnsOnEitherSide)
{
    const auto columnsIn = [](std::string_view text) {
        return join(mapped(placeholdersOf(analyze(text)), &Literal::column), ",");
    };
    EXPECT_EQ(
        columnsIn(
            "UPDATE t SET n = n + ?, d = IF(k = ?, ?, d) WHERE ? = id AND e < ? - INTERVAL ? DAY AND s LIKE ? LIMIT ?"),
        "n,k,d,id,e,,s,");
    EXPECT_EQ(columnsIn("INSERT INTO t (a, b) VALUES (?, LOWER(?)), (1, ?)"), "a,b,b");
}

TEST(Statements, NameWhatTheyActOn)
{
    EXPECT_EQ(analyze("CALL shop.`Pay`(1, 2)").object(), "Pay");
    EXPECT_EQ(analyze("/* job */ ROLLBACK WORK TO SAVEPOINT `s 1`;").object(), "s 1");
    EXPECT_EQ(analyze("use `shop`/*!*/;").object(), "shop");
    const auto drop = analyze("DROP TEMPORARY TABLE IF EXISTS a, shop.b CASCADE");
    EXPECT_EQ(drop.objectKind + " " + join(drop.objects, ","), "TABLE a,b");
    EXPECT_EQ(analyze("CREATE UNIQUE INDEX i ON t (a)").objectKind, "INDEX");
    EXPECT_TRUE(analyze("COMMIT AND CHAIN NO RELEASE").chains);
    EXPECT_FALSE(analyze("COMMIT AND NO CHAIN").chains);
}

TEST(Statements, HaveTheirKeywordBehindAnyComment)
{
    for (const auto* text :
         {"/* app:shop */ Lock TABLES t WRITE", "-- why\nLOCK TABLES t READ", "/*!40000 LOCK TABLES t READ */"})
        EXPECT_EQ(keywordOf(text), "lock") << text;
    EXPECT_EQ(keywordOf("/* nothing */"), "");
}

TEST(Statements, HavePartsReplacedButNotTheirNamesakes)
{
    const auto withFive = [](const Expression& part) {
        return part.kind == Expression::Kind::Column && part.name == "year" ? std::optional<std::string>("5")
                                                                            : std::nullopt;
    };
    EXPECT_EQ(analyze("INSERT INTO year (year) VALUES (t.year + YEAR(d) + 'year')").withParts(withFive),
              "INSERT INTO year (year) VALUES (5 + YEAR(d) + 'year')");
    EXPECT_EQ(upToLastWholePart("SELECT 1 FROM t WHERE a IN (1, 2, 3"), "SELECT 1 FROM t WHERE a IN (1, 2)");
    EXPECT_EQ(join(valuesIn("UPDATE t SET n = n -1, s = 'it''s' WHERE id = -5 AND -6 < k"), " "), "1 it's -5 -6");
}

TEST(Programs, GiveTheirParametersTablesAndRow)
{
    const StoredProgram routine{
        .kind = ProgramKind::Procedure,
        .definition =
            "CREATE PROCEDURE p(IN a DECIMAL(9, 2), INOUT `b c` INT, d ENUM('x', 'y')) BEGIN DECLARE c CURSOR FOR "
            "SELECT id FROM t1, t2; IF EXISTS (SELECT 1 FROM t3) THEN DELETE FROM t4; END IF; END"};
    EXPECT_EQ(join(parametersOf(routine), ","), "a,b c,d");
    EXPECT_EQ(join(tablesNamedBy(routine), ","), "t4,t1,t2,t3");
    EXPECT_EQ(statementsInBody(routine), Strings{"DELETE FROM t4"});

    const auto valueOf = [](bool isNew, const std::string& column) { return (isNew ? "@new_" : "@old_") + column; };
    EXPECT_EQ(withTriggerRow("UPDATE t SET n = `new`.n WHERE id = OLD.`id`", valueOf),
              "UPDATE t SET n = @new_n WHERE id = @old_id");
    EXPECT_EQ(
        withTriggerRow("INSERT INTO audit (old, new) VALUES (OLD.v, NEW.v) ON DUPLICATE KEY UPDATE new = 1", valueOf),
        "INSERT INTO audit (old, new) VALUES (@old_v, @new_v) ON DUPLICATE KEY UPDATE new = 1");
    EXPECT_FALSE(usesTriggerRow("UPDATE t JOIN u old ON old.id = t.id SET t.n = old.n"));
    EXPECT_FALSE(usesTriggerRow("INSERT INTO t VALUES (1) AS new ON DUPLICATE KEY UPDATE n = new.n"));
}

TEST(Programs, ReplaceIsAStatementAndNotTheFunction)
{
    const auto replaces = [](const std::string& body) {
        const Catalog catalog{
            .tables = {{.name = "t"}},
            .programs = {{.kind = ProgramKind::Procedure, .name = "p", .definition = "CREATE PROCEDURE p() " + body}}};
        return reachOf("CALL p()", catalog).replaces;
    };
    EXPECT_TRUE(replaces("REPLACE INTO t VALUES (1)"));
    EXPECT_FALSE(replaces("UPDATE t SET s = REPLACE(s, 'a', 'b')"));
}

TEST(Definitions, GiveTheirPartitionBoundsAsValuesOfTheColumn)
{
    const auto bounds = partitionBoundsIn("CREATE TABLE t (d DATE) /*!50100 PARTITION BY RANGE (year(`d`)) (PARTITION "
                                          "a VALUES LESS THAN (2020), PARTITION b VALUES LESS THAN (2030)) */");
    EXPECT_TRUE(bounds.areRanges);
    EXPECT_EQ(join(bounds.values, ","), "'2020-01-01','2030-01-01'");
}

} // namespace
} // namespace lockscope::sql
