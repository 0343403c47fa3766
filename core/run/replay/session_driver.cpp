#include "core/run/replay/session_driver.h"

#include "core/base/model/wait_graph.h"
#include "core/run/replay/counters.h"

#include <thread>

namespace lockscope {
namespace {

using namespace std::chrono_literals;

constexpr auto firstLook = 400us;
constexpr auto longestLook = 20ms;
constexpr auto longestLatch = 1s;

/// A metadata wait can linger in the server's tables after its release, so one with no blocker proves nothing yet.
bool isDoubtful(const Wait& wait, const Snapshot& snapshot)
{
    const auto kind = snapshot.locks.at(static_cast<std::size_t>(wait.request)).kind;
    return wait.blocker.empty() && (kind == LockKind::Metadata || kind == LockKind::User);
}

/// MariaDB tells a victim that was waiting for the AUTO-INC lock only that it could not get a number.
constexpr int noAutoIncrementValue = 1467;

bool isHiddenDeadlock(const Player& player, int error)
{
    return error == noAutoIncrementValue && player.report &&
           std::ranges::any_of(player.report->transactions, [&](const Transaction& each) {
               return std::to_string(each.thread) == player.id && each.waits && each.waits->kind == LockKind::AutoInc;
           });
}

/// A handler in a routine keeps the error from the client, so only the server's report shows it.
bool isCaughtDeadlock(const Player& player)
{
    const auto& report = player.report;
    return player.reportBefore && report && report->raw != *player.reportBefore && report->victim > 0 &&
           report->victim <= std::ssize(report->transactions) &&
           std::to_string(report->transactions[static_cast<std::size_t>(report->victim) - 1].thread) == player.id;
}

void makeReadable(ResultSet& set)
{
    for (auto& row : set.rows)
        for (auto& value : row)
            if (value && !isUtf8(*value))
                value = "0x" + toHex(*value);
}

} // namespace

SessionDriver::SessionDriver(Workbench& bench, Recording& recording, bool setsResultVariables, Hooks hooks)
    : m_bench(bench), m_recording(recording), m_setsResultVariables(setsResultVariables), m_hooks(std::move(hooks))
{
}

const Player* SessionDriver::find(const std::string& name) const
{
    return findIf(m_players, [&](const Player& each) { return each.name == name; });
}

Player& SessionDriver::player(const std::string& name)
{
    if (auto* known = findIf(m_players, [&](const Player& each) { return each.name == name; }))
        return *known;
    Player added{.name = name};
    reconnect(added);
    return m_players.emplace_back(std::move(added));
}

void SessionDriver::reconnect(Player& player)
{
    player = {.name = player.name, .isolation = m_bench.capabilities().isolation};
    player.connection = m_bench.connect();
    player.id = std::to_string(player.connection->id());
}

void SessionDriver::send(const Step& step, int number, std::vector<PausePoint> stops)
{
    auto& sender = player(step.session);
    sender.step = step;
    sender.number = number;
    sender.statement = sql::analyze(step.sql);
    sender.stops = std::move(stops);
    sender.takenStops.clear();
    sender.reachedPause = false;
    sender.awaited.reset();
    sender.moved = true;
    recordOf(sender).status = StepStatus::Waiting;
    if (step.condition.empty())
        return startStatement(sender);
    sender.phase = Player::Phase::Condition;
    sender.connection->send(fmt::format("SELECT IF({}\n, 1, 0)", step.condition));
}

void SessionDriver::addStops(Player& player, const std::vector<PausePoint>& stops)
{
    Strings failures;
    for (const auto& point : stops) {
        // Counting starts with the statement, so a count cannot be added to one that is under way.
        if ((point.count > 0 && player.phase == Player::Phase::Statement) ||
            findIf(player.pauses, [&](const Pause& each) { return each.point == point; }))
            continue;
        auto placed = placePause(m_bench, *m_recording.catalog, point, player.statement, player.id);
        if (auto* pause = std::get_if<Pause>(&placed)) {
            player.pauses.push_back(std::move(*pause));
            continue;
        }
        failures.push_back(say("{}: {}", point.text(), std::get<std::string>(placed)));
        if (std::get<std::string>(placed) == recordIsTaken())
            player.takenStops.push_back(point);
    }
    if (!failures.empty())
        m_recording.warnings.push_back(say("Step {} cannot stop at {}{}.", player.number, failures.front(),
                                           failures.size() > 1 ? say(" (and at {} more)", failures.size() - 1) : ""));
}

void SessionDriver::startStatement(Player& player)
{
    if (m_hooks.beforeStatement)
        m_hooks.beforeStatement(player);
    if (const auto& point = player.step.pause) {
        auto placed = placePause(m_bench, *m_recording.catalog, *point, player.statement, player.id);
        if (auto* pause = std::get_if<Pause>(&placed))
            player.pauses.emplace_back(std::move(*pause)).scripted = true;
        else
            m_recording.warnings.push_back(say("Step {}: the pause {} cannot be placed: {}.", player.number,
                                               point->phrase(), std::get<std::string>(placed)));
    }
    addStops(player, player.stops);
    if (findIf(player.pauses, [](const Pause& each) { return each.point.count > 0; }))
        player.connection->query(fmt::format("SET {}, {} = {:d}", startCounting(player.statement, *m_recording.catalog),
                                             announcesCounts, !m_bench.capabilities().listsMetadataLocks));
    if (!player.pauses.empty() && player.ownRowTimeout) {
        player.timeoutToRestore = player.connection->value("SELECT @@innodb_lock_wait_timeout");
        player.connection->query("SET innodb_lock_wait_timeout = 1000000");
    }
    player.reportBefore.reset();
    if (player.statement.verb == sql::Verb::Call && sql::reachOf(player.step.sql, *m_recording.catalog).handlesErrors)
        player.reportBefore = m_bench.locks().latestDeadlock().value_or(Deadlock()).raw;
    player.phase = Player::Phase::Statement;
    player.connection->send(player.lists.expand(player.statement));
}

void SessionDriver::release(Player& player, const std::function<bool(const Pause&)>& which)
{
    for (auto& pause : player.pauses) {
        if (!which(pause))
            continue;
        if (pause.scripted && !player.reachedPause)
            m_recording.warnings.push_back(
                say("Step {}: the pause {} was never reached.", player.number, pause.point.phrase()));
        player.moved |= player.awaited && pause.stops(*player.awaited);
        pause.connection.reset();
    }
    std::erase_if(player.pauses, [](const Pause& pause) { return !pause.connection; });
}

void SessionDriver::endStep(Player& player, QueryResult result)
{
    auto& record = recordOf(player);
    const bool skipped = player.phase == Player::Phase::Condition && result.error == 0;
    player.phase = Player::Phase::Free;
    player.awaited.reset();
    player.moved = true;
    m_ended.push_back(player.number);
    record.status = skipped ? StepStatus::Skipped : StepStatus::Done;
    if (skipped)
        return;
    // At once, since the next deadlock of any application on the server replaces it.
    if (result.error == noAutoIncrementValue || player.reportBefore ||
        (m_hooks.readsReports && isDeadlockError(result.error)))
        player.report = m_bench.locks().latestDeadlock();
    record.error = isHiddenDeadlock(player, result.error) ? deadlockError : result.error;
    record.errorMessage = m_bench.asWritten(result.message);
    if (record.error != result.error)
        record.errorMessage =
            say("A deadlock, which the server reports as error {}: {}", result.error, record.errorMessage);
    player.noteEnd(record.error);
    if (!isDeadlockError(record.error) && isCaughtDeadlock(player))
        std::tie(record.error, record.errorMessage) =
            std::pair(deadlockError, say("A deadlock, which a handler in the routine caught."));
    if (!isDeadlockError(record.error))
        player.report.reset();
    record.affected = result.affected;
    player.insertId = result.insertId;
    record.result = std::move(result.set);
    if (record.result) {
        if (const auto list = RowLists::filledBy(player.statement); !list.empty())
            player.lists.keep(list, *record.result, result.numeric);
        for (auto& column : record.result->columns)
            column = m_bench.asWritten(column);
        makeReadable(*record.result);
    }
    release(player, [](const Pause&) { return true; });
    if (const auto timeout = std::exchange(player.timeoutToRestore, {}); !timeout.empty())
        player.connection->query("SET innodb_lock_wait_timeout = " + timeout);
    if (m_setsResultVariables)
        player.connection->query(fmt::format("SET @affected = {}, @error = {}", result.affected, result.error));
}

std::vector<Connection*> SessionDriver::busyConnections()
{
    std::vector<Connection*> connections;
    for (auto& each : m_players)
        if (each.busy())
            connections.push_back(each.connection.get());
    return connections;
}

bool SessionDriver::collect()
{
    bool progressed = false;
    for (auto& each : m_players) {
        auto result = each.busy() ? each.connection->poll() : std::nullopt;
        if (!result)
            continue;
        progressed = true;
        if (each.phase == Player::Phase::Condition && result->error == 0 && result->set->rows.at(0).at(0) == "1")
            startStatement(each);
        else
            endStep(each, std::move(*result));
    }
    return progressed;
}

LockQuery SessionDriver::query(bool detail, bool patient)
{
    LockQuery scope{
        .schema = m_bench.schema(), .catalog = m_recording.catalog.get(), .patient = patient, .wantsDetail = detail};
    std::vector<const Player*> busy;
    for (const auto& each : m_players) {
        scope.sessions.push_back(each.id);
        if (each.busy())
            busy.push_back(&each);
        for (const auto& pause : each.pauses)
            if (pause.lock.onRecord())
                scope.known.push_back(pause.lock);
    }
    std::ranges::stable_sort(busy, {}, [](const Player* each) { return std::pair(each->moved, each->waitingSince); });
    scope.busy = mapped(busy, &Player::id);
    return scope;
}

bool SessionDriver::cancelIfAsked(const Snapshot* snapshot)
{
    if (!m_hooks.cancelRunning || !m_hooks.cancelRunning->exchange(false))
        return false;
    for (const auto& each : m_players)
        if (each.busy() && (snapshot ? !snapshot->isWaiting(each.id) : each.willTimeOut()))
            m_bench.interrupt(*each.connection);
    return true;
}

Snapshot SessionDriver::settle(bool detail)
{
    auto snapshot = awaitRest(detail);
    // A latch passes, but a page that has left the buffer pool stays away.
    const auto deadline = std::chrono::steady_clock::now() + longestLatch;
    while (snapshot.lacksKeys() && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(firstLook);
        snapshot = awaitRest(detail);
    }
    if (snapshot.lacksKeys())
        snapshot.notes.push_back(say("The server listed some locks without their keys, since their pages were busy or "
                                     "not in its buffer pool."));
    return translate(std::move(snapshot));
}

Snapshot SessionDriver::awaitRest(bool detail)
{
    // Waits that no lock explains count only when the server keeps on showing them.
    const int sightingsNeeded = m_bench.capabilities().listsMetadataLocks ? 60 : 8;
    // A detector follows one blocker of each waiter, so a cycle stands until a third session in front of it lets go.
    // MariaDB's has run before the wait shows, and MySQL's runs at least once a second.
    const int cycleSightingsNeeded = m_bench.capabilities().version.mariaDb ? 12 : 90;
    int cycleSightings = 0;
    constexpr int looksUntilPatient = 3;
    constexpr int looksUntilSlow = 12;
    int looks = 0;
    int doubtfulSightings = 0;
    for (;;) {
        throwIfStopped(m_bench.stop());
        if (collect())
            looks = doubtfulSightings = cycleSightings = 0;
        const auto busy = busyConnections();
        if (busy.empty())
            return detail ? m_bench.locks().read(query(true, false)) : Snapshot{};
        const bool allWereWaiting =
            looks == 0 && std::ranges::none_of(m_players, [](const Player& each) { return each.busy() && each.moved; });
        if (Connection::awaitAny(busy, allWereWaiting ? 0us
                                                      : std::min<std::chrono::microseconds>(
                                                            firstLook * (1 << std::min(looks, 8)), longestLook)))
            continue;
        const auto scope = query(detail, ++looks > looksUntilPatient);
        auto snapshot = m_bench.locks().read(scope);
        if (!m_bench.capabilities().listsMetadataLocks)
            addAnnouncedWaits(snapshot);
        cycleSightings = snapshot.incomplete && !findCycle(snapshot.waits).empty() ? cycleSightings + 1 : 0;
        const bool allWaiting =
            (!snapshot.incomplete || cycleSightings >= cycleSightingsNeeded) &&
            std::ranges::all_of(scope.busy, [&](const std::string& id) { return snapshot.isWaiting(id); });
        const bool doubtful = std::ranges::any_of(snapshot.waits, [&](const Wait& wait) {
            return has(scope.busy, wait.waiter) && isDoubtful(wait, snapshot);
        });
        doubtfulSightings = allWaiting && doubtful ? doubtfulSightings + 1 : 0;
        if (allWaiting && (!doubtful || doubtfulSightings >= sightingsNeeded) && !Connection::awaitAny(busy, 0us))
            return snapshot;
        cancelIfAsked(&snapshot);
        for (const auto& each : m_players)
            if (looks == looksUntilSlow && m_hooks.stillRunning && each.busy() && !snapshot.isWaiting(each.id))
                m_hooks.stillRunning(each);
    }
}

void SessionDriver::addAnnouncedWaits(Snapshot& snapshot)
{
    for (const auto& player : m_players) {
        const auto* reached = findIf(player.pauses, [](const Pause& pause) {
            return pause.point.count > 0 &&
                   !pause.connection
                        ->value(fmt::format("SELECT IS_USED_LOCK('{}{}')", pause.lock.table, announcementSuffix))
                        .empty();
        });
        if (!reached)
            continue;
        auto request = reached->lock;
        request.session = player.id;
        request.granted = false;
        // The process list may have shown the same wait, without its name.
        if (auto* vague = findIf(snapshot.waits, [&](const Wait& wait) { return wait.waiter == player.id; })) {
            vague->blocker = reached->lock.session;
            snapshot.locks.at(static_cast<std::size_t>(vague->request)) = std::move(request);
        } else {
            snapshot.add({std::move(request)}, {{player.id, reached->lock.session, 0}});
        }
    }
}

Snapshot SessionDriver::translate(Snapshot raw)
{
    std::map<std::string, Player*> owners;
    std::map<std::string, Player*> pausers;
    for (auto& each : m_players) {
        owners[each.id] = &each;
        for (const auto& pause : each.pauses)
            pausers[pause.lock.session] = &each;
    }
    const auto nameOf = [&](const std::string& id) {
        return owners.contains(id)    ? owners[id]->name
               : pausers.contains(id) ? pausers[id]->name
               : id.empty()           ? ""
                                      : say("connection {}", id);
    };

    Snapshot snapshot{.notes = std::move(raw.notes), .unlisted = mapped(raw.unlisted, nameOf)};
    snapshot.locks.reserve(raw.locks.size());
    std::vector<int> positions;
    for (auto& lock : raw.locks) {
        const bool hidden = pausers.contains(lock.session);
        positions.push_back(hidden ? -1 : static_cast<int>(snapshot.locks.size()));
        if (hidden)
            continue;
        if (const auto owner = owners.find(lock.session); owner != owners.end() && !lock.granted) {
            auto& waiter = *owner->second;
            const auto* pause = findIf(waiter.pauses, [&](const Pause& each) { return each.stops(lock); });
            lock.paused = pause != nullptr;
            waiter.reachedPause |= pause && pause->scripted;
            waiter.moved |= !waiter.awaited || waiter.awaited->resource() != lock.resource();
            waiter.waitingSince = waiter.moved ? ++m_waitCounter : waiter.waitingSince;
            waiter.awaited = lock;
        }
        if (lock.paused && lock.kind == LockKind::User) {
            positions.back() = -1;
            continue;
        }
        lock.session = nameOf(lock.session);
        snapshot.locks.push_back(std::move(lock));
    }
    const auto positionOf = [&](int old) { return old < 0 ? old : positions[static_cast<std::size_t>(old)]; };
    // A wait for somebody's pause is a wait for that session, and a listed lock of theirs explains it better.
    std::stable_partition(raw.waits.begin(), raw.waits.end(),
                          [&](const Wait& wait) { return !pausers.contains(wait.blocker); });
    for (const auto& old : raw.waits) {
        const Wait wait{nameOf(old.waiter), nameOf(old.blocker), positionOf(old.request), positionOf(old.obstacle)};
        const bool resting = wait.request < 0 || snapshot.locks[static_cast<std::size_t>(wait.request)].paused;
        if (!resting && !findIf(snapshot.waits, [&](const Wait& each) {
                return each.waiter == wait.waiter && each.blocker == wait.blocker;
            }))
            snapshot.waits.push_back(wait);
    }
    return snapshot;
}

bool SessionDriver::awaitEnd()
{
    throwIfStopped(m_bench.stop());
    return collect() || (Connection::awaitAny(busyConnections(), longestLook) && collect());
}

void SessionDriver::awaitTimeout()
{
    while (!Connection::awaitAny(busyConnections(), longestLook)) {
        throwIfStopped(m_bench.stop());
        cancelIfAsked(nullptr);
    }
}

void SessionDriver::close(std::vector<Wait> waits)
{
    // Ending a waiter lets those behind it run, so the last in each queue goes first.
    const auto isAwaited = [&](const Player& each) { return has(mapped(waits, &Wait::blocker), each.name); };
    for (;;) {
        auto* last = findIf(m_players, [&](const Player& each) { return each.busy() && !isAwaited(each); });
        if (!last && !(last = findIf(m_players, [](const Player& each) { return each.busy(); })))
            break;
        m_bench.interrupt(*last->connection);
        // On 5.7 a foreign key check cannot be interrupted: it ends only once its blocker has.
        constexpr int mostLooks = 25;
        for (int looks = 0; looks < mostLooks && !last->connection->poll(); ++looks)
            Connection::awaitAny({last->connection.get()}, longestLook);
        if (last->connection->busy())
            m_recording.warnings.push_back(say(
                "The server would not interrupt step {}, so it may have run after the others ended.", last->number));
        last->phase = Player::Phase::Free;
        std::erase_if(waits, [&](const Wait& wait) { return wait.waiter == last->name; });
    }
    for (;; throwIfStopped(m_bench.stop())) {
        std::vector<Connection*> lingering;
        for (auto& each : m_players) {
            each.pauses.clear();
            each.inTransaction = false;
            if (each.connection && each.connection->busy() && !each.connection->poll())
                lingering.push_back(each.connection.get());
            else
                each.connection.reset();
        }
        if (lingering.empty())
            return m_bench.rollBackPrepared();
        Connection::awaitAny(lingering, longestLook);
    }
}

} // namespace lockscope
