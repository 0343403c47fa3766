#include "core/present/masking/sentences.h"

#include "core/present/resources/own_words.h"
#include "core/sql/keywords.h"
#include "core/sql/lexer.h"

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

bool isPunctuation(std::string_view text)
{
    return text.starts_with("\xE2\x80") || text.starts_with("\xE3\x80") || text.starts_with("\xEF\xBC");
}

/// Of the letters outside ASCII that the text starts with.
std::size_t foreignLength(std::string_view text)
{
    std::size_t length = 0;
    while (length < text.size() && !isAscii(text[length]) && !isPunctuation(text.substr(length)))
        length += std::max<std::size_t>(firstCharacters(text.substr(length), 1).size(), 1);
    return length;
}

const std::unordered_set<std::string>& ownWords()
{
    static const auto words = [] {
        // The model names kinds of locks and members of a report outside any sentence.
        std::unordered_set<std::string> found{"ix",       "is",    "s",       "x",         "inc",
                                              "supremum", "mysql", "mariadb", "duplicate", "entry"};
        for (std::string_view rest = ownSentences(); !rest.empty();) {
            const auto length = std::max(lengthWhile(rest, isLatin), foreignLength(rest));
            found.insert(lower(rest.substr(0, length)));
            rest.remove_prefix(std::max(length, firstCharacters(rest, 1).size()));
        }
        return found;
    }();
    return words;
}

class SentenceMasker {
public:
    SentenceMasker(std::string_view text, Disguise& disguise) : m_text(text), m_disguise(disguise) {}

    std::string run()
    {
        while (m_at < m_text.size()) {
            const auto rest = m_text.substr(m_at);
            if (const auto account = accountLength(rest); account > 0)
                put(m_disguise.account(rest.substr(0, account)), account);
            else if (const auto known = m_disguise.knownAt(rest))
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

        constexpr std::size_t momentLength = 19;
        if (const std::string start(rest.substr(0, momentLength)); m_result.ends_with(' ') && !insideStatement() &&
                                                                   hasShape(start, "0000-00-00 00:00:00") &&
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
        put(m_disguise.isPublic(word) || ownWords().contains(lower(word)) || sql::isReserved(word) ? word : leftOut,
            length);
    }

    /// Such scripts set no spaces, so the longest phrase that LockScope has between its own breaks takes a word's
    /// place.
    void takeForeign(std::string_view rest)
    {
        auto run = rest.substr(0, foreignLength(rest));
        if (run.empty())
            return put(firstCharacters(rest, 1), std::max<std::size_t>(firstCharacters(rest, 1).size(), 1));
        while (!run.empty() && !ownWords().contains(std::string(run)))
            run.remove_suffix(1);
        put(run.empty() ? leftOut : run, run.empty() ? foreignLength(rest) : run.size());
    }

    /// `user@host`; 0 if the text does not start with one.
    static std::size_t accountLength(std::string_view rest)
    {
        auto run =
            rest.substr(0, lengthWhile(rest, [](char c) { return isWordByte(c) || c == '@' || c == '.' || c == '-'; }));
        run = run.substr(0, run.find_last_not_of(".-") + 1);
        return isWordByte(rest[0]) && !isPunctuation(rest) && contains(run, "@") && !run.ends_with('@') ? run.size()
                                                                                                        : 0;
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
