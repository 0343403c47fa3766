#include "core/base/model/error.h"
#include "core/input/report/text_file.h"
#include "core/input/trace/templates.h"
#include "tests/support/scratch_file.h"
#include "tests/support/support.h"
#include "tests/trace/logs.h"

#include <nlohmann/json.hpp>

namespace lockscope::test {
namespace {

struct Event {
    int connection = 0;
    std::string sql;
};

/// Connections that take turns at random, and the transactions that they ran.
struct Workload {
    explicit Workload(unsigned seed)
    {
        std::mt19937 random(seed);
        const Strings values{"1", "'a|b'", "'say \"hi\", \\\\ é'", "'x;\ty'", "2\n  + 3", "'a\n# b\n\nc'"};
        std::map<int, Strings> open;
        for (int i = 0; i < 60; ++i) {
            const int connection = 10 + static_cast<int>(random() % 4);
            if (!open.contains(connection)) {
                events.push_back({connection, "BEGIN"});
                open[connection];
            }
            events.push_back({connection, "UPDATE t SET v = " + values[random() % values.size()]});
            open[connection].push_back(events.back().sql);
            if (random() % 3 == 0)
                end(connection, open.extract(connection).mapped(), random() % 2 == 0);
        }
        for (const auto& [connection, statements] : open)
            end(connection, statements, true);
    }

    void end(int connection, const Strings& statements, bool commits)
    {
        events.push_back({connection, commits ? "COMMIT" : "ROLLBACK"});
        expected.push_back(
            fmt::format("{} {}: {}", connection, commits ? "commit" : "rollback", join(statements, "; ")));
    }

    std::string written(const std::string& head, const std::function<std::string(const Event&)>& entry) const
    {
        return head + join(mapped(events, entry), "");
    }

