#include "tests/capture/live_server.h"

#include <QProcess>
#include <nlohmann/json.hpp>

namespace lockscope::test {
namespace {

namespace fs = std::filesystem;
using Service = LiveServer;

TEST_P(Service, ReadsTheDeadlocksBetweenTwoPollsFromTheErrorLog)
{
    shop.root.query("SET GLOBAL innodb_print_all_deadlocks = ON");
    Recorder recorder(watcher, {.path = path, .errorLog = fs::path(watcher.socket).replace_filename("log")});
    Strings expected;
    for (std::uint64_t total : {4U, 8U}) {
        for (int i = 0; i < 4; ++i) {
            auto& a = shop.client();
            shop.deadlock(a, shop.client());
            expected.push_back(nameOf(a));
        }
        const auto status =
            pollUntil(recorder, [&](const CaptureStatus& now) { return now.totals.deadlocks >= total; });
        EXPECT_EQ(status.totals.unseenDeadlocks, 0U);
    }
    shop.root.query("SET GLOBAL innodb_print_all_deadlocks = OFF");
    const auto deadlocks = openRecording(path).deadlocks;
    ASSERT_EQ(deadlocks.size(), expected.size());
    for (std::size_t i = 0; i < deadlocks.size(); ++i) {
        const auto* member =
            findIf(deadlocks[i].transactions, [&](const Transaction& each) { return each.session == expected[i]; });
        ASSERT_TRUE(member) << i;
        EXPECT_EQ(member->earlierStatements, (Strings{"BEGIN", Shop::pay(10)}));
        EXPECT_GT(deadlocks[i].victim, 0);
    }
}

TEST_P(Service, RanksStatementsAndKeysByTheWaitingThatTheyCause)
{
    shop.client({"BEGIN", Shop::pay(10)});
    shop.client({"BEGIN", "DELETE FROM wallet WHERE id = 20"});
    for (const int id : {10, 20, 20, 20})
        shop.block(shop.client(), Shop::pay(id));
    const auto status = until([](const CaptureStatus& now) {
        return now.costlyStatements.size() > 1 && now.costlyStatements[1].seconds > 0.3;
    });
    EXPECT_EQ(mapped(status.costlyStatements, &WaitCost::name),
              (Strings{"delete from wallet where id = ?", "update wallet set balance = balance + ? where id = ?"}));
    EXPECT_NEAR(status.costlyStatements[0].seconds, 3 * status.costlyStatements[1].seconds, 1e-6);
    EXPECT_EQ(mapped(status.costlyRanges, &WaitCost::detail), (Strings{"id=20", "id=10"}));
    EXPECT_EQ(openRecording(path).costlyRanges.at(0).waits, 3U);
}

ON_EVERY_SERVER(Service);

TEST(Unattended, RotatesPrintsEventsAndEndsCleanlyOnSigterm)
{
    Shop shop(sharedServer().observer);
    const platform::PrivateFolder folder;
    const std::string path = folder.path() / "shop.lockscope";
    saveRecording({.title = "of the last run"}, path);
    QProcess process;
    process.start(LOCKSCOPE_PROGRAM, {"capture", "--no-defaults", "--server", uriOf(sharedServer()).c_str(), "-o",
                                      path.c_str(), "--events", "--rotate-every", "1", "--keep", "50"});
    std::vector<nlohmann::json> events;
    const auto await = [&](const std::string& name) {
        ASSERT_TRUE(eventually([&] {
            while (process.canReadLine() || (process.waitForReadyRead(1) && process.canReadLine()))
                if (events.emplace_back(nlohmann::json::parse(process.readLine().toStdString()))["event"] == name)
                    return true;
            return false;
        }));
    };
    await("start");
    auto& a = shop.client();
    auto& b = shop.client();
    // Its first statements get their steps in one file, and it ends in the next.
    shop.deadlock(a, b, [&] {
        await("waits");
        await("rotated");
    });
    await("deadlock");
    EXPECT_EQ(events.back()["deadlock"]["pattern"], "opposite-order");
    process.terminate();
    await("end");
    ASSERT_TRUE(process.state() == QProcess::NotRunning || process.waitForFinished(-1));
    EXPECT_EQ(process.exitCode(), 0);

    std::size_t deadlocks = 0;
    bool keptOld = false;
    for (const auto& entry : fs::directory_iterator(folder.path())) {
        const auto recording = openRecording(entry.path());
        keptOld |= recording.title == "of the last run";
        EXPECT_EQ(recording.finished, recording.source == Source::Capture);
        deadlocks += recording.deadlocks.size();
        for (const auto& deadlock : recording.deadlocks)
            for (const auto& member : deadlock.transactions)
                EXPECT_EQ(recording.steps.at(static_cast<std::size_t>(member.step) - 1).sql, member.sql);
    }
    EXPECT_EQ(deadlocks, 1U);
    EXPECT_TRUE(keptOld);
}

TEST(Unattended, DeletesOnlyItsOwnOldestFiles)
{
    const platform::PrivateFolder folder;
    const auto at = [&](const char* name) { return (folder.path() / name).string(); };
    for (const auto* name : {"a.lockscope", "a.20200101T000000.000Z.lockscope", "a.20210101T000000.000Z.lockscope",
                             "a.old.lockscope", "ab.20190101T000000.000Z.lockscope"})
        saveRecording({}, at(name));
    const Rotation rotation{.size = 1, .keep = 2};
    EXPECT_TRUE(rotation.due(at("a.lockscope"), {}));
    EXPECT_TRUE(isRecordingFile(rotation.setAside(at("a.lockscope"))));
    EXPECT_FALSE(fs::exists(at("a.20200101T000000.000Z.lockscope")));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 4);
}

} // namespace
} // namespace lockscope::test
