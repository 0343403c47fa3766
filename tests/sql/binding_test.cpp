#include "core/sql/binding.h"

#include <gtest/gtest.h>

namespace lockscope::sql {
namespace {

/// Such as `t.id?5` for a lookup, `n=1` for an assignment, `a+1` for an insert and `n<3` for a comparison.
std::string usesIn(std::string_view text)
{
    Strings found;
    for (const auto& each : literalsOf(analyze(text)))
        found.push_back(fmt::format("{}{}{}{}", each.qualifier.empty() ? "" : each.qualifier + ".", each.column,
                                    "?<+=LA~"[static_cast<int>(each.use)],
                                    text.substr(each.expression.begin, each.expression.end - each.expression.begin)));
    return join(found, " ");
}

TEST(Literals, AreTiedToTheirColumns)
{
    EXPECT_EQ(usesIn("UPDATE t SET n = n + 1, s = 'x' WHERE `t`.`id` = -5 AND k IN (1, 2) AND d > 3 LIMIT 9"),
              "~1 s='x' t.id?-5 k?1 k?2 d<3 ~9");
    EXPECT_EQ(usesIn("INSERT INTO t (a, b) VALUES (1, NOW()), (2, UNHEX('ff')) ON DUPLICATE KEY UPDATE b = 7"),
              "a+1 a+2 b+UNHEX('ff') b=7");
    EXPECT_EQ(usesIn("DELETE FROM t WHERE (a, b) IN ((1, 2), (3, 4)) AND c NOT IN (5) AND d BETWEEN 6 AND 7"),
              "a?1 b?2 a?3 b?4 c<5 d<6 d<7");
    EXPECT_EQ(usesIn("UPDATE t SET n = CASE WHEN (t.id = 1) THEN 8 END, m = CASE id WHEN 2 THEN 9 END"),
              "t.id<1 ~8 id<2 ~9");
    EXPECT_EQ(usesIn("SELECT GET_LOCK('a', 1)"), "L'a' ~1");
    EXPECT_EQ(usesIn("CALL p(1, _binary'x')"), "A1 A_binary'x'");
}

TEST(Literals, GoWithTheColumnOfTheNearestScopeThatHasIt)
{
    const Catalog catalog{{{.name = "a", .columns = {{"id"}, {"x"}}}, {.name = "b", .columns = {{"id"}}}}};
    const auto statement =
        analyze("SELECT a.x FROM a WHERE EXISTS (SELECT b.id FROM b WHERE id = 1 AND x = 2 AND a.id = 3)");
    const auto owner = [&](const Literal& each) { return columnOf(each, statement, catalog).table->name; };
    EXPECT_EQ(mapped(literalsOf(statement), owner), (Strings{"b", "a", "a"}));
}

} // namespace
} // namespace lockscope::sql
