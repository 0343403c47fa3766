#pragma once

#include "core/base/model/deadlock.h"
#include "core/input/report/lock_line.h"

#include <deque>

/// Turns transactions, as they were printed, into deadlocks.
namespace lockscope {

enum class LockRole { Unmarked, Held, Awaited, Conflicting };

/// One printed lock structure: a line, and a lock for each record below it.
struct PrintedLock {
    LockRole role = LockRole::Unmarked;
    std::string transactionId;
    Locks locks;
};

struct PrintedTransaction {
    Transaction transaction;
    std::vector<PrintedLock> structures;
    bool mariaDb = false;
    std::string raw; ///< Its lines. The `line` of its locks counts within them.
    int rawLines = 0;
    int sourceLine = 0;
};

/// What every report leaves out, and a capture makes up for.
std::string lastStatementCaveat();

/// Fills in the deadlock's transactions, raw text, dialect and caveats.
void assembleDeadlock(Deadlock& deadlock, std::vector<PrintedTransaction> members);

/// Sets a victim that is known from elsewhere, and drops the doubts about the printed one.
void overruleVictim(Deadlock& deadlock, int victim);

/// The lock structures that the live list shows for a transaction.
int countStructures(const PrintedTransaction& printed);

/// A transaction of the live list, with what it holds and waits for.
Transaction assembleLive(PrintedTransaction printed);

/// When transactions start or end while MySQL prints its list, it loses its place, and can print one twice.
void mergeRepeats(std::vector<Transaction>& live);

/// Cuts a stream of bare transactions into deadlocks.
class CycleSplitter {
public:
    void add(PrintedTransaction member) { m_queue.push_back(std::move(member)); }
    /// The next deadlock. Until `flushing`, it looks some transactions ahead before it decides.
    std::optional<Deadlock> take(bool flushing);

private:
    bool waitsFor(std::size_t waiter, std::size_t holder) const;

    static constexpr std::size_t usualLookAhead = 16;
    std::deque<PrintedTransaction> m_queue;
    std::size_t m_lookAhead = usualLookAhead;
};

/// MySQL searches at most 200 transactions deep.
inline constexpr std::size_t maxCycleLength = 1000;

} // namespace lockscope
