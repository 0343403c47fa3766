#include "tests/capture/live_server.h"
#include "tests/connect/own_home.h"

#include <QProcess>

#include <csignal>
#include <sys/resource.h>

namespace lockscope::test {
namespace {

namespace fs = std::filesystem;

std::string headlinesOf(const Recording& recording)
{
    return join(mapped(recording.moments, &Moment::headline), "\n");
}

class Faults : public testing::Test {
protected:
    /// Starts `lockscope capture`, and returns once it is recording.
    void start(const QStringList& more = {})
    {
        program.start(LOCKSCOPE_PROGRAM, QStringList{"capture", "--no-defaults", "-uroot", "-S",
                                                     shop.server.socket.c_str(), "-o", path.c_str()} +
                                             more);
        ASSERT_TRUE(eventually([&] { return said("Recording"); })) << errors;
    }

    bool said(std::string_view words)
    {
        program.waitForReadyRead(1);
        errors += program.readAllStandardError().toStdString();
        return contains(errors, words);
    }

    Shop shop{sharedServer().observer};
    OwnHome home;
    std::string path = home.path("capture.lockscope");
    QProcess program;
    std::string errors;
};

TEST_F(Faults, ADroppedConnectionIsMarkedAndMadeAgain)
{
    const auto before = shop.root.value("SELECT MAX(ID) FROM information_schema.PROCESSLIST");
    Recorder recorder(shop.server, {path});
    shop.root.query("KILL " + shop.root.value("SELECT ID FROM information_schema.PROCESSLIST WHERE ID > " + before));
    pollUntil(recorder, [](const CaptureStatus& status) { return !status.problem.empty(); });
    pollUntil(recorder, [](const CaptureStatus& status) { return status.problem.empty(); });
    shop.deadlock(shop.client(), shop.client());
    EXPECT_EQ(pollUntil(recorder, [](const CaptureStatus& status) { return status.totals.deadlocks == 1; }).totals.gaps,
              1U);
    const auto recording = openRecording(path);
    EXPECT_EQ(recording.moment(1).kind, MomentKind::Gap);
    EXPECT_PRED2(contains, headlinesOf(recording), "Connected again");
    EXPECT_FALSE(contains(headlinesOf(recording), "restarted"));
}

TEST_F(Faults, ItSurvivesARestart)
{
    // One server takes another's place behind a link.
    std::optional server = Server::startSandbox("");
    const Endpoint link{.socket = home.path("socket"), .user = "root"};
    fs::create_symlink(server->observer.socket, link.socket);
    for (int i = 0; i < 10; ++i)
        Connection(link).query("DO 1");
    Recorder recorder(link, {path});
    recorder.follow({"#1"});
    server.reset();
    pollUntil(recorder, [](const CaptureStatus& status) { return contains(status.problem, "Cannot connect"); });
    server = Server::startSandbox("");
    fs::remove(link.socket);
    fs::create_symlink(server->observer.socket, link.socket);
    EXPECT_EQ(pollUntil(recorder, [](const CaptureStatus& status) { return status.problem.empty(); }).followed,
              Strings());
    Shop again(link);
    again.deadlock(again.client(), again.client());
    pollUntil(recorder, [](const CaptureStatus& status) { return status.totals.deadlocks == 1; });
    EXPECT_PRED2(contains, headlinesOf(openRecording(path)), "The server has restarted");
}

TEST_F(Faults, WhatWasRecordedOpensAfterKill9)
{
    start();
    shop.deadlock(shop.client(), shop.client());
    ASSERT_TRUE(eventually([&] { return said("1 deadlock"); }));
    program.kill();
    program.waitForFinished(-1);
    const auto recording = openRecording(path);
    EXPECT_EQ(recording.deadlocks.size(), 1U);
    EXPECT_FALSE(recording.finished);
}

TEST_F(Faults, AFullDiskEndsItWithAMessageAndAFileThatOpens)
{
    auto& chatty = shop.client();
    program.setChildProcessModifier([] {
        const rlimit small{80'000, 80'000};
        setrlimit(RLIMIT_FSIZE, &small);
    });
    start({"--follow", QString::number(chatty.id())});
    ASSERT_TRUE(eventually([&] {
        chatty.query(fmt::format("SELECT '{}'", platform::randomHex(400)));
        return said("disk");
    }));
    program.waitForFinished(-1);
    EXPECT_EQ(program.exitCode(), 2);
    EXPECT_FALSE(openRecording(path).steps.empty());
}

TEST_F(Faults, AnInterruptFinishesTheFileAndWritesTheScenario)
{
    start({"--json", "--scenario", home.path("incident.sql").c_str(), "--with-rows"});
    shop.deadlock(shop.client(), shop.client());
    ASSERT_TRUE(eventually([&] { return said("1 deadlock"); }));
    kill(static_cast<pid_t>(program.processId()), SIGINT);
    program.waitForFinished(-1);
    EXPECT_EQ(program.exitCode(), 0);
    EXPECT_PRED2(contains, program.readAllStandardOutput().toStdString(), R"("deadlocks":1,)");
    EXPECT_TRUE(openRecording(path).finished);
    EXPECT_PRED2(contains, runProgram({"replay", home.path("incident.sql")}).output, "eadlock");
}

TEST_F(Faults, TheCommandTakesTheClientsOptionsAndKeepsThePasswordOut)
{
    const auto user = shop.schema;
    shop.root.query(fmt::format("CREATE USER {}@localhost IDENTIFIED BY 'hunter2'", user));
    shop.root.query(fmt::format("GRANT PROCESS ON *.* TO {}@localhost", user));
    home.write(".my.cnf",
               fmt::format("[client]\nhost=localhost\nsocket={}\nuser={}\npassword=wrong\n", shop.server.socket, user));
    const auto capture = [&](Strings more, const std::string& input = {}) {
        more.insert(more.begin(), {"capture", "--for", "0.01", "-o", path});
        return runProgram(more, input);
    };
    EXPECT_PRED2(contains, capture({}).errors, "Access denied");
    EXPECT_FALSE(fs::exists(path));
    EXPECT_EQ(capture({"-p"}, "hunter2\n").status, 0);
    EXPECT_EQ(capture({"--password=hunter2"}).status, 0);
    const auto byUri = capture({"--server", fmt::format("mysql://{}:hunter2@localhost", user)});
    EXPECT_EQ(byUri.status, 0);
    EXPECT_FALSE(contains(byUri.output + byUri.errors + openRecording(path).title, "hunter2"));
    EXPECT_EQ(capture({"--follow", "A"}).status, 2);

    // That option file would be refused, so this can only have run in a sandbox.
    const auto scenario = home.write("one.sql", "-- steps\nA: SELECT 1;\n");
    EXPECT_EQ(runProgram({"replay", scenario}).status, 0);
    EXPECT_PRED2(contains, runProgram({"replay", scenario, "-u", "root"}).errors, "which server");
}

} // namespace
} // namespace lockscope::test
