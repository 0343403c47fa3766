#include "core/masking/sentences.h"

#include "core/resources/own_words.h"
#include "core/sql/keywords.h"
#include "core/sql/lexer.h"

#include <regex>
#include <unordered_set>

namespace lockscope {
namespace {

constexpr std::string_view leftOut = "…";

/// Chinese sets no space around a key or a number, so its characters belong to no word.
bool isLatin(char c)
{
    return isAscii(c) && isWordByte(c);
}

std::size_t lengthWhile(std::string_view text, bool (*test)(char))
{
    return static_cast<std::size_t>(std::ranges::find_if_not(text, test) - text.begin());
}

bool isOwnWord(std::string_view word)
{
    static const auto words = [] {
        // The model names kinds of locks and members of a report outside any sentence.
        std::unordered_set<std::string> found{"ix",       "is",    "s",       "x",         "inc",
                                              "supremum", "mysql", "mariadb", "duplicate", "entry"};
        for (std::string_view rest = ownSentences(); !rest.empty();) {
            const auto length = lengthWhile(rest, isLatin);
            found.insert(lower(rest.substr(0, length)));
            rest.remove_prefix(std::max<std::size_t>(length, 1));
        }
        return found;
    }();
    return words.contains(lower(word)) || sql::isReserved(word);
}

class SentenceMasker {
public:
    SentenceMasker(std::string_view text, Disguise& disguise) : m_text(text), m_disguise(disguise) {}

    std::string run()
    {
        while (m_at < m_text.size()) {
            const auto rest = m_text.substr(m_at);
            if (const auto known = m_disguise.knownAt(rest))
                put(known->first, known->second);
            else if (const auto length = commentLength(rest); length > 0)
                put("", length);
            else if (rest[0] == '"' || (rest[0] == '\'' && !isApostrophe()))
                takeQuoted(rest);
            else if (isLatin(rest[0]))
                takeWord(rest);
            else if (!isAscii(rest[0]))
                takeForeign(rest);
            else
                put(rest.substr(0, 1), 1);
        }
        return std::move(m_result);
    }

private:
    void put(std::string_view masked, std::size_t length)
    {
        if (masked != leftOut || !trimRight(m_result).ends_with(leftOut))
            m_result += masked;
        m_at += length;
    }

    /// A quoted statement has lost its line breaks, so a comment in it lasts to the closing quotation mark.
    std::size_t commentLength(std::string_view rest) const
    {
        if (rest.starts_with("/*"))
            return contains(rest, "*/") ? rest.find("*/") + 2 : std::min(rest.find("”"), rest.size());
        const bool namesSession = rest.size() > 1 && isDigit(rest[1]) && !insideStatement();
        return rest.starts_with("-- ") || (rest.starts_with('#') && !namesSession)
                   ? std::min(rest.find("”"), rest.size())
                   : 0;
    }

    bool insideStatement() const
    {
        const auto before = m_text.substr(0, m_at);
        return contains(before, "“") && !contains(before.substr(before.rfind("“")), "”");
    }

    bool isApostrophe() const
    {
        const auto next = m_text.substr(m_at + 1, 2);
        return m_at > 1 && isLetter(m_text[m_at - 1]) && !insideStatement() &&
               (next == "s " || (m_text[m_at - 1] == 's' && next.starts_with(' ')));
    }

    /// Keys and error messages quote a value without escaping it, so where it ends is told by the values that are
    /// known.
    void takeQuoted(std::string_view rest)
    {
        constexpr std::size_t longestKey = 3072;
        const auto token = sql::tokenAt(rest, 0);
        auto inner = token.value();
        auto length = token.end();
        for (auto end = rest.substr(0, longestKey).rfind(rest[0]); end > 0; end = rest.rfind(rest[0], end - 1)) {
            if (m_disguise.hasStandIn(rest.substr(1, end - 1)) || rest.substr(end).starts_with("' for key ")) {
                inner = rest.substr(1, end - 1);
                length = end + 1;
                break;
            }
        }
        const bool namesKey = m_result.ends_with("for key ") && m_disguise.isPublic(inner.substr(inner.rfind('.') + 1));
        put(fmt::format("'{}'", namesKey ? inner : m_disguise.value(inner)), length);
    }

