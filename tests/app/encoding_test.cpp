#include "core/base/platform/files.h"
#include "core/base/platform/private_folder.h"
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
    EXPECT_PRED2(contains,
                 run("read", reportWith("Gr\xF6\xDF"
                                        "e"))
                     .output,
                 "'Gr\uFFFD");
    EXPECT_FALSE(contains(run("read", reportWith(chinese)).output, "杭州"));
    EXPECT_PRED2(contains, run("read", reportWith(chinese), {"--encoding", "gbk"}).output, "'杭州'");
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
    EXPECT_EQ(run("replay", scenario(chinese)).status, 2);
    EXPECT_PRED2(contains,
                 run("replay", scenario(chinese), {"--encoding", "gbk", "--server", uriOf(sharedServer())}).output,
                 "杭州");
}

TEST_F(Encoding, AScanLeavesUndecodedTextUndecidedAndTakesBlobs)
{
    const auto scan = [&](const std::string& type, const std::string& dumped, Strings options) {
        const std::string dump = folder.path() / "dump.sql";
        platform::writeFile(
            dump,
            fmt::format("CREATE TABLE w (name {} PRIMARY KEY, n INT);\nINSERT INTO w VALUES ('{}', 1), ('b', 1);\n",
                        type, dumped));
        std::string log;
        for (const auto& [first, second] : {std::pair<std::string, std::string>(western, "b"), {"b", western}})
            for (const auto& statement : Strings{"BEGIN", "UPDATE w SET n = n + 1 WHERE name = '" + first + "'",
                                                 "UPDATE w SET n = n + 1 WHERE name = '" + second + "'", "COMMIT"})
                log += "2026-01-02T03:04:05.000001Z\t   11 Query\t" + statement + "\n";
        options.insert(options.end(), {"--schema", dump, "--server", uriOf(sharedServer())});
        return run("scan", log, options);
    };
    const auto undecided = scan("VARCHAR(9)", "café", {});
    EXPECT_PRED2(contains, undecided.output, R"("complete":false)");
    EXPECT_PRED2(contains, undecided.output, "--encoding");
    const auto refused = scan("VARCHAR(9)", western, {});
    EXPECT_EQ(refused.status, 2);
    EXPECT_PRED2(contains, refused.errors, "--encoding");
    EXPECT_EQ(scan("VARCHAR(9)", western, {"--encoding", "latin1"}).status, 1);
    EXPECT_EQ(scan("VARBINARY(9)", western, {}).status, 1);
}

} // namespace
} // namespace lockscope::test
