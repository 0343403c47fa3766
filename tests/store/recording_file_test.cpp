#include "core/base/platform/private_folder.h"
#include "core/base/platform/system.h"
#include "core/base/store/codec.h"
#include "core/base/store/database.h"
#include "core/base/store/layout.h"
#include "core/base/store/recording_file.h"
#include "core/base/store/recording_reader.h"
#include "core/base/store/recording_writer.h"
#include "tests/store/sample.h"
#include "tests/support/support.h"

#include <csignal>
#include <fstream>
#include <sys/resource.h>

namespace lockscope::test {
namespace {

namespace fs = std::filesystem;
using store::encode;

struct Anything {
    template <typename Type>
    operator Type() const;
};

template <typename Item, typename... Members>
constexpr std::size_t memberCount()
{
    if constexpr (requires { Item{Members()..., Anything()}; })
        return memberCount<Item, Members..., Anything>();
    else
        return sizeof...(Members);
}

template <typename Item>
constexpr std::size_t
    unstored = memberCount<Item>() - std::tuple_size_v<decltype(store::layoutOf(static_cast<const Item*>(nullptr)))>;

template <typename... Items>
constexpr std::size_t unstoredInAll = (unstored<Items> + ...);

std::string everything(const Recording& recording)
{
    auto text = encode(recording) + encode(*recording.catalog) + join(mapped(recording.steps, encode<StepRecord>), "") +
                join(mapped(recording.deadlocks, encode<Deadlock>), "");
    for (int i = 0; i < recording.size(); ++i) {
        const auto frame = recording.frame(i);
        text += encode(recording.moment(i)) + encode(store::StoredFrame{*frame}) + encode(frame->locks);
        for (const auto& strip : frame->strips)
            text += encode(*strip);
        for (const auto& data : frame->data)
            text += encode(*data);
    }
    return text;
}

class RecordingFile : public testing::Test {
protected:
    std::string complaint() const
    {
        try {
            openRecording(path);
        } catch (const Error& error) {
            return error.what();
        }
        return "";
    }

    /// Adds a moment with a step and a deadlock of its own, which do not compress.
    static void addIncident(RecordingWriter& writer)
    {
        writer.commit([&] {
            const int at = writer.nextMoment();
            const auto name = std::to_string(at);
            writer.setStep({.number = at + 1, .sql = name, .status = StepStatus::Done, .sentAt = at});
            const int deadlock = writer.addDeadlock({.pattern = name, .raw = platform::randomHex(4000)});
            writer.addMoment({MomentKind::Deadlock, at + 1, deadlock, name},
                             {.locks = {{.table = name, .step = at + 1}}});
        });
    }

    static void expectIncidentsMatch(const Recording& recording)
    {
        for (int i = 0; i < recording.size(); ++i) {
            const auto& moment = recording.moment(i);
            EXPECT_EQ(recording.deadlocks.at(static_cast<std::size_t>(moment.deadlock)).pattern, moment.headline);
            ASSERT_TRUE(recording.step(moment.step));
            EXPECT_EQ(recording.step(moment.step)->sql, moment.headline);
            EXPECT_EQ(recording.step(moment.step)->sentAt, i);
            EXPECT_EQ(recording.frame(i)->locks.at(0).table, moment.headline);
            EXPECT_EQ(recording.frame(i)->locks.at(0).step, moment.step);
        }
    }

