#include "core/input/report/outline.h"

#include "core/input/report/cycle_finder.h"
#include "core/input/report/lock_line.h"
#include "core/input/report/paste.h"
#include "core/input/report/scan.h"

#include <span>

namespace lockscope {
namespace {

/// A lock line, and the lines of its records.
struct OutlinedLock {
    std::string_view line;
    std::string_view firstRecord;
    std::size_t recordsFrom = 0; ///< Positions among the stretch's heap numbers.
    std::size_t recordsTo = 0;
};

struct OutlinedMember {
    std::string_view id;
    std::string_view threadLine;
    std::string_view sql;
    OutlinedLock first;
    OutlinedLock last;
    OutlinedLock awaited;
};

class Outliner {
public:
    explicit Outliner(const std::function<void(const Deadlock&)>& visit) : m_visit(visit) {}

    /// Reads all whole lines, and gives their number; nothing at one that no server writes there.
    std::optional<int> readLines(std::string_view log)
    {
        int lines = 0;
        for (auto end = log.find('\n'); end != nowhere; end = log.find('\n'), ++lines) {
            if (!read(log.substr(0, end)))
                return std::nullopt;
            log.remove_prefix(end + 1);
        }
        return lines;
    }

    bool read(std::string_view line)
    {
        if (line.empty() || (line[0] == ' ' && m_place == Place::Locks))
            return true;
        if (m_place == Place::Heading)
            return readHeading(line);
        if (line.starts_with("RECORD LOCKS space") || line.starts_with("TABLE LOCK table"))
            return readLock(line);
        if (line.starts_with("Record lock, heap no ") && m_place == Place::Locks)
            return readRecord(line);
        if (line.starts_with("TRANSACTION ") && contains(line, ", ACTIVE ")) {
            m_members.push_back({line.substr(12, line.find(',') - 12)});
            m_place = Place::Heading;
            m_awaits = false;
            return true;
        }
        if (line.starts_with("*** ") || (isDigit(line[0]) && contains(line.substr(0, 64), " [")))
            return readEntry(line);
        // Between deadlocks a log has all sorts of lines. Only a report in another form matters there.
        if (m_place != Place::Statement)
            return !m_marked && !contains(line, "TRANSACTION") && !contains(line, "LOCK") && line[0] != '{';
        auto& sql = m_members.back().sql;
        sql = {sql.empty() ? line.data() : sql.data(), line.data() + line.size()};
        return true;
    }

    /// Says whether the members so far were whole deadlocks.
    bool flush()
    {
        const auto finder = cycles();
        bool whole = !m_marked || !m_members.empty();
        for (std::size_t first = 0; whole && first < m_members.size();) {
            const auto length = m_marked ? m_members.size() : finder.from(first).length;
            whole = give(std::span(m_members).subspan(std::exchange(first, first + length), length));
        }
        m_members.clear();
        m_heapNumbers.clear();
        m_deadlock.time.clear();
        m_marked = false;
        m_place = Place::Outside;
        return whole;
    }

    /// The id in the first line of a late bare deadlock, before which enough have been read to be sure of its start.
    std::string_view lateStart() const
    {
        constexpr std::size_t lookAhead = 16;
        const auto finder = cycles();
        std::size_t first = 0;
        for (std::size_t next = 0; !m_marked && next + lookAhead < m_members.size(); next += finder.from(next).length)
            first = next;
        return first == 0 ? std::string_view() : m_members[first].id;
    }

private:
    enum class Place { Outside, Heading, Statement, Locks };

    CycleFinder cycles() const
    {
        return {m_members.size(), std::bind_front(&Outliner::waitsFor, this),
                [this](std::size_t a, std::size_t b) { return m_members[a].id == m_members[b].id; }};
    }

    bool readHeading(std::string_view line)
    {
        if (!line.starts_with("MySQL thread id ") && !line.starts_with("MariaDB thread id "))
            return line.starts_with("mysql tables in use") || contains(line, "struct(s)");
        m_members.back().threadLine = line;
        m_place = Place::Statement;
        return true;
    }

    bool readLock(std::string_view line)
    {
        if (m_members.empty())
            return false;
        auto& member = m_members.back();
        member.last = {line, {}, m_heapNumbers.size(), m_heapNumbers.size()};
        if (member.first.line.empty())
            member.first = member.last;
        if (member.awaited.line.empty() && (m_marked ? m_awaits : line.ends_with(" waiting")))
            member.awaited = member.last;
        m_place = Place::Locks;
        return true;
    }

