#include "core/run/replay/frame_recorder.h"

#include "core/base/model/conflict.h"
#include "core/input/report/key_decoder.h"
#include "core/run/replay/deadlock_frame.h"
#include "core/sql/literal.h"
#include "core/sql/lock_origin.h"
#include "core/sql/names.h"
#include "core/sql/quoting.h"
#include "core/sql/statement.h"

#include <span>
#include <unordered_map>

namespace lockscope {
namespace {

/// A side connection does not have the session's variables, and the plan depends on their values.
std::string withVariableValues(const std::string& text, Connection& session)
{
    const auto names = sql::variablesIn(text);
    if (names.empty() || sql::analyze(text).applies({":=", "ROW_COUNT", "FOUND_ROWS"}))
        return text;
    const auto result = session.attempt("SELECT " + join(names, ", "));
    return !result.set
               ? text
               : sql::withVariablesFilled(text, [&](const std::string& variable) -> std::optional<std::string> {
                     const auto at = static_cast<std::size_t>(std::ranges::find(names, variable) - names.begin());
                     if (at == names.size())
                         return std::nullopt;
                     const auto& value = result.set->rows.at(0).at(at);
                     return !value ? "NULL" : result.numeric.at(at) ? *value : sql::quoteString(*value);
                 });
}

/// Then it has changed nothing yet.
bool waitsForItsOnlyRow(const Player& player, const Catalog& catalog)
{
    const auto& statement = player.statement;
    const auto* table =
        player.blocked() && statement.changes() && statement.simple() ? catalog.table(statement.table()) : nullptr;
    return table && table->clustered() && player.awaited->table == table->name &&
           player.awaited->kind == LockKind::Record && table->isClustered(player.awaited->index) &&
           !table->hasTriggers && table->foreignKeys.empty() &&
           !statement.assignment(table->clustered()->parts.front().column) && table->clustered()->parts.size() == 1 &&
           statement.equality(table->clustered()->parts.front().column) ==
               (player.awaited->key.fields.empty() ? "" : player.awaited->key.fields.front());
}

bool holdsOn(const Locks& locks, const std::string& session, const std::string& table)
{
    return std::ranges::any_of(locks, [&](const Lock& lock) {
        return lock.session == session && lock.table == table && (lock.mode == "IX" || lock.mode == "X");
    });
}

/// Several sessions can have moved at once. Then the one whose statement names most of the key is the likeliest.
const Player* likeliestWriter(const Lock& changed, const Frame& frame, const SessionDriver& driver)
{
    const Player* best = nullptr;
    std::tuple<bool, bool, std::ptrdiff_t> bestScore;
    for (const auto& player : driver.players()) {
        if (!player.connected() || (!player.busy() && !player.inTransaction))
            continue;
        const auto literals = sql::valuesIn(player.step.sql);
        const std::tuple score(
            player.moved && player.statement.verb != sql::Verb::Begin && !player.statement.endsTransaction(),
            holdsOn(frame.locks, player.name, changed.table),
            std::ranges::count_if(changed.key.fields,
                                  [&](const Value& value) { return value && has(literals, *value); }));
        if (!best || score > bestScore)
            std::tie(best, bestScore) = std::pair(&player, score);
    }
    return best;
}

void nameOrigins(std::span<Lock> locks, const Recording& recording)
{
    const auto& catalog = *recording.catalog;
    if (catalog.programs.empty() &&
        std::ranges::all_of(catalog.tables, [](const Table& table) { return table.foreignKeys.empty(); }))
        return;
    // A scan takes thousands of locks for one reason. Only a foreign key's shared ones are told apart by their keys.
    constexpr std::size_t fewLocks = 200;
    std::map<std::tuple<int, std::string, std::string>, std::string> known;
    for (auto& lock : locks) {
        const auto* step = recording.step(lock.step);
        if (!step || !lock.onRecord() || !lock.origin.empty())
            continue;
        const auto [origin, isNew] =
            known.try_emplace({lock.step, lock.container(),
                               lock.exclusive() || locks.size() > fewLocks ? lock.mode : lock.key.identity()});
        if (isNew)
            origin->second = sql::originText(sql::originsOf(lock, sql::analyze(step->sql), catalog));
        lock.origin = origin->second;
    }
}

} // namespace

FrameRecorder::FrameRecorder(Workbench& bench, Recording& recording)
    : m_bench(bench), m_recording(recording), m_tables(bench), m_planner(bench.connect())
{
    recording.loadFrame = [history = m_history](const Recording&, int position) { return history->load(position); };
    m_planner->query("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
    m_planner->query(fmt::format("SET lock_wait_timeout = {0}, innodb_lock_wait_timeout = {0}",
                                 bench.capabilities().version.mariaDb ? 0 : 1));
}

Strings FrameRecorder::tablesBehindMetadataLocks(const Locks& locks, const SessionDriver& driver, bool forWriting) const
{
    const Lock request{.mode = forWriting ? "SHARED_WRITE" : "SHARED_READ", .kind = LockKind::Metadata};
    Strings tables;
    for (const auto& lock : locks)
        if (lock.kind == LockKind::Metadata && mustWait(request, lock))
            addOnce(tables, lock.table);
    if (m_bench.capabilities().listsMetadataLocks)
        return tables;
    // This server does not list them, so go by the statements.
    for (const auto& player : driver.players()) {
        Strings locked;
        for (const auto& step : m_recording.steps) {
            const auto statement = step.session == player.name && step.status == StepStatus::Done
                                       ? sql::analyze(step.sql)
                                       : sql::Statement{};
            if (statement.verb == sql::Verb::LockTables || statement.verb == sql::Verb::UnlockTables ||
                statement.verb == sql::Verb::Begin)
                locked = mapped(statement.tables, &sql::RowSource::name);
        }
        if (player.connected())
            tables.insert(tables.end(), locked.begin(), locked.end());
    }
    return tables;
}

std::optional<ResultSet> FrameRecorder::explain(Player& player, const SessionDriver& driver)
{
    auto statement = sql::analyze(player.lists.expand(player.statement));
    const auto& catalog = *m_recording.catalog;
    const bool hasPlan =
        statement.verb == sql::Verb::Select || statement.changes() || (statement.inserts() && statement.nested);
    const auto closed = tablesBehindMetadataLocks(m_previous->locks, driver, statement.writes());
    const bool open = std::ranges::none_of(
        statement.tables, [&](const sql::RowSource& table) { return containsName(closed, table.name); });
    // While it plans, a server may run functions and read single rows of a join with the statement's own locks.
    const bool mayLock = !m_bench.capabilities().version.hasDataLocks() && !m_bench.capabilities().version.mariaDb &&
                         statement.writes() && statement.tables.size() > 1 &&
                         std::ranges::any_of(m_previous->locks, &Lock::onRecord);
    if (!hasPlan || statement.tables.empty() || !open || mayLock || sql::namesAnyOf(statement.text, catalog.routines) ||
        statement.applies({"GET_LOCK", "SLEEP", "BENCHMARK", "NEXTVAL"}))
        return std::nullopt;
    if (statement.verb == sql::Verb::Select) {
        statement = sql::analyze(statement.with(statement.lockClause, ""));
        statement = sql::analyze(statement.with(statement.intoClause, ""));
        if (statement.readLock != sql::ReadLock::None)
            return std::nullopt;
    }
    const auto* const format = m_bench.capabilities().version.mariaDb ? "PARTITIONS" : "FORMAT=TRADITIONAL";
    return m_planner
        ->attempt(fmt::format("EXPLAIN {} {}", format, withVariableValues(statement.text, *player.connection)))
        .set;
}

void FrameRecorder::invalidateChanged(const SessionDriver& driver)
{
    const auto& catalog = *m_recording.catalog;
    const bool cascades = std::ranges::any_of(catalog.tables, [](const Table& table) {
        return table.hasTriggers || std::ranges::any_of(table.foreignKeys, &ForeignKey::cascades);
    });
    for (const auto& player : driver.players()) {
        const auto& statement = player.statement;
        const auto* record = m_recording.step(player.number);
        const auto* earlier = m_previous->session(player.name);
        const bool harmless =
            (statement.verb == sql::Verb::Select && !sql::namesAnyOf(statement.text, catalog.routines)) ||
            (statement.verb == sql::Verb::Begin && (!earlier || !earlier->inTransaction));
        const bool rolledBack = !player.connected() || (player.moved && record && record->error != 0);
        if (!rolledBack && (!player.moved || harmless || waitsForItsOnlyRow(player, catalog)))
            continue;
        if (!rolledBack && statement.writes() && statement.simple() && !cascades && catalog.table(statement.table()) &&
            !sql::namesAnyOf(statement.text, catalog.routines))
            m_tables.invalidate(statement.table());
        else
            m_tables.invalidateAll();
    }
}

void FrameRecorder::addImplicitLocks(Frame& frame, Locks changed, const SessionDriver& driver) const
{
    if (changed.empty())
        return;
    const auto exclusiveOwners = [](const Locks& locks) {
        std::unordered_map<std::string, std::string> owners;
        for (const auto& lock : locks)
            if (lock.granted && lock.coversRecord() && lock.exclusive())
                owners[lock.resource()] = lock.session;
        return owners;
    };
    const auto listed = exclusiveOwners(frame.locks);
    const auto earlier = exclusiveOwners(m_previous->locks);
    for (auto& lock : changed) {
        const auto resource = lock.resource();
        if (listed.contains(resource))
            continue;
        const auto known = earlier.find(resource);
        const auto* owner = known == earlier.end() ? nullptr : driver.find(known->second);
        if (!owner || (!owner->busy() && !owner->inTransaction))
            owner = likeliestWriter(lock, frame, driver);
        if (owner) {
            lock.session = owner->name;
            frame.locks.push_back(std::move(lock));
        }
    }
}

void FrameRecorder::attribute(Frame& frame, const SessionDriver& driver)
{
    std::unordered_map<std::string, const Lock*> earlier;
    std::set<std::string> listedBefore;
    for (const auto& lock : m_previous->locks) {
        earlier[lock.identity()] = &lock;
        if (lock.kind != LockKind::Metadata && !lock.inferred)
            listedBefore.insert(lock.session);
    }
    // 5.7 lists nothing for a transaction until it writes; its shared locks then come from its earlier reads.
    const auto hiddenReads = [&](const Player& player) {
        std::vector<int> reads;
        for (const auto& step : m_recording.steps) {
            const auto statement =
                step.session == player.name && step.number < player.number ? sql::analyze(step.sql) : sql::Statement{};
            if (statement.verb == sql::Verb::Begin || statement.endsTransaction())
                reads.clear();
            else if (statement.verb == sql::Verb::Select &&
                     (statement.readLock == sql::ReadLock::Shared || player.state().isolation == "SERIALIZABLE"))
                reads.push_back(step.number);
        }
        return reads;
    };
    std::map<std::pair<std::string, bool>, std::pair<int, int>> batches;
    for (const bool granted : {true, false}) {
        for (auto& lock : frame.locks) {
            if (lock.granted != granted)
                continue;
            if (const auto known = earlier.empty() ? earlier.end() : earlier.find(lock.identity());
                known != earlier.end()) {
                lock.step = known->second->step;
                lock.order = known->second->order;
                lock.origin = known->second->origin;
                continue;
            }
            const bool shared = granted && (lock.mode == "S" || lock.mode == "IS");
            auto [batch, isNew] = batches.try_emplace({lock.session, shared}, 0, 0);
            if (const auto* player = isNew ? driver.find(lock.session) : nullptr) {
                const auto reads = shared && !listedBefore.contains(lock.session) && player->inTransaction
                                       ? hiddenReads(*player)
                                       : std::vector<int>();
                // A session that did not move can still gain a gap lock, inherited from a record that went away.
                batch->second = !reads.empty()  ? std::pair(reads.size() == 1 ? reads.front() : 0, 0)
                                : player->moved ? std::pair(player->number, m_nextOrder++)
                                                : std::pair(0, 0);
            }
            std::tie(lock.step, lock.order) = batch->second;
        }
        batches.clear();
    }
}

void FrameRecorder::addNotes(Frame& frame, const SessionDriver& driver) const
{
    const auto& capabilities = m_bench.capabilities();
    if (!frame.unlisted.empty())
        frame.notes.push_back(say("The server cut the list of locks of {} short: the InnoDB monitor prints at most 10 "
                                  "lock structures for a transaction.",
                                  listInWords(frame.unlisted)));
    if (capabilities.version.mariaDb || capabilities.version.hasDataLocks())
        return;
    for (const auto& player : driver.players())
        if (player.inTransaction && player.statement.verb == sql::Verb::Select &&
            !findIf(frame.locks, [&](const Lock& lock) { return lock.session == player.name && lock.mode == "IX"; }))
            frame.notes.push_back(
                say("MySQL 5.7 does not list the shared locks of {} until it writes, or somebody waits for them.",
                    player.name));
}

void FrameRecorder::append(Moment moment, Frame frame)
{
    // The newest frames are the ones being looked at, so they stay whole.
    if (const int older = m_recording.size() - 2; older >= 0) {
        auto& whole = m_recording.frames[static_cast<std::size_t>(older)];
        if (FrameHistory::isWorthKeeping(*whole))
            m_history->keep(older, std::exchange(whole, nullptr));
    }
    m_recording.append(std::move(moment), std::move(frame));
    m_previous = m_recording.frames.back();
}

std::optional<Deadlock> FrameRecorder::reportFor(const Player& victim)
{
    auto report = victim.report;
    const auto isVictim = [&](const Transaction& each) {
        return std::to_string(each.thread) == victim.id && each.waits && each.waits->schema == m_bench.schema();
    };
    if (!report || report->raw == m_lastReport || !findIf(report->transactions, isVictim))
        return std::nullopt;
    m_lastReport = report->raw;
    decodeKeys(*report, *m_recording.catalog);
    return report;
}

void FrameRecorder::record(Moment moment, Snapshot snapshot, const SessionDriver& driver, const std::vector<int>& ended)
{
    Frame frame{.locks = std::move(snapshot.locks),
                .waits = std::move(snapshot.waits),
                .unlisted = std::move(snapshot.unlisted),
                .notes = std::move(snapshot.notes)};
    for (const auto& name : m_recording.sessions)
        frame.sessions.push_back(driver.find(name)
                                     ? driver.find(name)->state()
                                     : SessionState{.name = name, .isolation = m_bench.capabilities().isolation});
    invalidateChanged(driver);
    addImplicitLocks(
        frame, m_tables.complete(frame, *m_recording.catalog, tablesBehindMetadataLocks(frame.locks, driver, false)),
        driver);
    addNotes(frame, driver);

    const auto settled = m_previous;
    for (const int number : ended) {
        const auto& step = *m_recording.step(number);
        if (!isDeadlockError(step.error))
            continue;
        const auto& victim = *driver.find(step.session);
        auto [deadlock, picture] =
            rebuildDeadlock(victim, driver, reportFor(victim), *settled, frame, *m_recording.catalog, m_nextOrder);
        nameOrigins(picture.locks, m_recording);
        for (auto& member : deadlock.transactions) {
            nameOrigins(member.holds, m_recording);
            if (member.waits)
                nameOrigins({&*member.waits, 1}, m_recording);
        }
        const auto headline = say("Deadlock between {}. The server rolls back {}.",
                                  listInWords(mapped(deadlock.transactions, &Transaction::session)), victim.name);
        m_recording.deadlocks.push_back(std::move(deadlock));
        append({MomentKind::Deadlock, moment.step, static_cast<int>(m_recording.deadlocks.size()) - 1, headline},
               std::move(picture));
    }
    attribute(frame, driver);
    nameOrigins(frame.locks, m_recording);
    append(std::move(moment), std::move(frame));
}

} // namespace lockscope
