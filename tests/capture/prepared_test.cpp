#include "core/live/capture/statement_order.h"
#include "core/sql/fingerprint.h"
#include "core/sql/literal.h"
#include "tests/capture/live_server.h"

#include <mysql.h>

#include <future>

namespace lockscope::test {
namespace {

/// An application whose driver prepares its statements on the server.
class PreparingClient {
public:
    explicit PreparingClient(const Shop& shop) : m_handle(mysql_init(nullptr), mysql_close)
    {
        EXPECT_TRUE(mysql_real_connect(m_handle.get(), "localhost", "root", "", shop.schema.c_str(), 0,
                                       shop.server.socket.c_str(), 0));
    }

    std::string name() const { return sessionName(std::to_string(mysql_thread_id(m_handle.get()))); }
    void query(const char* statement) { EXPECT_EQ(mysql_query(m_handle.get(), statement), 0); }
    void closeAll() { m_statements.clear(); }

    void prepare(const std::string& text)
    {
        if (const auto [entry, isNew] = m_statements.try_emplace(text, nullptr, mysql_stmt_close); isNew) {
            entry->second.reset(mysql_stmt_init(m_handle.get()));
            EXPECT_EQ(mysql_stmt_prepare(entry->second.get(), text.data(), text.size()), 0);
        }
    }

