#include "tests/support/support.h"

#include "core/input/report/text_file.h"
#include "core/run/replay/replayer.h"

#include <QProcess>
#include <QTcpServer>

#include <csignal>
#include <fstream>
#include <thread>

namespace lockscope::test {
namespace {

std::map<std::string, Server>& sharedServers()
{
    static std::map<std::string, Server> servers;
    return servers;
}

/// The servers that are tested, whether they are installed or not.
Strings knownServerIds()
{
    auto ids = mapped(installedServers(), [](const InstalledServer& server) { return server.version.id(); });
    for (const auto* id : {"mysql-8.4", "mysql-9.6", "mysql-8.0", "mysql-5.7", "mariadb", "mariadb-11.8"})
        if (!findIf(ids, [&](const std::string& each) { return each.starts_with(id); }))
            ids.emplace_back(id);
    return ids;
}

bool isInstalled(const std::string& id)
{
    static const auto installed = installedServers();
    return findIf(installed, [&](const InstalledServer& server) { return server.version.matches(id); }) != nullptr;
}

void skipForLackOf(const std::string& id)
{
    if (!testing::Test::IsSkipped())
        GTEST_SKIP() << id << " is not installed. `./dev servers` installs it.";
}

/// Skips a test whose parameter is a missing server.
class MissingServers : public testing::EmptyTestEventListener {
    void OnTestStart(const testing::TestInfo& test) override
    {
        for (const auto& id : m_known)
            if (test.value_param() && test.value_param() == '"' + id + '"' && !isInstalled(id))
                skipForLackOf(id);
    }

    Strings m_known = knownServerIds();
};

} // namespace

int runAllTests(int argc, char** argv)
{
    std::signal(SIGPIPE, SIG_IGN);
    // The programs that the tests start have to speak English, whatever the developer's language.
    qputenv("LC_ALL", "C.UTF-8");
    qunsetenv("LANGUAGE");
    testing::InitGoogleTest(&argc, argv);
    auto& tests = *testing::UnitTest::GetInstance();
    tests.listeners().Append(new MissingServers);
    const int status = RUN_ALL_TESTS();
    sharedServers().clear();
    if (qgetenv("CI") == "true" && tests.skipped_test_count() > 0) {
        fmt::print("{} tests were skipped, and CI allows none.\n", tests.skipped_test_count());
        return 1;
    }
    return status;
}

std::string casePath(std::string_view relative)
{
    return fmt::format("{}/{}", LOCKSCOPE_CASES, relative);
}

std::string readCase(std::string_view relative)
{
    return readWholeFile(casePath(relative), std::size_t{1} << 30U);
}

Strings listCases(std::string_view folder, std::string_view ending)
{
    Strings names;
    for (const auto& entry : std::filesystem::directory_iterator(casePath(folder)))
        if (const auto name = entry.path().filename().string(); name.ends_with(ending))
            names.push_back(fmt::format("{}/{}", folder, name));
    std::ranges::sort(names);
    return names;
}

Strings serverIds()
{
    auto ids = knownServerIds();
    if (const char* wanted = std::getenv("LOCKSCOPE_TEST_SERVERS"))
        std::erase_if(ids, [&](const std::string& id) { return !has(split(wanted, ','), id); });
    return ids;
}

void requireServer(const std::string& id)
{
    if (isInstalled(id))
        return;
    skipForLackOf(id);
    // GoogleTest takes this for a result that has been reported, and so it can end a fixture's constructor too.
    throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, ""});
}

const Server& sharedServer(const std::string& id)
{
    const auto chosen = id.empty() ? serverIds().at(0) : id;
    requireServer(chosen);
    if (!sharedServers().contains(chosen))
        sharedServers().emplace(chosen, Server::startSandbox(chosen));
    return sharedServers().at(chosen);
}

int freePort()
{
    QTcpServer probe;
    probe.listen(QHostAddress::LocalHost);
    return probe.serverPort();
}

std::string uriOf(const Server& server)
{
    return "mysql://root@localhost?socket=" + server.observer.socket;
}

void killServer(const Server& server)
{
    int process = 0;
    std::ifstream(std::filesystem::path(server.observer.socket).replace_filename("pid")) >> process;
    ASSERT_GT(process, 0);
    kill(process, SIGKILL);
}

Recording replayed(Workbench& bench, std::string_view scenario)
{
    Replayer replayer(bench, parseScenario(scenario));
    replayer.run();
    return replayer.recording();
}

bool eventually(const std::function<bool()>& condition)
{
    using namespace std::chrono;
    for (const auto limit = steady_clock::now() + 120s; steady_clock::now() < limit; std::this_thread::sleep_for(2ms))
        if (condition())
            return true;
    return false;
}

ProgramResult runProgram(const Strings& arguments, const std::string& input, const Strings& wrapper)
{
    QProcess process;
    QStringList list;
    for (const auto& words : {wrapper, {LOCKSCOPE_PROGRAM}, arguments})
        for (const auto& word : words)
            list << QString::fromStdString(word);
    process.start(list.first(), list.mid(1));
    process.write(QByteArray::fromStdString(input));
    process.closeWriteChannel();
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit && process.error() != QProcess::FailedToStart
                ? process.exitCode()
                : -1,
            process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
}

std::string testNameFor(const testing::TestParamInfo<std::string>& info)
{
    auto name = info.param;
    std::ranges::replace_if(
        name, [](char c) { return !isLetter(c) && !isDigit(c); }, '_');
    return name;
}

} // namespace lockscope::test