    /// Counts, and the numbers of steps and sessions, are no data.
    bool countsSomething(std::size_t length) const
    {
        const auto lead = trimRight(m_text.substr(0, m_at));
        const auto next = trimLeft(m_text.substr(m_at + length));
        const auto isAmong = [](std::string_view word, std::initializer_list<std::string_view> words) {
            return has(words, lower(word));
        };
        return !insideStatement() && !lead.ends_with('=') &&
               (lead.ends_with('#') ||
                isAmong(lead.substr(lead.find_last_of(" (") + 1),
                        {"step", "error", "error,", "line", "thread", "trx", "connection", "session", "transaction",
                         "mysql", "mariadb", "most", "than"}) ||
                isAmong(next.substr(0, lengthWhile(next, isLatin)),
                        {"row",          "rows",         "more",     "s",           "ms",           "mb",
                         "seconds",      "session",      "sessions", "transaction", "transactions", "locks",
                         "waits",        "order",        "orders",   "rounds",      "times",        "of",
                         "interleaving", "interleavings"}) ||
                // Other languages put their words elsewhere.
                (length <= 4 && !next.empty() && !isAscii(next[0]) &&
                 !m_disguise.hasStandIn(m_text.substr(m_at, length))));
    }

    void takeNumber(std::string_view rest)
    {
        static const std::regex moment(R"(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)");
        constexpr std::size_t momentLength = 19;
        if (const std::string start(rest.substr(0, momentLength)); m_result.ends_with(' ') && !insideStatement() &&
                                                                   std::regex_match(start, moment) &&
                                                                   !m_disguise.hasStandIn(start))
            return put(start, momentLength);
        auto length = lengthWhile(rest, [](char c) { return isLatin(c) || c == '.'; });
        while (rest[length - 1] == '.')
            --length;
        const auto number = rest.substr(0, length);
        put(!number.starts_with("0x") && countsSomething(length) ? std::string(number) : m_disguise.value(number),
            length);
    }

    void takeWord(std::string_view rest)
    {
        auto length = lengthWhile(rest, isLatin);
        const auto word = rest.substr(0, length);
        if (isDigit(word[0]) && (!m_disguise.isPublic(word) || looksNumeric(word)))
            return takeNumber(rest);
        put(m_disguise.isPublic(word) || isOwnWord(word) ? word : leftOut, length);
    }

    /// It stays as far as LockScope has a sentence with these very characters.
    void takeForeign(std::string_view rest)
    {
        const auto run = rest.substr(0, lengthWhile(rest, [](char c) { return !isAscii(c); }));
        std::string_view own;
        for (std::size_t count = 1; own.size() < run.size() && contains(ownSentences(), firstCharacters(run, count));
             ++count)
            own = firstCharacters(run, count);
        const bool isPunctuation =
            own.starts_with("\xE2") || own.starts_with("\xE3\x80") || own.starts_with("\xEF\xBC");
        if (own.size() == run.size() || isPunctuation || characterCount(own) > 1)
            put(own, own.size());
        else
            put(leftOut, std::max<std::size_t>(firstCharacters(run, 1).size(), 1));
    }

    std::string_view m_text;
    Disguise& m_disguise;
    std::size_t m_at = 0;
    std::string m_result;
};

} // namespace

std::string maskSentence(std::string_view text, Disguise& disguise)
{
    if (text.empty() || contains(ownSentences(), fmt::format("\n{}\n", text)))
        return std::string(text);
    const auto plain = disguise.withoutServerTexts(text);
    return SentenceMasker(plain, disguise).run();
}

} // namespace lockscope