    platform::PrivateFolder folder;
    std::string path = folder.path() / "记录 1?.lockscope";
};

TEST_F(RecordingFile, StoresEveryFieldOfTheModel)
{
    EXPECT_EQ((unstoredInAll<Key, RawField, Lock, Wait, SessionState, IndexRecord, IndexStrip, ResultSet, TableData,
                             Transaction, Deadlock, StepRecord, CheckResult, Moment, DeadlockGroup, Column, IndexPart,
                             Index, ForeignKey, StoredProgram, Catalog, Logged, WaitCost>),
              0)
        << "A new field needs a name in core/base/store/layout.h.";
    EXPECT_EQ(unstored<Table>, 2)
        << "The rows of a dump stay out of recordings, and so does the mark that they are cut.";
    EXPECT_EQ(unstored<Frame>, 4) << "Locks, strips and data are parts, and an unreadable frame is never saved.";
    EXPECT_EQ(unstored<Recording>, 8) << "The catalog, steps, deadlocks, moments and frames have tables, `masked` only "
                                         "decides who may read the file, and a preview serves a running replay.";
}

TEST_F(RecordingFile, OpensAsItWasSaved)
{
    saveRecording(sampleRecording(), path);
    EXPECT_TRUE(isRecordingFile(path));
    const auto opened = openRecording(path);
    EXPECT_EQ(everything(opened), everything(sampleRecording()));
    EXPECT_EQ(opened.frame(0)->locks.at(0).key.fields, sampleRecording().frame(0)->locks.at(0).key.fields);
    saveRecording(opened, path);
    EXPECT_EQ(everything(openRecording(path)), everything(opened));
}

TEST_F(RecordingFile, ReadsFormatOne)
{
    EXPECT_EQ(everything(openRecording(casePath("recordings/format-1.lockscope"))), everything(sampleRecording()));
}

TEST_F(RecordingFile, PassesOverFieldsFromLaterVersions)
{
    EXPECT_EQ(store::decode<Moment>(R"({"later": {"a": [1]}, "headline": "kept"})").headline, "kept");
}

TEST_F(RecordingFile, NamesWhatIsWrongWithAFile)
{
    EXPECT_PRED2(contains, complaint(), "No such file");
    std::ofstream(path) << "plain text";
    EXPECT_PRED2(contains, complaint(), "not a LockScope recording");
    for (const auto& [change, expected] : {std::pair("PRAGMA user_version = 2", "newer LockScope"),
                                           {"UPDATE parts SET body = x'00'", "damaged"},
                                           {"DELETE FROM deadlocks", "damaged"},
                                           {"DELETE FROM frames", "damaged"},
                                           {"DROP TABLE steps", "damaged"}}) {
        saveRecording(sampleRecording(), path);
        store::Database(path, path).run(change);
        EXPECT_PRED2(contains, complaint(), expected) << change;
    }
    saveRecording(sampleRecording(), path);
    fs::resize_file(path, fs::file_size(path) / 2);
    EXPECT_PRED2(contains, complaint(), "damaged");
}

TEST_F(RecordingFile, AFailedSaveLeavesTheOldFileAndNothingElse)
{
    saveRecording(sampleRecording(), path);
    const auto files = [&] { return std::distance(fs::directory_iterator(folder.path()), {}); };
    const auto before = files();
    auto failing = sampleRecording();
    failing.frames[0] = nullptr;
    failing.loadFrame = [](const Recording&, int) -> std::shared_ptr<const Frame> { throw Cancelled(); };
    EXPECT_THROW(saveRecording(failing, path), Cancelled);
    EXPECT_THROW(saveRecording(sampleRecording(), folder.path()), Error);
    EXPECT_EQ(everything(openRecording(path)), everything(sampleRecording()));
    EXPECT_EQ(files(), before);
}

TEST_F(RecordingFile, StoresWhatDidNotChangeOnce)
{
    IndexStrip strip;
    Frame frame;
    for (int i = 0; i < 600; ++i) {
        strip.records.push_back({{{platform::randomHex(200)}}});
        frame.locks.push_back({.key = {{fmt::format("{:x}", std::hash<std::string>()(std::to_string(i)))}},
                               .dump = {{platform::randomHex(100)}}});
    }
    Recording recording;
    const auto sizeWith = [&](int more) {
        for (int i = 0; i < more; ++i) {
            frame.strips = {std::make_shared<IndexStrip>(strip)};
            recording.append({}, frame);
        }
        saveRecording(recording, path);
        return fs::file_size(path);
    };
    const auto one = sizeWith(1);
    EXPECT_LT(sizeWith(9), one + one / 4);
}

TEST_F(RecordingFile, ASizeLimitKeepsTheNewestPart)
{
    constexpr std::uint64_t limit = 150'000;
    RecordingWriter writer(path, {.source = Source::Capture}, limit);
    RecordingReader live(path);
    for (int i = 0; i < 100; ++i) {
        addIncident(writer);
        ASSERT_LE(fs::file_size(path), limit);
        const auto newest = live.read(5);
        ASSERT_EQ(newest.size(), std::min(i + 1, 5));
        expectIncidentsMatch(newest);
    }
    const auto opened = openRecording(path);
    EXPECT_GT(opened.size(), 10);
    EXPECT_LT(opened.size(), 100);
    EXPECT_EQ(opened.moments.back().headline, "99");
    EXPECT_PRED2(contains, opened.warnings.at(0), "newest part");
    expectIncidentsMatch(opened);
}

TEST_F(RecordingFile, AStepThatEndsAfterItWasDroppedStaysDropped)
{
    RecordingWriter writer(path, {.source = Source::Capture}, 100'000);
    RecordingReader live(path);
    writer.commit([&] {
        writer.setStep({.number = 1, .status = StepStatus::Waiting, .sentAt = 0});
        writer.addMoment({}, {});
    });
    EXPECT_EQ(live.read(100).steps.size(), 1U);
    for (int i = 0; i < 40; ++i)
        addIncident(writer);
    writer.commit([&] { writer.setStep({.number = 1, .status = StepStatus::Done, .sentAt = 40}); });
    expectIncidentsMatch(live.read(100));
    expectIncidentsMatch(openRecording(path));
}

TEST_F(RecordingFile, OpensAfterTheDiskFilledUp)
{
    RecordingWriter writer(path, {.source = Source::Capture});
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{100'000, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    std::string failure;
    try {
        for (int i = 0; i < 100; ++i)
            addIncident(writer);
    } catch (const Error& error) {
        failure = error.what();
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_PRED2(contains, failure, "disk");
    EXPECT_GT(writer.nextMoment(), 0);
    EXPECT_EQ(openRecording(path).size(), writer.nextMoment());
    addIncident(writer);
    expectIncidentsMatch(openRecording(path));
}

} // namespace
} // namespace lockscope::test
