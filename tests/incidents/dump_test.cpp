#include "core/copy/builder/builder.h"
#include "core/copy/schema/definitions.h"
#include "core/present/masking/masking.h"
#include "tests/support/support.h"

namespace lockscope::test {
namespace {

constexpr std::string_view wholeDump = R"(-- Server version	8.0.33
CREATE TABLE `item` (`id` int PRIMARY KEY, `name` varchar(20) NOT NULL, `stock` int NOT NULL, `maker` int NOT NULL,
  FOREIGN KEY (`maker`) REFERENCES `maker` (`id`));
LOCK TABLES `item` WRITE;
INSERT INTO `item` VALUES (1,'a),(\';',5,1),
(2,'b',5,1);
CREATE TABLE maker (id int PRIMARY KEY, since date NOT NULL); INSERT INTO maker SELECT 1, '2020-01-01';
CREATE TABLE line (id int PRIMARY KEY, item int NOT NULL, FOREIGN KEY (item) REFERENCES item (id));
INSERT INTO `shop`.`line` (`id`, `item`) VALUES (1, 1);
CREATE TABLE unrelated (id int);
/*!50001 CREATE TABLE `low` (`id` tinyint NOT NULL) ENGINE=MyISAM */;
DELIMITER ;;
/*!50003 CREATE*/ /*!50017 DEFINER=`gone`@`%`*/ /*!50003 TRIGGER shop.takes AFTER INSERT ON shop.line FOR EACH ROW BEGIN
  /* one each */
  CALL take(NEW.item);
END */;;
CREATE DEFINER=`gone`@`%` PROCEDURE `take`(wanted int)
BEGIN
INSERT INTO `maker` VALUES (99, '2020-01-01') ON DUPLICATE KEY UPDATE id = id;
UPDATE shop.item SET stock = stock - 1, name = 'secret' WHERE id = wanted;
END ;;
/*!50106 CREATE*/ /*!50106 EVENT `nightly` ON SCHEDULE EVERY 1 DAY DO DELETE FROM line */ ;;
DELIMITER ;
/*!50001 CREATE ALGORITHM=UNDEFINED */
/*!50013 DEFINER=`gone`@`%` SQL SECURITY DEFINER */
/*!50001 VIEW `a_lowest` AS select min(`low`.`id`) AS `id` from `low` */;
/*!50001 CREATE VIEW `low` AS select `shop`.`item`.`id` AS `id` from `shop`.`item` where `stock` < 5 */;
CREATE TRIGGER broken BEFORE INSERT ON unrelated FOR EACH ROW SET NEW.nothing = 1;
)";

class WholeSchema : public OnEveryServer {
protected:
    Recording run(const Catalog& catalog, const Strings& statements)
    {
        trace::Transaction only{.statements =
                                    mapped(statements, [](const std::string& sql) { return trace::Statement{sql}; })};
        const auto scenario = buildScenario({.transactions = {only}}, setupFor(catalog, statements, {}, warnings));
        return replayed(bench, writeScenario(scenario));
    }

    Strings warnings;
};
ON_EVERY_SERVER(WholeSchema);

TEST_P(WholeSchema, SurvivesIntoAScenario)
{
    const auto dump = Dump::ofText(wholeDump);
    EXPECT_EQ(dump.server(), "mysql 8.0");
    const auto catalog = loadDefinitions(bench, dump, {}, warnings);
    const auto replay = run(catalog, {"INSERT INTO line VALUES (2, 2)", "SELECT * FROM a_lowest",
                                      "SELECT name, stock FROM item WHERE id = 1"});
    EXPECT_EQ(replay.steps.at(2).result.value().rows, std::vector<Row>{{"2"}}) << replay.scenario;
    EXPECT_EQ(replay.steps.at(3).result.value().rows, (std::vector<Row>{{"a),(';", "5"}}));
    EXPECT_FALSE(contains(replay.scenario, "unrelated") || contains(replay.scenario, "guessed"));
    ASSERT_EQ(warnings.size(), 2U) << join(warnings, "\n");
    EXPECT_PRED2(contains, warnings[0], "events are left out: nightly");
    EXPECT_PRED2(contains, warnings[1], "refuses a definition of broken");
    const auto hidden = masked({.catalog = std::make_shared<Catalog>(catalog)}).catalog;
    EXPECT_FALSE(contains(join(mapped(hidden->programs, &StoredProgram::definition), ""), "secret"));
    EXPECT_EQ(hidden->table("item")->rows, Strings());
}

TEST_P(WholeSchema, GetsTheRowsThatItsStatementsNeedAndLosesThoseThatTheyInsert)
{
    const auto catalog = parseDefinitions(bench, wholeDump, warnings);
    const auto replay =
        run(catalog, {"INSERT INTO line VALUES (1, 70)", "UPDATE item SET stock = 9 WHERE id = 71 AND name = 'x'"});
    EXPECT_EQ(replay.steps.at(1).affected, 1U) << replay.scenario;
    EXPECT_EQ(replay.steps.at(2).affected, 1U) << replay.scenario;
    EXPECT_EQ(provenanceOf(replay.steps.at(1).note), Provenance::Seen);
}

TEST_P(WholeSchema, IsReadFromAServerAsFarAsItIsReached)
{
    const auto setup =
        setupFor(parseDefinitions(bench, wholeDump, warnings), {"line", "low", "unrelated"}, {}, warnings);
    bench.prepare(mapped(setup, [](const std::string& sql) { return SetupStatement{sql}; }));
    const Transaction member{.sql = "INSERT INTO line VALUES (2, 2)",
                             .waits = Lock{.schema = bench.schema(), .table = "item"}};
    const auto catalog = readDefinitions(bench.observer(), {.deadlocks = {{.transactions = {member}}}}, warnings);
    EXPECT_EQ(catalog.tables.size(), 3U);
    EXPECT_EQ(mapped(catalog.programs, &StoredProgram::name), (Strings{"take", "takes"}));
}

class PastedDefinitions : public OnServer {
protected:
    std::string keysIn(std::string_view text)
    {
        catalog = loadDefinitions(bench, Dump::ofText(text), {"`t`"}, warnings);
        return join(mapped(catalog.tables.at(0).indexes,
                           [](const Index& index) {
                               return fmt::format("{}{}({})", index.unique ? "!" : "", index.name,
                                                  join(index.columns(), ","));
                           }),
                    " ");
    }

