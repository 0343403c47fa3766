#include "core/case/incidents/reading.h"

#include "core/base/model/describe.h"
#include "core/base/model/wait_graph.h"
#include "core/base/platform/files.h"
#include "core/base/store/recording_file.h"
#include "core/case/incidents/log_skimmer.h"
#include "core/fix/advice/diagnosis.h"
#include "core/fix/advice/triage.h"
#include "core/input/report/encoding.h"
#include "core/input/report/key_decoder.h"
#include "core/input/report/other_sources.h"
#include "core/input/report/parser.h"
#include "core/input/report/text_file.h"
#include "core/input/trace/binary_log.h"
#include "core/input/trace/query_log.h"

#include <filesystem>

namespace lockscope {
namespace {

using FramePointer = std::shared_ptr<const Frame>;

Frame frameOfLiveList(LiveList list, int linesBefore)
{
    Frame frame;
    for (auto& transaction : list.transactions) {
        if (transaction.lockStructs == 0 && transaction.holds.empty() && !transaction.waits)
            continue;
        frame.sessions.push_back({.name = transaction.session,
                                  .activity = transaction.waits         ? Activity::Waiting
                                              : transaction.sql.empty() ? Activity::Idle
                                                                        : Activity::Running,
                                  .inTransaction = true,
                                  .sql = transaction.sql,
                                  .account = transaction.account,
                                  .transactionId = transaction.id,
                                  .ageSeconds = transaction.activeSeconds});
        if (transaction.locksCut)
            frame.unlisted.push_back(transaction.session);
        if (transaction.waits)
            transaction.holds.push_back(*transaction.waits);
        for (auto& lock : transaction.holds) {
            lock.line += linesBefore;
            decodeKey(lock, {});
            frame.locks.push_back(std::move(lock));
        }
    }
    frame.waits = deriveWaits(frame.locks);
    if (findIf(frame.waits, [](const Wait& wait) { return wait.blocker.empty(); }))
        frame.notes.push_back(say("A status never names the blocker. It lists the locks that are held only with "
                                  "innodb_status_output_locks=ON; the oldest transaction is the usual suspect."));
    if (list.cut)
        frame.notes.push_back(say("The list of transactions is cut short, so some may be missing."));
    return frame;
}

Moment momentOfDeadlock(const Deadlock& deadlock, int position)
{
    Moment moment{.kind = MomentKind::Deadlock, .deadlock = position};
    Strings places;
    for (const auto& member : deadlock.transactions) {
        moment.held[member.session] = static_cast<int>(std::ranges::count_if(member.holds, &Lock::onRecord));
        if (member.waits)
            addOnce(places, placeName(*member.waits));
    }
    moment.headline = (deadlock.time.empty() ? say("Deadlock") : say("Deadlock at {}", deadlock.time)) +
                      (places.empty() ? "." : say(" on {}.", listInWords(places)));
    return moment;
}

void nameGroups(Recording& recording)
{
    for (auto& group : recording.groups)
        if (!group.examples.empty())
            group.pattern = recording.deadlocks.at(static_cast<std::size_t>(group.examples.front())).pattern;
}

void decodeAndName(Recording& recording)
{
    for (auto& deadlock : recording.deadlocks) {
        if (!isUtf8(deadlock.raw))
            deadlock.raw = bestEffortUtf8(deadlock.raw);
        decodeKeys(deadlock, *recording.catalog);
        if (recording.source == Source::Report || deadlock.pattern.empty())
            deadlock.pattern = diagnose(deadlock, *recording.catalog).pattern;
    }
    nameGroups(recording);
}

/// Gathers the incidents of several sources.
class IncidentReader {
public:
    explicit IncidentReader(const ReadOptions& options) : m_options(options), m_triage(options.summaryOnly) {}

    /// `name` goes before warnings, unless it is empty.
    void readText(const std::string& name, const std::function<std::string_view()>& nextPiece)
    {
        bool found = false;
        std::string encoding;
        std::string start;
        ReportParser parser([&](Deadlock deadlock) {
            found = true;
            encoding = encoding.empty() ? encodingWarning(deadlock.raw) : encoding;
            m_triage.add(std::move(deadlock));
        });
        LogSkimmer skimmer(parser, m_triage);
        for (bool more = true; more;) {
            const auto piece = nextPiece();
            throwIfStopped(m_options.stop);
            if (constexpr std::size_t mostKept = std::size_t{8} << 20U;
                start.empty() || (!found && start.size() < mostKept))
                start += piece;
            more = !piece.empty();
            try {
                if (!m_options.summaryOnly)
                    parser.feed(piece);
                else if (more)
                    skimmer.feed(piece);
                else
                    skimmer.finish();
            } catch (const Error& error) {
                throw Error(named(name, error.what()));
            }
        }
        parser.finish();
        for (const auto& warning : parser.warnings())
            warn(name, warning);
        if (encoding.empty())
            encoding = encodingWarning(found ? parser.live().raw : start);
        if (!encoding.empty())
            warn(name, encoding);
        if (!addLiveList(parser.live()) && !found)
            readInsteadOfAReport(name, start);
    }

