// The part of ReportParser that reads the lines of one transaction.
#include "core/input/report/encoding.h"
#include "core/input/report/parser.h"
#include "core/input/report/paste.h"
#include "core/input/report/scan.h"
#include "core/sql/script.h"

#include <utility>

namespace lockscope {
namespace {

int countBefore(std::string_view text, std::string_view label, int otherwise)
{
    return static_cast<int>(numberBefore(text, label).value_or(otherwise));
}

/// Servers cut a statement without a mark: at 3,000 bytes, or where it and its thread line fill a 1 kB buffer.
bool looksCut(std::string_view statement, std::size_t threadLineLength)
{
    const auto near = [](std::size_t length, std::size_t limit) { return length + 4 >= limit && length <= limit; };
    return near(statement.size(), 3000) || near(statement.size(), 3072) || near(statement.size(), 1024) ||
           near(statement.size() + threadLineLength + 1, 1024) || statement.ends_with("...") ||
           statement.ends_with("[truncated]");
}

} // namespace

void ReportParser::beginTransaction(std::string_view text, bool live)
{
    // A second body without a mark before it belongs to no marked deadlock.
    if (m_marked && (live || m_current))
        endDeadlock();
    if (m_current)
        endTransaction();
    if (m_inOtherSection && !live)
        return;
    m_current.emplace();
    m_currentIsLive = live;
    m_current->sourceLine = m_lineNumber;
    const auto id = text.substr(text.find(' ') + 1);
    m_current->transaction.id = squeeze(id.substr(0, id.find(',')));
    m_current->transaction.activeSeconds = countBefore(text, "sec", 0);
    m_current->transaction.line = m_rawLines + 1;
    m_place = Place::Heading;
    m_role = LockRole::Unmarked;
    m_structure.reset();
    m_current->structures.reserve(2);
    // Some pastes run the heading together.
    if (contains(text, "struct(s)"))
        readCounts(text);
}

void ReportParser::readCounts(std::string_view text)
{
    if (!m_current)
        return;
    auto& transaction = m_current->transaction;
    transaction.lockStructs = countBefore(text, "lock struct", transaction.lockStructs);
    transaction.rowLocks = countBefore(text, "row lock", transaction.rowLocks);
    transaction.undoEntries = static_cast<int>(numberAfter(text, "undo log entries").value_or(transaction.undoEntries));
    transaction.tablesInUse = static_cast<int>(numberAfter(text, "tables in use").value_or(transaction.tablesInUse));
}

void ReportParser::readThread(std::string_view text)
{
    if (!m_current)
        return;
    m_current->mariaDb = text.starts_with("MariaDB");
    m_current->transaction.thread = static_cast<std::uint64_t>(numberAfter(text, "id").value_or(0));
    if (const auto query = text.find("query id "); query != nowhere)
        m_current->transaction.account =
            bestEffortUtf8(trim(text.substr(std::min(text.find(' ', query + 9), text.size()))));
    m_threadLineLength = text.size();
    m_place = Place::Statement;
}

void ReportParser::endEntry()
{
    const auto kind = std::exchange(m_entry.kind, LineKind::Other);
    if (kind == LineKind::Record) {
        endRecord(m_entry.text);
    } else if (kind == LineKind::Lock) {
        auto parsed = parseLockLine(
            isLooselySpaced(m_entry.text) ? std::string_view(m_entry.text = squeeze(m_entry.text)) : m_entry.text);
        m_structure.reset();
        if (!parsed)
            return warn(m_entry.sourceLine, say("this lock cannot be read, and is left out."));
        if (m_role == LockRole::Awaited && parsed->lock.granted)
            warn(m_entry.sourceLine,
                 say("this lock does not end in `waiting`, so the line is cut and its kind may be wrong."));
        parsed->lock.line = m_entry.rawLine;
        m_structure = parsed->lock;
        m_current->structures.push_back({m_role, std::move(parsed->transactionId), {}});
        m_current->structures.back().locks.push_back(std::move(parsed->lock));
    }
}

void ReportParser::endRecord(std::string_view text)
{
    if (!m_structure)
        return;
    auto& locks = m_current->structures.back().locks;
    auto& lock = locks.back().heapNo == 0 ? locks.back() : locks.emplace_back(*m_structure);
    const auto heading = text.substr(0, findSpaced(text, " 0:"));
    parseRecordLine(isLooselySpaced(heading) ? std::string_view(squeeze(heading)) : heading, lock);
    lock.line = m_entry.rawLine;
    const auto expected = static_cast<std::size_t>(numberAfter(heading, "n_fields").value_or(0));
    if (lock.key.supremum || (expected == 0 && heading.size() == text.size()))
        return;
    lock.dump.reserve(std::min<std::size_t>(expected, 64));
    bool whole = parseFields(text, lock.dump) && lock.dump.size() >= expected;
    if (!whole) {
        lock.dump.clear();
        whole = parseFields(squeeze(text), lock.dump) && lock.dump.size() >= expected;
    }
    if (!whole) {
        lock.key.cut = true;
        if (!lock.dump.empty() && lock.dump.back().cut)
            lock.dump.pop_back();
        lock.dump.push_back({.cut = true});
        warn(m_entry.sourceLine, say("this record's fields are damaged or missing, so its key may be incomplete."));
    }
}

void ReportParser::endStatement()
{
    if (m_place != Place::Statement)
        return;
    m_place = Place::LockList;
    auto& transaction = m_current->transaction;
    const auto statement = trim(paste::withoutThreadTail(transaction.sql));
    transaction.sqlCut = looksCut(statement, m_threadLineLength);
    transaction.sql = sql::withPlainSpaces(bestEffortUtf8(statement));
    // A word processor curls every quote. Beside straight ones, curly ones are data.
    if (transaction.sql.find_first_of("'\"") == nowhere)
        for (const auto& [curly, straight] : {std::pair{"‘", "'"}, {"’", "'"}, {"“", "\""}, {"”", "\""}})
            transaction.sql = replaceAll(transaction.sql, curly, straight);
}

} // namespace lockscope