    Catalog catalog;
    Strings warnings;
};

TEST_F(PastedDefinitions, MayHaveSmartQuotesOrBorders)
{
    EXPECT_EQ(keysIn("CREATE TABLE `t` (\n`id` int PRIMARY KEY COMMENT ‘the key’,\n`a` varchar(9) DEFAULT ”,\n"
                     "`b` varchar(9) DEFAULT '“x”', KEY `k` (`a`))"),
              "!PRIMARY(id) k(a)");
    EXPECT_PRED2(contains, catalog.tables[0].definition, "'“x”'");
    EXPECT_EQ(keysIn("+---+\n| Table | Create Table |\n+---+\n| t | CREATE TABLE `t` (  |\n|   |   `id` int,  |\n"
                     "|   |   PRIMARY KEY (`id`) |\n|   | ) ENGINE=InnoDB |\n+---+\n"),
              "!PRIMARY(id)");
}

TEST_F(PastedDefinitions, MayBeWhatDescribeAndShowIndexPrint)
{
    const std::string described = R"(+-------+-------------+------+-----+---------+----------------+
| Field | Type        | Null | Key | Default | Extra          |
+-------+-------------+------+-----+---------+----------------+
| id    | int(11)     | NO   | PRI | NULL    | auto_increment |
| a     | varchar(20) | YES  | MUL | new     |                |
| b     | int         | NO   |     | 0       |                |
+-------+-------------+------+-----+---------+----------------+
)";
    EXPECT_EQ(keysIn(described), "!PRIMARY(id) a(a)");
    EXPECT_EQ(catalog.tables[0].name, "t");
    EXPECT_PRED2(contains, warnings.at(0), "t is read from DESCRIBE, which shows no index's name");
    EXPECT_EQ(keysIn("mysql> desc t;\n" + described +
                     "mysql> show index from t;\nTable\tNon_unique\tKey_name\tSeq_in_index\tColumn_name\n"
                     "t\t0\tPRIMARY\t1\tid\nt\t0\tboth\t1\ta\nt\t0\tboth\t2\tb\n"),
              "!PRIMARY(id) !both(a,b)");
}

TEST_F(PastedDefinitions, MayHaveATriggerWithNoDelimiter)
{
    keysIn("CREATE TABLE t (id int PRIMARY KEY, n int);\nCREATE TRIGGER a BEFORE INSERT ON t FOR EACH ROW BEGIN\n"
           "  IF NEW.n > 0 THEN SET NEW.n = CASE WHEN NEW.id THEN IF(1, 2, 3) END; END IF;\nEND;\n"
           "CREATE TRIGGER b BEFORE UPDATE ON t FOR EACH ROW IF NEW.n THEN SET NEW.n = 1; END IF;");
    EXPECT_EQ(mapped(catalog.programs, &StoredProgram::name), (Strings{"a", "b"})) << join(warnings, " ");
}

TEST(Dumps, KeepOnlyATablesFirstRowsAndRefuseAnEndlessLine)
{
    std::string text = "CREATE TABLE t (id int);\nINSERT INTO t VALUES (0)";
    for (int i = 1; i < 50'000; ++i)
        text += fmt::format(",({})", i);
    const auto dump = Dump::ofText(text + ";\nCREATE TABLE u (id int);");
    ASSERT_EQ(dump.written().tables.size(), 2U);
    EXPECT_TRUE(dump.written().tables[0].rowsCut && dump.written().tables[0].rows.at(0).ends_with("(999)"));
    EXPECT_THROW(Dump::ofText("CREATE TABLE t (id int);\n" + std::string(std::size_t{9} << 20U, 'x')), Error);
}

} // namespace
} // namespace lockscope::test
