#include "core/case/casefile/case_file.h"

#include "core/base/platform/files.h"
#include "core/base/platform/private_folder.h"
#include "core/base/store/database.h"
#include "core/base/store/recording_file.h"

#include <nlohmann/json.hpp>

#include <fstream>

// The members' names are the names in the file, so none of them is ever changed.
template <typename Item>
struct nlohmann::adl_serializer<std::optional<Item>> {
    static void to_json(json& stored, const std::optional<Item>& item) { stored = item ? json(*item) : json(); }
    static void from_json(const json& stored, std::optional<Item>& item)
    {
        item = stored.is_null() ? std::nullopt : std::optional(stored.get<Item>());
    }
};

template <>
struct nlohmann::adl_serializer<lockscope::Scenario> {
    static void to_json(json& stored, const lockscope::Scenario& scenario) { stored = writeScenario(scenario); }
    static void from_json(const json& stored, lockscope::Scenario& scenario)
    {
        scenario = lockscope::parseScenario(stored.get<std::string>());
    }
};

namespace lockscope {

// The first of each is what an unknown name reads as, and a verdict that is still pending is saved as.
NLOHMANN_JSON_SERIALIZE_ENUM(Verdict, {{Verdict::Untested, "untested"},
                                       {Verdict::Proven, "proven"},
                                       {Verdict::Conditional, "conditional"},
                                       {Verdict::Refuted, "refuted"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Change, {{Change::Same, "same"},
                                      {Change::Added, "added"},
                                      {Change::Removed, "removed"},
                                      {Change::MovedAway, "moved-away"},
                                      {Change::MovedHere, "moved-here"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RaceResult, rounds, deadlocks, timeouts, failedChecks, errors,
                                                perSecond)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(DiffLine, change, session, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FrameworkAdvice, framework, code)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Diagnosis, pattern, title, explanation, otherCauses, question)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Explanation, cause, scenario)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RowLocks, before, after, tableRows, realSize)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Fix, id, title, explanation, cost, scenario, diff, sql, verdict, reason,
                                                orders, counterexample, duties, inFramework, race, assumes, rowLocks,
                                                explanationsFailed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FixReport, diagnosis, fixes, race)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Finding, incident, sandbox, scenario, report, cutDown, doubts, missing,
                                                tablesInferred, reported, others, locksDiffer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Gap, statements, reason, kind)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Assumption, kind, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Coverage, gaps, assumptions)

namespace scan {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Origin, name, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TemplateSummary, name, statements, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Clash, templates, ids)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Finding, id, cause, tables, statements, assumptions, origins, scenario,
                                                clashes, fixes, runs, known)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Report, server, statements, transactions, allTemplates, templates,
                                                pairs, rings, tried, findings, coverage, lackingTables, warnings,
                                                finished, races)
} // namespace scan

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SavedScan, logs, dump, isolation, fromTests, report)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SavedCase, scenario, replayedIncident, findings, incidentPosition,
                                                replayPosition, page, scan)

namespace {

enum CasePart : std::int64_t { Summary, ReplayFile };

/// Case files of format 1 list a scan's gaps as `undecided`.
nlohmann::json migrated(nlohmann::json summary)
{
    if (const nlohmann::json::json_pointer older("/scan/report/undecided"); summary.contains(older))
        summary["scan"]["report"]["coverage"]["gaps"] = nlohmann::json(summary.at(older));
    return summary;
}

std::string bytesOfRecording(const Recording& recording, const std::filesystem::path& scratch,
                             const std::stop_token& stop)
{
    saveRecording(recording, scratch, stop);
    std::ifstream file(scratch, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

Recording recordingOfBytes(std::string_view bytes)
{
    const platform::PrivateFolder folder;
    const auto path = (folder.path() / "replay").string();
    platform::writeFile(path, bytes);
    auto recording = openRecording(path);
    for (int position = 0; position < recording.size(); ++position)
        recording.frames[static_cast<std::size_t>(position)] = recording.frame(position);
    recording.loadFrame = nullptr;
    return recording;
}

} // namespace

void saveCase(const SavedCase& saved, const std::string& path, const std::stop_token& stop)
{
    const platform::NewFile target(path, platform::Readers::Owner);
    const platform::PrivateFolder folder;
    const auto whole = (folder.path() / "case").string();
    const bool hasIncidents = saved.incidents.size() > 0;
    saveRecording(hasIncidents ? saved.incidents : saved.replay, whole, stop);
    {
        store::Database database(whole, path);
        database.run("CREATE TABLE case_part (id INTEGER PRIMARY KEY, content BLOB NOT NULL)");
        const auto put = [&](std::int64_t part, const std::string& content) {
            database.run("INSERT INTO case_part VALUES (?, ?)", {part, store::pack(content)});
        };
        // CBOR, unlike JSON, takes statements with bytes that are no UTF-8.
        std::string summary;
        nlohmann::json::to_cbor(saved, summary);
        put(Summary, summary);
        if (hasIncidents && saved.replay.size() > 0)
            put(ReplayFile, bytesOfRecording(saved.replay, folder.path() / "replay", stop));
    }
    std::ifstream file(whole, std::ios::binary);
    for (std::string block(1 << 20, '\0'); file.read(block.data(), std::ssize(block)) || file.gcount() > 0;) {
        throwIfStopped(stop);
        target.write(std::string_view(block).substr(0, static_cast<std::size_t>(file.gcount())));
    }
    target.replaceTarget();
}

std::optional<SavedCase> openCase(const std::string& path)
{
    auto recording = openRecording(path);
    try {
        store::Database database(path, path);
        if (!database.number("SELECT 1 FROM sqlite_master WHERE name = 'case_part'"))
            return std::nullopt;
        std::map<std::int64_t, std::string> parts;
        database.run("SELECT id, content FROM case_part", {},
                     [&](const store::Cursor& row) { parts[row.number(0)] = store::unpack(row.bytes(1)); });
        auto saved = migrated(nlohmann::json::from_cbor(parts[Summary])).get<SavedCase>();
        (recording.source == Source::Replay ? saved.replay : saved.incidents) = std::move(recording);
        if (parts.contains(ReplayFile))
            saved.replay = recordingOfBytes(parts[ReplayFile]);
        return saved;
    } catch (const nlohmann::json::exception&) {
        throw Error(say("{}: the case's results are damaged.", path));
    } catch (const store::Damage&) {
        throw Error(say("{}: the case's results are damaged.", path));
    }
}

} // namespace lockscope
