#include "tests/support/support.h"

namespace lockscope {
namespace {

using HiddenCycle = test::OnEveryServer;

TEST_P(HiddenCycle, BehindAThirdSessionEndsAsADeadlockOnceThatLetsGo)
{
    const auto replay = test::replayed(bench, R"(-- setup
CREATE TABLE t (id INT PRIMARY KEY, n INT);
INSERT INTO t VALUES (1, 0), (2, 0), (3, 0), (4, 0);
-- steps
C: BEGIN; C: UPDATE t SET n = 1 WHERE id = 3; C: SELECT n FROM t WHERE id = 1 LOCK IN SHARE MODE;
B: BEGIN; B: UPDATE t SET n = 1 WHERE id = 4; B: SELECT n FROM t WHERE id = 1 LOCK IN SHARE MODE;
A: BEGIN; A: UPDATE t SET n = 1 WHERE id = 2;
B: UPDATE t SET n = 2 WHERE id = 2;
A: UPDATE t SET n = 1 WHERE id = 1;
C: COMMIT; A: COMMIT; B: COMMIT;)");
    EXPECT_EQ(replay.deadlocks.size(), 1U);
}

ON_EVERY_SERVER(HiddenCycle);

} // namespace
} // namespace lockscope
