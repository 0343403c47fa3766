#include "core/input/report/line_kind.h"

#include "core/input/report/scan.h"

namespace lockscope {
namespace {

bool isFieldLine(std::string_view text)
{
    const auto colon = static_cast<std::size_t>(std::ranges::find_if_not(text, isDigit) - text.begin());
    if (colon == 0 || colon == text.size() || text[colon] != ':')
        return false;
    const auto body = trimLeft(text.substr(colon + 1));
    return body.starts_with("len") || body.starts_with("SQL ");
}

bool isLogEntry(std::string_view text)
{
    const auto head = text.substr(0, 64);
    return isDigit(text[0]) && (contains(head, " [Note] ") || contains(head, " [Warning] ") ||
                                contains(head, " [ERROR] ") || contains(head, " [System] "));
}

bool isTransactionLine(std::string_view text)
{
    const auto comma = text.find(',');
    const auto state = comma > 48 ? "" : trimLeft(text.substr(comma + 1));
    return state.starts_with("ACTIVE") || state.starts_with("not started") || state.starts_with("COMMITTED") ||
           state.starts_with("FORCED");
}

/// The `***` lines. Markdown and log prefixes change what is around the stars, and their number, even to none.
LineKind markKind(std::string_view text, bool inStatement)
{
    const auto stars = text.find('*');
    if (stars == nowhere ? !contains("(`WCH", text.substr(0, 1))
                         : inStatement && stars > 1 && !isDigit(text[0]) && !text.starts_with("InnoDB"))
        return LineKind::Other;
    auto rest = text.substr(std::min(text.find_first_not_of("*`\\ \t", stars == nowhere ? 0 : stars), text.size()));
    if (rest.starts_with('(') && contains(rest.substr(0, 7), ")"))
        rest = trimLeft(rest.substr(rest.find(')') + 1));
    const auto squeezed = isLooselySpaced(rest.substr(0, 40)) ? squeeze(rest.substr(0, 40)) : std::string();
    const auto words = squeezed.empty() ? rest : std::string_view(squeezed);
    if (words.starts_with("TRANSACTION:") || words.starts_with("Priority TRANSACTION") ||
        words.starts_with("Victim TRANSACTION"))
        return LineKind::MemberMark;
    if (words.starts_with("HOLDS THE LOCK"))
        return LineKind::HoldsMark;
    if (words.starts_with("WAITING FOR THIS LOCK"))
        return LineKind::WaitingMark;
    if (words.starts_with("CONFLICTING WITH"))
        return LineKind::ConflictsMark;
    return words.starts_with("WE ROLL BACK") ? LineKind::VictimMark : LineKind::Other;
}

bool startsWithWords(std::string_view text, std::string_view words)
{
    return text[0] == words[0] &&
           (text.starts_with(words) ||
            (text.size() > 1 && text[1] == words[1] && isLooselySpaced(text.substr(0, words.size() + 4)) &&
             squeeze(text.substr(0, 3 * words.size())).starts_with(words)));
}

LineKind bodyKind(std::string_view text)
{
    if (startsWithWords(text, "RECORD LOCKS space") || startsWithWords(text, "RECORD LOCKS page") ||
        startsWithWords(text, "TABLE LOCK table") ||
        (text.starts_with("RECORD LOCKS") && text.find_first_of("`_.<[") != nowhere))
        return LineKind::Lock;
    if (text.starts_with("TRANSACTION ") && isTransactionLine(text))
        return LineKind::Transaction;
    if (text.starts_with("---TRANSACTION ") && isTransactionLine(text))
        return LineKind::LiveTransaction;
    if (text.starts_with("Trx read view") || text.starts_with("Trx #rec lock") ||
        text.starts_with("LOCK BLOCKING MySQL thread"))
        return LineKind::ReadView;
    if (text.starts_with("------- TRX HAS BEEN WAITING"))
        return LineKind::LiveWait;
    return text.size() >= 7 && text.find_first_not_of("-= ") == nowhere ? LineKind::Rule : LineKind::Other;
}

LineKind headingKind(std::string_view text)
{
    if (startsWithWords(text, "Record lock, heap"))
        return LineKind::Record;
    if (startsWithWords(text, "MySQL thread id") || startsWithWords(text, "MariaDB thread id"))
        return LineKind::Thread;
    if (startsWithWords(text, "mysql tables in use") || contains(text.substr(0, 48), "struct(s)"))
        return LineKind::Counts;
    if (text == "TRANSACTIONS" || text.starts_with("LIST OF TRANSACTIONS"))
        return LineKind::LiveSection;
    if (text == "FILE I/O" || text.starts_with("END OF INNODB MONITOR") || text.starts_with("LATEST FOREIGN KEY ERROR"))
        return LineKind::OtherSection;
    if (contains(text, "LOCKS PRINTED FOR THIS TRX"))
        return LineKind::Suppressed;
    if (text.starts_with("... truncated..."))
        return LineKind::Truncated;
    return LineKind::Other;
}

} // namespace

ClassifiedLine classifyLine(std::string_view line, bool inStatement)
{
    const auto text = trim(line);
    if (text.empty())
        return {LineKind::Blank};
    const auto indent = line.size() - trimLeft(line).size();
    if (!inStatement && isFieldLine(text))
        return {LineKind::Field, indent};
    if (const auto kind = bodyKind(text); kind != LineKind::Other)
        return {kind, indent};
    if (const auto kind = inStatement ? LineKind::Other : headingKind(text); kind != LineKind::Other)
        return {kind, indent};
    if (const auto kind = markKind(text, inStatement); kind != LineKind::Other)
        return {kind, indent};
    if (!inStatement || isDigit(text[0])) {
        if (contains(text, "deadlock detected, dumping") || text.ends_with("LATEST DETECTED DEADLOCK"))
            return {LineKind::Banner, indent};
        if (contains(text, "TOO DEEP OR LONG SEARCH"))
            return {LineKind::TooDeep, indent};
    }
    // A transaction's first line is unmistakable, so it is what reveals a prefix.
    if (const auto at = inStatement ? nowhere : line.find("TRANSACTION ");
        at != nowhere && isTransactionLine(line.substr(at)))
        return line.substr(0, at).ends_with("---") ? ClassifiedLine{LineKind::LiveTransaction, at - 3}
                                                   : ClassifiedLine{LineKind::Transaction, at};
    return {isLogEntry(text) ? LineKind::LogEntry : LineKind::Other, indent};
}

} // namespace lockscope
