#include "core/server/monitor_locks.h"

#include "core/base/model/recording.h"
#include "core/base/model/wait_graph.h"
#include "core/base/platform/system.h"
#include "core/input/report/key_decoder.h"
#include "core/input/report/parser.h"

namespace lockscope {
namespace {

Lock contestedLock(const Row& row, std::size_t modeColumn, std::string session, const Catalog& catalog)
{
    const auto& mode = textAt(row, modeColumn);
    auto parsed = parseLockLine(fmt::format("TABLE LOCK table {} trx id 0 lock mode X", textAt(row, 4)));
    Lock lock = parsed ? parsed->lock : Lock{};
    lock.session = std::move(session);
    lock.mode = replaceAll(mode.substr(0, mode.find(',')), "_", "-");
    lock.index = textAt(row, 5);
    if (lock.index.empty()) {
        lock.kind = lock.mode == "AUTO-INC" ? LockKind::AutoInc : LockKind::Table;
        return lock;
    }
    lock.page = numberAt<std::int64_t>(row, 7);
    lock.heapNo = numberAt<int>(row, 8);
    if (row[6])
        lock.key = parseLockData(*row[6], fieldsOf(lock, catalog));
    lock.kind = contains(mode, "GAP") || lock.key.supremum ? LockKind::Gap : LockKind::Record;
    lock.inferred = lock.kind == LockKind::Record;
    return lock;
}

int positionOf(Snapshot& snapshot, const Lock& lock)
{
    const auto found = std::ranges::find_if(snapshot.locks, [&](const Lock& each) {
        return each.session == lock.session && each.granted == lock.granted && each.mode == lock.mode &&
               each.page == lock.page && each.heapNo == lock.heapNo && each.container() == lock.container();
    });
    const auto position = static_cast<int>(found - snapshot.locks.begin());
    if (found == snapshot.locks.end())
        snapshot.locks.push_back(lock);
    return position;
}

/// A wait that only guesses explain keeps its blocker unknown. A wrong one could even close a cycle.
void noteGuesses(Snapshot& snapshot, const ContestedLocks& contested, const Strings& busy)
{
    const bool monitorWasCut = !snapshot.notes.empty();
    for (const auto& guess : contested.guesses) {
        if (monitorWasCut && has(busy, guess.waiter) && !snapshot.isWaiting(guess.waiter))
            snapshot.add({contested.locks[static_cast<std::size_t>(guess.request)]}, {{guess.waiter, "", 0}});
        if (findIf(snapshot.waits, [&](const Wait& each) { return each.waiter == guess.waiter && each.obstacle < 0; }))
            addOnce(snapshot.notes,
                    say("The server does not say which reader is in the way: it gives all readers the same id."));
    }
}

} // namespace

ContestedLocks readContestedLocks(Connection& connection, const Catalog& catalog, std::size_t mostWaits)
{
    const auto rows = connection.query(fmt::format(
        "SELECT r.trx_mysql_thread_id, IF(b.trx_mysql_thread_id = 0, CONCAT('trx', b.trx_id), b.trx_mysql_thread_id), "
        "rl.lock_mode, bl.lock_mode, rl.lock_table, rl.lock_index, rl.lock_data, rl.lock_page, rl.lock_rec, "
        "b.trx_requested_lock_id <=> w.blocking_lock_id AND bl.lock_mode LIKE 'X%', w.blocking_trx_id = '0', COUNT(*) "
        "FROM information_schema.innodb_lock_waits w JOIN information_schema.innodb_trx r ON r.trx_requested_lock_id = "
        "w.requested_lock_id JOIN information_schema.innodb_trx b ON b.trx_id = w.blocking_trx_id AND "
        "b.trx_lock_structs > 0 AND b.trx_mysql_thread_id <> r.trx_mysql_thread_id JOIN "
        "information_schema.innodb_locks rl ON rl.lock_id = w.requested_lock_id JOIN information_schema.innodb_locks "
        "bl ON bl.lock_id = w.blocking_lock_id GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 LIMIT {}",
        mostWaits));
    const auto namesReader = [](const Row& row) { return textAt(row, 10) == "1"; };
    std::map<std::string, std::uint64_t> readersNamed;
    for (const auto& row : rows)
        readersNamed[textAt(row, 0)] += namesReader(row) ? 1U : 0U;
    ContestedLocks snapshot;
    for (const auto& row : rows) {
        auto request = contestedLock(row, 2, textAt(row, 0), catalog);
        auto obstacle = contestedLock(row, 3, textAt(row, 1), catalog);
        request.granted = false;
        obstacle.granted = textAt(row, 9) != "1";
        // Only an insert ever waits for a gap.
        if (request.kind == LockKind::Gap) {
            request.kind = LockKind::InsertIntention;
            obstacle.kind = obstacle.kind == LockKind::Record ? LockKind::NextKey : obstacle.kind;
        }
        const int position = positionOf(snapshot, request);
        // With as many locks in the way as there are readers, all of them are in the way.
        const bool guessed = namesReader(row) && numberAt(row, 11) < readersNamed[request.session];
        (guessed ? snapshot.guesses : snapshot.waits)
            .push_back({request.session, obstacle.session, position, positionOf(snapshot, obstacle)});
    }
    return snapshot;
}

Snapshot locksInMonitor(std::string_view status, const Catalog& catalog,
                        const std::function<bool(const std::string&)>& wanted)
{
    auto live = parseReport(status.substr(std::min(status.rfind("\nTRANSACTIONS\n---"), status.size()))).live;
    Snapshot snapshot;
    for (auto& transaction : live.transactions) {
        const auto session = transaction.thread != 0 ? std::to_string(transaction.thread) : "trx" + transaction.id;
        if (!wanted(session))
            continue;
        if (transaction.locksCut || live.cut)
            snapshot.unlisted.push_back(session);
        else if (live.structuresListed[transaction.thread] < transaction.lockStructs)
            snapshot.incomplete = true;
        if (transaction.waits)
            transaction.holds.push_back(std::move(*transaction.waits));
        for (auto& lock : transaction.holds) {
            lock.session = session;
            lock.line = 0;
            decodeKey(lock, catalog);
            lock.dump.clear();
            snapshot.locks.push_back(std::move(lock));
        }
    }
    if (live.cut)
        snapshot.notes.push_back(
            say("The server cut its list of locks short: the InnoDB monitor prints at most 1 MB."));
    return snapshot;
}

void completeWaits(Snapshot& snapshot, const Snapshot& contested)
{
    const auto known = snapshot.waits;
    for (const auto& wait : contested.waits) {
        if (findIf(known, [&](const Wait& each) { return each.waiter == wait.waiter && each.blocker == wait.blocker; }))
            continue;
        std::erase_if(snapshot.waits,
                      [&](const Wait& each) { return each.waiter == wait.waiter && each.blocker.empty(); });
        const int request = positionOf(snapshot, contested.locks[static_cast<std::size_t>(wait.request)]);
        snapshot.waits.push_back({wait.waiter, wait.blocker, request,
                                  positionOf(snapshot, contested.locks[static_cast<std::size_t>(wait.obstacle)])});
    }
}

Snapshot MonitorSource::readListed(const LockQuery& scope)
{
    // MySQL breaks off a transaction's locks when another one ends while it prints them.
    const bool canBreakOff = m_capabilities.monitorListsLocks && !m_capabilities.version.mariaDb;
    constexpr int mostReads = 8;
    for (int reads = 1;; ++reads) {
        auto snapshot = locksInMonitor(readMonitor(m_connection), *scope.catalog,
                                       [&](const std::string& session) { return has(scope.sessions, session); });
        if (!std::exchange(snapshot.incomplete, false) || !canBreakOff || reads == mostReads)
            return snapshot;
    }
}

Snapshot MonitorSource::read(const LockQuery& scope)
{
    auto snapshot = readListed(scope);
    if (!scope.again)
        m_contested.reset();
    // A search can do without the blocker's name, and asking for it at every wait would cost 100 ms each time.
    const bool hidesBlockers = !m_capabilities.monitorListsLocks ||
                               (!m_capabilities.version.mariaDb && !m_capabilities.version.hasDataLocks());
    for (auto lock : scope.known) {
        // A key that the monitor cut has to be named as the monitor names it.
        if (const auto* asked = findIf(snapshot.locks, [&](const Lock& each) {
                return !each.granted && each.index == lock.index && each.table == lock.table &&
                       couldBe(each.key, lock.key);
            })) {
            const auto held = std::exchange(lock, *asked);
            std::tie(lock.session, lock.mode, lock.kind, lock.granted) =
                std::tuple(held.session, held.mode, held.kind, true);
            snapshot.locks.push_back(std::move(lock));
        }
    }
    // The monitor does not say who came first. The scope lists its busy sessions in the order in which they waited.
    for (auto& lock : snapshot.locks)
        lock.order =
            lock.granted ? 0 : static_cast<int>(std::ranges::find(scope.busy, lock.session) - scope.busy.begin()) + 1;
    snapshot.waits = deriveWaits(snapshot.locks);

    const bool blockerUnknown =
        has(mapped(snapshot.waits, &Wait::blocker), "") && (scope.wantsDetail || !hidesBlockers);
    const bool waiterUnknown = scope.patient && !std::ranges::all_of(scope.busy, [&](const std::string& session) {
                                   return snapshot.isWaiting(session);
                               });
    if ((blockerUnknown || waiterUnknown) && !m_capabilities.version.hasDataLocks()) {
        constexpr int mostStaleReads = 10;
        if (!m_contested)
            m_contested = readFreshContested(*scope.catalog);
        if (auto contested = m_contested) {
            std::erase_if(contested->waits, [&](const Wait& wait) { return !has(scope.busy, wait.waiter); });
            completeWaits(snapshot, *contested);
            noteGuesses(snapshot, *contested, scope.busy);
        } else {
            snapshot.incomplete = blockerUnknown && m_staleReads < mostStaleReads;
        }
    }
    return snapshot;
}

std::optional<ContestedLocks> MonitorSource::readFreshContested(const Catalog& catalog)
{
    // The server refreshes these tables only when nobody has read them for 100 ms.
    constexpr std::chrono::milliseconds freezeTime(105);
    if (std::chrono::steady_clock::now() - m_lastContestedRead < freezeTime)
        return std::nullopt;
    // They are fresh if they show this very query.
    m_connection.query("START TRANSACTION WITH CONSISTENT SNAPSHOT");
    const bool fresh =
        m_connection.value(fmt::format("SELECT COUNT(*) FROM information_schema.innodb_trx WHERE trx_query LIKE '%{}%'",
                                       platform::randomHex(16))) != "0";
    constexpr std::size_t mostWaits = 5000;
    auto contested = fresh ? std::optional(readContestedLocks(m_connection, catalog, mostWaits)) : std::nullopt;
    m_connection.query("COMMIT");
    m_lastContestedRead = std::chrono::steady_clock::now();
    m_staleReads = fresh ? 0 : m_staleReads + 1;
    return contested;
}

} // namespace lockscope
