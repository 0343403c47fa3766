#include "core/search/scan/confirmation.h"

#include "core/copy/builder/builder.h"

namespace lockscope::scan {
namespace {

/// Leaves out what the deadlock and its fixes do not depend on: reads of tables that nobody locks, and the rounds of
/// a loop that come after the deadlock.
std::vector<bool> linesToKeep(const Request& request, std::size_t sent, const std::set<const Table*>& locked)
{
    std::vector<bool> keep;
    std::set<std::size_t> places;
    std::set<std::string> values;
    const auto isRead = [&](const Table* table) { return locked.contains(table); };
    bool inNewRound = false;
    for (const auto& line : request.lines) {
        const bool repeats = !places.insert(line.place).second;
        const auto isNew = [&](const Slot& slot) {
            return slot.isKey() && slot.literal.use == Use::Lookup && !values.contains(slot.entity.value);
        };
        inNewRound = keep.size() >= sent && repeats && (inNewRound || findIf(line.slots, isNew));
        const bool lacksId = findIf(line.slots, [&](const Slot& slot) {
            return slot.isVariable() && !values.contains(slot.text.substr(0, slot.text.find(' ')));
        });
        constexpr std::size_t longestKeptWhole = 12;
        const bool cut = (inNewRound && request.lines.size() > longestKeptWhole) || lacksId;
        keep.push_back(!cut && (line.matters() || findIf(line.tables, isRead)));
        if (!keep.back())
            continue;
        values.insert(line.keepsIdIn);
        for (const auto& slot : line.slots)
            values.insert(slot.entity.value);
    }
    return keep;
}

/// A request as the builder takes it.
struct Script {
    trace::Transaction transaction;
    std::vector<std::size_t> positions; ///< For each line, how many statements have been sent once it has.
};

Script scriptOf(const Request& request, const std::vector<bool>& keep)
{
    Script script{{.settings = request.settings,
                   .ending = request.autocommits() || request.ending == trace::Ending::Rollback ? request.ending
                                                                                                : trace::Ending::Commit,
                   .ended = 1}};
    auto& statements = script.transaction.statements;
    for (std::size_t i = 0; i < request.lines.size(); ++i) {
        const auto& line = request.lines[i];
        const auto sql = line.sql();
        const bool changed = findIf(line.slots, [&](const Slot& slot) {
            return !slot.isVariable() && slot.text != line.logged->at(slot.literal.span);
        });
        if (keep[i])
            statements.push_back({.sql = sql,
                                  .basis = changed ? trace::Basis::Rebuilt : trace::Basis::Seen,
                                  .note = changed ? say("as logged, but for its keys.") : ""});
        script.positions.push_back(statements.size());
        if (keep[i] && !line.keepsIdIn.empty())
            statements.push_back({.sql = fmt::format("SET {} = LAST_INSERT_ID()", line.keepsIdIn),
                                  .basis = trace::Basis::Rebuilt,
                                  .note = say("the application goes on with the new id.")});
    }
    return script;
}

Scenario scenarioOf(const ScheduleRun& attempt, const Application& application, const Strings& rowChanges,
                    const std::string& server)
{
    const auto& requests = attempt.group.requests;
    std::set<const Table*> locked;
    for (const auto& request : requests)
        for (const auto& line : request.lines)
            if (line.locks)
                locked.insert(line.tables.begin(), line.tables.end());
    std::vector<Script> scripts;
    auto statements = rowChanges;
    for (std::size_t i = 0; i < requests.size(); ++i) {
        const auto sent = attempt.waitingLines.contains(i) ? attempt.waitingLines.at(i) + 1 : SIZE_MAX;
        for (const auto& statement :
             scripts.emplace_back(scriptOf(requests[i], linesToKeep(requests[i], sent, locked))).transaction.statements)
            statements.push_back(statement.sql);
    }
    std::vector<Turn> order;
    std::vector<std::size_t> sent(requests.size());
    const auto advance = [&](std::size_t request, std::size_t upTo) {
        for (; sent[request] < upTo; ++sent[request])
            order.push_back({request});
    };
    const auto finish = [&](std::size_t request) {
        advance(request, scripts[request].transaction.statements.size() + 1);
    };
    for (const auto& move : attempt.moves) {
        if (move.kind == Move::Kind::Resume) {
            order.push_back({.transaction = move.request, .resumes = true});
        } else if (move.kind == Move::Kind::End) {
            finish(move.request);
        } else {
            advance(move.request, scripts[move.request].positions[move.line]);
            order.back().pause = move.pause;
        }
    }
    // The victim's locks are gone, so the one that waited for it goes on first.
    for (std::size_t n = 1; n <= requests.size(); ++n)
        finish((attempt.victim + requests.size() - n) % requests.size());
    auto setup = mapped(application.setupFor(statements), &SetupStatement::sql);
    setup.insert(setup.end(), rowChanges.begin(), rowChanges.end());
    auto scenario = buildScenario({server, mapped(scripts, &Script::transaction)}, setup, order);
    // A named lock outlives its transaction.
    for (std::size_t i = 0; i < requests.size(); ++i) {
        const auto name = usualSessionName(i);
        const auto last = std::find_if(scenario.steps.rbegin(), scenario.steps.rend(),
                                       [&](const Step& step) { return step.session == name; });
        if (findIf(requests[i].lines, [](const Line& line) { return line.logged->applies({"GET_LOCK"}); }))
            scenario.steps.insert(last.base(), {name, "DO RELEASE_ALL_LOCKS()"});
    }
    return scenario;
}

/// Those of the tables in the cycle, and those that the waiting statements name.
Strings sharedKeys(const ScheduleRun& attempt, const Domains& domains, const Strings& tables)
{
    const auto& group = attempt.group;
    const auto matters = [&](const std::string& domain) {
        const auto waitsWithIt = [&](const auto& waiting) {
            return findIf(group.requests[waiting.first].lines[waiting.second].slots,
                          [&](const Slot& slot) { return slot.entity.domain == domain; });
        };
        return (domains.identifies(domain) || domains.isInUniqueKey(domain)) &&
               (has(tables, domain.substr(0, domain.rfind('.'))) || findIf(attempt.waitingLines, waitsWithIt));
    };
    std::map<Entity, int> holders;
    for (const auto& request : group.requests)
        for (const auto& key : request.mentions())
            ++holders[key.entity];
    std::map<std::string, Strings> byDomain;
    for (const auto& [entity, count] : holders)
        if (count > 1 && matters(entity.domain))
            byDomain[entity.domain].push_back(elide(repairUtf8(entity.value), 40));
    return mapped(byDomain,
                  [](const auto& each) { return fmt::format("{} ({})", each.first, join(each.second, ", ")); });
}

Strings assumptionsOf(const Finding& finding, const ScheduleRun& attempt, const Domains& domains,
                      const Deadlock& deadlock, const Strings& rowChanges, const std::string& usualIsolation)
{
    const auto& requests = attempt.group.requests;
    const auto shared = sharedKeys(attempt, domains, finding.tables);
    Strings found{shared.empty() ? say("{} requests run at the same time.", requests.size())
                                 : say("{} requests run at the same time, for the same {}.", requests.size(),
                                       listInWords(shared))};
    for (const auto& transaction : deadlock.transactions)
        if (const auto& lock = transaction.waits; lock && lock->kind == LockKind::InsertIntention)
            addOnce(found, say("A new key of {} falls into a gap of index {} that the other request has locked.",
                               lock->table, lock->index));
    if (findIf(attempt.moves, [](const Move& move) { return move.pause.has_value(); }))
        found.push_back(say("One statement runs while another is half done, which happens only under load."));
    if (has(mapped(requests, &Request::altered), true))
        found.push_back(
            say("Some keys differ from the logged ones, so that the requests meet. Their order is as logged."));
    if (finding.cause.pattern == "no-usable-index")
        found.push_back(
            say("The server scans the table, as it does with the dump's rows. With many more it may use an index."));
    if (!rowChanges.empty())
        found.push_back(say("The dump's rows were changed to suit these requests: see the end of the setup."));
    if (findIf(requests, [](const Request& request) { return request.settings->isolation.empty(); }))
        found.push_back(
            say("The isolation is {}, since the log shows no other. --isolation changes that.", usualIsolation));
    return found;
}

} // namespace

bool runsToADeadlock(Workbench& bench, const Scenario& scenario)
{
    return std::ranges::any_of(replayOf(bench, scenario, {.frames = false}).steps, isDeadlockError, &StepRecord::error);
}

std::optional<Finding> confirm(Workbench& bench, const Application& application, const ScheduleRun& attempt,
                               const Strings& rowChanges)
{
    const auto& version = bench.capabilities().version;
    Finding finding{
        .scenario = scenarioOf(attempt, application, rowChanges,
                               application.server.empty() ? replaceAll(version.id(), "-", " ") : application.server)};
    auto& scenario = finding.scenario;
    // Once at full speed and once with frames, so that a deadlock which depends on timing is less likely to pass.
    const auto written = parseScenario(writeScenario(scenario));
    if (!runsToADeadlock(bench, written))
        return std::nullopt;
    Replayer replayer(bench, written);
    while (replayer.recording().deadlocks.empty() && !replayer.recording().finished)
        replayer.step();
    const auto& recording = replayer.recording();
    if (recording.deadlocks.empty())
        return std::nullopt;
    const auto& deadlock = recording.deadlocks.front();
    finding.cause = diagnose(recording);
    for (const auto& transaction : deadlock.transactions)
        if (transaction.waits)
            addOnce(finding.tables, transaction.waits->table);
    std::ranges::sort(finding.tables);
    for (const auto& [position, waiting] : attempt.waitingLines) {
        const auto& lines = attempt.group.requests[position].lines;
        finding.statements.push_back(lines[waiting].sql());
        if (lines[waiting].origin != Origin{})
            addOnce(finding.origins, lines[waiting].origin);
    }
    finding.assumptions =
        assumptionsOf(finding, attempt, application.domains, deadlock, rowChanges, bench.capabilities().isolation);
    scenario.title = squeeze(fmt::format("{}: {}", finding.cause.title, join(finding.tables, ", ")));
    scenario.description = join(mapped(finding.assumptions, squeeze), "\n");
    return finding;
}

} // namespace lockscope::scan
