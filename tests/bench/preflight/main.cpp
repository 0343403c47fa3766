// Holds what pre-flight says about 30 statements, asking a server only, against what they then do on that server.
// Usage: bench_preflight [SERVER...]

#include "core/copy/schema/whole_data.h"
#include "core/fix/preflight/preflight.h"
#include "core/server/lock_source.h"
#include "tests/bench/timing.h"
#include "tests/support/stock_server.h"

#include <QCoreApplication>

using namespace lockscope;

namespace {

const Strings setup{
    "CREATE DATABASE shop",
    "USE shop",
    "CREATE TABLE n (n INT PRIMARY KEY)",
    "INSERT INTO n WITH RECURSIVE s (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM s WHERE n < 999) SELECT n FROM s",
    ("CREATE TABLE orders (id BIGINT AUTO_INCREMENT PRIMARY KEY, customer INT NOT NULL, status VARCHAR(9) NOT NULL, "
     "created DATETIME NOT NULL, note VARCHAR(40), KEY customer (customer), KEY idx_status (status))"),
    ("INSERT INTO orders (customer, status, created) SELECT i * 7919 % 20000, ELT(1 + (i % 100 >= 90) + (i % 100 >= "
     "99), 'paid', 'new', 'held'), '2025-01-01' + INTERVAL i MINUTE FROM (SELECT a.n * 1000 + b.n AS i FROM n a, n b "
     "WHERE a.n < 300) each_row ORDER BY i"),
    "ANALYZE TABLE orders"};

const Strings conditions{"id = 77",
                         "id IN (5, 500, 50000)",
                         "id BETWEEN 1000 AND 3000",
                         "id > 290000",
                         "customer = 7",
                         "customer IN (1, 2, 3, 4)",
                         "customer BETWEEN 100 AND 140",
                         "customer > 50",
                         "status = 'held'",
                         "status = 'paid'",
                         "status = 'held' AND customer = 81",
                         "created < '2025-01-02'",
                         "note IS NOT NULL",
                         "customer = 7 OR id = 9",
                         "customer + 0 = 7",
                         "status = 'new' LIMIT 100",
                         "id > 5000 ORDER BY id LIMIT 500",
                         "status = 'held' ORDER BY created LIMIT 10",
                         "id < 2000 AND status = 'new'",
                         "status LIKE 'he%'"};

const Strings definitions{"ADD COLUMN extra INT",
                          "ADD INDEX (created)",
                          "DROP INDEX idx_status",
                          "MODIFY customer BIGINT NOT NULL",
                          "MODIFY note VARCHAR(600)",
                          "MODIFY note VARCHAR(50)",
                          "ALTER status SET DEFAULT 'new'",
                          "ADD FULLTEXT (note)",
                          "CONVERT TO CHARACTER SET latin1",
                          "FORCE"};

bool isRightAboutRows(Connection& real, Connection& observer, const preflight::Forecast& forecast)
{
    const auto index = planOf(real, forecast.sql).at(0).index;
    real.query("BEGIN");
    real.query(forecast.sql);
    const auto locks = static_cast<double>(countedTransaction(observer, real).value_or(Transaction()).rowLocks);
    real.query("ROLLBACK");
    // A rollback does not give the server's count of rows back.
    real.query("ANALYZE TABLE orders");
    const auto said = static_cast<double>(forecast.rowLocks.value_or(0));
    fmt::print("  {} on '{}' for {} on '{}'", said, forecast.index, locks, index);
    return forecast.index == index && said <= 3 * locks && locks <= 3 * said;
}

/// The server itself says whether it can do this with no lock, on a copy that has a part of the rows.
bool isRightAboutDefinition(Connection& real, const std::string& change, const preflight::Forecast& forecast)
{
    for (const auto* statement : {"DROP TABLE IF EXISTS twin", "CREATE TABLE twin LIKE orders",
                                  "INSERT INTO twin SELECT * FROM orders LIMIT 5000"})
        real.query(statement);
    const bool blocks = real.attempt("ALTER TABLE twin LOCK=NONE, " + change).error != 0;
    fmt::print("  {}, {}", forecast.algorithm, blocks ? "blocks writes" : "online");
    return forecast.blocksWrites == blocks;
}

void measure(const std::string& id)
{
    const test::StockServer server(id);
    Connection real(server.root());
    Connection observer(server.root());
    for (const auto& statement : setup)
        real.query(statement);
    int right = 0;
    double slowest = 0;
    for (std::size_t i = 0; i < conditions.size() + definitions.size(); ++i) {
        const auto* change = i < conditions.size() ? nullptr : &definitions[i - conditions.size()];
        const auto script =
            change ? "ALTER TABLE orders " + *change
                   : (i % 2 == 0 ? "UPDATE orders SET note = 'x' WHERE " : "DELETE FROM orders WHERE ") + conditions[i];
        preflight::Forecast forecast;
        slowest = std::max(
            slowest, bench::millisecondsOf([&] {
                forecast =
                    preflight::check({.script = script, .server = server.root(), .database = "shop"}).statements.at(0);
            }));
        const bool agrees =
            change ? isRightAboutDefinition(real, *change, forecast) : isRightAboutRows(real, observer, forecast);
        right += agrees ? 1 : 0;
        fmt::print(": {}{}\n", script, agrees ? "" : "  WRONG");
    }
    fmt::print("{}: {} of {} right; the slowest took {:.1f} s\n", id, right, conditions.size() + definitions.size(),
               slowest / 1000);
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    for (const auto& id : argc > 1 ? Strings(argv + 1, argv + argc) : Strings{"mysql-8.4", "mariadb-10.11"})
        measure(id);
}
