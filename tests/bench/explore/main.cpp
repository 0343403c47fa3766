// What pruning saves, how fast orders run, and how soon a fix is proven for long transactions and for many sessions.

#include "core/input/report/text_file.h"
#include "core/run/explore/explorer.h"
#include "tests/bench/timing.h"
#include "tests/generated/cross_check.h"

#include <QCoreApplication>

using namespace lockscope;
using namespace lockscope::bench;

namespace {

Scenario caseNamed(std::string_view name)
{
    return parseScenario(readWholeFile(fmt::format("{}/{}.sql", LOCKSCOPE_CASES, name), std::size_t{1} << 20U));
}

/// Two checkouts of 25 statements, 17 of them plain reads, that take their two products in opposite order.
Scenario longCheckouts()
{
    std::string text = R"(-- setup
CREATE TABLE customer (id INT PRIMARY KEY, name VARCHAR(20), credit INT NOT NULL);
CREATE TABLE product (id INT PRIMARY KEY, name VARCHAR(20), stock INT NOT NULL);
CREATE TABLE orders (id INT AUTO_INCREMENT PRIMARY KEY, customer_id INT NOT NULL, FOREIGN KEY (customer_id) REFERENCES customer (id));
CREATE TABLE price (id INT PRIMARY KEY, product_id INT NOT NULL, cents INT NOT NULL, KEY (product_id));
INSERT INTO customer VALUES (1, 'a', 100), (2, 'b', 100), (3, 'c', 100);
INSERT INTO product VALUES (3, 'pen', 10), (5, 'pad', 10), (7, 'ink', 10);
INSERT INTO price VALUES (1, 3, 100), (2, 5, 200), (3, 7, 300);
-- steps
)";
    for (const auto& [session, customer, first, second] : {std::tuple("A", 1, 3, 7), {"B", 2, 7, 3}}) {
        const auto add = [&, session = session](const std::string& statement) {
            text += fmt::format("{}: {};\n", session, statement);
        };
        add("BEGIN");
        for (int i = 0; i < 5; ++i)
            add(fmt::format(
                "SELECT `customer`.`name` FROM `customer` WHERE `customer`.`id` = {} AND `credit` > {} LIMIT 21",
                customer, i));
        add(fmt::format("INSERT INTO `orders` (`customer_id`) VALUES ({})", customer));
        for (const int product : {first, second}) {
            add(fmt::format(
                "SELECT `product`.`id`, `product`.`stock` FROM `product` WHERE `product`.`id` = {} LIMIT 21 FOR UPDATE",
                product));
            for (int i = 0; i < 6; ++i)
                add(fmt::format("SELECT `price`.`cents`, `product`.`name` FROM `price` INNER JOIN `product` ON "
                                "(`price`.`product_id` = "
                                "`product`.`id`) WHERE `product`.`id` = {} AND `price`.`cents` > {}",
                                product, i));
            add(fmt::format("UPDATE `product` SET `stock` = (`product`.`stock` - 1) WHERE `product`.`id` = {}",
                            product));
        }
        add(fmt::format("UPDATE `customer` SET `credit` = (`customer`.`credit` - 4) WHERE `customer`.`id` = {}",
                        customer));
        add("COMMIT");
    }
    return parseScenario(text);
}

/// Each session takes its own row and then the next one's.
Scenario ringOf(int sessions)
{
    std::string setup = "-- setup\nCREATE TABLE seat (id INT PRIMARY KEY, n INT NOT NULL);\n";
    std::string steps = "-- steps\n";
    for (int i = 0; i < sessions; ++i) {
        setup += fmt::format("INSERT INTO seat VALUES ({}, 0);\n", i);
        steps += fmt::format("S{0}: BEGIN; S{0}: UPDATE seat SET n = n + 1 WHERE id = {0}; S{0}: UPDATE seat SET n = n "
                             "+ 1 WHERE id = {1}; S{0}: COMMIT;\n",
                             i, (i + 1) % sessions);
    }
    return parseScenario(setup + steps);
}

void timeSearchAndProof(Workbench& workbench, std::string_view name, const Scenario& scenario)
{
    Exploration found;
    FixReport report;
    const auto search = millisecondsOf([&] { found = explore(workbench, scenario); });
    const auto first = millisecondsOf([&] { report = test::untilFirstProof(workbench, scenario); });
    const auto all = millisecondsOf([&] { proveFixes(workbench, scenario); });
    fmt::print("{:<28} search {} in {} orders and {} side runs, {:.0f} ms; first proof ({}) {:.0f} ms; all verdicts "
               "{:.0f} ms\n",
               name, found.coverage.complete() ? "complete" : "INCOMPLETE", found.orders, found.sideRuns, search,
               report.provedAny() ? report.fixes.front().id : "NONE", first, all);
    std::fflush(stdout);
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    Workbench workbench(Server::startSandbox(""), {});
    fmt::print("{}\n", workbench.capabilities().version.name());
    for (const char* name :
         {"scenarios/opposite_order_updates", "scenarios/gap_lock_then_insert", "scenarios/fk_child_then_parent",
          "scenarios/lost_update", "scenarios/write_skew", "incidents/duplicate_insert_ignore"}) {
        const auto pruned = explore(workbench, caseNamed(name));
        Exploration all;
        const auto time = millisecondsOf([&] { all = explore(workbench, caseNamed(name), {.prune = false}); });
        const auto setup = millisecondsOf([&, scenario = caseNamed(name)] {
            for (int i = 0; i < all.orders; ++i)
                workbench.prepare(scenario.setup);
        });
        fmt::print("{:<36} orders {} against {} ({:.1f}x); {:.0f} orders a second, where bare set-ups reach {:.0f}\n",
                   name, pruned.orders, all.orders, 1.0 * all.orders / pruned.orders, 1000 * all.orders / time,
                   1000 * all.orders / setup);
    }
    for (const char* name : {"incidents/duplicate_insert", "incidents/delayed_task"})
        timeSearchAndProof(workbench, name, caseNamed(name));
    timeSearchAndProof(workbench, "ring of 3 (34,650 orders)", ringOf(3));
    timeSearchAndProof(workbench, "2 sessions of 25 statements", longCheckouts());
    timeSearchAndProof(workbench, "ring of 5", ringOf(5));
}
