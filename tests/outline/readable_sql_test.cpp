#include "core/present/outline/side_by_side.h"
#include "core/sql/lexer.h"
#include "tests/support/support.h"

#include <random>

namespace lockscope::test {
namespace {

TEST(ShortSql, KeepsTheVerbTheTableTheConditionsAndTheLockingClause)
{
    const std::vector<std::pair<std::string, std::string>> cases{
        {"SELECT `product`.`id`, `product`.`sku`, `product`.`price`, `product`.`stock` FROM `product`\n WHERE "
         "`product`.`id` = 3 FOR UPDATE",
         "SELECT … FROM product WHERE id = 3 FOR UPDATE"},
        {"select p1_0.id,p1_0.name,p1_0.stock,p1_0.version from product p1_0 where p1_0.id=3 for update",
         "select … from product where id=3 for update"},
        {"SELECT COUNT(*) FROM t WHERE `order` = 1 /* app:web */", "SELECT COUNT(*) FROM t WHERE `order` = 1"},
        {"SELECT a.id, a.total, b.name FROM a JOIN b ON a.b = b.id WHERE a.id = 1",
         "SELECT … FROM a JOIN b ON a.b = b.id WHERE a.id = 1"},
        {"UPDATE shop.t SET t.v = 1 WHERE t.id = '123e4567-e89b-12d3-a456-426614174000'",
         "UPDATE shop.t SET v = 1 WHERE id = '123e4567-e89b-12d3-a456-426614174000'"},
        {"INSERT INTO `view` (`path`, `day`, `hits`, `note`) VALUES (7, '2026-01-01', 1), (2, '2026-01-01', 1), (5, "
         "'2026-01-01', 1), (9, '2026-01-01', 1)",
         "INSERT INTO view (…) VALUES (7, …), (2, …), (5, …), … ×4"},
        {"DELETE FROM t WHERE id IN (1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008)",
         "DELETE FROM t WHERE id IN (1001, 1002, 1003, 1004, 1005, …)"},
        {"UPDATE t SET v = CASE WHEN id = 1 THEN 10 WHEN id = 2 THEN 20 END WHERE id IN (1, 2)",
         "UPDATE t SET v = CASE … END WHERE id IN (1, 2)"},
        {"DELETE FROM subscription_renewal_attempts_by_customer_and_period",
         "DELETE FROM subscription_renew…stomer_and_period"},
        {"-- only a comment", "-- only a comment"}};
    for (const auto& [whole, shortened] : cases)
        EXPECT_EQ(shortSql(whole), shortened);
}

TEST(FormattedSql, PutsEachClauseOnALine)
{
    EXPECT_EQ(
        formattedSql(
            "SELECT a FROM t LEFT JOIN u ON u.id = t.u WHERE a BETWEEN 1 AND 2 AND b IN (SELECT b FROM v) FOR UPDATE"),
        "SELECT a\nFROM t\nLEFT JOIN u ON u.id = t.u\nWHERE a BETWEEN 1 AND 2\n  AND b IN (\n    SELECT b\n    FROM "
        "v)\nFOR UPDATE");
}

TEST(ReadableSql, SurvivesAnyTextAndFormattingChangesNoToken)
{
    const Strings words{"SELECT", "FROM",
                        "INSERT", "INTO",
                        "VALUES", "UPDATE",
                        "SET",    "CASE",
                        "END",    "IN",
                        "WHERE",  "AND",
                        "ON",     "JOIN",
                        "AS",     "(",
                        ")",      ",",
                        ".",      "t",
                        "`a b`",  "1",
                        "'水'",   "-- c\n",
                        "KEY",    "a_rather_long_name_of_a_column"};
    std::mt19937 random(7);
    for (int round = 0; round < 3000; ++round) {
        std::string text;
        for (auto count = random() % 25; count > 0; --count)
            text += words[random() % words.size()] + " ";
        const auto formatted = formattedSql(text);
        EXPECT_EQ(mapped(sql::tokenize(formatted), &sql::Token::text), mapped(sql::tokenize(text), &sql::Token::text))
            << text;
        EXPECT_TRUE(isUtf8(shortSql(text))) << text;
    }
    EXPECT_TRUE(shortSql("SELECT " + std::string(50'000, '(') + "1" + std::string(50'000, ')') + " FROM t")
                    .ends_with("… FROM t"));
}

TEST(SideBySide, PairsARewordingMarksItsDifferenceAndFoldsTheRest)
{
    std::vector<DiffLine> diff(4, {Change::Same, "A", "A: SELECT 1;"});
    diff.push_back({Change::Removed, "A", "A: SELECT id, name, price, stock FROM t WHERE id = 1;"});
    diff.push_back({Change::Added, "A", "A: SELECT id, name, price, stock FROM t WHERE id = 1 FOR UPDATE;"});
    diff.push_back({Change::MovedHere, "A", "A: DO 2;"});
    const auto rows = sideBySide(diff, false);
    ASSERT_EQ(rows.size(), 4U);
    EXPECT_EQ(rows[0].folded, 3);
    EXPECT_EQ(rows[2].before.text, "SELECT … FROM t WHERE id = 1");
    EXPECT_EQ(rows[2].after.text.substr(rows[2].after.differs.begin), "FOR UPDATE");
    EXPECT_EQ(rows[3].before.text, "");
    EXPECT_EQ(sideBySide(diff, true).size(), 6U);
}

TEST(SideBySide, NeverFoldsTheChangeItself)
{
    const auto rows = sideBySide({{Change::Removed, "A", "A: INSERT INTO t VALUES (1), (2), (3), (5), (4);"},
                                  {Change::Added, "A", "A: INSERT INTO t VALUES (1), (2), (3), (4), (5);"}},
                                 false);
    EXPECT_TRUE(rows.at(0).after.text.ends_with("(4), (5)"));
}

} // namespace
} // namespace lockscope::test
