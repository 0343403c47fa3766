#include "core/input/report/key_decoder.h"
#include "tests/capture/live_server.h"

namespace lockscope::test {
namespace {

class Keys : public LiveServer {
protected:
    bool mariaDb() const { return GetParam().starts_with("mariadb"); }

    /// Two sessions run the two statements in opposite orders. Gives the locks that they waited for.
    Locks deadlock(const std::string& first, const std::string& second)
    {
        const auto before = recorder().poll().totals.deadlocks;
        auto& a = shop.client({"BEGIN", first});
        auto& b = shop.client({"BEGIN", second});
        shop.block(a, second);
        EXPECT_EQ(b.attempt(first).error + Shop::resultOf(a).error, deadlockError);
        a.query("ROLLBACK");
        b.query("ROLLBACK");
        catalog = until([&](const CaptureStatus& now) { return now.totals.deadlocks > before; }).catalog;
        auto locks = mapped(openRecording(path).deadlocks.back().transactions,
                            [](const Transaction& each) { return each.waits.value_or(Lock()); });
        std::ranges::sort(locks, {}, [](const Lock& lock) { return lock.key.fields; });
        return locks;
    }

    std::shared_ptr<const Catalog> catalog;
};

TEST_P(Keys, NoValueIsTakenForAnotherColumnsAfterAnInstantAlter)
{
    shop.root.query("CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT)");
    shop.root.query("INSERT INTO t VALUES (1, 10, 100)");
    // Instant wherever the server can do that.
    shop.root.query("ALTER TABLE t ADD z INT DEFAULT 7 AFTER id");
    shop.root.query("INSERT INTO t VALUES (2, 7, 10, 100)");
    const auto locks = deadlock("SELECT * FROM t WHERE id = 1 FOR UPDATE", "SELECT * FROM t WHERE id = 2 FOR UPDATE");
    EXPECT_EQ(mapped(locks, [](const Lock& lock) { return lock.key.fields; }), (std::vector<Row>{{"1"}, {"2"}}));
    const std::map<std::string, Value> truth{{"z", "7"}, {"a", "10"}, {"b", "100"}};
    for (const auto& lock : locks) {
        auto table = *catalog->table("t");
        // MySQL's records tell by themselves, as they have to in a pasted report.
        table.storedOrderUnknown &= mariaDb();
        const auto values = decodeColumns(lock, table);
        EXPECT_EQ(values.size(), GetParam() == "mysql-5.7" ? 4U : 0U);
        for (const auto& [column, value] : values)
            EXPECT_TRUE(column->name == "id" || truth.at(column->name) == value) << column->name;
    }
}

TEST_P(Keys, ReadsUuidsAddressesAndSystemVersionedRowsAsTheyWereWritten)
{
    // MySQL has neither, and has to read the same values as text.
    shop.root.query(
        fmt::format("CREATE TABLE t (id {} PRIMARY KEY, ip {} NOT NULL, n INT, UNIQUE KEY by_ip (ip), KEY by_n (n)) {}",
                    mariaDb() ? "UUID" : "VARCHAR(36)", mariaDb() ? "INET6" : "VARCHAR(40)",
                    mariaDb() ? "WITH SYSTEM VERSIONING" : ""));
    const std::string reordered = mariaDb() ? "123e4567-e89b-12d3-a456-426655440000" : "1";
    const std::string plain = mariaDb() ? "223e4567-e89b-72d3-a456-426655440000" : "2";
    shop.root.query(
        fmt::format("INSERT INTO t VALUES ('{}', '2001:db8::1', 1), ('{}', '::ffff:10.0.0.2', 2)", reordered, plain));
    const auto keysBy = [&](const char* index, const char* column, const std::string& first,
                            const std::string& second) {
        const auto lock = [&](const std::string& value) {
            return fmt::format("SELECT * FROM t FORCE INDEX ({}) WHERE {} = '{}' FOR UPDATE", index, column, value);
        };
        return mapped(deadlock(lock(first), lock(second)),
                      [](const Lock& each) { return each.key.guessed ? Row() : each.key.fields; });
    };
    EXPECT_EQ(keysBy("PRIMARY", "id", reordered, plain), (std::vector<Row>{{reordered}, {plain}}));
    EXPECT_EQ(keysBy("by_ip", "ip", "2001:db8::1", "::ffff:10.0.0.2"),
              (std::vector<Row>{{"2001:db8::1", reordered}, {"::ffff:10.0.0.2", plain}}));
    EXPECT_EQ(keysBy("by_n", "n", "1", "2"), (std::vector<Row>{{"1", reordered}, {"2", plain}}));
}

TEST_P(Keys, DoesNotReadTheHashOfALongUniqueKeyAsItsValue)
{
    shop.root.query(fmt::format("CREATE TABLE page (id INT PRIMARY KEY, url TEXT NOT NULL, UNIQUE KEY by_url (url{}))",
                                mariaDb() ? "" : "(50)"));
    // MariaDB locks the gap in which it looks for a duplicate, so the two values need a gap each.
    for (int id = 10; id < 60; ++id)
        shop.root.query(fmt::format("INSERT INTO page VALUES ({0}, SHA2({0}, 256))", id));
    const auto locks =
        deadlock("INSERT INTO page VALUES (1, SHA2(1, 256))", "INSERT INTO page VALUES (2, SHA2(2, 256))");
    EXPECT_EQ(mapped(catalog->table("page")->recordFields("by_url"), &RecordField::name),
              (Strings{mariaDb() ? "(hash)" : "url", "id"}));
    for (const auto& lock : locks)
        EXPECT_TRUE(has(Row{"1", "2"}, lock.key.fields.back())) << lock.key.identity();
}

TEST_P(Keys, TakesTheLockOnARegionForNoKey)
{
    shop.root.query(
        "CREATE TABLE place (id INT PRIMARY KEY, at POINT NOT NULL /*!80003 SRID 0 */, SPATIAL KEY by_place (at))");
    shop.root.query("INSERT INTO place VALUES (1, POINT(1, 1))");
    recorder();
    const auto* search = "SELECT id FROM place FORCE INDEX (by_place) WHERE MBRContains(ST_GeomFromText('POLYGON((0 0, "
                         "0 5, 5 5, 5 0, 0 0))'), at) LOCK IN SHARE MODE";
    auto& a = shop.client({"BEGIN", search});
    auto& b = shop.client({"BEGIN", search});
    shop.block(a, "INSERT INTO place VALUES (2, POINT(2, 2))");
    EXPECT_EQ(b.attempt("INSERT INTO place VALUES (3, POINT(3, 3))").error + Shop::resultOf(a).error, deadlockError);
    until([](const CaptureStatus& now) { return now.totals.deadlocks > 0; });
    const auto deadlock = openRecording(path).deadlocks.at(0);
    EXPECT_FALSE(deadlock.transactions.at(0).waits.value_or(Lock{.key = {.supremum = true}}).key.known());
    EXPECT_PRED2(contains, join(deadlock.caveats, " "), "spatial index");
    EXPECT_FALSE(contains(join(deadlock.caveats, " "), "does not fit"));
}

ON_EVERY_SERVER(Keys);

} // namespace
} // namespace lockscope::test
