#include "core/search/load/job.h"
#include "tests/scan/logged_app.h"

namespace lockscope::test {
namespace {

class ScanFinds : public testing::TestWithParam<std::string> {};
ON_EVERY_SERVER(ScanFinds);

const std::string bump = "UPDATE a SET n = n + 1 WHERE id = {0}; UPDATE a SET n = n - 1 WHERE id = {1}";

TEST_P(ScanFinds, TheCommonKindsInOneApplication)
{
    LoggedApp app(counterTable("a") + counterTable("b") + counterTable("c") + counterTable("parent") + R"(
        CREATE TABLE child (id INT AUTO_INCREMENT PRIMARY KEY, parent_id INT NOT NULL, FOREIGN KEY (parent_id) REFERENCES parent (id));
        CREATE TABLE tag (post INT, name VARCHAR(9), PRIMARY KEY (post, name));
        CREATE TABLE hit (page INT PRIMARY KEY, n INT);)");
    app.run(bump, {{1, 2}, {2, 1}})
        .run("UPDATE b SET n = 1 WHERE id = {0}; UPDATE c SET n = 1 WHERE id = {1}", {{1, 2}})
        .run("UPDATE c SET n = n + 1 WHERE id = {0}; DELETE FROM b WHERE id = {1}", {{5, 6}})
        .run("INSERT INTO child (parent_id) VALUES ({0}); UPDATE parent SET n = n + 1 WHERE id = {0}", {{3}})
        .run("DELETE FROM tag WHERE post = {0}; INSERT INTO tag VALUES ({0}, 'x')", {{10}, {20}})
        .send("INSERT INTO hit VALUES (1, 1), (2, 1) ON DUPLICATE KEY UPDATE n = n + 1;"
              "INSERT INTO hit VALUES (3, 1), (2, 1), (1, 1) ON DUPLICATE KEY UPDATE n = n + 1");
    EXPECT_EQ(outcomeOf(app.scan(GetParam())), (Strings{"a", "b c", "hit", "parent", "tag"}));
}

TEST(Scan, MakesRunsMeetThatShareNoKeyAndHaveNoRows)
{
    const auto report = LoggedApp(counterTable("a", 0)).run(bump, {{100, 250}, {7000, 31}}).scan();
    ASSERT_EQ(outcomeOf(report), Strings{"a"});
    EXPECT_TRUE(contains(join(report.findings[0].assumptions, " "), "differ from the logged"));
}

TEST(Scan, FindsTheOneUnsortedRunAmongThousands)
{
    LoggedApp app(counterTable("a"));
    for (int i = 0; i < 3000; ++i)
        app.run(bump, {i == 1700 ? std::vector{6, 5} : std::vector{1 + i % 4, 5 + i % 5}});
    app.run(bump, {{5, 6}});
    EXPECT_EQ(outcomeOf(app.scan()), Strings{"a"});
}

TEST(Scan, FindsAnUnsortedRunLongAfterThePartThatItReplaysUnderLoad)
{
    std::vector<std::vector<int>> sorted;
    sorted.reserve(2500);
    for (int i = 0; i < 2500; ++i)
        sorted.push_back({i % 4 - 4, 1 + i % 9});
    // Signs, comments and constants that are no keys must not shift which value is taken for the key.
    const auto script = "UPDATE a SET n = n - 1 /* 7 */ WHERE id = {0} LIMIT 1; UPDATE a SET n = -2 WHERE id = {1}";
    LoggedApp app(counterTable("a") + "INSERT INTO a (id) VALUES (-1), (-2), (-3), (-4);");
    EXPECT_EQ(outcomeOf(app.run(script, sorted).run(script, {{5, -2}}).scan()), Strings{"a"});
}

/// What the search finds by itself, with no luck under load.
Strings searched(const LoggedApp& app)
{
    return outcomeOf(app.scan({}, {.underLoad = false}));
}

/// More runs than are sampled, each with the values `n`, `n + 1000` and `n + 2000`.
std::vector<std::vector<int>> manyRuns()
{
    std::vector<std::vector<int>> runs(600);
    int n = 10;
    for (auto& run : runs) {
        run = {n, n + 1000, n + 2000};
        ++n;
    }
    return runs;
}

TEST(Scan, LooksPastARunWithNullInItsForeignKey)
{
    LoggedApp app(counterTable("a") +
                  "CREATE TABLE child (id INT AUTO_INCREMENT PRIMARY KEY, a INT, FOREIGN KEY (a) REFERENCES a (id));");
    app.run("INSERT INTO child (a) VALUES (NULL); UPDATE a SET n = n + 1 WHERE id = {0}", {{7}})
        .run("INSERT INTO child (a) VALUES ({0}); UPDATE a SET n = n + 1 WHERE id = {0}", {{5}});
    EXPECT_EQ(searched(app), Strings{"a"});
}

TEST(Scan, FindsARunThatIsUnsortedOnlyAfterItsFirstKey)
{
    const auto three = bump + "; UPDATE a SET n = 0 WHERE id = {2}";
    EXPECT_EQ(searched(LoggedApp(counterTable("a")).run(three, manyRuns()).run(three, {{3, 5000, 4000}})),
              Strings{"a"});
    EXPECT_EQ(searched(LoggedApp(counterTable("a")).run(three, {{20, 30, 40}, {3, 9, 8}})), Strings{"a"});
}

TEST(Scan, FindsTheOneRunThatSortsTextAsTheServerDoesAmongThoseThatSortItsBytes)
{
    const std::string pair = "UPDATE w SET n = n + 1 WHERE k = '{0}'; UPDATE w SET n = n - 1 WHERE k = '{1}'";
    const auto between = [&](const char* first, const char* second) {
        return fmt::format(fmt::runtime(pair), first, second);
    };
    LoggedApp app("CREATE TABLE w (k VARCHAR(9) PRIMARY KEY, n INT); INSERT INTO w VALUES ('Alpha', 0), ('beta', 0), "
                  "('Gamma', 0);");
    app.run(between("Alpha", "beta"), manyRuns())
        .run(between("Gamma", "beta"), manyRuns())
        .run(between("beta", "Gamma"), {{1}});
    EXPECT_EQ(searched(app), Strings{"w"});
}

TEST(Scan, FindsTheRareRunsThatCompareTextWithANumber)
{
    LoggedApp app("CREATE TABLE item (id INT PRIMARY KEY, sku VARCHAR(9) NOT NULL UNIQUE, n INT); INSERT INTO item "
                  "VALUES (5, '1005', 0), (9, '1009', 0);");
    const std::string start = "SELECT n FROM item WHERE id = {0} FOR UPDATE; UPDATE item SET n = n - 1 WHERE sku = ";
    app.run(start + "'{1}'", manyRuns()).run(start + "{1}", {{5, 1005}, {9, 1009}});
    EXPECT_EQ(searched(app), Strings{"item"});
}

TEST(Scan, FindsTheRareValueOnWhichATriggerBranches)
{
    LoggedApp app(counterTable("a") + counterTable("total", 1) + R"(
        CREATE TABLE orders (id INT PRIMARY KEY, state VARCHAR(9));
DELIMITER ;;
CREATE TRIGGER refund AFTER UPDATE ON orders FOR EACH ROW BEGIN IF NEW.state = 'refunded' THEN UPDATE total SET n = n + 1 WHERE id = 1; END IF; END ;;
DELIMITER ;
)");
    const std::string paid = "UPDATE orders SET state = 'paid' WHERE id = {0}; UPDATE a SET n = n + 1 WHERE id = {1}";
    app.run(paid, manyRuns())
        .run(replaceAll(paid, "paid", "refunded"), {{1, 5}})
        .run("UPDATE a SET n = n - 1 WHERE id = {0}; UPDATE total SET n = n + 2 WHERE id = 1", {{5}});
    EXPECT_EQ(searched(app), Strings{"a total"});
}

TEST(Scan, ReplaysALongLogUntilEveryKindHasHadItsRuns)
{
    const auto lengthOf = [](std::string_view kinds, std::size_t least) {
        const auto jobs = mapped(kinds, [](char kind) { return load::Job{.kind = {kind}}; });
        return load::startWithEveryKind(jobs, least, 2).size();
    };
    EXPECT_EQ(lengthOf("aabbabab", 0), 4U);
    EXPECT_EQ(lengthOf("aabbabab", 6), 6U);
    EXPECT_EQ(lengthOf("aabbabca", 0), 7U);
    EXPECT_EQ(lengthOf("ab", 6), 2U);
    EXPECT_EQ(lengthOf("", 6), 0U);
}

TEST(Scan, FollowsGeneratedIdsThroughALoop)
{
    LoggedApp app(counterTable("product") + R"(
        CREATE TABLE orders (id INT AUTO_INCREMENT PRIMARY KEY, note TEXT);
        CREATE TABLE line (order_id INT, product_id INT, FOREIGN KEY (order_id) REFERENCES orders (id));)");
    const std::string item = "; UPDATE product SET n = n + 1 WHERE id = {N}; INSERT INTO line VALUES ({0}, {N})";
    const auto two =
        "INSERT INTO orders (note) VALUES ('')" + replaceAll(item, "N}", "1}") + replaceAll(item, "N}", "2}");
    const auto report = app.run(two, {{501, 1, 2}}).run(two + replaceAll(item, "N}", "3}"), {{502, 9, 2, 1}}).scan();
    ASSERT_EQ(outcomeOf(report), Strings{"product"});
    EXPECT_EQ(report.allTemplates, 1U);
    const auto text = writeScenario(report.findings[0].scenario);
    EXPECT_TRUE(contains(text, "INSERT INTO line VALUES (@orders_id, 1)")) << text;
}

TEST(Scan, FindsARingOfThree)
{
    LoggedApp app(counterTable("a") + counterTable("b") + counterTable("c"));
    app.run("UPDATE a SET n = 1 WHERE id = {0}; UPDATE b SET n = 1 WHERE id = {1}", {{1, 2}})
        .run("UPDATE b SET n = 1 WHERE id = {0}; UPDATE c SET n = 1 WHERE id = {1}", {{3, 4}})
        .run("UPDATE c SET n = 1 WHERE id = {0}; UPDATE a SET n = 1 WHERE id = {1}", {{5, 6}});
    EXPECT_EQ(outcomeOf(app.scan()), Strings{"a b c"});
}

TEST(Scan, FindsFindOrCreateEvenInADumpThatHasTheRowsByNow)
{
    LoggedApp app("CREATE TABLE user (id INT AUTO_INCREMENT PRIMARY KEY, email VARCHAR(40) UNIQUE);"
                  "INSERT INTO user VALUES (1, 'u1@example.org'), (2, 'u2@example.org');");
    app.run("SELECT id FROM user WHERE email = 'u{0}@example.org' FOR UPDATE; INSERT INTO user (email) VALUES "
            "('u{0}@example.org')",
            {{1}, {2}});
    EXPECT_EQ(outcomeOf(app.scan()), Strings{"user"});
}

TEST(Scan, FindsAnUpdateAfterAFailedInsert)
{
    LoggedApp app(counterTable("a"));
    app.run("INSERT INTO a VALUES ({0}, 1); UPDATE a SET n = n + 1 WHERE id = {0}", {{1}, {2}, {1}, {2}});
    EXPECT_EQ(outcomeOf(app.scan()), Strings{"a"});
}

TEST(Scan, FindsAnUpdateAfterAnIgnoredInsertOfARowThatTheDumpLacks)
{
    LoggedApp app(counterTable("a", 0));
    app.run("INSERT IGNORE INTO a VALUES ({0}, 0); UPDATE a SET n = n + 1 WHERE id = {0}", {{1}, {2}});
    EXPECT_EQ(outcomeOf(app.scan()), Strings{"a"});
}

TEST(Scan, FindsInsertsThatMeetDuplicatesAndThenShareTheEndOfThePrimaryKey)
{
    for (const char* script : {"INSERT INTO tag (code) VALUES ({0}), ({0} + 1) ON DUPLICATE KEY UPDATE uses = uses + 1",
                               "INSERT IGNORE INTO tag (code) VALUES ({0}); INSERT INTO tag (code) VALUES ({1})"}) {
        LoggedApp app(
            "CREATE TABLE tag (id INT AUTO_INCREMENT PRIMARY KEY, code INT NOT NULL UNIQUE, uses INT DEFAULT 0);"
            "INSERT INTO tag (code) VALUES (10), (11), (12), (20), (21), (22), (50), (70);");
        app.run(script, {{10, 60}, {20, 80}});
        EXPECT_EQ(outcomeOf(app.scan("mysql-8.4", {.underLoad = false})), Strings{"tag"}) << script;
    }
}

TEST(Scan, FindsANumberThatIsReadAndInsertedInOneStatement)
{
    LoggedApp app(
        "CREATE TABLE bill (shop INT, number INT, PRIMARY KEY (shop, number)); INSERT INTO bill VALUES (1, 1);");
    app.send("INSERT INTO bill SELECT 1, MAX(number) + 1 FROM bill WHERE shop = 1");
    EXPECT_EQ(outcomeOf(app.scan()), Strings{"bill"});
}

TEST(Scan, FindsTwoSingleStatementsThatUseDifferentIndexes)
{
    LoggedApp app("CREATE TABLE job (id INT PRIMARY KEY, batch INT, n INT, KEY (batch));"
                  "INSERT INTO job VALUES (1, 1, 0), (2, 2, 0), (3, 3, 0), (4, 4, 0), (5, 5, 0), (6, 6, 0);");
    app.send("UPDATE job SET n = n + 1 WHERE batch = 2; DELETE FROM job WHERE id = 5");
    EXPECT_EQ(outcomeOf(app.scan()), Strings{"job"});
}

TEST(Scan, FindsWhatATriggerACascadeAndAProcedureLock)
{
    LoggedApp app(counterTable("team") + counterTable("a") + counterTable("post") + R"(
        CREATE TABLE work (team INT);
        CREATE TABLE reply (id INT PRIMARY KEY, post_id INT, body TEXT, FOREIGN KEY (post_id) REFERENCES post (id) ON DELETE CASCADE);
        CREATE TRIGGER add_up AFTER INSERT ON work FOR EACH ROW UPDATE team SET n = n + 1 WHERE id = NEW.team;
DELIMITER //
CREATE PROCEDURE pay(x INT, y INT) BEGIN START TRANSACTION; UPDATE a SET n = n - 1 WHERE id = x; UPDATE a SET n = n + 1 WHERE id = y; COMMIT; END//
DELIMITER ;
)");
    app.run("INSERT INTO work VALUES ({0}); INSERT INTO work VALUES ({1})", {{1, 2}, {2, 1}})
        .run("UPDATE reply SET body = 'x' WHERE id = {0}; UPDATE post SET n = n + 1 WHERE id = {1}", {{70, 1}})
        .send("DELETE FROM post WHERE id = 4; CALL pay(1, 2); CALL pay(2, 1)");
    EXPECT_EQ(outcomeOf(app.scan()), (Strings{"a", "post reply", "team"}));
}

TEST(Scan, FindsTheLockOfADuplicateThatOutlastsItsSavepoint)
{
    LoggedApp app(counterTable("a") + counterTable("b"));
    app.run("SELECT n FROM b WHERE id = 1; SAVEPOINT s; INSERT INTO a VALUES ({0}, 1); ROLLBACK TO SAVEPOINT s; UPDATE "
            "a SET n = n + 1 WHERE id = {0}",
            {{1}, {2}, {1}, {2}});
    EXPECT_EQ(outcomeOf(app.scan({}, {.underLoad = false})), Strings{"a"});
}

TEST(Scan, GivesRequestsThatMeetOnARowTheSameVersionOfIt)
{
    LoggedApp app(
        "CREATE TABLE a (id INT PRIMARY KEY, version INT); INSERT INTO a VALUES (1, 4), (2, 1), (3, 7), (4, 9);"
        "CREATE TABLE b (id INT PRIMARY KEY, version INT); INSERT INTO b VALUES (1, 0), (2, 2), (3, 5), (4, 8);");
    const std::string onA = "UPDATE a SET version = version + 1 WHERE id = {0} AND version = {1}";
    const std::string onB = "UPDATE b SET version = version + 1 WHERE id = {0} AND version = {2}";
    app.run(onA + "; " + onB, {{1, 4, 0}, {2, 1, 2}}).run(onB + "; " + onA, {{3, 7, 5}, {4, 9, 8}});
    EXPECT_EQ(outcomeOf(app.scan({}, {.isolation = "READ COMMITTED", .underLoad = false})), Strings{"a b"});
}

TEST(Scan, FindsWhatDynamicSqlLocks)
{
    LoggedApp app(counterTable("a") + counterTable("b") + R"(DELIMITER //
CREATE PROCEDURE bump(t CHAR(1), k INT) BEGIN
  SET @s = CONCAT('UPDATE ', t, ' SET n = 1 WHERE id = ', k); PREPARE s FROM @s; EXECUTE s;
END//)");
    app.run("CALL bump('a', 1); CALL bump('a', 1)", {{}});
    app.run("CALL bump('b', {0}); CALL bump('b', {1})", {{1, 2}, {2, 1}});
    EXPECT_TRUE(has(outcomeOf(app.scan({}, {.underLoad = false})), "b"));
}

TEST_P(ScanFinds, ThatTheDumpLacksARoutine)
{
    for (const char* call : {"CALL bump({0})", "SELECT bump({0})"}) {
        LoggedApp app(counterTable("a"));
        app.run(call, {{1}})
            .send("SELECT COUNT(*), IFNULL(MAX(n), 0), NOW(), CAST(1 AS CHAR), JSON_OBJECT(), USER() FROM a");
        const auto reasons = app.scan(GetParam()).coverage.reasons();
        ASSERT_EQ(reasons.size(), 1U) << join(reasons, "\n");
        EXPECT_PRED2(contains, reasons.front(), "routine bump");
    }
}

TEST(Scan, FollowsATransactionThatAProcedureOpens)
{
    LoggedApp app(counterTable("a") + R"(DELIMITER //
CREATE PROCEDURE open_batch(k INT) BEGIN START TRANSACTION; UPDATE a SET n = n - 1 WHERE id = k; END//)");
    app.send("SET autocommit = 1");
    for (const auto& [first, second] : {std::pair(1, 2), {2, 1}})
        app.send(fmt::format("CALL open_batch({}); UPDATE a SET n = n + 1 WHERE id = {}; COMMIT", first, second));
    EXPECT_EQ(outcomeOf(app.scan()), Strings{"a"});
}

TEST_P(ScanFinds, LockTablesAgainstATransactionThatHasUsedTheTable)
{
    for (const char* first : {"UPDATE b SET n = 1 WHERE id = {0}", "SELECT n FROM b WHERE id = {0}"}) {
        LoggedApp app(counterTable("a") + counterTable("b"));
        app.run(std::string(first) + "; UPDATE a SET n = 1 WHERE id = {0}", {{1}, {2}});
        const std::string batch = "LOCK TABLES a WRITE, b WRITE; UPDATE a SET n = 0; UNLOCK TABLES";
        EXPECT_EQ(outcomeOf(app.send(batch).scan(GetParam())), Strings()) << "once, as an import does";
        EXPECT_EQ(app.send(batch).scan(GetParam()).findings.size(), 1U) << first;
    }
}

TEST(Scan, NamesATemporaryTableAndATriggersStatementThatMayBeTheApplications)
{
    const std::string count = "UPDATE b SET n = n + 1 WHERE id = 1";
    LoggedApp app(counterTable("a") + counterTable("b") +
                  fmt::format(R"(DELIMITER //
CREATE TRIGGER large AFTER INSERT ON a FOR EACH ROW IF NEW.n > 5 THEN {}; END IF//)",
                              count));
    app.run("INSERT INTO a VALUES ({0}, 1); " + count, {{20}});
    app.send("CREATE TEMPORARY TABLE picked (id INT); INSERT INTO picked VALUES (1)");
    const auto report = app.scan();
    EXPECT_EQ(report.lackingTables, Strings());
    EXPECT_PRED2(contains, join(report.coverage.reasons(), " "), "temporary table picked");
    EXPECT_PRED2(contains, join(report.warnings, " "), "trigger large");
}

TEST(Scan, FindsTwoInsertsThatQueueBehindADelete)
{
    LoggedApp app("CREATE TABLE lease (name VARCHAR(9) PRIMARY KEY);");
    for (int i = 0; i < 2; ++i)
        app.run("INSERT INTO lease VALUES ('job{0}')", {{1}}).run("DELETE FROM lease WHERE name = 'job{0}'", {{1}});
    EXPECT_EQ(outcomeOf(app.scan()), Strings{"lease"});
}

TEST(Scan, KnowsThatSerializableReadsLock)
{
    LoggedApp app(counterTable("a"));
    app.run("SELECT n FROM a WHERE id = {0}; UPDATE a SET n = 5 WHERE id = {0}", {{1}});
    EXPECT_EQ(outcomeOf(app.scan()), Strings{});
    EXPECT_EQ(outcomeOf(app.scan({}, {.isolation = "SERIALIZABLE"})), Strings{"a"});
}

TEST(Scan, SeesThroughTheWrappersOfTests)
{
    LoggedApp app(counterTable("a", 0));
    for (const auto* ids : {"1; UPDATE a SET n = 1 WHERE id = 2", "2; UPDATE a SET n = 1 WHERE id = 1"})
        app.send(fmt::format("BEGIN; SAVEPOINT test; INSERT INTO a VALUES (1, 0), (2, 0); SAVEPOINT own; UPDATE a SET "
                             "n = 1 WHERE id = {};"
                             "RELEASE SAVEPOINT own; ROLLBACK TO SAVEPOINT test; RELEASE SAVEPOINT test; ROLLBACK",
                             ids));
    const auto report = app.scan();
    ASSERT_EQ(outcomeOf(report), Strings{"a"});
    EXPECT_FALSE(report.findings[0].scenario.namesAnyOf({"SAVEPOINT"}));
}

TEST(Scan, MergesOneCauseAndRanksByHowOftenItRuns)
{
    LoggedApp app(counterTable("a") + counterTable("b") + counterTable("c"));
    const auto rare = replaceAll(bump, " a ", " b ");
    app.run(rare, {{1, 2}, {2, 1}})
        .run(bump, {{1, 2}, {2, 1}, {3, 1}, {1, 3}})
        .run(bump + "; UPDATE c SET n = 1 WHERE id = 1", {{1, 2}, {2, 1}});
    const auto report = app.scan();
    ASSERT_EQ(report.findings.size(), 2U);
    EXPECT_EQ(report.findings[0].tables, Strings{"a"});
    EXPECT_EQ(report.findings[0].runs, 6U);
    EXPECT_EQ(report.findings[1].runs, 2U);
}

TEST(Scan, KeepsItsFindingsWhenItIsStopped)
{
    LoggedApp app(counterTable("a") + counterTable("b"));
    app.run(bump, {{1, 2}, {2, 1}, {1, 2}}).run(replaceAll(bump, " a ", " b "), {{1, 2}, {2, 1}});
    std::stop_source source;
    const auto stopAtFirst = [&](const std::string&, const scan::Report& sofar) {
        if (!sofar.findings.empty())
            source.request_stop();
    };
    const auto report = app.scan({}, {.progress = stopAtFirst, .stop = source.get_token()});
    EXPECT_EQ(outcomeOf(report), (Strings{"a", "The scan was stopped before they were tried."}));
    EXPECT_FALSE(report.complete());
}

} // namespace
} // namespace lockscope::test
