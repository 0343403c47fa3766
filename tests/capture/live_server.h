#pragma once

#include "core/base/platform/private_folder.h"
#include "core/base/platform/system.h"
#include "core/base/store/recording_file.h"
#include "core/live/capture/recorder.h"
#include "core/sql/quoting.h"
#include "tests/support/support.h"

#include <list>
#include <thread>

namespace lockscope::test {

/// A schema with two tables, and an application's connections to it.
class Shop {
public:
    explicit Shop(Endpoint endpoint, std::string name = "shop_" + platform::randomHex(6))
        : server(std::move(endpoint)), root(server), schema(std::move(name))
    {
        keepHistory(true);
        root.query("CREATE DATABASE " + sql::quoteName(schema) + " CHARACTER SET utf8mb4");
        root.query("USE " + sql::quoteName(schema));
        root.query("CREATE TABLE wallet (id INT PRIMARY KEY, owner VARCHAR(20) NOT NULL, balance INT NOT NULL, UNIQUE "
                   "KEY by_owner (owner))");
        root.query(
            "INSERT INTO wallet VALUES (10, 'otter', 100), (20, '水獭', 200), (30, 'stoat', 300), (40, 'mink', 400)");
        root.query("CREATE TABLE entry (id INT PRIMARY KEY, wallet INT NOT NULL, FOREIGN KEY (wallet) REFERENCES "
                   "wallet (id))");
    }
    ~Shop()
    {
        try {
            for (const auto& client : clients)
                root.attempt(fmt::format("KILL {}", client.id()));
            root.query("DROP DATABASE " + sql::quoteName(schema));
        } catch (const Error&) {
            // The test has stopped the server.
            return;
        }
    }
    Shop(const Shop&) = delete;
    Shop& operator=(const Shop&) = delete;

    void keepHistory(bool on)
    {
        root.query(fmt::format("UPDATE performance_schema.setup_consumers SET ENABLED = '{}' WHERE NAME IN "
                               "('events_statements_current', 'events_statements_history')",
                               on ? "YES" : "NO"));
    }

    Connection& client(const Strings& statements = {})
    {
        auto& connection = clients.emplace_back(server);
        connection.query("USE " + sql::quoteName(schema));
        connection.query("SET innodb_lock_wait_timeout = 600");
        for (const auto& statement : statements)
            connection.query(statement);
        return connection;
    }

    static QueryResult resultOf(Connection& connection)
    {
        std::optional<QueryResult> result;
        EXPECT_TRUE(eventually([&] { return (result = connection.poll()).has_value(); }));
        return result.value_or(QueryResult());
    }

    /// Sends a statement, and returns once InnoDB has made it wait.
    void block(Connection& connection, const std::string& statement)
    {
        const auto waits = [this] {
            return numberAt(root.query("SHOW GLOBAL STATUS LIKE 'Innodb_row_lock_waits'").at(0), 1);
        };
        const auto before = waits();
        connection.send(statement);
        EXPECT_TRUE(eventually([&] { return waits() > before; }));
    }

    static std::string pay(int id) { return fmt::format("UPDATE wallet SET balance = balance + 1 WHERE id = {}", id); }

    /// Two transactions that update two rows in opposite orders. Gives the victim's connection id.
    std::uint64_t deadlock(
        Connection& a, Connection& b, const std::function<void()>& whileWaiting = [] {})
    {
        for (const auto& [client, id] : {std::pair(&a, 10), {&b, 20}}) {
            client->query("BEGIN");
            client->query(pay(id));
        }
        block(a, pay(20));
        whileWaiting();
        const int error = b.attempt(pay(10)).error;
        EXPECT_EQ(error + resultOf(a).error, deadlockError);
        a.query("COMMIT");
        b.query("COMMIT");
        return error == 0 ? a.id() : b.id();
    }

    Endpoint server;
    Connection root;
    std::string schema;
    std::list<Connection> clients;
};

inline std::string nameOf(const Connection& connection)
{
    return sessionName(std::to_string(connection.id()));
}

/// Polls as `run` would, until the status passes the test.
inline CaptureStatus pollUntil(Recorder& recorder, const std::function<bool(const CaptureStatus&)>& test)
{
    CaptureStatus status;
    const bool reached = eventually([&] {
        std::this_thread::sleep_for(Recorder::shortestInterval);
        return test(status = recorder.poll());
    });
    // Ends the test, which would go on to use what is not there.
    if (!reached)
        throw std::runtime_error("The capture never reached the expected state. " + status.problem);
    return status;
}

inline const Wait* waitOf(const Frame& frame, const Connection& waiter)
{
    return findIf(frame.waits, [&](const Wait& wait) { return wait.waiter == nameOf(waiter); });
}

class LiveServer : public testing::TestWithParam<std::string> {
protected:
    Recorder& recorder()
    {
        if (!m_recorder)
            m_recorder.emplace(watcher, RecorderOptions{path});
        return *m_recorder;
    }
    CaptureStatus until(const std::function<bool(const CaptureStatus&)>& test) { return pollUntil(recorder(), test); }
    CaptureStatus untilWaiting(const Connection& waiter)
    {
        return until([&](const CaptureStatus& status) { return waitOf(*status.frame, waiter) != nullptr; });
    }

    Shop shop{sharedServer(GetParam()).observer};
    Endpoint watcher = shop.server;
    platform::PrivateFolder folder;
    std::string path = folder.path() / "capture.lockscope";

private:
    std::optional<Recorder> m_recorder;
};

} // namespace lockscope::test
