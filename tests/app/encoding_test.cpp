#include "core/platform/files.h"
#include "core/platform/private_folder.h"
#include "tests/support/support.h"

namespace lockscope::test {
namespace {

class Encoding : public testing::Test {
protected:
    ProgramResult run(const std::string& command, const std::string& content, const Strings& options = {}) const
    {
        const std::string path = folder.path() / "input";
        platform::writeFile(path, content);
        Strings arguments{command, path, "--json"};
        arguments.insert(arguments.end(), options.begin(), options.end());
        return runProgram(arguments);
    }
    static std::string reportWith(const std::string& value)
    {
        return replaceAll(readCase("reports/gap_lock_then_insert.mysql-8.4.txt"), "'ada'", "'" + value + "'");
    }

    platform::PrivateFolder folder;
    const std::string western = "caf\xE9";
    const std::string chinese = "\xBA\xBC\xD6\xDD";
};

TEST_F(Encoding, AReportIsReadAsNamedAndNeverGuessedInSilence)
{
    EXPECT_PRED2(contains, run("read", reportWith(western), {"--encoding", "latin1"}).output, "'café'");
    EXPECT_PRED2(contains,
                 run("read",
                     reportWith("Gr\xFC\xDF"
                                "e"),
                     {"--encoding", "ISO-8859-1"})
                     .output,
                 "'Grüße'");
    EXPECT_PRED2(contains, run("read", "\uFEFF" + reportWith("café"), {"--encoding", "gbk"}).output, "'café'");
    const auto stray = run("read", reportWith(western));
    EXPECT_PRED2(contains, stray.output, "'caf\uFFFD'");
    EXPECT_PRED2(contains, stray.output + stray.errors, "--encoding");
    const auto guessed = run("read", reportWith(chinese));
    EXPECT_PRED2(contains, guessed.output, "'杭州'");
    EXPECT_PRED2(contains, guessed.output + guessed.errors, "read as GBK");
    const auto named = run("read", reportWith(chinese + "\xFF"), {"--encoding", "gbk"});
    EXPECT_PRED2(contains, named.output, "'杭州");
    EXPECT_FALSE(contains(named.output + named.errors, "read as GBK"));
    EXPECT_PRED2(contains, run("read", reportWith("a"), {"--encoding", "klingon"}).errors, "no encoding 'klingon'");
}

TEST_F(Encoding, AQueryLogWithOtherLineEndsOrSpacesReadsTheSame)
{
    const std::string log = "2026-01-02T03:04:05.000001Z\t   11 Query\tDELETE FROM a WHERE id = 1\n"
                            "2026-01-02T03:04:05.000002Z\t   11 Query\tDELETE FROM b WHERE id = 2\n";
    const auto clean = run("read", log).output;
    EXPECT_PRED2(contains, clean, R"("statements":2)");
    EXPECT_EQ(run("read", replaceAll(log, "\n", "\r")).output, clean);
    EXPECT_EQ(run("read", replaceAll(log, " ", "\u00A0")).output, clean);
}

TEST_F(Encoding, AScenarioLosesATerminalsColoursAndKeepsThoseInItsData)
{
    const Strings server{"--server", uriOf(sharedServer())};
    EXPECT_PRED2(contains, run("replay", "\x1b[32m-- steps\x1b[0m\nA: SELECT HEX(\x1b[1m'a'\x1b[0m);\n", server).output,
                 R"(["61"])");
    EXPECT_PRED2(contains, run("replay", "-- steps\nA: SELECT HEX('\x1b[0m');\n", server).output, R"(["1B5B306D"])");
}

TEST_F(Encoding, AScenarioWithStrayBytesIsRefused)
{
    const auto scenario = [](const std::string& value) { return "-- steps\nA: SELECT '" + value + "';\n"; };
    const auto refused = run("replay", scenario(western));
    EXPECT_EQ(refused.status, 2);
    EXPECT_PRED2(contains, refused.errors, "line 2 is not UTF-8");
    EXPECT_PRED2(contains, run("replay", scenario(western), {"--encoding", "utf8"}).errors, "--encoding");
    const auto guessed = run("replay", scenario(chinese), {"--server", uriOf(sharedServer())});
    EXPECT_PRED2(contains, guessed.output, "杭州");
    EXPECT_PRED2(contains, guessed.errors, "read as GBK");
}

} // namespace
} // namespace lockscope::test