    void readRecording(const std::string& path)
    {
        const auto source = std::make_shared<const Recording>(openRecording(path));
        for (const auto& deadlock : source->deadlocks)
            m_triage.add(deadlock);
        for (const auto& table : source->catalog->tables)
            m_catalog.tables.push_back(table);
        std::ranges::copy(source->catalog->programs, std::back_inserter(m_catalog.programs));
        if (findIf(source->groups, [](const DeadlockGroup& group) { return group.count > group.examples.size(); }))
            warn(path, say("This recording is a summary. Read with other files, only its examples are counted."));
        for (int i = 0; i < source->size(); ++i)
            if (source->moment(i).kind == MomentKind::Waits)
                m_waits.emplace_back(source->moment(i), [source, i] { return source->frame(i); });
    }

    void add(const Deadlock& deadlock) { m_triage.add(deadlock); }

    void warn(const std::string& name, const std::string& warning)
    {
        m_recording.warnings.push_back(named(name, warning));
    }

    Recording finish(std::string title)
    {
        m_recording.source = Source::Report;
        m_recording.title = std::move(title);
        m_recording.finished = true;
        m_triage.moveInto(m_recording);
        for (const auto& deadlock : m_recording.deadlocks) {
            m_recording.moments.push_back(momentOfDeadlock(deadlock, m_recording.size()));
            for (const auto& member : deadlock.transactions)
                addSession(member.session);
        }
        for (const auto& waits : m_waits)
            m_recording.moments.push_back(waits.first);
        m_recording.frames.resize(m_recording.moments.size());
        m_recording.loadFrame = [waits = std::make_shared<const LaterMoments>(std::move(m_waits)),
                                 first = m_recording.deadlocks.size()](const Recording&, int position) {
            return waits->at(static_cast<std::size_t>(position) - first).second();
        };
        return withCatalog(std::move(m_recording),
                           m_options.catalog ? m_options.catalog : std::make_shared<Catalog>(std::move(m_catalog)));
    }

private:
    using LaterMoments = std::vector<std::pair<Moment, std::function<FramePointer()>>>;

    static std::string named(const std::string& name, const std::string& text)
    {
        return name.empty() ? text : fmt::format("{}: {}", name, text);
    }

    void addSession(const std::string& name)
    {
        if (m_sessions.insert(name).second)
            m_recording.sessions.push_back(name);
    }

    void readInsteadOfAReport(const std::string& name, std::string_view text)
    {
        if (trace::formatOfText(text))
            return warn(name, say("This is a query log, which has no deadlocks. Give it as a file, or with --log."));
        auto other = readOtherSources(text);
        for (auto& deadlock : other.deadlocks)
            m_triage.add(std::move(deadlock));
        if (!other.waits.waits.empty())
            addWaits(std::move(other.waits));
        if (!other.verdict.empty())
            warn(name, other.verdict);
    }

    bool addLiveList(const LiveList& list)
    {
        if (std::ranges::none_of(list.transactions, [](const Transaction& each) { return !!each.waits; }))
            return false;
        addWaits(frameOfLiveList(list, static_cast<int>(std::ranges::count(m_recording.raw, '\n'))));
        m_recording.raw += bestEffortUtf8(list.raw);
        return true;
    }

    void addWaits(Frame shown)
    {
        const auto waiters = std::ranges::count(shown.sessions, Activity::Waiting, &SessionState::activity);
        const auto frame = std::make_shared<const Frame>(std::move(shown));
        for (const auto& session : frame->sessions)
            addSession(session.name);
        m_waits.emplace_back(Moment{.kind = MomentKind::Waits,
                                    .headline = say("{} for a lock when the status was taken.",
                                                    counted(static_cast<std::size_t>(waiters), "transaction waited",
                                                            "transactions waited")),
                                    .waiters = static_cast<int>(waiters)},
                             [frame] { return frame; });
    }

