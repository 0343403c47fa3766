#include "core/base/store/recording_file.h"
#include "core/case/incidents/reading.h"
#include "core/copy/schema/definitions.h"
#include "tests/support/scratch_file.h"
#include "tests/support/support.h"

#include <numeric>
#include <zlib.h>

namespace lockscope::test {
namespace {

const std::string logPath = casePath("logs/mysql-5.7.log");

std::size_t totalOf(const Recording& recording)
{
    const auto counts = mapped(recording.groups, &DeadlockGroup::count);
    return std::reduce(counts.begin(), counts.end());
}

TEST(Incidents, FilesAreKnownByTheirContent)
{
    const ScratchFile recording;
    saveRecording(readIncidents({logPath}), recording.path);
    EXPECT_EQ(kindOfFile(recording.path), FileKind::Recording);
    EXPECT_EQ(kindOfFile(logPath), FileKind::Report);
    EXPECT_EQ(kindOfFile(casePath("incidents/delayed_task.sql")), FileKind::Scenario);
    EXPECT_THROW(kindOfFile("/no/such/file"), Error);
    EXPECT_THROW(readIncidents({casePath("incidents/delayed_task.sql")}), Error);
    EXPECT_EQ(totalOf(readIncidents({recording.path, logPath})), 98U);
}

TEST(Incidents, ALogBecomesGroupsWithTheLargestFirst)
{
    const auto recording = readIncidents({logPath});
    EXPECT_EQ(recording.size(), 98);
    EXPECT_EQ(totalOf(recording), 98U);
    EXPECT_LT(recording.groups.size(), 49U);
    EXPECT_TRUE(std::ranges::is_sorted(recording.groups, std::greater(), &DeadlockGroup::count));
    for (const auto& group : recording.groups) {
        EXPECT_FALSE(group.pattern.empty() || group.firstSeen.empty() || group.lastSeen < group.firstSeen);
        EXPECT_EQ(group.examples.size(), group.count);
        EXPECT_EQ(recording.frame(group.examples.at(0))->waits.size(), 2U);
    }
}

TEST(Incidents, ADeadlockSeenTwiceCountsOnceEvenWithoutItsMarks)
{
    const auto status = readCase("reports/three_way_cycle.mysql-8.4.txt");
    std::string bodies;
    const auto raw = readPastedIncidents(status).deadlocks.at(0).raw;
    for (const auto line : split(raw, '\n'))
        if (!line.starts_with("***"))
            bodies.append(line).append("\n");
    const ScratchFile log(bodies);
    const ScratchFile report(status);
    const auto recording = readIncidents({log.path, report.path});
    EXPECT_EQ(totalOf(readIncidents({log.path})), 1U);
    EXPECT_EQ(totalOf(recording), 1U);
    EXPECT_EQ(totalOf(readPastedIncidents(status + replaceAll(status, "query id ", "query id 9"))), 2U);
}

TEST(Incidents, ASummaryCountsAllAndKeepsAFew)
{
    const auto status = readCase("reports/opposite_order_updates.mysql-8.4.txt");
    std::string log;
    for (int i = 1; i <= 50; ++i)
        log += replaceAll(replaceAll(status, "query id ", fmt::format("query id {}00", i)), "+ 10",
                          fmt::format("+ {}", i));
    double last = -1;
    const auto recording = readPastedIncidents(
        log, {.summaryOnly = true, .progress = [&](double now) { EXPECT_GT(now, std::exchange(last, now)); }});
    ASSERT_EQ(recording.groups.size(), 1U);
    EXPECT_EQ(recording.groups[0].count, 50U);
    EXPECT_EQ(recording.groups[0].byTime.begin()->second, 50U);
    EXPECT_EQ(recording.deadlocks.size(), 10U);
    EXPECT_EQ(last, 1);
}

TEST(Incidents, GzipIsUnpackedAndACutOneIsReported)
{
    const ScratchFile packed;
    const auto text = readCase("logs/mysql-5.7.log");
    auto* file = gzopen(packed.path.c_str(), "wb");
    gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
    gzclose(file);
    EXPECT_EQ(totalOf(readIncidents({packed.path})), 98U);
    std::filesystem::resize_file(packed.path, std::filesystem::file_size(packed.path) / 2);
    const auto cut = readIncidents({packed.path});
    EXPECT_GT(totalOf(cut), 10U);
    EXPECT_TRUE(contains(cut.warnings.back(), "ends early"));
}

TEST(Incidents, Utf16AndGbkAreRead)
{
    const auto status = readCase("reports/gap_lock_then_insert.mysql-8.4.txt");
    std::string wide = "\xFF\xFE";
    for (const char c : replaceAll(status, "\n", "\r\n"))
        wide += {c, '\0'};
    EXPECT_EQ(readIncidents({ScratchFile(wide).path}).deadlocks.at(0).transactions.at(0).sql,
              "INSERT INTO locker VALUES (14,'ada')");
    const auto chinese =
        readIncidents({InputFile(ScratchFile(replaceAll(status, "'ada'", "'\xBA\xBC\xD6\xDD'")).path, "gbk")})
            .deadlocks.at(0);
    EXPECT_EQ(chinese.transactions.at(0).sql, "INSERT INTO locker VALUES (14,'杭州')");
    EXPECT_TRUE(contains(chinese.raw, "杭州"));
}

TEST(Incidents, ATextWithNoDeadlockSaysSo)
{
    const auto recording = readPastedIncidents("2024-05-01T10:00:00.000000Z 0 [System] ready for connections\n");
    EXPECT_EQ(recording.size(), 0);
    EXPECT_TRUE(contains(recording.warnings.at(0), "no deadlock"));
}

TEST(Incidents, ReadingCanBeCancelled)
{
    std::stop_source source;
    EXPECT_THROW(
        readIncidents({logPath}, {.progress = [&](double) { source.request_stop(); }, .stop = source.get_token()}),
        Cancelled);
}

TEST(ReadCommand, ReadsStandardInputAndRefusesAMissingFile)
{
    const auto result = runProgram({"read", "-"}, readCase("reports/gap_lock_then_insert.mysql-8.4.txt"));
    EXPECT_EQ(result.status, 0);
    EXPECT_TRUE(contains(result.output, "T2 (rolled back): INSERT INTO locker VALUES (17,'bo')")) << result.output;
    const auto summary = runProgram({"read", logPath, "--summary", "--json"}).output;
    EXPECT_TRUE(contains(summary, "\"groups\":[{\"pattern\":") && !contains(summary, "\"deadlocks\""));
    EXPECT_EQ(runProgram({"read", "/no/such/file"}).status, 2);
}

TEST(Summary, TellsApartShapesWithTheSameStatements)
{
    const auto output = runProgram({"read", casePath("apps/shop/error.log.gz"), "--summary"}).output;
    EXPECT_TRUE(contains(output, "2 waiting: X next-key lock on shop_pageview.path")) << output;
    EXPECT_TRUE(contains(output, "3 waiting: X next-key lock on shop_pageview.path"));
}

class LiveStatus : public OnEveryServer {};

TEST_P(LiveStatus, ShowsWhoWaitsAndDecodesItsKeyWithTheServersDefinition)
{
    bench.prepare({{"CREATE TABLE shift (day DATE PRIMARY KEY)"}, {"INSERT INTO shift VALUES ('1999-12-31')"}});
    const auto holder = bench.connect();
    const auto waiter = bench.connect();
    holder->query("BEGIN");
    holder->query("DELETE FROM shift");
    waiter->send("DELETE FROM shift WHERE day = '1999-12-31'");
    Recording recording;
    ASSERT_TRUE(eventually([&] {
        waiter->poll();
        recording = readPastedIncidents(readMonitor(bench.observer()));
        return recording.size() > 0 && recording.moments.back().kind == MomentKind::Waits;
    }));
    holder->query("ROLLBACK");
    ASSERT_TRUE(eventually([&] { return waiter->poll().has_value(); }));
    Strings warnings;
    recording =
        withCatalog(recording, std::make_shared<Catalog>(readDefinitions(bench.observer(), recording, warnings)));
    const auto frame = recording.frame(recording.size() - 1);
    const auto& wait = frame->waits.at(0);
    EXPECT_EQ(wait.waiter, fmt::format("thread {}", waiter->id()));
    EXPECT_TRUE(wait.blocker == fmt::format("thread {}", holder->id()) ||
                (wait.blocker.empty() && !frame->notes.empty()));
    const auto& request = *frame->lock(wait.request);
    EXPECT_EQ(keyText(request.key, fieldsOf(request, *recording.catalog), true), "day='1999-12-31'");
    EXPECT_TRUE(split(recording.raw, '\n').at(static_cast<std::size_t>(request.line) - 1).starts_with("Record lock"));
}

ON_EVERY_SERVER(LiveStatus);

} // namespace
} // namespace lockscope::test
