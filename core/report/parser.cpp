#include "core/report/parser.h"

#include "core/model/error.h"
#include "core/report/encoding.h"
#include "core/report/paste.h"
#include "core/sql/lexer.h"

namespace lockscope {
namespace {

constexpr auto nowhere = std::string_view::npos;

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

bool hasWait(const LiveList& list)
{
    return std::ranges::any_of(list.transactions, [](const Transaction& each) { return each.waits.has_value(); });
}

} // namespace

void ReportParser::feed(std::string_view piece)
{
    while (!piece.empty()) {
        auto end = piece.find('\n');
        // Some editors end lines with CR alone.
        if (end == nowhere && !piece.ends_with('\r'))
            end = piece.find('\r');
        if (m_partialLine.size() + std::min(end, piece.size()) > maxLineLength)
            throw Error(
                say("line {} is longer than {} MB, which no report is.", m_lineNumber + 1, maxLineLength >> 20U));
        if (end == nowhere) {
            m_partialLine += piece;
            return;
        }
        ++m_lineNumber;
        readWrapped(m_partialLine.empty() ? piece.substr(0, end) : m_partialLine.append(piece.substr(0, end)), 0);
        m_partialLine.clear();
        piece.remove_prefix(end + 1);
    }
}

void ReportParser::finish()
{
    if (!m_partialLine.empty())
        feed("\n");
    m_live.cut = m_live.cut || (m_current && m_currentIsLive);
    endDeadlock();
    endLiveList();
    drainUnmarked(true);
}

void ReportParser::readWrapped(std::string_view line, int depth)
{
    while (line.ends_with('\r'))
        line.remove_suffix(1);
    if (line.starts_with("\uFEFF"))
        line.remove_prefix(3);
    constexpr int deepestWrapping = 4;
    if (depth < deepestWrapping && unwrap(line, depth))
        return;
    if (contains(line, "\u00A0") && m_place != Place::Statement)
        return readLine(replaceAll(line, "\u00A0", " "));
    readLine(line);
}

bool ReportParser::unwrap(std::string_view line, int depth)
{
    constexpr std::size_t shortestReport = 200;
    auto inner = paste::containerLogText(line);
    if (!inner && line.starts_with('{') && contains(line, "deadlock detected") && contains(line, "\"err_code\""))
        warn(0, say("This is MySQL's JSON log, which notes that a deadlock happened but leaves out its transactions. "
                    "Add log_sink_internal to log_error_services, and set innodb_print_all_deadlocks=ON."));
    if (!inner && m_place != Place::Statement && line.size() > shortestReport) {
        if (paste::isEscapedReport(line))
            inner = paste::unescape(line);
        else if (contains(line, "\r"))
            inner = replaceAll(line, "\r", "\n");
        else if (paste::isJoinedReport(line))
            inner = paste::breakLines(line);
    }
    if (inner)
        for (const auto part : split(*inner, '\n'))
            readWrapped(part, depth + 1);
    return inner.has_value();
}

void ReportParser::readLine(std::string_view line)
{
    const auto bare = m_prefix.empty() ? line : paste::withoutPrefix(line, m_prefix);
    const auto [kind, start] = classifyLine(bare, m_place == Place::Statement);
    if (kind == LineKind::Transaction || kind == LineKind::LiveTransaction)
        m_prefix = line.substr(0, line.size() - bare.size() + start);
    if (!continueEntry(kind, bare)) {
        endEntry();
        if (m_place == Place::Statement && (kind == LineKind::Other || kind == LineKind::Blank)) {
            auto& statement = m_current->transaction.sql;
            if (statement.append(bare).append("\n").size() > maxStatementLength)
                throw Error(say("line {}: a statement is longer than {} MB, which no server prints.", m_lineNumber,
                                maxStatementLength >> 20U));
        } else {
            dispatch(kind, trimRight(bare.substr(start)));
        }
    }
    if (m_current || m_marked) {
        ++m_rawLines;
        if (m_raw.append(bare).append("\n").size() > maxTransactionText)
            throw Error(say("line {}: one transaction takes more than {} MB, which no server prints.", m_lineNumber,
                            maxTransactionText >> 20U));
    }
}

bool ReportParser::continueEntry(LineKind kind, std::string_view line)
{
    if (m_entry.kind == LineKind::Other)
        return false;
    if (kind == LineKind::Blank)
        return true;
    if (kind == LineKind::Field && m_entry.kind == LineKind::Record) {
        m_entry.text.append(" ").append(trim(line));
        return true;
    }
    // A hard-wrapped line. A note typed between the lines does no harm here, since entries are read by their keywords.
    const bool open =
        m_entry.kind == LineKind::Lock ? !m_entry.text.ends_with(" waiting") : !m_entry.text.ends_with(';');
    const auto rest = trim(line);
    if (kind != LineKind::Other || !open)
        return false;
    if (m_entry.kind == LineKind::Lock &&
        (contains(m_entry.text, "lock_mode ") || contains(m_entry.text, "lock mode "))) {
        const auto words = split(rest, ' ');
        if (!contains("locks gap before rec but not gap insert intention waiting", words.front()) || words.size() > 8)
            return false;
    }
    m_entry.text.append(" ").append(rest);
    return true;
}

void ReportParser::dispatch(LineKind kind, std::string_view text)
{
    if (kind != LineKind::LogEntry)
        endStatement();
    const auto setRole = [this](LockRole role) {
        m_role = role;
        m_place = m_current ? Place::LockList : m_place;
    };
    switch (kind) {
    case LineKind::Banner:
    case LineKind::TooDeep:
        if (kind == LineKind::Banner || m_marked)
            endDeadlock();
        m_inOtherSection = false;
        m_linesSinceBanner = 1;
        m_deadlock.kind = kind == LineKind::TooDeep ? DeadlockKind::TooDeep : DeadlockKind::Cycle;
        return readOther(text);
    case LineKind::MemberMark: return readMemberMark(text);
    case LineKind::HoldsMark: return setRole(LockRole::Held);
    case LineKind::WaitingMark: return setRole(LockRole::Awaited);
    case LineKind::ConflictsMark: return setRole(LockRole::Conflicting);
    case LineKind::VictimMark:
        m_deadlock.victim = static_cast<int>(
            std::min<std::int64_t>(numberAfter(text.substr(text.find("WE")), "(").value_or(0), maxCycleLength + 1));
        m_raw.append(text).append("\n");
        return endDeadlock();
    case LineKind::Transaction:
    case LineKind::LiveTransaction: return beginTransaction(text, kind == LineKind::LiveTransaction);
    case LineKind::Counts: return readCounts(text);
    case LineKind::Thread: return readThread(text);
    case LineKind::Lock:
    case LineKind::Record:
        if (m_current) {
            m_entry.kind = kind;
            m_entry.text = text;
            m_entry.sourceLine = m_lineNumber;
            m_entry.rawLine = m_rawLines + 1;
            m_place = Place::LockList;
        }
        return;
    case LineKind::LiveSection:
    case LineKind::OtherSection:
        endDeadlock();
        endLiveList();
        m_inOtherSection = text.starts_with("LATEST");
        return;
    case LineKind::Suppressed:
        if (m_current)
            m_current->transaction.locksCut = true;
        return;
    case LineKind::Truncated: m_live.cut = true; return;
    case LineKind::LiveWait: return setRole(LockRole::Unmarked);
    case LineKind::LogEntry:
    case LineKind::Other: return readOther(text);
    default: return;
    }
}

void ReportParser::readMemberMark(std::string_view text)
{
    const auto mark = text.substr(text.find('*'));
    const bool priority = contains(mark, "Priority");
    if (m_marked && (numberAfter(mark, "(") == 1 || priority))
        endDeadlock();
    endTransaction();
    drainUnmarked(true);
    if (m_deadlock.time.empty())
        m_deadlock.time = paste::timeIn(text);
    if (priority)
        m_deadlock.kind = DeadlockKind::ClusterConflict;
    if (contains(mark, "Victim"))
        m_deadlock.victim = static_cast<int>(m_members.size()) + 1;
    m_marked = true;
    m_inOtherSection = false;
}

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
    m_current->transaction.activeSeconds = countBefore(text, " sec", 0);
    m_current->transaction.line = m_rawLines + 1;
    m_place = Place::Heading;
    m_role = LockRole::Unmarked;
    m_structure.reset();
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

void ReportParser::readOther(std::string_view text)
{
    constexpr int linesToTimestamp = 4;
    if (m_place == Place::Heading) {
        // Either the rest of a wrapped heading, or a statement whose thread line is absent.
        if (!paste::startsStatement(text))
            return readCounts(text);
        m_current->transaction.sql.append(text).append("\n");
        m_place = Place::Statement;
    } else if (m_place == Place::LockList && (text.starts_with("...") || text.starts_with("[truncated]"))) {
        warn(m_lineNumber, say("part of the report was left out here."));
    } else if (m_place == Place::Outside && !m_marked) {
        // Without a banner, only a line that is little more than a timestamp can be the deadlock's.
        constexpr std::size_t longestTimeLine = 64;
        const bool afterBanner = m_linesSinceBanner > 0 && m_linesSinceBanner++ <= linesToTimestamp;
        if (auto time = afterBanner || text.size() < longestTimeLine ? paste::timeIn(text) : "";
            !time.empty() || !afterBanner)
            m_deadlock.time = std::move(time);
    }
}

void ReportParser::endEntry()
{
    const auto kind = std::exchange(m_entry.kind, LineKind::Other);
    if (kind == LineKind::Record) {
        endRecord(m_entry.text);
    } else if (kind == LineKind::Lock) {
        auto parsed = parseLockLine(contains(m_entry.text, "  ") || contains(m_entry.text, "\t") ? squeeze(m_entry.text)
                                                                                                 : m_entry.text);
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
    const auto heading = text.substr(0, text.find(" 0:"));
    parseRecordLine(contains(heading, "  ") ? squeeze(heading) : heading, lock);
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
}

void ReportParser::endTransaction()
{
    endEntry();
    endStatement();
    m_place = Place::Outside;
    if (!m_current)
        return;
    auto printed = std::move(*m_current);
    m_current.reset();
    printed.raw = m_raw;
    m_raw.clear();
    const int lines = std::exchange(m_rawLines, 0);
    if (m_currentIsLive) {
        m_live.raw += printed.raw;
        auto& transaction = m_live.transactions.emplace_back(assembleLive(std::move(printed)));
        transaction.line += m_liveLines;
        for (auto& lock : transaction.holds)
            lock.line += m_liveLines;
        if (transaction.waits)
            transaction.waits->line += m_liveLines;
        m_liveLines += lines;
    } else if (m_marked) {
        m_members.push_back(std::move(printed));
        if (m_members.size() > maxCycleLength)
            throw Error(say("line {}: a deadlock has more than {} transactions, which no server prints.", m_lineNumber,
                            maxCycleLength));
    } else if (!printed.structures.empty()) {
        m_unmarked.add(std::move(printed));
        drainUnmarked(false);
    }
}

void ReportParser::endDeadlock()
{
    endTransaction();
    if (!m_members.empty()) {
        assembleDeadlock(m_deadlock, std::exchange(m_members, {}));
        m_onDeadlock(std::move(m_deadlock));
    }
    m_deadlock = {};
    m_marked = false;
    m_linesSinceBanner = 0;
    m_raw.clear();
    m_rawLines = 0;
}

void ReportParser::endLiveList()
{
    if (m_live.transactions.empty())
        return;
    if (hasWait(m_live) || !hasWait(m_bestLive))
        m_bestLive = std::move(m_live);
    m_live = {};
    m_liveLines = 0;
}

void ReportParser::drainUnmarked(bool flushing)
{
    while (auto deadlock = m_unmarked.take(flushing))
        m_onDeadlock(std::move(*deadlock));
}

void ReportParser::warn(int line, const std::string& problem)
{
    constexpr std::size_t mostWarnings = 50;
    const auto warning = line > 0 ? say("Line {}: {}", line, problem) : problem;
    if (m_marked && line > 0 && m_deadlock.caveats.size() < mostWarnings)
        m_deadlock.caveats.push_back(warning);
    if (m_warnings.size() <= mostWarnings)
        addOnce(m_warnings, m_warnings.size() < mostWarnings ? warning : say("Further warnings are left out."));
}

Report parseReport(std::string_view text)
{
    Report report;
    ReportParser parser([&](Deadlock deadlock) { report.deadlocks.push_back(std::move(deadlock)); });
    parser.feed(text);
    parser.finish();
    report.live = std::move(parser.live());
    report.warnings = parser.warnings();
    return report;
}

} // namespace lockscope
