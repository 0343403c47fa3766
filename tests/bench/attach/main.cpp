// A statement that runs through the relay, against socat; and the search of two requests of 20 statements.

#include "core/base/platform/files.h"
#include "core/base/platform/process.h"
#include "core/copy/schema/dump.h"
#include "core/search/attach/attach.h"
#include "core/search/attach/stepper.h"
#include "tests/bench/timing.h"
#include "tests/support/support.h"

#include <QCoreApplication>

using namespace lockscope;

namespace {

void timeRelay()
{
    const auto server = Server::startSandbox("");
    Connection root(server.observer);
    for (const auto* statement : {"CREATE DATABASE shop", "CREATE TABLE shop.t (id INT PRIMARY KEY, n INT)",
                                  "INSERT INTO shop.t VALUES (1, 1)"})
        root.query(statement);
    const std::array ports{test::freePort(), test::freePort()};
    const platform::PrivateFolder folder;
    const platform::TetheredProcess socat({"socat", fmt::format("TCP-LISTEN:{},bind=127.0.0.1,nodelay,fork", ports[0]),
                                           "UNIX-CONNECT:" + server.observer.socket},
                                          folder.path() / "log", {});
    const std::jthread relay([&](const std::stop_token& stop) {
        for (attach::Stepper stepper({.port = ports[1], .server = server.observer, .database = "shop"}, {});
             !stop.stop_requested();)
            stepper.poll();
    });
    std::array<std::optional<Connection>, 2> clients;
    std::array<std::vector<double>, 2> times;
    for (std::size_t i = 0; i < 2; ++i) {
        test::eventually([&] {
            try {
                clients[i].emplace(Endpoint{.host = "127.0.0.1",
                                            .port = ports[i],
                                            .user = server.observer.user,
                                            .password = server.observer.password,
                                            .tcp = true});
                return true;
            } catch (const ConnectionError&) {
                return false;
            }
        });
    }
    constexpr int statements = 500;
    for (std::size_t round = 0; round < 40; ++round)
        times[round % 2].push_back(bench::millisecondsOf([&] {
            for (int i = 0; i < statements; ++i)
                clients[round % 2]->query("SELECT n FROM shop.t WHERE id = 1");
        }));
    const auto [plain, own] = std::pair(bench::median(times[0]), bench::median(times[1]));
    fmt::print("A SELECT by key: {:.0f} µs through LockScope, {:.0f} µs through socat: {:.2f}\n",
               1000 * own / statements, 1000 * plain / statements, own / plain);
}

/// Each request reads ten rows, changes five of its own, and then three that both change, in opposite orders.
void timeSearch()
{
    Strings rows;
    for (int id = 1; id <= 30; ++id)
        rows.push_back(fmt::format("({}, 0)", id));
    const auto dump = Dump::ofText("CREATE TABLE t (id INT PRIMARY KEY, n INT NOT NULL);\nINSERT INTO t VALUES " +
                                   join(rows, ",") + ";\n");
    const auto request = [](int first, const std::vector<int>& shared) {
        std::string script = "BEGIN;";
        for (int id = 1; id <= 10; ++id)
            script += fmt::format("SELECT n FROM t WHERE id = {};", id);
        for (int id = first; id < first + 5; ++id)
            script += fmt::format("UPDATE t SET n = n + 1 WHERE id = {};", id);
        for (const int id : shared)
            script += fmt::format("UPDATE t SET n = n + 1 WHERE id = {};", id);
        return fmt::format("mariadb --no-defaults -h 127.0.0.1 -u app app -e '{} COMMIT'", script);
    };
    attach::Result found;
    const double time = bench::millisecondsOf([&] {
        found = attach::searchRequests({.requests = {request(11, {1, 2, 3}), request(21, {3, 2, 1})}, .schema = &dump});
    });
    fmt::print("Two requests of 20 statements: {} interleavings in {:.1f} s, {}: {}\n", found.interleavings,
               time / 1000, found.coverage.complete() ? "complete" : "INCOMPLETE",
               join(mapped(found.outcomes, &attach::RequestOutcome::describe), "; "));
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    timeRelay();
    timeSearch();
}
