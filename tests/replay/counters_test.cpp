#include "core/run/replay/probe.h"
#include "core/sql/lock_origin.h"
#include "tests/support/support.h"

namespace lockscope {
namespace {

using Counters = test::OnEveryServer;

constexpr std::string_view shopSetup = R"(-- setup
CREATE TABLE product (id INT PRIMARY KEY, stock INT NOT NULL);
CREATE TABLE buyer (id INT PRIMARY KEY);
CREATE TABLE sale (code CHAR(1) PRIMARY KEY, product_id INT, buyer_id INT,
  CONSTRAINT sale_buyer FOREIGN KEY (buyer_id) REFERENCES buyer (id));
INSERT INTO product VALUES (1, 9), (2, 9);
INSERT INTO buyer VALUES (5);
CREATE TRIGGER take_stock AFTER INSERT ON sale FOR EACH ROW UPDATE product SET stock = stock - 1 WHERE id = NEW.product_id;
DELIMITER //
CREATE PROCEDURE double_it() BEGIN
  DECLARE seen INT;
  SELECT stock INTO seen FROM product WHERE id = 1;
  UPDATE product SET stock = seen * 2 WHERE id = 1;
END//
DELIMITER ;
-- steps
)";

std::set<std::string> recordLocksOf(const Frame& frame)
{
    std::set<std::string> locks;
    for (const auto& lock : frame.locks)
        if (lock.onRecord())
            locks.insert(fmt::format("{} {} {} {} {}", lock.table, lock.mode, kindName(lock.kind),
                                     keyText(lock.key, {}, false), lock.origin));
    return locks;
}

TEST_P(Counters, APauseBeforeARowComesAfterTheEarlierRowsAndChangesNoLock)
{
    const std::string insert = ": INSERT INTO sale VALUES ('a', 1, 5), ('b', 2, 5);";
    const auto paused =
        test::replayed(bench, fmt::format("{}A: BEGIN; A pause before row 2{} A resume;", shopSetup, insert));
    const auto plain = test::replayed(bench, fmt::format("{}A: BEGIN; A{}", shopSetup, insert));
    EXPECT_EQ(paused.warnings, plain.warnings);
    EXPECT_EQ(paused.frame(2)->session("A")->activity, Activity::Paused);
    EXPECT_EQ(recordLocksOf(*paused.frame(2)),
              (std::set<std::string>{"buyer S record 5 foreign key sale_buyer", "product X record 1 trigger take_stock",
                                     "sale X record 'a' ", "sale X record 5, 'a' "}));
    EXPECT_EQ(recordLocksOf(*paused.frame(3)), recordLocksOf(*plain.frame(2)));
    EXPECT_EQ(mapped(paused.catalog->programs, &StoredProgram::definition),
              mapped(plain.catalog->programs, &StoredProgram::definition));
}

TEST_P(Counters, APauseBetweenTheStatementsOfARoutineLosesAnUpdate)
{
    const auto replay = test::replayed(
        bench,
        fmt::format(
            "{}A pause before statement 2: CALL double_it(); B: UPDATE product SET stock = 0 WHERE id = 1; A resume;\n"
            "-- checks\nlost: SELECT stock = 18 FROM product WHERE id = 1;",
            shopSetup));
    EXPECT_TRUE(replay.checks.at(0).passed);
}

TEST_P(Counters, APausePastTheLastRowIsReported)
{
    const auto replay = test::replayed(
        bench, fmt::format("{}A pause before row 3: INSERT INTO buyer VALUES (6), (7); A resume;", shopSetup));
    EXPECT_TRUE(contains(join(replay.warnings, " "), "before row 3 was never reached"));
}

TEST_P(Counters, StepIntoRestsBetweenNewRows)
{
    Workbench twin(bench.server(), {});
    Replayer replayer(bench, parseScenario(fmt::format("{}A: INSERT INTO buyer VALUES (6), (7), (8);", shopSetup)),
                      {.stepsInto = true});
    Strings stops;
    for (stepByOneLock(replayer, twin); replayer.stopped(); stepByOneLock(replayer, twin))
        stops.push_back(replayer.stopped()->restingAt()->point.text());
    EXPECT_EQ(stops, (Strings{"before row 1", "before row 2", "before row 3"}));
}

TEST_P(Counters, TablesThatArePutBackEqualThoseThatAreSetUp)
{
    const auto scenario = parseScenario("-- setup\nCREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, k INT, twice INT "
                                        "AS (k * 2), at TIMESTAMP(3) NULL, KEY (k)) AUTO_INCREMENT = 40;"
                                        "INSERT INTO t (id, k, at) VALUES (1, 5, '2020-01-01 10:00:00.123'), (2, NULL, "
                                        "NULL); CREATE TABLE u (id INT PRIMARY KEY, n FLOAT);"
                                        "INSERT INTO u VALUES (1, 0.1);\n-- steps\nA: SELECT * FROM t, u ORDER BY "
                                        "t.id; A: INSERT INTO t (k) VALUES (7); A: DELETE FROM t WHERE id = 1;"
                                        "A: UPDATE u SET n = 3; A: SELECT LAST_INSERT_ID();");
    bench.prepare(scenario.setup);
    const auto catalog = bench.catalog();
    const auto changes = reachOf(scenario, *catalog);
    std::vector<std::vector<Row>> results;
    for (int run = 0; run < 3; ++run) {
        Replayer replayer(bench, scenario, {.frames = false, .changes = &changes});
        replayer.run();
        auto& rows = results.emplace_back(replayer.recording().steps.front().result.value().rows);
        rows.push_back(replayer.recording().steps.back().result.value().rows.at(0));
    }
    EXPECT_EQ(results[0].back(), Row{"40"});
    EXPECT_EQ(results[1], results[0]);
    EXPECT_EQ(results[2], results[0]);
}

ON_EVERY_SERVER(Counters);

TEST(ScenarioAdditions, AreWrittenAsTheyWereRead)
{
    const auto counted = parseScenario("-- server: MySQL 8.4\n-- steps\nA if 1 pause before write 2: DO 1; A resume;");
    EXPECT_EQ(counted.server, "mysql 8.4");
    EXPECT_EQ(
        writeScenario(counted),
        "-- format: 3\n-- server: mysql 8.4\n-- setup\n-- steps\nA if 1 pause before write 2: DO 1;\nA resume;\n");
    const auto described = parseScenario("-- server: the one in the cellar\n-- steps\nA: DO 1;");
    EXPECT_EQ(writeScenario(described),
              "-- format: 3\n-- server: the one in the cellar\n-- setup\n-- steps\nA: DO 1;\n");
    EXPECT_EQ(described.server, "");
    EXPECT_THROW(parseScenario("-- steps\nA pause before row 0: DO 1;"), ScenarioError);
}

} // namespace
} // namespace lockscope
