#include "core/search/attach/stepper.h"
#include "tests/support/stock_server.h"
#include "tests/support/support.h"

#include <future>

namespace lockscope::test {
namespace {

/// A stepper in front of a stock server, which it reaches over TLS if that has any.
class Stepping : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override
    {
        for (const auto* statement :
             {"DROP DATABASE IF EXISTS shop", "CREATE DATABASE shop", "USE shop",
              "CREATE TABLE stock (id INT PRIMARY KEY, n INT NOT NULL)", "CREATE TABLE other (id INT PRIMARY KEY)",
              "INSERT INTO stock VALUES (1, 50), (2, 50)", "GRANT ALL ON shop.* TO dba@'127.0.0.1'"})
            root.query(statement);
        stepper.emplace(attach::StepperOptions{.server = server.ordinary(), .database = "shop"}, std::stop_token());
    }

    Endpoint throughPort() const
    {
        const auto& url = stepper->url();
        const auto port = url.substr(url.rfind(':') + 1, url.rfind('/') - url.rfind(':') - 1);
        return {.host = "127.0.0.1",
                .port = std::stoi(port),
                .user = server.ordinary().user,
                .password = server.ordinary().password,
                .tcp = true};
    }

    /// An application that sends these statements, and gives the result of the last.
    std::future<QueryResult> request(const Strings& statements) const
    {
        return std::async(std::launch::async, [plain = throughPort(), statements] {
            Connection connection(plain);
            connection.query("USE shop");
            QueryResult last;
            for (const auto& statement : statements)
                if (last = connection.attempt(statement); last.error != 0)
                    break;
            return last;
        });
    }

    void pollUntil(const std::function<bool()>& condition)
    {
        ASSERT_TRUE(eventually([&] {
            stepper->poll();
            return condition();
        }));
    }

    QueryResult resultOf(std::future<QueryResult>& sent)
    {
        pollUntil([&] { return sent.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
        return sent.get();
    }

    void step(const std::string& session)
    {
        const auto heldOf = [&] {
            return std::ranges::count(stepper->held(), session, [](const auto& each) { return each.first; }) == 1;
        };
        pollUntil(heldOf);
        for (const auto& [name, seen] : stepper->held())
            if (name == session)
                stepper->step(seen.connection);
    }

    static std::string change(int id) { return fmt::format("UPDATE stock SET n = n + 1 WHERE id = {}", id); }

    const StockServer& server = stockServer(GetParam());
    Connection root{server.root()};
    std::optional<attach::Stepper> stepper;
};

TEST_P(Stepping, KeepsTheServersTlsAndShowsResults)
{
    auto sent = request({"SELECT id, NULL, 'a' FROM stock", "SHOW SESSION STATUS LIKE 'Ssl_version'"});
    EXPECT_EQ(textAt(resultOf(sent).set->rows.at(0), 1).empty(), GetParam() == "mysql-5.7");
    const auto& answer = *(stepper->seen().end() - 2)->answer;
    EXPECT_EQ(answer.affected, 2U);
    EXPECT_EQ(answer.rows->rows, (std::vector<Row>{{"1", std::nullopt, "a"}, {"2", std::nullopt, "a"}}));
}

TEST_P(Stepping, TwoRequestsAreSteppedIntoTheirDeadlockWhileOtherWorkRunsThrough)
{
    stepper->setBreakpoints({.tables = {"stock"}});
    auto first = request({"BEGIN", "INSERT INTO other VALUES (1)", change(1), change(2), "COMMIT"});
    pollUntil([&] { return stepper->held().size() == 1; });
    auto second = request({"BEGIN", change(2), change(1), "COMMIT"});
    auto unrelated = request({"INSERT INTO other VALUES (2)"});
    EXPECT_EQ(resultOf(unrelated).affected, 1U);
    for (const auto* session : {"A", "B", "A"})
        step(session);
    const auto& recording = stepper->recording();
    EXPECT_EQ(recording.moments.back().headline, "A waits for B in step 8.");
    step("B");
    ASSERT_EQ(recording.deadlocks.size(), 1U);
    stepper->setBreakpoints({});
    stepper->resume();
    EXPECT_EQ(resultOf(first).error + resultOf(second).error, deadlockError);

    Workbench bench(sharedServer(GetParam()), {});
    EXPECT_EQ(replayed(bench, recording.scenario).deadlocks.size(), 1U) << recording.scenario;
}

TEST_P(Stepping, WhatIsHeldAtTheEndIsNeverSent)
{
    stepper->setBreakpoints({.atCommit = true});
    auto sent = request({"BEGIN", change(1), "COMMIT"});
    pollUntil([&] { return stepper->held().size() == 1; });
    EXPECT_EQ(stepper->held().front().second.sql, "COMMIT");
    stepper.reset();
    EXPECT_THROW(sent.get(), ConnectionError);
    EXPECT_EQ(root.value("SELECT n FROM stock WHERE id = 1 FOR UPDATE"), "50");
}

TEST_P(Stepping, AStatementOfSeveralPacketsGetsItsAnswer)
{
    constexpr std::size_t size = 17'000'000;
    root.query("SET GLOBAL max_allowed_packet = 67108864");
    auto sent = request({"BEGIN", "DO LENGTH('" + std::string(size, 'x') + "')", change(1), "COMMIT"});
    EXPECT_EQ(resultOf(sent).error, 0);
    EXPECT_EQ(root.value("SELECT n FROM stock WHERE id = 1"), "51");
}

TEST_P(Stepping, AnAccountsFirstLoginWorksOrSaysWhatToDo)
{
    for (const auto* statement :
         {"DROP USER IF EXISTS fresh@'127.0.0.1'", "CREATE USER fresh@'127.0.0.1' IDENTIFIED BY 'secret'"})
        root.query(statement);
    auto account = throughPort();
    std::tie(account.user, account.password) = std::pair("fresh", "secret");
    auto login = std::async(std::launch::async, [account] {
        try {
            return Connection(account).attempt("DO 1");
        } catch (const Error& error) {
            return QueryResult{.message = error.what()};
        }
    });
    const bool cachesPasswords = GetParam().starts_with("mysql") && GetParam() != "mysql-5.7";
    const auto message = resultOf(login).message;
    EXPECT_TRUE(cachesPasswords ? contains(message, "once directly") : message.empty()) << message;
}

ON_EVERY_SERVER(Stepping);

} // namespace
} // namespace lockscope::test