    /// Gives the error.
    unsigned run(const std::string& text, int value)
    {
        prepare(text);
        auto* statement = m_statements.at(text).get();
        MYSQL_BIND bound{};
        bound.buffer_type = MYSQL_TYPE_LONG;
        bound.buffer = &value;
        mysql_stmt_bind_param(statement, &bound);
        if (mysql_stmt_execute(statement) == 0)
            mysql_stmt_store_result(statement);
        return mysql_stmt_errno(statement);
    }

private:
    std::unique_ptr<MYSQL, decltype(&mysql_close)> m_handle;
    std::map<std::string, std::unique_ptr<MYSQL_STMT, decltype(&mysql_stmt_close)>> m_statements;
};

// These two do the same amount of work, so only their times tell them apart.
constexpr auto credit = "UPDATE wallet SET balance = balance + 1 WHERE id = ?";
constexpr auto debit = "UPDATE wallet SET balance = balance - 1 WHERE id = ?";
constexpr auto inquiry = "SELECT balance FROM wallet WHERE id = ?";

class Prepared : public LiveServer {
protected:
    SessionState stateOf(const PreparingClient& client, std::size_t statements)
    {
        return *until([&](const CaptureStatus& now) {
                    return now.stateOf(client.name()) && now.stateOf(client.name())->statements.size() >= statements;
                }).stateOf(client.name());
    }
};

TEST_P(Prepared, NamesEachExecutionOfACachedStatement)
{
    PreparingClient client(shop);
    for (const auto* text : {debit, inquiry, credit})
        client.prepare(text);
    client.query("BEGIN");
    for (const auto* text : {credit, debit, debit, inquiry, credit, debit})
        client.run(text, 10);
    const auto state = stateOf(client, 7);
    EXPECT_EQ(state.statements, (Strings{"BEGIN", credit, debit, debit, inquiry, credit, debit}));
    EXPECT_TRUE(state.statementsDeduced.empty());
}

TEST_P(Prepared, TakesNoOtherStatementForOneThatWasClosed)
{
    PreparingClient client(shop);
    client.query("BEGIN");
    client.run(credit, 10);
    client.closeAll();
    client.run(debit, 10);
    const auto state = stateOf(client, 2);
    // Only from MySQL 9 on does the history have the text.
    const bool kept = readCapabilities(shop.root).version.matches("mysql-9+");
    EXPECT_EQ(state.statements, (kept ? Strings{"BEGIN", credit, debit} : Strings{"BEGIN", debit}));
    EXPECT_EQ(state.statementsMissed, !kept);
}

TEST_P(Prepared, DeducesWhatTheHistoryHasLostFromEarlierTransactionsAndSaysSo)
{
    PreparingClient a(shop);
    PreparingClient b(shop);
    for (const auto* text : {debit, inquiry, credit})
        a.prepare(text);
    for (int round = 0; round < 3; ++round) {
        a.query("BEGIN");
        for (const auto* text : {inquiry, debit, credit})
            a.run(text, 30);
        stateOf(a, 4);
        a.query("COMMIT");
        until([](const CaptureStatus& now) { return now.transactions.empty(); });
    }
    for (const auto& [client, id] : {std::pair(&a, 10), {&b, 20}}) {
        client->query("BEGIN");
        client->run(inquiry, id);
        client->run(debit, id);
    }
    auto other = std::async(std::launch::async, [&] { return a.run(credit, 20); });
    EXPECT_EQ(b.run(credit, 10) + other.get(), deadlockError);
    a.query("COMMIT");
    b.query("COMMIT");
    for (int i = 0; i < 12; ++i)
        b.query("DO 0");

    until([](const CaptureStatus& now) { return now.totals.deadlocks > 0; });
    const auto deadlock = openRecording(path).deadlocks.at(0);
    for (const auto& member : deadlock.transactions) {
        EXPECT_EQ(member.earlierStatements, (Strings{"BEGIN", inquiry, debit}));
        if (member.session == b.name()) {
            EXPECT_EQ(member.earlierDeduced, (std::vector{0, 1, 2}));
        }
        // MySQL 5.7 and MariaDB put the values in only when they write a log.
        EXPECT_TRUE(!sql::isTemplate(member.sql) || deadlock.dialect != Dialect::MySql8) << member.sql;
    }
    EXPECT_PRED2(contains, join(deadlock.caveats, " "), "3 of 3 were not seen");
    EXPECT_PRED2(contains, join(deadlock.caveats, " "), "templates");
}

TEST_P(Prepared, UnderLoadNoTransactionGetsAStatementThatIsNotItsOwn)
{
    shop.root.query("SET GLOBAL innodb_print_all_deadlocks = ON");
    Recorder recorder(watcher,
                      {.path = path, .errorLog = std::filesystem::path(watcher.socket).replace_filename("log")});
    std::vector<std::jthread> clients;
    for (const int first : {10, 20, 10, 20}) {
        clients.emplace_back([this, first](const std::stop_token& stop) {
            for (PreparingClient client(shop); !stop.stop_requested(); client.query("COMMIT")) {
                client.query("BEGIN");
                for (int i = 0; i < 12; ++i)
                    client.run(inquiry, 30);
                if (client.run(debit, first) == 0)
                    client.run(credit, 30 - first);
            }
        });
    }
    pollUntil(recorder,
              [](const CaptureStatus& now) { return now.totals.deadlocks - now.totals.unseenDeadlocks >= 40; });
    clients.clear();
    shop.root.query("SET GLOBAL innodb_print_all_deadlocks = OFF");
    const auto order = mapped(Strings{"BEGIN", inquiry, debit, credit}, sql::fingerprint);
    for (const auto& deadlock : openRecording(path).deadlocks) {
        EXPECT_FALSE(contains(join(deadlock.caveats, " "), "inside a trigger"));
        for (const auto& member : deadlock.transactions) {
            auto texts = member.earlierStatements;
            texts.push_back(member.sql);
            EXPECT_TRUE(std::ranges::is_sorted(texts, {}, [&](const std::string& text) {
                return std::ranges::find(order, sql::fingerprint(text));
            })) << join(texts, "; ");
        }
    }
}

ON_EVERY_SERVER(Prepared);

TEST(StatementOrder, DeduceNothingWhereTheApplicationHasTwoWays)
{
    StatementOrder usualOrder;
    for (int i = 0; i < 5; ++i) {
        usualOrder.learn("SELECT 1 FROM a", "UPDATE c SET n = 1");
        usualOrder.learn("SELECT 1 FROM b", "UPDATE c SET n = 2");
        usualOrder.learn("UPDATE c SET n = 3", "DELETE FROM d");
    }
    SeenStatement last{.sql = "DELETE FROM d"};
    EXPECT_EQ(usualOrder.recall({{&last}, true, {0}}).texts, (Strings{"UPDATE c SET n = ?", "DELETE FROM d"}));
}

} // namespace
} // namespace lockscope::test