    const ReadOptions& m_options;
    Triage m_triage;
    Recording m_recording;
    Catalog m_catalog;
    LaterMoments m_waits;
    std::unordered_set<std::string> m_sessions;
};

/// A pipe can be read only once, so nothing may look into it first.
bool canPeek(const std::string& path)
{
    std::error_code ignored;
    return path != "-" && !std::filesystem::is_other(path, ignored);
}

} // namespace

FileKind kindOfFile(const InputFile& input)
{
    const auto& path = input.path;
    if (path.starts_with("lesson:"))
        return FileKind::Scenario;
    if (!canPeek(path))
        return FileKind::Report;
    if (isRecordingFile(path))
        return FileKind::Recording;
    if (trace::startOfBinaryLog(path))
        return FileKind::QueryLog;
    TextFile file(input);
    const auto start = file.read();
    const bool hasReport = contains(start, "RECORD LOCKS") && !contains(start, "-- steps");
    if (hasReport)
        return FileKind::Report;
    if (looksLikeScenario(start))
        return FileKind::Scenario;
    // A container can write both logs to one stream.
    const bool hasErrorLog = contains(start, " [Note] ") || contains(start, " [System] [MY-");
    return !hasErrorLog && trace::formatOfText(start) ? FileKind::QueryLog : FileKind::Report;
}

Recording readIncidents(const InputFiles& inputs, const ReadOptions& options)
{
    const auto paths = mapped(inputs, &InputFile::path);
    if (paths.size() == 1 && kindOfFile(inputs[0]) == FileKind::Recording) {
        auto recording = openRecording(paths[0]);
        if (recording.groups.empty())
            recording.groups = Triage::groupsOf(recording.deadlocks);
        namePatterns(recording);
        nameGroups(recording);
        return options.catalog ? withCatalog(std::move(recording), options.catalog) : recording;
    }
    IncidentReader reader(options);
    double total = 0;
    double done = 0;
    for (const auto& path : paths)
        total += static_cast<double>(platform::sizeOfFile(path));
    for (const auto& input : inputs) {
        const auto& path = input.path;
        const auto kind = kindOfFile(input);
        if (kind == FileKind::Scenario)
            throw Error(say("{} is a scenario, not a report. `lockscope replay` runs it.", path));
        if (kind == FileKind::QueryLog)
            throw Error(say(
                "{} is a query log, which has no deadlocks. Give it with --log, beside the report or the error log.",
                path));
        if (kind == FileKind::Recording) {
            reader.readRecording(path);
        } else {
            TextFile file(input);
            const auto name = path == "-" ? say("standard input") : path;
            reader.readText(name, [&] {
                if (options.progress && total > 0)
                    options.progress(std::min((done + static_cast<double>(file.position())) / total, 1.0));
                return file.read();
            });
            if (file.truncated())
                reader.warn(name, say("The gzip data ends early, so the rest of the file is missing."));
        }
        done += static_cast<double>(platform::sizeOfFile(path));
    }
    return reader.finish(paths.size() == 1 ? std::filesystem::path(paths[0]).filename().string()
                                           : counted(paths.size(), "file", "files"));
}

Recording incidentsOf(const std::vector<Deadlock>& deadlocks, const std::string& title)
{
    const ReadOptions options;
    IncidentReader reader(options);
    for (const auto& deadlock : deadlocks)
        reader.add(deadlock);
    return reader.finish(title);
}

Recording readPastedIncidents(std::string_view text, const ReadOptions& options)
{
    constexpr std::size_t pieceSize = std::size_t{256} << 10U;
    IncidentReader reader(options);
    std::size_t at = 0;
    reader.readText("", [&] {
        if (options.progress && !text.empty())
            options.progress(static_cast<double>(at) / static_cast<double>(text.size()));
        const auto piece = text.substr(at, pieceSize);
        at += piece.size();
        return piece;
    });
    return reader.finish(say("Pasted report"));
}

Recording withCatalog(Recording recording, const std::shared_ptr<const Catalog>& catalog)
{
    // A replay's keys come from the server that ran it.
    if (recording.source == Source::Replay)
        return recording;
    auto merged = std::make_shared<Catalog>(*catalog);
    for (const auto& table : recording.catalog->tables)
        if (!catalog->table(table.name, table.schema))
            merged->tables.push_back(table);
    for (const auto& program : recording.catalog->programs)
        if (!findIf(catalog->programs,
                    [&](const StoredProgram& each) { return each.kind == program.kind && each.name == program.name; }))
            merged->programs.push_back(program);
    for (const auto& view : recording.catalog->views)
        addOnce(merged->views, view);
    for (const auto& routine : recording.catalog->routines)
        addOnce(merged->routines, routine);
    recording.catalog = merged;
    decodeAndName(recording);
    const auto earlier = std::make_shared<const Recording>(
        Recording{.frames = std::exchange(recording.frames, {}), .loadFrame = recording.loadFrame});
    recording.frames.resize(recording.moments.size());
    recording.loadFrame = [earlier](const Recording& current, int position) {
        if (const int number = current.moment(position).deadlock; number >= 0 && current.source == Source::Report)
            return std::make_shared<const Frame>(
                frameOfDeadlock(current.deadlocks.at(static_cast<std::size_t>(number))));
        const auto& kept = earlier->frames.at(static_cast<std::size_t>(position));
        auto frame = kept ? *kept : *earlier->loadFrame(current, position);
        for (auto& lock : frame.locks)
            decodeKey(lock, *current.catalog);
        return std::make_shared<const Frame>(std::move(frame));
    };
    return recording;
}

} // namespace lockscope
