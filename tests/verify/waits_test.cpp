#include "core/fix/verify/wait_trial.h"
#include "tests/support/support.h"

namespace lockscope {
namespace {

using HotRowFixes = test::OnServer;

TEST_F(HotRowFixes, NeverPutTheCounterBehindAChildOfItsRowOrAGuardBehindTheCommit)
{
    const auto testedFor = [&](const std::string& counter, const std::string& rest) {
        const WaitKind kind{
            .cause = {"hot-row"}, .blocking = counter, .waiting = counter, .transaction = {"BEGIN", counter, rest}};
        auto fixes = timeWaitFixes(bench, kind,
                                   parseScenario("-- setup\nCREATE TABLE item (id INT PRIMARY KEY, n INT); INSERT INTO "
                                                 "item VALUES (42, 9999);\n-- steps\nA: " +
                                                 counter + ";"),
                                   nullptr);
        std::erase_if(fixes, [](const Fix& each) { return each.verdict == Verdict::Untested; });
        return mapped(fixes, &Fix::id);
    };
    const std::string take = "UPDATE item SET n = n - 1 WHERE id = 42";
    EXPECT_EQ(testedFor(take, "INSERT INTO sale (item_id) VALUES (42)"), Strings{"counter-after-commit"});
    EXPECT_EQ(testedFor(take + " AND n > 0", "INSERT INTO visit (page) VALUES (7)"), Strings{"counter-last"});
}

} // namespace
} // namespace lockscope
