#include "core/base/platform/files.h"
#include "core/base/platform/private_folder.h"
#include "core/base/platform/process.h"
#include "tests/support/support.h"

#include <QProcess>

namespace lockscope::test {
namespace {

class Handout : public testing::Test {
protected:
    void SetUp() override
    {
        if (platform::findProgram("chromium").empty() ||
            !std::filesystem::exists(LOCKSCOPE_NODE_MODULES "/playwright-core"))
            GTEST_SKIP() << "Chromium or playwright-core is not installed; ./dev test installs them.";
    }

    /// A line for each action, and one for each error of the page or attempt of it to load something.
    Strings play(Strings exporting, const QStringList& actions) const
    {
        exporting.insert(exporting.begin(), {"export", "-o", page});
        const auto exported = runProgram(exporting);
        EXPECT_EQ(exported.status, 0) << exported.errors;
        qputenv("NODE_PATH", LOCKSCOPE_NODE_MODULES);
        QProcess node;
        node.start("node", QStringList{LOCKSCOPE_CASES "/../render/play_handout.js",
                                       platform::findProgram("chromium").c_str(), page.c_str()} +
                               actions);
        EXPECT_TRUE(node.waitForFinished(300'000));
        EXPECT_EQ(node.exitCode(), 0) << node.readAllStandardError().toStdString();
        const auto output = node.readAllStandardOutput().trimmed().toStdString();
        return mapped(split(output, '\n'), [](std::string_view line) { return std::string(line); });
    }

    platform::PrivateFolder folder;
    std::string page = folder.path() / "page.html";
};

TEST_F(Handout, AClassStepsThroughATrackAndPredicts)
{
    const auto shown = play({"track:incidents"},
                            {"ArrowLeft", "ArrowRight", "End", "Home", "2", "@section:visible button[value=runs]"});
    ASSERT_EQ(shown.size(), 6U) << join(shown, "\n");
    EXPECT_PRED2(contains, shown[0], "Two requests look for a task");
    EXPECT_TRUE(shown[1].starts_with("2 / ")) << shown[1];
    EXPECT_PRED2(contains, shown[2], "Every check passes");
    EXPECT_TRUE(shown[4].starts_with("✗ Wrong 0 / 1 | 2 / ")) << shown[4];
    EXPECT_TRUE(shown[5].starts_with("✓ Right 1 / 2 | 3 / ")) << shown[5];
}

TEST_F(Handout, AFolderIsATrackAndItsTextStaysText)
{
    const auto lessons = folder.path() / "course";
    std::filesystem::create_directory(lessons);
    platform::writeFile(
        lessons / "2.sql",
        "-- title: </script><img src=x onerror=console.log(1)> %1\n-- steps\nA: SELECT '</code><b>%2';\n");
    platform::writeFile(lessons / "10.sql", "-- title: Last\n-- steps\nA: SELECT 1;\n");
    EXPECT_EQ(play({lessons}, {"Home"}),
              Strings{"1 / 6 | </script><img src=x onerror=console.log(1)> %1 | A: SELECT '</code><b>%2'"});
}

TEST_F(Handout, ATicketPlaysTheReproducedDeadlock)
{
    const auto shown = play({casePath("reports/opposite_order_updates.mysql-8.4.txt"), "--ticket"},
                            {"@.player nav button:last-child", "End"});
    ASSERT_EQ(shown.size(), 2U) << join(shown, "\n");
    EXPECT_TRUE(shown[0].starts_with("2 / ")) << shown[0];
    EXPECT_PRED2(contains, shown[1], "The sessions have ended");
}

} // namespace
} // namespace lockscope::test
