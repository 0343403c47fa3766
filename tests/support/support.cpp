#include "tests/support/support.h"

#include "core/replay/replayer.h"
#include "core/report/text_file.h"

#include <QProcess>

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

} // namespace

int runAllTests(int argc, char** argv)
{
    std::signal(SIGPIPE, SIG_IGN);
    // The programs that the tests start have to speak English, whatever the developer's language.
    qputenv("LC_ALL", "C.UTF-8");
    qunsetenv("LANGUAGE");
    testing::InitGoogleTest(&argc, argv);
    const int status = RUN_ALL_TESTS();
    sharedServers().clear();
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
    auto ids = mapped(installedServers(), [](const InstalledServer& server) { return server.version.id(); });
    if (const char* wanted = std::getenv("LOCKSCOPE_TEST_SERVERS"))
        std::erase_if(ids, [&](const std::string& id) { return !has(split(wanted, ','), id); });
    return ids;
}

const Server& sharedServer(const std::string& id)
{
    const auto chosen = id.empty() ? serverIds().at(0) : id;
    if (!sharedServers().contains(chosen))
        sharedServers().emplace(chosen, Server::startSandbox(chosen));
    return sharedServers().at(chosen);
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
