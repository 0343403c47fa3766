#include "core/scan/literals.h"
#include "core/scan/origin.h"
#include "core/scan/report.h"

#include <gtest/gtest.h>

namespace lockscope::scan {
namespace {

/// Such as `t.id?5` for a lookup, `n=1` for an assignment, `a+1` for an insert and `n<3` for a comparison.
std::string literalsOf(std::string_view text)
{
    Strings found;
    for (const auto& each : findLiterals(sql::tokenize(text)))
        found.push_back(fmt::format("{}{}{}{}", each.qualifier.empty() ? "" : each.qualifier + ".", each.column,
                                    "?<+=LA~"[static_cast<int>(each.use)],
                                    text.substr(each.expression.begin, each.expression.end - each.expression.begin)));
    return join(found, " ");
}

TEST(Literals, AreTiedToTheirColumns)
{
    EXPECT_EQ(literalsOf("UPDATE t SET n = n + 1, s = 'x' WHERE `t`.`id` = -5 AND k IN (1, 2) AND d > 3 LIMIT 9"),
              "~1 s='x' t.id?-5 k?1 k?2 d<3 ~9");
    EXPECT_EQ(literalsOf("INSERT INTO t (a, b) VALUES (1, NOW()), (2, UNHEX('ff')) ON DUPLICATE KEY UPDATE b = 7"),
              "a+1 a+2 b+UNHEX('ff') b=7");
    EXPECT_EQ(literalsOf("DELETE FROM t WHERE (a, b) IN ((1, 2), (3, 4)) AND c NOT IN (5) AND d BETWEEN 6 AND 7"),
              "a?1 b?2 a?3 b?4 c<5 d<6 d<7");
    EXPECT_EQ(literalsOf("UPDATE t SET n = CASE WHEN (t.id = 1) THEN 8 END, m = CASE id WHEN 2 THEN 9 END"),
              "t.id<1 ~8 id<2 ~9");
    EXPECT_EQ(literalsOf("SELECT GET_LOCK('a', 1)"), "L'a' ~1");
    EXPECT_EQ(literalsOf("CALL p(1, _binary'x')"), "A1 A_binary'x'");
}

TEST(Literals, SurviveBrokenAndDeepText)
{
    EXPECT_EQ(literalsOf("INSERT INTO t (a VALUES ((1, id = "), "~1");
    EXPECT_EQ(literalsOf("SELECT " + std::string(50'000, '(') + "1"), "~1");
}

TEST(Origin, ComesFromQueryTags)
{
    EXPECT_EQ(originOf("SELECT 1 /*action='create',controller='orders',source_location='app%2Fcart.rb%3A12%3Ain%20x'*/")
                  .text(),
              "orders#create (app/cart.rb:12)");
    EXPECT_EQ(originOf("SELECT 1 /*application:Shop,controller:orders,action:pay*/").text(), "orders#pay");
    EXPECT_EQ(originOf("SELECT 1 /* a remark */"), Origin{});
}

TEST(Baseline, IsAListOfIdsOrAScansJson)
{
    EXPECT_EQ(parseBaseline("# 111111111111\r\n0123456789AB ba9876543210\r\n"),
              (Strings{"0123456789ab", "ba9876543210"}));
    EXPECT_EQ(parseBaseline(R"({"findings":[{"id":"0123456789ab"}]})"), Strings{"0123456789ab"});
}

} // namespace
} // namespace lockscope::scan
