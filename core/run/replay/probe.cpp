#include "core/run/replay/probe.h"

#include "core/base/platform/deadline.h"
#include "core/run/replay/counters.h"
#include "core/sql/ddl/alter_options.h"

namespace lockscope {
namespace {

/// Each stop takes a connection.
constexpr std::size_t mostStops = 100;

void sendAll(Replayer& replayer)
{
    while (replayer.nextStep() > 0)
        replayer.step();
}

/// The scenario as far as it was sent before step `end`. Named locks are shared by the whole server, so a twin that
/// took them would wait for the original.
Scenario sentBefore(const Replayer& replayer, int end)
{
    Scenario twin{.setup = replayer.scenario().setup, .server = replayer.scenario().server};
    for (const int number : replayer.history()) {
        if (number == end)
            break;
        if (const auto& step = replayer.scenario().steps[static_cast<std::size_t>(number) - 1];
            !sql::analyze(step.sql).applies({"GET_LOCK", "SLEEP"}))
            twin.steps.push_back(step);
    }
    return twin;
}

/// The server goes on listing an ALTER's lock as it first took it. But it refuses LOCK=NONE to one that stops writes.
bool stopsWrites(Workbench& bench, const Scenario& before, const std::string& ddl)
{
    if (const auto lock = sql::ddlOption(ddl, "LOCK"); !lock.empty())
        return lock != "NONE";
    constexpr std::array refusals{1845, 1846};
    Replayer replayer(bench, before);
    sendAll(replayer);
    replayer.abandon();
    return has(refusals, bench.connect()->attempt(sql::withDdlOptions(ddl, {"LOCK=NONE"})).error);
}

} // namespace

Probed locksTakenBy(Workbench& bench, const Scenario& before, Step step, bool counts)
{
    Replayer replayer(
        bench, before,
        {.setsResultVariables = step.usesResultVariables(), .counted = counts ? Strings{step.sql} : Strings()});
    sendAll(replayer);
    if (const auto* player = replayer.driver().find(step.session); player && player->busy())
        return {};
    const auto statement = sql::analyze(step.sql);
    const auto catalog = replayer.recording().catalog;
    // With autocommit its locks would be gone before they could be read.
    replayer.runAside(step.session, "SET autocommit = 0, " + startCounting(statement, *catalog));
    step.pause.reset();
    replayer.play(step);
    const auto& recording = replayer.recording();
    Probed probed;
    if (replayer.counts(step.sql) && !replayer.driver().find(step.session)->busy())
        probed.counts =
            countedPoints(replayer.runAside(step.session, readCounts()).at(0), statement, reachOf(step, *catalog));
    for (int i = recording.steps.back().sentAt; i >= 0 && i < recording.size(); ++i) {
        const auto frame = recording.frame(i);
        probed.cut |= std::ranges::any_of(frame->data, &TableData::cut) || has(frame->unlisted, step.session);
        std::ranges::copy_if(frame->locks, std::back_inserter(probed.locks), [&](const Lock& lock) {
            return lock.coversRecord() && lock.step == recording.steps.back().number;
        });
    }
    std::set<std::string> existing;
    const auto start = recording.frame(std::max(recording.steps.back().sentAt, 1) - 1);
    for (const auto& strip : start->strips)
        for (const auto& record : strip->records)
            existing.insert(strip->table + strip->index + record.key.identity());
    for (const auto& lock : probed.locks)
        if (lock.inferred && !existing.contains(lock.table + lock.index + lock.key.identity()))
            probed.created.insert(lock.resource());
    replayer.finish();
    return probed;
}

std::shared_ptr<const Recording> previewOf(const Scenario& scenario, const Server& server, const std::stop_token& stop)
{
    constexpr std::size_t mostSteps = 60;
    if (scenario.steps.size() > mostSteps || scenario.sessions().size() < 2 || scenario.namesAnyOf({"SLEEP"}))
        return nullptr;
    try {
        const platform::Deadline deadline(std::chrono::seconds(2), stop);
        Workbench twin(server, deadline.stop());
        Replayer replayer(twin, scenario);
        sendAll(replayer);
        replayer.abandon();
        return std::make_shared<const Recording>(replayer.recording());
    } catch (const Cancelled&) {
        throwIfStopped(stop);
        return nullptr;
    } catch (const Error&) {
        // The replay itself will meet the same failure, and report it in its place.
        return nullptr;
    }
}

void stepByOneLock(Replayer& replayer, Workbench& twin)
{
    if (replayer.stopped())
        return replayer.nextStop();
    int number = replayer.nextStep();
    const auto& steps = replayer.scenario().steps;
    const auto* player =
        number > 0 ? replayer.driver().find(steps[static_cast<std::size_t>(number) - 1].session) : nullptr;
    if (player && player->busy())
        number = player->number;
    if (number == 0 || steps[static_cast<std::size_t>(number) - 1].isResume())
        return replayer.step();
    const auto& step = steps[static_cast<std::size_t>(number) - 1];
    const auto& recording = replayer.recording();
    const auto reach = reachOf(step, *recording.catalog);
    std::vector<PausePoint> stops;
    if (const auto statement = sql::analyze(step.sql); statement.verb == sql::Verb::Ddl) {
        // Behind another session's transaction it waits anyway, and a stop would hide for whom.
        const bool alone = std::ranges::none_of(replayer.driver().players(), [&](const Player& each) {
            return each.name != step.session && (each.inTransaction || each.busy());
        });
        if (const auto* table = recording.catalog->table(statement.table()); table && alone) {
            stops.push_back({table->name});
            if (stopsWrites(twin, sentBefore(replayer, number), step.sql))
                replayer.noteThatItStopsWrites(number);
        }
    } else if (!reach.tables.empty() && !reach.namedLocks) {
        const auto held = recording.frame(recording.size() - 1);
        const auto probed = locksTakenBy(twin, sentBefore(replayer, number), step, replayer.counts(step.sql));
        stops = probed.counts;
        stops.resize(std::min(stops.size(), mostStops / 2));
        for (const auto& lock : probed.locks) {
            const auto point = pausePointOf(lock, *recording.catalog);
            // A record that the statement itself creates, or that somebody holds already, is no place to stop.
            const bool taken = findIf(held->locks, [&](const Lock& other) {
                return other.coversRecord() && (other.exclusive() || !lock.exclusive()) && other.index == lock.index &&
                       other.table == lock.table && other.key.fields == lock.key.fields;
            });
            if (point && !probed.created.contains(lock.resource()) && !taken && stops.size() < mostStops)
                addOnce(stops, *point);
        }
    }
    replayer.stepInto(stops);
}

} // namespace lockscope
