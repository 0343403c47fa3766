#include "core/base/store/recording_file.h"
#include "tests/faults/in_folder.h"

namespace lockscope::test {
namespace {

using testing::HasSubstr;

class Writing : public testing::Test, protected InFolder {
protected:
    void SetUp() override
    {
        Workbench bench(sharedServer(), {});
        report = write("report.txt", replayed(bench, crossing).deadlocks.at(0).raw);
    }

    std::string scenario = write("scenario.sql", crossing);
    std::string tables = write("tables.sql", crossingSetup);
    std::string report;
};

TEST_F(Writing, AFullDiskLeavesTheOlderFileAndSaysSo)
{
    std::vector<std::pair<std::string, Strings>> outputs{
        {"out.lockscope", onServer({"replay", scenario, "-o"})},
        {"out.xml", onServer({"replay", scenario, "--junit"})},
        {"out.sql", onServer({"reproduce", report, "--schema", tables, "-o"})}};
    for (const std::string format : {"svg", "png", "pdf", "dot", "md", "html"})
        outputs.push_back({"out." + format, {"export", report, "-o"}});
    for (auto& [name, arguments] : outputs) {
        arguments.insert(std::ranges::find(arguments, name == "out.xml" ? "--junit" : "-o") + 1, write(name, "older"));
        const auto before = names();
        // To the program, a limit on the size of files is a disk that fills up after the first bytes.
        const auto result = runProgram(arguments, {}, {"prlimit", "--fsize=100"});
        EXPECT_EQ(result.status, 2) << name;
        EXPECT_THAT(result.errors, HasSubstr("write " + path(name)));
        EXPECT_EQ(read(name), "older");
        EXPECT_EQ(names(), before);
    }
}

TEST_F(Writing, OutputThatDoesNotArriveIsAnError)
{
    const auto result = runProgram({"read", report, "--json"}, {}, {"sh", "-c", R"(exec "$0" "$@" >/dev/full)"});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.errors, HasSubstr("Cannot write standard output: No space left"));
}

TEST_F(Writing, NoOutputReplacesAnInputOrAnotherOutput)
{
    const auto again = path("./scenario.sql");
    for (const auto& arguments : std::vector<Strings>{{"replay", scenario, "-o", again},
                                                      {"explore", "--junit", again, scenario},
                                                      {"reproduce", report, "--schema", scenario, "-o", again}})
        EXPECT_THAT(runProgram(arguments).errors, HasSubstr("is an input"));
    EXPECT_EQ(read("scenario.sql"), crossing);
    EXPECT_THAT(runProgram(onServer({"capture", "--for", "1", "-o", path("x"), "--scenario", path("./x")})).errors,
                HasSubstr("two outputs"));
}

TEST_F(Writing, AFrameThatCannotBeReadIsNotSavedAsAnEmptyOne)
{
    Recording recording;
    recording.append({}, {.notes = {"The disk has gone."}, .unreadable = true});
    EXPECT_THAT([&] { saveRecording(recording, tables); }, testing::ThrowsMessage<Error>(HasSubstr("disk has gone")));
    EXPECT_EQ(read("tables.sql"), crossingSetup);
}

TEST_F(Writing, KeepsLinksAndPermissionsAndClearsAwayACrashedDraft)
{
    namespace fs = std::filesystem;
    fs::permissions(tables, fs::perms::owner_all);
    fs::create_symlink(tables, path("link"));
    write(".lockscope-draft-0123", "half");
    const platform::NewFile inUse(path("other"), platform::Readers::Owner);
    inUse.write("half");
    write("link", "new");
    EXPECT_EQ(read("tables.sql"), "new");
    EXPECT_EQ(fs::status(tables).permissions(), fs::perms::owner_all);
    EXPECT_EQ(names(), (Strings{inUse.path().filename(), "link", "report.txt", "scenario.sql", "tables.sql"}));
    fs::create_symlink("to come", path("early link"));
    write("early link", "new");
    EXPECT_EQ(read("to come"), "new");
}

} // namespace
} // namespace lockscope::test