    std::vector<Event> events;
    Strings expected;
};

std::string escaped(std::string_view text)
{
    return replaceAll(replaceAll(replaceAll(text, "\\", "\\\\"), "\n", "\\n"), "\t", "\\t");
}

std::map<std::string, std::string> logFiles(const Workload& work)
{
    const auto each = [&](const std::string& head, const std::string& pattern) {
        return work.written(
            head, [&](const Event& event) { return fmt::format(fmt::runtime(pattern), event.connection, event.sql); });
    };
    return {
        {"general", each("", "2026-03-04T10:15:02.123456+02:00\t{:5} Query\t{}\n")},
        {"general 5.5", each("260304  9:15:02\t    1 Quit\t\n", "\t\t{:5} Query\t{}\n")},
        {"slow",
         each("", "# Time: 2026-03-04T10:15:02.123456Z\n# User@Host: a[a] @ h []  Id: {:5}\n# Query_time: 0.000100  "
                  "Lock_time: 0.0 Rows_sent: 0\nSET timestamp=1772619302;\n{};\n")},
        {"slow, Percona",
         each("# Time: 260304 10:15:02.5\n",
              "# User@Host: a[a] @ h []\n# Thread_id: {}  Schema: s  Last_errno: 0\n"
              "# Query_time: 0.0001\n# No InnoDB statistics available\nuse s;\nSET timestamp=1772619302;\n{};\n")}};
}

std::map<std::string, std::string> tableExports(const Workload& work)
{
    const auto each = [&](const std::string& head, const std::string& pattern,
                          std::string (*encode)(std::string_view)) {
        return work.written(head, [&](const Event& event) {
            return fmt::format(fmt::runtime(pattern), "2026-03-04 10:15:02.123456", event.connection,
                               encode(event.sql));
        });
    };
    return {{"batch", each("event_time\tthread_id\tcommand_type\targument\n", "{}\t{}\tQuery\t{}\n", escaped)},
            {"hex", each("", "{}\ta[a] @ h []\t{}\t1\tQuery\t0x{}\n", toHex)},
            {"csv", each("start_time,thread_id,sql_text\n", "{},{},\"{}\"\n",
                         [](std::string_view sql) { return replaceAll(sql, "\"", "\"\""); })},
            {"borders", each("+--+\n| event_time | argument | thread_id | command_type |\n+--+\n",
                             "| {0} | {2} | {1} | Query |\n", [](std::string_view sql) { return std::string(sql); })}};
}

std::map<std::string, std::string> wrapped(const std::string& log)
{
    const auto eachLine = [&](const std::function<std::string(const std::string&)>& wrap) {
        return join(
            mapped(split(trimRight(log), '\n'), [&](std::string_view line) { return wrap(std::string(line)) + "\n"; }),
            "");
    };
    int count = 0;
    return {{"plain", log},
            {"crlf", replaceAll(log, "\n", "\r\n")},
            {"cr", replaceAll(log, "\n", "\r")},
            {"coloured", replaceAll(log, "Query", "\x1b[01;31mQuery\x1b[m")},
            {"no-break spaces", replaceAll(log, " Query", "\u00A0Query")},
            {"compose", eachLine([](const auto& line) { return "db-1  | " + line; })},
            {"journal", eachLine([&](const auto& line) {
                 return fmt::format("{} 10:15:02 db1 mysqld[812]: {}", ++count < 9 ? "Mar 31" : "Apr 01",
                                    replaceAll(line, "\t", "#011"));
             })},
            {"docker", eachLine([](const auto& line) {
                 return nlohmann::json{{"log", line + "\n"}, {"stream", "stdout"}}.dump();
             })},
            {"cloudwatch", eachLine([](const auto& line) {
                 return nlohmann::json{{"timestamp", 1}, {"message", line}}.dump(2);
             })}};
}

TEST(Formats, AllGiveTheTransactionsThatWereWritten)
{
    for (unsigned seed = 1; seed <= 12; ++seed) {
        const Workload work(seed);
        for (const auto& [format, log] : logFiles(work))
            for (const auto& [wrapper, text] : wrapped(log))
                ASSERT_EQ(linesIn(text), work.expected) << format << ", " << wrapper << ", seed " << seed;
        for (const auto& [format, text] : tableExports(work))
            ASSERT_EQ(linesIn(text), work.expected) << format << ", seed " << seed;
    }
}

TEST(Formats, ALogThatIsCutAnywhereKeepsWhatEndedBefore)
{
    const Workload work(1);
    for (const auto& [format, log] : logFiles(work)) {
        for (std::size_t size = 300; size < log.size(); size += 97) {
            auto lines = linesIn(log.substr(0, size));
            std::erase_if(lines, [](const std::string& line) {
                return !contains(line, " commit:") && !contains(line, " rollback:");
            });
            ASSERT_TRUE(std::equal(lines.begin(), lines.end(), work.expected.begin())) << format << " at " << size;
        }
    }
}

TEST(Formats, WhatIsNoQueryLogIsNamed)
{
    const auto refusal = [](const std::string& content) -> std::string {
        try {
            linesInFiles({ScratchFile(content).path});
        } catch (const Error& error) {
            return error.what();
        }
        return "";
    };
    EXPECT_PRED2(contains, refusal(""), "has no statements");
    EXPECT_PRED2(contains, refusal("Dear all,\n"), "is not a general, slow or binary log");
    EXPECT_PRED2(contains, refusal(std::string("PK\3\4\0\0\1\2\3\4\5", 11)), "is a binary file");
    EXPECT_PRED2(contains, refusal(readCase("logs/mysql-5.7.log")), "is an error log");
    EXPECT_PRED2(contains,
                 refusal("\xFD"
                         "bin and more"),
                 "is encrypted");
}

/// The recorded binary logs are of one script, which has this table with a trigger that writes another.
trace::LogOptions withDefinitions()
{
    Table table{.name = "t", .indexes = {{"PRIMARY", true, {{"id"}}}}, .hasTriggers = true};
    for (const auto* name : {"id", "n", "s", "p", "at", "j", "e", "u", "b", "f", "dt", "ts", "tm", "c"})
        table.columns.push_back({.name = name, .isUnsigned = std::string_view(name) == "u"});
    table.columns[6].type = ColumnType::Enum;
    table.columns[6].members = {"a", "b"};
    const Table counter{.name = "c", .columns = {{"id"}, {"n"}}, .indexes = table.indexes};
    return {std::make_shared<const Catalog>(Catalog{{table, counter}})};
}

TEST(BinaryLog, RowsBecomeStatements)
{
    for (const auto* name :
         {"mysql-8.4.binlog.gz", "mysql-5.7.binlog.gz", "mysql-5.7.printed.gz", "mysql-5.7.decoded-rows.gz"}) {
        const auto lines = linesInFiles({casePath("query-logs/") + name}, nullptr, withDefinitions());
        ASSERT_EQ(lines.size(), 10U) << name;
        for (const auto* part : {", -5, ", ", -12.50, '2024-02-29 10:11:12.123456', ", ", 4000000000, x'00FF', 1.5, ",
                                 "'-12:34:56.789', 'ab')"})
            EXPECT_PRED2(contains, lines[7], part) << name;
        EXPECT_TRUE(
            lines[7].ends_with("; SAVEPOINT `a`; UPDATE t SET n = 7 WHERE id = 1; UPDATE t SET n = 3 WHERE id = 2; "
                               "UPDATE c SET n = 4 WHERE id = 1"))
            << lines[7];
        EXPECT_TRUE(lines[8].ends_with(" commit: DELETE FROM t WHERE id = 2")) << lines[8];
        EXPECT_TRUE(lines[9].ends_with(" commit: insert into t(n) values (9); update c set n=0 where id=1"))
            << lines[9];
    }
}

TEST(BinaryLog, OfMariaDbHasTheStatementsThatMadeItsRows)
{
    EXPECT_PRED2(contains, linesInFiles({casePath("query-logs/mariadb-10.11.binlog.gz")}).at(7),
                 "; update t set n=3 where id=2;");
}

TEST(BinaryLog, ThatIsCutOrDamagedKeepsWhatComesBefore)
{
    const auto whole = readWholeFile(casePath("query-logs/mysql-8.4.binlog.gz"), 1U << 20U);
    const auto all = linesInFiles({ScratchFile(whole).path});
    ASSERT_EQ(all.size(), 10U);
    auto damaged = whole;
    damaged[whole.size() - 50] ^= 1;
    for (const auto& bytes : {whole.substr(0, whole.size() - 50), damaged}) {
        trace::LogSummary summary;
        const auto lines = linesInFiles({ScratchFile(bytes).path}, &summary);
        EXPECT_TRUE(lines.size() >= 9 && std::equal(all.begin(), all.begin() + 9, lines.begin()));
        EXPECT_PRED2(contains, join(summary.warnings, ""), "What comes before");
    }
}

TEST(Formats, DamageAnywhereGivesAnErrorOrWellFormedTransactions)
{
    const Workload work(2);
    auto samples = mapped(logFiles(work), [](const auto& each) { return each.second; });
    for (const auto& each : tableExports(work))
        samples.push_back(each.second);
    for (const auto& name : listCases("query-logs", ".gz"))
        samples.push_back(readWholeFile(casePath(name), 1U << 20U));
    std::mt19937 random(7);
    for (int round = 0; round < 400; ++round) {
        auto bytes = samples[random() % samples.size()];
        for (int i = 0; i < 8; ++i)
            bytes.replace(random() % bytes.size(), random() % 3, random() % 3, static_cast<char>(random()));
        try {
            trace::readQueryLogs({ScratchFile(bytes).path}, [&](trace::Transaction&& transaction) {
                ASSERT_FALSE(transaction.statements.empty()) << round;
                for (const auto& statement : transaction.statements)
                    ASSERT_TRUE(isUtf8(statement.sql)) << round;
            });
        } catch (const Error& refusal) {
            EXPECT_PRED2(contains, refusal.what(), "lockscope-test-") << round;
        }
    }
}

class RealLogs : public OnEveryServer {};
ON_EVERY_SERVER(RealLogs);

TEST_P(RealLogs, HaveTheApplicationsStatementsAndNotItsTriggers)
{
    bench.prepare({{"CREATE TABLE t (id INT PRIMARY KEY)"},
                   {"CREATE TABLE c (n INT)"},
                   {"CREATE TRIGGER counts AFTER INSERT ON t FOR EACH ROW BEGIN UPDATE c SET n = n + 1; UPDATE c SET n "
                    "= NEW.id; END"}});
    const ScratchFile general;
    const ScratchFile slow;
    auto& admin = bench.observer();
    const auto client = bench.connect();
    client->query("SET long_query_time = 0");
    admin.query(
        fmt::format("SET GLOBAL general_log_file = '{}', GLOBAL slow_query_log_file = '{}', GLOBAL log_output = 'FILE'",
                    general.path, slow.path));
    admin.query("SET GLOBAL general_log = ON, GLOBAL slow_query_log = ON");
    for (const auto* statement : {"SET slow_query_log = ON", "SET TRANSACTION ISOLATION LEVEL READ COMMITTED", "BEGIN",
                                  "INSERT INTO t\nVALUES (1)", "PREPARE s FROM 'DELETE FROM t WHERE id = 2'",
                                  "EXECUTE s", "UPDATE c SET n = n + 1", "COMMIT", "SHOW TABLES"})
        client->attempt(statement);
    admin.query("SET GLOBAL general_log = OFF, GLOBAL slow_query_log = OFF");
    const trace::LogOptions options{bench.catalog(), [&](std::uint64_t id) { return id == client->id(); }};
    const auto start =
        fmt::format("{} commit READ COMMITTED: INSERT INTO t\nVALUES (1); DELETE FROM t WHERE id = 2", client->id());
    EXPECT_EQ(linesInFiles({slow.path}, nullptr, options), Strings{start + "; UPDATE c SET n = n + 1"});
    EXPECT_TRUE(linesInFiles({general.path}, nullptr, options).at(0).starts_with(start));
}

TEST(AzureAuditLog, AStatementThatItMayHaveCutIsNotTakenForWhole)
{
    const auto row = [](int second, std::size_t length) {
        const std::string start = "DELETE FROM t WHERE id = 1";
        return fmt::format("general_log,2026-03-04T10:15:0{}Z,7,{}{}\n", second, start,
                           std::string(length - start.size(), '0'));
    };
    const auto read =
        transactionsIn("event_class_s,event_time_t [UTC],thread_id_d,sql_text_s\n" + row(1, 2047) + row(2, 2048));
    ASSERT_EQ(read.size(), 2U);
    EXPECT_FALSE(read[0].statements.at(0).cut);
    EXPECT_TRUE(read[1].statements.at(0).cut);
}

} // namespace
} // namespace lockscope::test
