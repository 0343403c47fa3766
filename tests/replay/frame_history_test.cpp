#include "core/run/replay/replayer.h"
#include "tests/support/support.h"

namespace lockscope {
namespace {

using LongReplay = test::OnServer;

std::string wholeText(const Frame& frame)
{
    std::string text;
    for (const auto& lock : frame.locks)
        text += fmt::format("{} {} {} {}\n", lock.identity(), lock.granted, lock.step, lock.inferred);
    for (const auto& strip : frame.strips)
        for (const auto& record : strip->records)
            text += fmt::format("{} {} {}\n", strip->index, record.key.identity(), static_cast<int>(record.state));
    for (const auto& data : frame.data)
        for (std::size_t i = 0; i < data->content.rows.size(); ++i)
            text += fmt::format("{} {}\n", Key{data->content.rows[i]}.identity(), bool(data->uncommitted[i]));
    return text + std::to_string(frame.waits.size()) + frame.sessions.front().sql;
}

TEST_F(LongReplay, GivesBackEachFrameThatItKeepsAsChanges)
{
    Strings rows;
    for (int id = 1; id <= 300; ++id)
        rows.push_back(fmt::format("({0}, {0})", id));
    Replayer replayer(bench,
                      parseScenario(fmt::format("-- setup\nCREATE TABLE t (id INT PRIMARY KEY, k INT, KEY (k)); INSERT "
                                                "INTO t VALUES {};\n-- steps\nA: BEGIN; A: UPDATE t SET k = -k "
                                                "WHERE id < 9; A: DELETE FROM t WHERE id = 150; B: INSERT INTO t "
                                                "VALUES (150, 0); A: SELECT 1; A: COMMIT; B: SELECT 1;",
                                                join(rows, ", "))));
    const auto& recording = replayer.recording();
    Strings asRecorded{wholeText(*recording.frame(0))};
    while (!recording.finished) {
        replayer.step();
        asRecorded.push_back(wholeText(*recording.frames.back()));
    }
    ASSERT_EQ(std::ssize(asRecorded), recording.size());
    EXPECT_FALSE(recording.frames.at(2));
    for (int i = recording.size(); i-- > 0;)
        EXPECT_EQ(wholeText(*recording.frame(i)), asRecorded.at(static_cast<std::size_t>(i))) << i;
}

} // namespace
} // namespace lockscope
