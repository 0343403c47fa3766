#include "core/input/report/parser.h"

#include "core/base/model/error.h"
#include "core/input/report/paste.h"
#include "core/input/report/scan.h"
#include "core/sql/control.h"

namespace lockscope {
namespace {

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
        const auto line =
            m_partialLine.empty() ? piece.substr(0, end) : std::string_view(m_partialLine.append(piece.substr(0, end)));
        if (!readPlainField(line))
            readWrapped(line, 0);
        m_partialLine.clear();
        piece.remove_prefix(end + 1);
    }
}

/// Half of a log's lines are fields, or the blank line after them, just as the server printed them.
bool ReportParser::readPlainField(std::string_view line)
{
    constexpr std::size_t longestField = 160;
    const bool field = line.size() > 8 && line.size() < longestField && line[0] == ' ' && isDigit(line[1]) &&
                       line.substr(2, 6) == ": len " && line.ends_with(';') && isDigit(line[8]);
    if (m_entry.kind != LineKind::Record || !m_prefix.empty() || m_raw.size() > maxTransactionText ||
        !(field || line.empty()))
        return false;
    m_entry.text += line;
    m_raw.append(line) += '\n';
    ++m_rawLines;
    return true;
}

void ReportParser::skip(int lines)
{
    endDeadlock();
    drainUnmarked(true);
    m_lineNumber += lines;
}

void ReportParser::finish()
{
    if (!m_partialLine.empty())
        feed("\n");
    m_live.cut = m_live.cut || (m_current && m_currentIsLive);
    endDeadlock();
    endLiveList();
    mergeRepeats(m_bestLive.transactions);
    drainUnmarked(true);
}

void ReportParser::readWrapped(std::string_view line, int depth)
{
    while (line.ends_with('\r'))
        line.remove_suffix(1);
    if (line.starts_with("\uFEFF"))
        line.remove_prefix(3);
    constexpr int deepestWrapping = 4;
    if (depth < deepestWrapping && contains(line, "\x1b["))
        return readWrapped(paste::withoutColours(line), depth + 1);
    if (depth < deepestWrapping && unwrap(line, depth))
        return;
    // Inside a statement's strings, a no-break space is data.
    if (contains(line, "\u00A0"))
        if (const auto plain = replaceAll(line, "\u00A0", " ");
            m_place != Place::Statement ||
            classifyLine(paste::withoutPrefix(plain, m_prefix), true).kind != LineKind::Other)
            return readLine(plain);
    readLine(line);
}

bool ReportParser::unwrap(std::string_view line, int depth)
{
    constexpr std::size_t shortestReport = 200;
    if (line.size() <= shortestReport && !line.starts_with('{'))
        return false;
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
        const bool ruleInString = kind == LineKind::Rule && m_place == Place::Statement && !m_currentIsLive &&
                                  std::ranges::count(m_current->transaction.sql, '\'') % 2 == 1;
        if (m_place == Place::Statement && (kind == LineKind::Other || kind == LineKind::Blank || ruleInString)) {
            auto& statement = m_current->transaction.sql;
            if (statement.append(bare).append("\n").size() > maxStatementLength)
                throw Error(say("line {}: a statement is longer than {} MB, which no server prints.", m_lineNumber,
                                maxStatementLength >> 20U));
        } else {
            dispatch(kind, trimRight(bare.substr(start)));
        }
    }
    leaveAbandoned(kind);
    if (m_current || m_marked) {
        ++m_rawLines;
        if ((m_raw.append(bare) += '\n').size() > maxTransactionText)
            throw Error(say("line {}: one transaction takes more than {} MB, which no server prints.", m_lineNumber,
                            maxTransactionText >> 20U));
    }
}

/// Nothing marks the end of a report that was cut, or of the last bare transaction before a log goes on.
void ReportParser::leaveAbandoned(LineKind kind)
{
    constexpr int mostStrayLines = 200;
    const bool stray = kind == LineKind::LogEntry || (kind == LineKind::Other && m_place != Place::Statement);
    m_strayLines = stray ? m_strayLines + 1 : kind == LineKind::Blank ? m_strayLines : 0;
    const bool complete = stray && m_current && !m_marked && !m_currentIsLive && m_entry.kind == LineKind::Other &&
                          m_current->structures.size() > 1 && !m_current->structures.back().locks.front().granted;
    if (complete || (m_strayLines > mostStrayLines && (m_current || m_marked)))
        endDeadlock();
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
    if (kind != LineKind::Other || isWholeEntry(m_entry.text))
        return false;
    const auto rest = trim(line);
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
    case LineKind::MemberMark:
        readMemberMark(text);
        // Some people join the mark and the line below it.
        if (const auto at = text.find(": TRANSACTION "); at != nowhere)
            beginTransaction(text.substr(at + 2), false);
        return;
    case LineKind::HoldsMark: return setRole(LockRole::Held);
    case LineKind::WaitingMark:
        // Under this mark Galera prints the victim's lock that the replicated write ran into.
        return setRole(m_deadlock.kind == DeadlockKind::ClusterConflict ? LockRole::Held : LockRole::Awaited);
    case LineKind::ConflictsMark: return setRole(LockRole::Conflicting);
    case LineKind::VictimMark:
        m_deadlock.victim = static_cast<int>(
            std::min<std::int64_t>(numberAfter(text.substr(text.find("WE")), "(").value_or(0), maxCycleLength + 1));
        m_raw.append(text).append("\n");
        return endDeadlock();
    case LineKind::Transaction:
    case LineKind::LiveTransaction: return beginTransaction(text, kind == LineKind::LiveTransaction);
    case LineKind::Counts: return isLooselySpaced(text) ? readCounts(squeeze(text)) : readCounts(text);
    case LineKind::Thread: return isLooselySpaced(text) ? readThread(squeeze(text)) : readThread(text);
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
    const auto mark = text.substr(contains(text, "*") ? text.find('*') : 0);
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

void ReportParser::readOther(std::string_view text)
{
    constexpr int linesToTimestamp = 4;
    if (m_place == Place::Heading) {
        // Either the rest of a wrapped heading, or a statement whose thread line is absent.
        if (text.starts_with('#') || !sql::startsStatement(text))
            return readCounts(text);
        m_current->transaction.sql.append(text).append("\n");
        m_place = Place::Statement;
    } else if (m_place == Place::LockList && (text.starts_with("...") || text.starts_with("[truncated]"))) {
        warn(m_lineNumber, say("part of the report was left out here."));
    } else if (m_deadlock.kind == DeadlockKind::ClusterConflict && contains(text, "WSREP: cluster conflict")) {
        m_deadlock.time = paste::timeIn(text);
        endDeadlock();
    } else if (m_place == Place::Outside && !m_marked) {
        // Without a banner, only a line that is little more than a timestamp can be the deadlock's.
        constexpr std::size_t longestTimeLine = 64;
        const bool afterBanner = m_linesSinceBanner > 0 && m_linesSinceBanner++ <= linesToTimestamp;
        if (auto time = afterBanner || text.size() < longestTimeLine ? paste::timeIn(text) : "";
            !time.empty() || !afterBanner)
            m_deadlock.time = std::move(time);
    }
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
    printed.rawLines = lines;
    if (m_currentIsLive) {
        m_live.raw += printed.raw;
        auto& listed = m_live.structuresListed[printed.transaction.thread];
        listed = std::max(listed, countStructures(printed));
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
