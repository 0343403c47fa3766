#include "core/search/scan/origin.h"
#include "core/search/scan/report.h"

#include <gtest/gtest.h>

namespace lockscope::scan {
namespace {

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
