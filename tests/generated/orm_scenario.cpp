#include "tests/generated/orm_scenario.h"

#include "core/sql/script.h"

#include <random>

namespace lockscope::test {
namespace {

Strings statementsOf(std::string_view script)
{
    return mapped(sql::splitScript(script), [](const sql::Piece& piece) { return squeeze(piece.text); });
}

/// `{0}` and `{1}` are two different ids out of three, and `{2}` is a number of the session's own.
const std::vector<Strings>& themes()
{
    static const std::vector<Strings> all{statementsOf(R"(
SELECT `product`.`id`, `product`.`stock` FROM `product` WHERE `product`.`id` = {0} LIMIT 21 FOR UPDATE;
UPDATE `product` SET `stock` = (`product`.`stock` - {2}) WHERE `product`.`id` = {0};
UPDATE `product` SET `stock` = (`product`.`stock` + {2}) WHERE `product`.`id` IN ({0}, {1});
SELECT `product`.`id`, `product`.`stock` FROM `product` WHERE `product`.`shelf` >= {0} ORDER BY
  `product`.`shelf` DESC FOR UPDATE;
UPDATE `product` SET `shelf` = {1} WHERE `product`.`id` = {0};
UPDATE `product` SET `stock` = `stock` + {2} WHERE `product`.`shelf` = {0};
UPDATE `on_sale` SET `stock` = `stock` - {2} WHERE `id` = {0};
SELECT `product`.`stock` FROM `product` WHERE `product`.`id` = {0} LOCK IN SHARE MODE;
CALL `restock`({0}, {1});)"),
                                          statementsOf(R"(
INSERT INTO `orders` (`customer_id`, `status`, `total`) VALUES ({0}, 'new', {2});
UPDATE `customer` SET `credit` = (`customer`.`credit` - {2}) WHERE `customer`.`id` = {0};
UPDATE `orders` SET `status` = 'paid' WHERE `orders`.`id` = {0};
UPDATE `orders` INNER JOIN `customer` ON (`customer`.`id` = `orders`.`customer_id`) SET `orders`.`total` =
  `orders`.`total` + {2} WHERE `customer`.`id` = {0};
SELECT `orders`.`id`, `customer`.`credit` FROM `orders` INNER JOIN `customer` ON (`orders`.`customer_id` =
  `customer`.`id`) WHERE `orders`.`id` = {0} FOR UPDATE;
UPDATE `customer` SET `credit` = (SELECT COUNT(*) FROM `orders` U0 WHERE U0.`customer_id` = {0}) WHERE
  `customer`.`id` = {0};
DELETE FROM `orders` WHERE `orders`.`customer_id` = {0} AND `orders`.`status` = 'old';
UPDATE (SELECT {2} AS `n`) `d`, `customer` `c` SET `c`.`credit` = `c`.`credit` + `d`.`n` WHERE `c`.`id` = {1};)"),
                                          statementsOf(R"(
INSERT INTO `sale` (`product_id`, `amount`) VALUES ({0}, {2});
INSERT INTO `sale` (`product_id`, `amount`) VALUES ({0}, {2}), ({1}, {2});
UPDATE `product` SET `stock` = (`product`.`stock` + {2}) WHERE `product`.`id` = {0};
SELECT `product`.`id` FROM `product` WHERE `product`.`id` = {0} LIMIT 21 FOR UPDATE;)"),
                                          statementsOf(R"(
DELETE FROM `post` WHERE `post`.`id` = {0};
UPDATE `comment` SET `likes` = (`comment`.`likes` + {2}) WHERE `comment`.`id` = {0};
UPDATE `post` SET `version` = (`post`.`version` + 1) WHERE `post`.`id` = {0};
UPDATE `comment` SET `likes` = `likes` + {2} WHERE `comment`.`post_id` = {0};
DELETE `comment` FROM `comment` INNER JOIN `post` ON `post`.`id` = `comment`.`post_id` WHERE `post`.`id` = {1};)"),
                                          statementsOf(R"(
INSERT IGNORE INTO `tag` (`slug`, `uses`) VALUES ('n{0}', 0), ('n{1}', 0);
INSERT INTO `tag` (`slug`, `uses`) VALUES ('t{0}', 1), ('t{1}', 1) ON DUPLICATE KEY UPDATE `uses` = `uses` + 1;
INSERT INTO `tag` (`slug`, `uses`) VALUES ('n{0}', 1) ON DUPLICATE KEY UPDATE `uses` = `uses` + 1;
SELECT `tag`.`id` FROM `tag` WHERE `tag`.`slug` = 'm{0}' LIMIT 21 FOR UPDATE;
INSERT INTO `tag` (`slug`, `uses`) VALUES ('m{0}{2}{3}', 0);
UPDATE `tag` SET `uses` = (`tag`.`uses` + {2}) WHERE `tag`.`slug` = 't{0}';)"),
                                          statementsOf(R"(
    INSERT INTO `team` (`name`) VALUES ('s{2}.{3}');
    INSERT INTO `player` (`team_id`, `name`) SELECT MAX(`id`), 's{2}.{3}' FROM `team`;
    UPDATE `player` SET `team_id` = (SELECT MAX(`id`) FROM `team`) WHERE `id` = {0};
    CALL `found_team`('f{2}.{3}', {0});)"),
                                          statementsOf(R"(
    SELECT `code`.`uses` FROM `code` WHERE `code`.`name` = 'A{0}' FOR UPDATE;
    UPDATE `code` SET `uses` = `uses` + {2} WHERE `code`.`name` = 'a{0}';
    UPDATE `code` SET `uses` = `uses` + {2} WHERE `code`.`name` = 'A{0}';
    INSERT INTO `code` (`name`, `uses`) VALUES ('B{0}{2}{3}', 0);)")};
    return all;
}

/// Each with the names that need it.
const std::vector<std::pair<Strings, Strings>>& definitions()
{
    static const std::vector<std::pair<Strings, Strings>> all{
        {{"product", "on_sale", "restock", "sale"},
         {"CREATE TABLE product (id INT PRIMARY KEY, shelf INT NOT NULL, stock INT NOT NULL, KEY by_shelf (shelf))",
          "INSERT INTO product VALUES (1, 3, 50), (2, 2, 50), (3, 1, 50), (7, 0, 50), (8, 0, 50), (9, 0, 50)"}},
        {{"on_sale"}, {"CREATE VIEW on_sale AS SELECT id, stock FROM product WHERE stock > 0"}},
        {{"restock"},
         {"CREATE PROCEDURE restock (source INT, target INT) BEGIN UPDATE product SET stock = stock - 1 WHERE id = "
          "source; UPDATE product SET stock = stock + 1 WHERE id = target; END"}},
        {{"sale"},
         {"CREATE TABLE sale (id INT AUTO_INCREMENT PRIMARY KEY, product_id INT NOT NULL, amount INT NOT NULL)",
          "CREATE TRIGGER take_stock AFTER INSERT ON sale FOR EACH ROW UPDATE product SET stock = stock - NEW.amount "
          "WHERE id = NEW.product_id"}},
        {{"customer", "orders"},
         {"CREATE TABLE customer (id INT PRIMARY KEY, credit INT NOT NULL)",
          "CREATE TABLE orders (id INT AUTO_INCREMENT PRIMARY KEY, customer_id INT NOT NULL, status VARCHAR(8) NOT "
          "NULL, total INT NOT NULL, FOREIGN KEY (customer_id) REFERENCES customer (id))",
          "INSERT INTO customer VALUES (1, 100), (2, 100), (3, 100), (9, 100)",
          "INSERT INTO orders VALUES (1, 3, 'new', 5), (2, 2, 'new', 5), (3, 1, 'new', 5), (4, 1, 'old', 5), (5, 9, "
          "'new', 5), (6, 9, 'new', 5), (7, 9, 'new', 5)"}},
        {{"post", "comment"},
         {"CREATE TABLE post (id INT PRIMARY KEY, version INT NOT NULL)",
          "CREATE TABLE comment (id INT PRIMARY KEY, post_id INT NOT NULL, likes INT NOT NULL, FOREIGN KEY (post_id) "
          "REFERENCES post (id) ON DELETE CASCADE)",
          "INSERT INTO post VALUES (1, 0), (2, 0), (3, 0), (9, 0)",
          "INSERT INTO comment VALUES (1, 1, 0), (2, 1, 0), (3, 2, 0), (4, 3, 0), (7, 9, 0), (8, 9, 0), (9, 9, 0)"}},
        {{"team", "player", "found_team"},
         {"CREATE TABLE team (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(20) NOT NULL)",
          "CREATE TABLE player (id INT AUTO_INCREMENT PRIMARY KEY, team_id INT NOT NULL, name VARCHAR(20) NOT NULL, "
          "FOREIGN KEY (team_id) REFERENCES team (id))",
          "INSERT INTO team VALUES (1, 'first')",
          "INSERT INTO player VALUES (1, 1, 'p1'), (2, 1, 'p2'), (3, 1, 'p3')"}},
        {{"found_team"},
         {"CREATE PROCEDURE found_team (called VARCHAR(20), captain INT) BEGIN INSERT INTO team (name) VALUES "
          "(called); UPDATE player SET team_id = LAST_INSERT_ID() WHERE id = captain; END"}},
        {{"code"},
         {"CREATE TABLE code (name VARCHAR(9) COLLATE utf8mb4_bin PRIMARY KEY, uses INT NOT NULL)",
          "INSERT INTO code VALUES ('a1', 0), ('a2', 0), ('a3', 0), ('z', 0)"}},
        {{"tag"},
         {"CREATE TABLE tag (id INT AUTO_INCREMENT PRIMARY KEY, slug VARCHAR(20) NOT NULL UNIQUE, uses INT NOT NULL)",
          "INSERT INTO tag VALUES (1, 't1', 0), (2, 't2', 0), (3, 't3', 0), (4, 'a', 0)"}}};
    return all;
}

class Generator {
public:
    explicit Generator(unsigned seed) : m_random(seed), m_theme(themes().at(below(themes().size()))) {}

    Scenario run()
    {
        const auto sessions = below(4) == 0 ? 3 : 2;
        const bool readCommitted = below(3) == 0;
        for (int session = 0; session < sessions; ++session)
            addRequest(session, sessions == 3 ? 2 : 3, readCommitted);
        for (const auto& [names, statements] : definitions())
            if (m_scenario.namesAnyOf(names))
                for (const auto& statement : statements)
                    m_scenario.setup.push_back({statement});
        return std::move(m_scenario);
    }

private:
    /// The standard's distributions differ between libraries, and a seed has to mean the same everywhere.
    std::size_t below(std::size_t limit) { return m_random() % limit; }

    void addRequest(int number, std::size_t mostStatements, bool readCommitted)
    {
        const std::string session(1, static_cast<char>('A' + number));
        const auto add = [&](const std::string& statement) { m_scenario.steps.push_back({session, statement}); };
        if (readCommitted)
            add("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
        const auto style = below(5);
        if (style > 0)
            add(style == 1 ? "SET autocommit=0" : "BEGIN");
        for (auto left = style == 0 ? 1 : 2 + below(mostStatements - 1); left > 0; --left) {
            const bool nested = style > 0 && below(6) == 0;
            // Mostly the same two rows, so that the requests meet.
            const auto first = below(8) == 0 ? 2 : below(2);
            const auto second = first == 2 ? below(2) : 1 - first;
            if (nested)
                add("SAVEPOINT `s1_x1`");
            add(fmt::format(fmt::runtime(m_theme.at(below(m_theme.size()))), first + 1, second + 1, number + 1, left));
            if (nested)
                add(below(2) == 0 ? "ROLLBACK TO SAVEPOINT `s1_x1`" : "RELEASE SAVEPOINT `s1_x1`");
        }
        if (style > 0)
            add(below(10) == 0 ? "ROLLBACK" : "COMMIT");
    }

    std::mt19937 m_random;
    const Strings& m_theme;
    Scenario m_scenario;
};

} // namespace

Scenario ormScenario(unsigned seed)
{
    return Generator(seed).run();
}

} // namespace lockscope::test
