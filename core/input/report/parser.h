#pragma once

#include "core/input/report/assembler.h"
#include "core/input/report/line_kind.h"

#include <map>

namespace lockscope {

/// Above what any server prints: a status is at most 1 MB, a statement in it 3 kB.
inline constexpr std::size_t maxLineLength = std::size_t{16} << 20U;
inline constexpr std::size_t maxStatementLength = std::size_t{1} << 20U;
inline constexpr std::size_t maxTransactionText = std::size_t{32} << 20U;

/// The TRANSACTIONS section of a status.
struct LiveList {
    std::vector<Transaction> transactions;
    bool cut = false;
    std::string raw;
    std::map<std::uint64_t, int> structuresListed; ///< By thread.
};

/// Reads monitor output and error logs in pieces of any size, in constant memory. Throws Error past a limit.
class ReportParser {
public:
    explicit ReportParser(std::function<void(Deadlock)> onDeadlock) : m_onDeadlock(std::move(onDeadlock)) {}

    void feed(std::string_view piece);
    /// Call it only between two deadlocks. It gives those so far, and goes on as if these lines had been fed.
    void skip(int lines);
    void finish();

    /// The last list that has a wait in it, or else the last list.
    LiveList& live() { return m_bestLive; }
    const Strings& warnings() const { return m_warnings; }

private:
    enum class Place { Outside, Heading, Statement, LockList };

    bool readPlainField(std::string_view line);
    void readWrapped(std::string_view line, int depth);
    bool unwrap(std::string_view line, int depth);
    void readLine(std::string_view line);
    bool continueEntry(LineKind kind, std::string_view line);
    void leaveAbandoned(LineKind kind);
    void dispatch(LineKind kind, std::string_view text);
    void readMemberMark(std::string_view text);
    void beginTransaction(std::string_view text, bool live);
    void readCounts(std::string_view text);
    void readThread(std::string_view text);
    void readOther(std::string_view text);
    void endEntry();
    void endRecord(std::string_view text);
    void endStatement();
    void endTransaction();
    void endDeadlock();
    void endLiveList();
    void drainUnmarked(bool flushing);
    void warn(int line, const std::string& problem);

    std::function<void(Deadlock)> m_onDeadlock;
    std::string m_partialLine;
    int m_lineNumber = 0;
    std::string m_prefix;
    Place m_place = Place::Outside;
    LockRole m_role = LockRole::Unmarked;
    std::string m_raw;
    int m_rawLines = 0;
    int m_strayLines = 0;

    /// A lock line or a record, which goes on until something else begins.
    struct Entry {
        LineKind kind = LineKind::Other;
        std::string text;
        int sourceLine = 0;
        int rawLine = 0;
    } m_entry;
    std::optional<Lock> m_structure;

    std::optional<PrintedTransaction> m_current;
    bool m_currentIsLive = false;
    std::size_t m_threadLineLength = 0;
    std::vector<PrintedTransaction> m_members;
    Deadlock m_deadlock;
    bool m_marked = false;
    int m_linesSinceBanner = 0;
    CycleSplitter m_unmarked;

    bool m_inOtherSection = false;
    LiveList m_live;
    int m_liveLines = 0;
    LiveList m_bestLive;
    Strings m_warnings;
};

struct Report {
    std::vector<Deadlock> deadlocks;
    LiveList live;
    Strings warnings;
};

Report parseReport(std::string_view text);

} // namespace lockscope
