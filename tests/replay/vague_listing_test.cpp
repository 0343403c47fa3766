#include "core/run/replay/replayer.h"
#include "tests/support/support.h"

#include <thread>

namespace lockscope {
namespace {

constexpr std::string_view racks =
    "-- setup\nCREATE TABLE rack (id INT PRIMARY KEY, n INT);\n"
    "INSERT INTO rack VALUES (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0), (7, 0), (8, 0), (9, 0);\n";

const Frame& frameAfter(const Recording& replay, int step)
{
    return *replay.frames.at(static_cast<std::size_t>(replay.step(step)->settledAt));
}

using BusyPage = test::OnEveryServer;

TEST_P(BusyPage, LeavesNoLockWithoutItsKey)
{
    std::string steps = "A: BEGIN; A: UPDATE rack SET n = 1 WHERE id = 1;";
    for (int i = 0; i < 100; ++i)
        steps += "A: DO 1;";
    steps += "B: UPDATE rack SET n = 2 WHERE id = 1;";
    for (int i = 0; i < 100; ++i)
        steps += "A: DO 1;";
    Replayer replayer(bench, parseScenario(fmt::format("{}-- steps\n{}", racks, steps)), {});
    {
        // Latches the page again and again, as purge does now and then.
        const std::jthread neighbour([&](const std::stop_token& stop) {
            Connection connection(bench.server().worker);
            while (!stop.stop_requested())
                connection.query(fmt::format("UPDATE {}.rack SET n = n + 1 WHERE id > 3", bench.schema()));
        });
        while (replayer.nextStep() > 0)
            replayer.step();
    }
    replayer.run();

    const auto& replay = replayer.recording();
    const auto isOnFirstRow = [](const Lock& lock) { return lock.key.fields == Row{"1"} && !lock.inferred; };
    Strings amiss;
    for (const auto& step : replay.steps)
        if (const auto expected = step.number > 102 ? 2 : 1;
            step.number > 1 && std::ranges::count_if(frameAfter(replay, step.number).locks, isOnFirstRow) != expected)
            amiss.push_back(std::to_string(step.number));
    EXPECT_EQ(amiss, Strings{});
}

ON_EVERY_SERVER(BusyPage);

using LongKeys = test::OnEveryServer;

TEST_P(LongKeys, ThatArePrintedAlikeKeepTheirOwnWaits)
{
    const auto key = [](int row) { return fmt::format("{}{}", std::string(40, 'k'), row); };
    auto text = fmt::format("-- setup\nCREATE TABLE cache (name VARCHAR(50) PRIMARY KEY, n INT);\n"
                            "INSERT INTO cache VALUES ('{}', 0), ('{}', 0), ('{}', 0);\n"
                            "-- steps\nA: BEGIN; B: BEGIN; C: BEGIN;\n",
                            key(0), key(1), key(2));
    for (int step = 0; step < 6; ++step)
        text +=
            fmt::format("{}: UPDATE cache SET n = 1 WHERE name = '{}';\n", "ABC"[step % 3], key((step + step / 3) % 3));
    const auto replay = test::replayed(bench, text);
    const auto moment = std::ranges::find(replay.moments, MomentKind::Deadlock, &Moment::kind);
    ASSERT_NE(moment, replay.moments.end());
    auto waits = mapped(replay.frames.at(static_cast<std::size_t>(moment - replay.moments.begin()))->waits,
                        [](const Wait& wait) { return wait.waiter + wait.blocker; });
    std::ranges::sort(waits);
    EXPECT_EQ(waits, (Strings{"AB", "BC", "CA"}));
}

ON_EVERY_SERVER(LongKeys);

TEST(EvictedPage, IsGivenUpOnWithANote)
{
    for (const auto& id : test::serverIds()) {
        if (id.starts_with("mariadb") || id == "mysql-5.7")
            continue;
        test::requireServer(id);
        Workbench bench(Server::startSandbox(id, {}, {"--innodb-buffer-pool-size=6M", "--innodb-old-blocks-time=0"}),
                        {});
        Replayer replayer(
            bench, parseScenario(fmt::format("{}CREATE TABLE bulk (pad LONGBLOB);\n"
                                             "INSERT INTO bulk SELECT REPEAT('x', 2000000) FROM rack;\n-- steps\n"
                                             "A: SET autocommit = 0; A: SELECT n FROM rack WHERE id = 1 FOR UPDATE;",
                                             racks)));
        replayer.step();
        replayer.step();
        EXPECT_TRUE(test::eventually([&] {
            replayer.play(
                {.session = "B", .sql = "SELECT SUM(CRC32(a.pad)) FROM bulk a UNION SELECT SUM(CRC32(pad)) FROM bulk"});
            return contains(join(replayer.recording().frames.back()->notes, "\n"), "without their keys");
        })) << id;
    }
}

TEST(ReadersOfMariaDb, AreBlamedOnlyWhenCertain)
{
    for (const auto& id : test::serverIds()) {
        if (!id.starts_with("mariadb"))
            continue;
        test::requireServer(id);
        Workbench bench(Server::startSandbox(id, {}, {"--innodb-status-output-locks=OFF"}), {});
        const auto writerAmongReaders = [&](int secondRow) {
            return frameAfter(
                test::replayed(bench, fmt::format("{}-- steps\nA: BEGIN; B: BEGIN;"
                                                  "A: SELECT n FROM rack WHERE id = 1 LOCK IN SHARE MODE;"
                                                  "B: SELECT n FROM rack WHERE id = {} LOCK IN SHARE MODE;"
                                                  "C: UPDATE rack SET n = 1 WHERE id = 1;",
                                                  racks, secondRow)),
                5);
        };
        const auto apart = writerAmongReaders(2);
        EXPECT_EQ(mapped(apart.waits, &Wait::blocker), Strings{""});
        EXPECT_TRUE(contains(join(apart.notes, "\n"), "all readers the same id"));

        const auto together = writerAmongReaders(1);
        auto blockers = mapped(together.waits, &Wait::blocker);
        std::ranges::sort(blockers);
        EXPECT_EQ(blockers, (Strings{"A", "B"}));
        EXPECT_EQ(together.notes, Strings{});
    }
}

} // namespace
} // namespace lockscope
