#include "core/case/incidents/reading.h"
#include "core/copy/schema/definitions.h"
#include "tests/support/scratch_file.h"
#include "tests/support/support.h"

namespace lockscope::test {
namespace {

class Definitions : public OnEveryServer {
protected:
    /// Each table with its indexes and partitions.
    std::string outline(std::string_view text, const std::string& encoding = {})
    {
        catalog = loadDefinitions(bench, Dump::read(InputFile(ScratchFile(text).path, encoding)), {}, warnings);
        return join(mapped(catalog.tables,
                           [](const Table& table) {
                               return fmt::format("{}({}){}", table.name,
                                                  join(mapped(table.indexes, &Index::name), ","),
                                                  join(table.partitions, ","));
                           }),
                    " ");
    }

    Catalog catalog;
    Strings warnings;
};

TEST_P(Definitions, ComeOutOfAWholeDump)
{
    EXPECT_EQ(outline(R"(-- MySQL dump
/*!40101 SET NAMES utf8 */;
CREATE DATABASE /*!32312 IF NOT EXISTS*/ `shop`;
USE `shop`;
-- CREATE TABLE `old` (id int);
CREATE TABLE `shop`.`line` (
  `id` int(11) NOT NULL, -- it's the key
  `sale` int NOT NULL COMMENT 'a ; and a )',
  `made` datetime NOT NULL DEFAULT '0000-00-00 00:00:00',
  `a` varchar(9) COLLATE utf8mb4_0900_ai_ci, `b` varchar(9) COLLATE utf8mb4_uca1400_as_cs,
  PRIMARY KEY (`id`),
  CONSTRAINT `of_sale` FOREIGN KEY (`sale`) REFERENCES `shop`.`sale` (`id`)
) /*!50100 TABLESPACE `big` */ ENGINE=TokuDB AUTO_INCREMENT=9 DEFAULT CHARSET=utf8mb3 COLLATE=utf8mb3_general_ci DATA DIRECTORY='/x';
INSERT INTO `line` VALUES (1,'CREATE TABLE decoy (id int);',')" +
                      std::string(600000, '\xFF') + R"(');
CREATE TABLE `visit` (`id` int NOT NULL) ENGINE=InnoDB
/*!50100 PARTITION BY RANGE (id)
(PARTITION early VALUES LESS THAN (5) ENGINE = InnoDB,
 PARTITION late VALUES LESS THAN MAXVALUE ENGINE = InnoDB) */;
ALTER TABLE `visit`
  ADD PRIMARY KEY (`id`);
CREATE INDEX by_made ON shop.line (made);
)"),
              "line(PRIMARY,of_sale,by_made) visit(PRIMARY)early,late");
    EXPECT_TRUE(contains(join(warnings, " "), "no collation utf8mb4_uca1400_as_cs, so utf8mb4_bin") ||
                contains(GetParam(), "mariadb"));
    EXPECT_FALSE(contains(join(warnings, " "), "refuses"));
}

TEST_P(Definitions, ComeOutOfProseAndOfClientOutput)
{
    EXPECT_EQ(outline(R"(It's odd. We create table after table, and here's one:
```sql
create table a (id int primary key, k int, key by_k (k),)
  default charset=latin1
```
Then I've asked the server:
mysql> show create table b\G
Create Table: CREATE TABLE "b" (
  "id" int NOT NULL,
  PRIMARY KEY ("id")
) ENGINE=InnoDB
1 row in set (0.00 sec)
| c | CREATE TABLE `c` (`id` int) ENGINE=InnoDB |
d	CREATE TABLE `d` (\n  `id` int,\n  KEY `k` (`id`)\n) ENGINE=InnoDB
> CREATE TABLE e (
>   id int PRIMARY KEY
> );
mysql> CREATE TABLE f (
    -> id int);
)"),
              "a(PRIMARY,by_k) b(PRIMARY) c() d(k) e(PRIMARY) f()");
    EXPECT_EQ(warnings, Strings());
}

TEST_P(Definitions, ThatAreRefusedOrDoubledAreNamed)
{
    EXPECT_EQ(outline("CREATE TABLE a (id INT); CREATE TABLE b (id NOTYPE); CREATE TABLE a (id BIGINT);"), "a()");
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_TRUE(contains(warnings[0], "a is defined more than once") &&
                contains(warnings[1], "refuses a definition of b"));
    EXPECT_THROW(outline("CREATE TABLE b (id NOTYPE)"), Error);
    EXPECT_THROW(outline("SELECT 1"), Error);
}

TEST_P(Definitions, AreReadInGbkAndWithAByteOrderMark)
{
    outline("CREATE TABLE a (\r\nv ENUM('\xBA\xBC\xD6\xDD'))", "gbk");
    EXPECT_EQ(catalog.tables.at(0).columns.at(0).members, Strings{"杭州"});
    EXPECT_EQ(outline("\xEF\xBB\xBF"
                      "CREATE TABLE a (id INT)"),
              "a()");
}

TEST_P(Definitions, DecodeTheKeysOfAReport)
{
    outline(readCase("keys/schema.sql"));
    for (const auto& path : listCases("keys", ".txt")) {
        const auto recording = withCatalog(readIncidents({casePath(path)}), std::make_shared<Catalog>(catalog));
        std::string keys;
        const auto frame = recording.frame(0);
        for (const auto& lock : frame->locks)
            keys += keyText(lock.key, fieldsOf(lock, catalog), true);
        EXPECT_TRUE(contains(keys, "price=-1234567.8900, found_on='2024-02-29'")) << keys;
        EXPECT_FALSE(contains(keys + join(recording.deadlocks.at(0).caveats, ""), "guess"));
    }
}

ON_EVERY_SERVER(Definitions);

} // namespace
} // namespace lockscope::test
