#include "core/base/store/recording_file.h"
#include "core/live/capture/recorder.h"
#include "tests/faults/in_folder.h"

#include <future>

namespace lockscope::test {
namespace {

class TwoInstances : public testing::Test, protected InFolder {
protected:
    static void expectBothDeadlock(const Strings& arguments, const Strings& wrapper = {})
    {
        auto other = std::async(std::launch::async, [&] { return runProgram(arguments, {}, wrapper); });
        for (const auto& result : {runProgram(arguments, {}, wrapper), other.get()}) {
            EXPECT_EQ(result.status, 1) << result.errors;
            EXPECT_THAT(result.output, testing::HasSubstr(R"("deadlock":true)"));
            EXPECT_THAT(result.output, testing::HasSubstr(R"("complete":true)"));
        }
    }

    Strings search{"explore", write("scenario.sql", crossing), "--json", "--budget", "600"};
};

TEST_F(TwoInstances, ShareAServer)
{
    Connection admin(sharedServer().observer);
    const auto before = admin.query("SHOW DATABASES");
    expectBothDeadlock(onServer(search));
    EXPECT_EQ(admin.query("SHOW DATABASES"), before);
}

TEST_F(TwoInstances, StartTheirFirstSandboxesAtOnce)
{
    const platform::PrivateFolder temporary;
    search.insert(search.end(), {"--sandbox", installedServers().back().version.id()});
    expectBothDeadlock(search, {"env", "XDG_CACHE_HOME=" + path("cache"), "TMPDIR=" + temporary.path().string()});
    EXPECT_TRUE(std::filesystem::is_empty(temporary.path()));
    for (const auto& entry : std::filesystem::directory_iterator(path("cache/lockscope")))
        EXPECT_THAT(entry.path().filename(), testing::Not(testing::HasSubstr("draft")));
}

TEST_F(TwoInstances, NeverReplaceACaptureThatIsRunning)
{
    const auto file = path("live.lockscope");
    const auto second = onServer({"capture", "--for", "0.1", "-o", file});
    {
        Recorder recorder(sharedServer().observer, {file});
        EXPECT_THAT(runProgram(second).errors, testing::HasSubstr("a capture is still recording"));
        EXPECT_THROW(saveRecording({}, file), Error);
        EXPECT_EQ(recorder.poll().problem, "");
        EXPECT_EQ(openRecording(file).source, Source::Capture);
    }
    EXPECT_EQ(runProgram(second).status, 0);
}

} // namespace
} // namespace lockscope::test