    bool readRecord(std::string_view line)
    {
        constexpr std::size_t numberAt = 21;
        m_heapNumbers.push_back(line.substr(numberAt, line.find(' ', numberAt) - numberAt));
        auto& member = m_members.back();
        for (auto* lock : {&member.first, &member.awaited, &member.last}) {
            if (lock->line.data() == member.last.line.data()) {
                lock->firstRecord = lock->firstRecord.empty() ? line : lock->firstRecord;
                lock->recordsTo = m_heapNumbers.size();
            }
        }
        return true;
    }

    /// A line of the log's own, or a heading.
    bool readEntry(std::string_view line)
    {
        const auto stars = line.find("*** ");
        if (stars == nowhere) {
            const bool banner = contains(line, "deadlock detected, dumping");
            const bool whole = !banner || flush();
            if (banner || (m_marked && m_members.empty()))
                m_deadlock.time = paste::timeIn(line.substr(0, line.find('[')));
            m_marked |= banner;
            return whole && !contains(line, "TRANSACTION") && !contains(line, "TOO DEEP") && !contains(line, "WSREP");
        }
        const auto heading = line.substr(stars);
        if (contains(heading, "WE ROLL BACK"))
            return flush();
        m_awaits = contains(heading, "WAITING FOR");
        m_place = m_members.empty() ? Place::Outside : Place::Locks;
        return m_marked;
    }

    bool waitsFor(std::size_t waiter, std::size_t holder) const
    {
        const auto& wanted = m_members[waiter].last;
        const auto& held = m_members[holder].first;
        // Up to the page, or for a table lock up to the owner.
        const auto place = [](std::string_view line) {
            return line.substr(0, findSpaced(line, line.starts_with('R') ? " n bits" : " trx id"));
        };
        const auto numbers = std::span(m_heapNumbers).subspan(held.recordsFrom, held.recordsTo - held.recordsFrom);
        return place(wanted.line) == place(held.line) &&
               (numbers.empty() || wanted.firstRecord.empty() || has(numbers, m_heapNumbers[wanted.recordsFrom]));
    }

    bool give(std::span<const OutlinedMember> members)
    {
        m_deadlock.raw.clear();
        m_deadlock.transactions.resize(members.size());
        for (std::size_t i = 0; i < members.size(); ++i) {
            const auto& member = members[i];
            auto awaited = parseLockLine(member.awaited.line);
            if (!awaited)
                return false;
            if (member.awaited.firstRecord.starts_with("Record lock, heap no 1 "))
                parseRecordLine(member.awaited.firstRecord, awaited->lock);
            auto& transaction = m_deadlock.transactions[i];
            transaction.id = member.id;
            transaction.thread = static_cast<std::uint64_t>(numberAfter(member.threadLine, "id").value_or(0));
            transaction.sql = trim(member.sql);
            transaction.waits = std::move(awaited->lock);
            m_deadlock.raw.append(member.threadLine) += '\n';
        }
        m_visit(m_deadlock);
        return true;
    }

    const std::function<void(const Deadlock&)>& m_visit;
    std::vector<OutlinedMember> m_members;
    std::vector<std::string_view> m_heapNumbers;
    Deadlock m_deadlock;
    Place m_place = Place::Outside;
    bool m_marked = false;
    bool m_awaits = false;
};

} // namespace

std::optional<int> outlineDeadlocks(std::string_view log, const std::function<void(const Deadlock&)>& visit)
{
    if (!isUtf8(log) || contains(log, "\r"))
        return std::nullopt;
    Outliner outliner(visit);
    const auto lines = outliner.readLines(log);
    return lines && log.ends_with('\n') && outliner.flush() ? lines : std::nullopt;
}

std::size_t lateDeadlockStart(std::string_view log)
{
    const std::function<void(const Deadlock&)> ignore = [](const Deadlock&) {};
    Outliner outliner(ignore);
    const auto id = outliner.readLines(log) ? outliner.lateStart() : std::string_view();
    return id.empty() ? nowhere : log.rfind('\n', static_cast<std::size_t>(id.data() - log.data())) + 1;
}

} // namespace lockscope
