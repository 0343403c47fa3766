#include "tests/support/support.h"

#include <QProcess>
#include <QTemporaryDir>
#include <nlohmann/json.hpp>

#include <csignal>
#include <fstream>

namespace lockscope {
namespace {

using Json = nlohmann::json;

class Commands : public testing::Test {
protected:
    std::string path(std::string_view name) const { return fmt::format("{}/{}", folder.path().toStdString(), name); }
    std::string write(std::string_view name, std::string_view text) const
    {
        std::ofstream(path(name)) << text;
        return path(name);
    }
    static std::string uri() { return test::uriOf(test::sharedServer()); }
    static std::string ask(const std::string& query) { return Connection(test::sharedServer().observer).value(query); }
    static test::ProgramResult run(Strings arguments)
    {
        arguments.insert(arguments.end(), {"--server", uri()});
        return test::runProgram(arguments);
    }

    /// Returns while the replay is inside its slow step.
    void startSlowReplay(QProcess& process, const QStringList& options) const
    {
        const auto scenario = write(
            "slow.sql",
            "-- setup\nCREATE TABLE t (a INT);\n-- steps\nA: BEGIN; A: INSERT INTO t VALUES (1); A: DO SLEEP(600);");
        process.start(LOCKSCOPE_PROGRAM, QStringList{"replay", QString::fromStdString(scenario)} + options);
        process.setReadChannel(QProcess::StandardError);
        QByteArray said;
        while (!said.contains("still running") && process.waitForReadyRead(120'000))
            said += process.readAll();
        ASSERT_TRUE(said.contains("still running")) << said.toStdString();
    }

    QTemporaryDir folder;
    const std::string schemas = "SELECT COUNT(*) FROM information_schema.SCHEMATA WHERE SCHEMA_NAME LIKE 'lockscope%'";
};

TEST_F(Commands, ReplayPrintsOneObjectAFileAndGoesOnPastAMistake)
{
    const auto broken = write("broken <&>.sql", "-- steps\nA BEGIN;");
    const auto result =
        run({"replay", "lesson:delayed-task", broken, test::casePath("incidents/duplicate_insert_ignore.sql"), "--json",
             "--junit", path("out.xml")});
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(contains(result.errors, broken + ": line 2, column 3")) << result.errors;
    const auto lines = split(trim(result.output), '\n');
    ASSERT_EQ(lines.size(), 2U);
    const auto first = Json::parse(lines[0]);
    EXPECT_EQ(first["format"], 1);
    EXPECT_EQ(first["file"], "lesson:delayed-task");
    EXPECT_EQ(first["deadlocks"][0]["pattern"], "different-indexes");
    for (const char* field : {"session", "schema", "table", "partition", "index", "page", "mode", "kind", "key",
                              "key_guessed", "key_cut", "granted", "paused", "inferred", "step"})
        EXPECT_TRUE(first["deadlocks"][0]["transactions"][0]["waits"].contains(field)) << field;
    std::stringstream xml;
    xml << std::ifstream(path("out.xml")).rdbuf();
    EXPECT_TRUE(contains(xml.str(), R"(tests="3" failures="1" errors="1")") &&
                contains(xml.str(), "broken &lt;&amp;&gt;.sql"))
        << xml.str();
}

TEST_F(Commands, ExitStatusesTellWhatWasFound)
{
    const auto clean = test::casePath("incidents/duplicate_insert_ignore.sql");
    const auto lostUpdate = test::casePath("scenarios/lost_update.sql");
    EXPECT_EQ(run({"replay", clean}).status, 0);
    EXPECT_EQ(run({"replay", test::casePath("incidents/duplicate_insert.sql")}).status, 1);
    EXPECT_EQ(run({"replay", path("missing.sql")}).status, 2);
    EXPECT_EQ(run({"explore", clean}).status, 0);
    EXPECT_EQ(run({"explore", clean, "--budget", "soon"}).status, 2);
    const auto explored = run({"explore", lostUpdate, "--json"});
    EXPECT_EQ(explored.status, 1);
    EXPECT_EQ(Json::parse(explored.output)["outcomes"][0]["anomaly"], true);
    const auto fixed = run({"fix", lostUpdate, "--json"});
    EXPECT_EQ(fixed.status, 0);
    EXPECT_EQ(Json::parse(fixed.output)["fixes"][0]["verdict"], "proven");
    EXPECT_EQ(run({"fix", clean}).status, 1);
    EXPECT_EQ(ask(schemas), "0");
}

TEST_F(Commands, FixGoesFromAReportToAProvenFix)
{
    const auto report = test::casePath("reports/delayed_task.mysql-8.4.txt");
    const auto schema =
        write("schema.sql", parseScenario(test::readCase("incidents/delayed_task.sql")).setup.at(0).sql);
    const auto result = test::runProgram({"fix", report, "--schema", schema, "--json", "--time-limit", "300"});
    ASSERT_EQ(result.status, 0) << result.errors;
    EXPECT_EQ(Json::parse(result.output)["pattern"], "different-indexes");
    const auto blind = test::runProgram({"fix", report, "--json"});
    ASSERT_EQ(blind.status, 0) << blind.errors;
    const auto best = Json::parse(blind.output)["fixes"][0];
    EXPECT_EQ(best["verdict"], "conditional");
    EXPECT_TRUE(contains(best["assumes"].dump(), "inferred")) << best.dump();
}

TEST_F(Commands, CtrlCLeavesNothingOnTheServer)
{
    QProcess process;
    ASSERT_NO_FATAL_FAILURE(startSlowReplay(process, {"--server", QString::fromStdString(uri())}));
    EXPECT_EQ(ask(schemas), "1");
    kill(static_cast<pid_t>(process.processId()), SIGINT);
    process.waitForFinished(-1);
    EXPECT_EQ(process.exitCode(), 130);
    EXPECT_EQ(ask(schemas), "0");
}

TEST_F(Commands, TheNextStartDropsTheSchemaOfAKilledRun)
{
    QProcess process;
    ASSERT_NO_FATAL_FAILURE(startSlowReplay(process, {"--server", QString::fromStdString(uri())}));
    process.kill();
    process.waitForFinished(-1);
    EXPECT_EQ(ask(schemas), "1");
    EXPECT_TRUE(test::eventually([&] {
        return run({"replay", write("quick.sql", "-- steps\nA: DO 1;")}).status == 0 && ask(schemas) == "0";
    }));
}

TEST_F(Commands, TheSandboxEndsWithAKilledProgram)
{
    const auto temporary = path("杭 t");
    std::filesystem::create_directory(temporary);
    QProcess process;
    auto environment = QProcessEnvironment::systemEnvironment();
    environment.insert("TMPDIR", QString::fromStdString(temporary));
    process.setProcessEnvironment(environment);
    ASSERT_NO_FATAL_FAILURE(startSlowReplay(process, {}));
    ASSERT_FALSE(std::filesystem::is_empty(temporary));
    int server = 0;
    std::ifstream(std::filesystem::directory_iterator(temporary)->path() / "pid") >> server;
    ASSERT_GT(server, 0);
    process.kill();
    process.waitForFinished(-1);
    EXPECT_TRUE(test::eventually([&] { return kill(server, 0) != 0 && std::filesystem::is_empty(temporary); }));
}

} // namespace
} // namespace lockscope
