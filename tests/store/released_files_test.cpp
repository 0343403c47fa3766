#include "core/base/platform/private_folder.h"

#include "core/base/store/database.h"
#include "core/base/store/recording_file.h"
#include "core/base/store/tables.h"
#include "tests/support/support.h"

#include <nlohmann/json.hpp>

#include <set>

/// The files in cases/recordings/0.1.0 were written by that release. Never write them again.
namespace lockscope::test {
namespace {

/// Every value in the file, with the table and the path at which it stands.
std::multiset<std::string> storedValues(const std::string& path)
{
    std::multiset<std::string> values;
    store::Database database(path, path);
    for (const std::string table : store::allTables) {
        database.run("SELECT id, body FROM " + table, {}, [&](const store::Cursor& row) {
            const auto entry = table == "parts" ? table : table + std::to_string(row.number(0));
            const auto flat = nlohmann::json::parse(store::unpack(row.bytes(1))).flatten();
            for (const auto& [pointer, value] : flat.items())
                values.insert(fmt::format("{}{}={}", entry, pointer, value.dump()));
        });
    }
    return values;
}

TEST(ReleasedFiles, RecordingsOpenWithEveryValueThatTheyHold)
{
    const platform::PrivateFolder folder;
    const std::string saved = folder.path() / "saved";
    const auto names = listCases("recordings/0.1.0", ".lockscope");
    ASSERT_EQ(names.size(), 2U);
    for (const auto& name : names) {
        const auto recording = openRecording(casePath(name));
        EXPECT_EQ(recording.deadlocks.size(), 1U) << name;
        saveRecording(recording, saved);
        const auto stored = storedValues(casePath(name));
        EXPECT_GT(stored.size(), 300U) << name;
        Strings lost;
        std::ranges::set_difference(stored, storedValues(saved), std::back_inserter(lost));
        EXPECT_EQ(lost, Strings()) << name;
    }
}

TEST(ReleasedFiles, ScenariosReplayToTheSameDeadlock)
{
    Workbench bench(sharedServer(), {});
    const auto stored = openRecording(casePath("recordings/0.1.0/replay.lockscope"));
    for (const auto& scenario : {stored.scenario, readCase("recordings/0.1.0/captured.sql")})
        EXPECT_EQ(replayed(bench, scenario).deadlocks.size(), 1U) << scenario;
}

} // namespace
} // namespace lockscope::test
