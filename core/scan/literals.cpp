#include "core/scan/literals.h"

#include <map>

namespace lockscope::scan {
namespace {

/// Tokens from `begin` up to `end`.
struct TokenRange {
    std::size_t begin = 0;
    std::size_t end = 0;
};

class LiteralFinder {
public:
    explicit LiteralFinder(const sql::Tokens& tokens) : m_tokens(tokens), m_closing(tokens.size(), tokens.size())
    {
        std::vector<std::size_t> open;
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (tokens[i].is("(")) {
                open.push_back(i);
            } else if (tokens[i].is(")") && !open.empty()) {
                m_closing[open.back()] = i;
                open.pop_back();
            }
        }
    }

    std::vector<Literal> run()
    {
        const bool inserts = at(0).isAny({"INSERT", "REPLACE"});
        if (inserts)
            readInsertedRows();
        auto ofEquals = Use::Lookup;
        for (std::size_t i = 0; i < m_tokens.size(); ++i) {
            const auto& token = at(i);
            if (token.is("SET") || (token.is("UPDATE") && at(i - 1).is("KEY")))
                ofEquals = inserts && token.is("SET") ? Use::Inserted : Use::Assigned;
            else if (token.is("WHERE"))
                ofEquals = Use::Lookup;
            else if (token.isAny({"GET_LOCK", "RELEASE_LOCK"}) && at(i + 1).is("("))
                take({i + 2, operandEnd(i + 2)}, {.use = Use::LockName});
            else if (token.is("("))
                readBracket(i);
            else if (token.isName())
                readComparison(i, ofEquals);
            else if (token.isLiteral())
                take({i, i + 1}, {});
        }
        return mapped(m_found, [](const auto& entry) { return entry.second; });
    }

private:
    const sql::Token& at(std::size_t i) const
    {
        static const sql::Token end;
        return i < m_tokens.size() ? m_tokens[i] : end;
    }

    std::size_t after(std::size_t i) const { return (at(i).is("(") ? m_closing[i] : i) + 1; }

    std::vector<TokenRange> itemsIn(std::size_t bracket) const
    {
        return at(bracket).is("(") ? items({bracket + 1, m_closing[bracket]}) : std::vector<TokenRange>{};
    }

    std::vector<TokenRange> items(TokenRange list) const
    {
        std::vector<TokenRange> result{{list.begin, list.end}};
        for (auto i = list.begin; i < list.end; i = after(i)) {
            if (at(i).is(",")) {
                result.back().end = i;
                result.push_back({i + 1, list.end});
            }
        }
        return result;
    }

    bool isPrefix(std::size_t i) const
    {
        return at(i).isAny({"-", "BINARY", "DATE", "TIMESTAMP", "N"}) ||
               (at(i).kind == sql::TokenKind::Word && at(i).text.starts_with('_'));
    }

    std::size_t operandEnd(std::size_t i) const
    {
        if (isPrefix(i) && at(i + 1).isLiteral())
            return i + 2;
        return after(at(i).kind == sql::TokenKind::Word && at(i + 1).is("(") ? i + 1 : i);
    }

    /// Takes the range if it is one literal, bare or in a conversion.
    void take(TokenRange range, Literal literal)
    {
        if (range.end > m_tokens.size() || operandEnd(range.begin) != range.end)
            return;
        auto i = range.begin;
        i += at(i).isAny({"UUID_TO_BIN", "UNHEX", "CAST", "CONVERT", "LOWER", "UPPER", "INET_ATON"}) ? 1U : 0U;
        const bool bracketed = at(i).is("(");
        i += bracketed ? 1U : 0U;
        const bool negative = at(i).is("-");
        i += isPrefix(i) ? 1U : 0U;
        if (!at(i).isLiteral() || (bracketed && !at(i + 1).isAny({")", ",", "AS", "USING"})))
            return;
        literal.span = {at(negative ? i - 1 : i).offset, at(i).end()};
        literal.expression = {at(range.begin).offset, at(range.end - 1).end()};
        m_found.try_emplace(i, std::move(literal));
    }

    Literal columnEndingAt(std::size_t i, Use use) const
    {
        return {.use = use, .qualifier = at(i - 1).is(".") ? at(i - 2).value() : "", .column = at(i).value()};
    }

    void readInsertedRows()
    {
        std::size_t i = 0;
        std::vector<TokenRange> columns;
        for (; i < m_tokens.size() && !at(i).isAny({"VALUES", "VALUE", "SELECT", "SET"}); i = after(i))
            columns = itemsIn(i);
        const auto takeRow = [&](const std::vector<TokenRange>& values, int row, Use use) {
            for (std::size_t n = 0; n < values.size(); ++n)
                take(values[n], {.use = use,
                                 .column = n < columns.size() ? at(columns[n].end - 1).value() : "",
                                 .position = static_cast<int>(n),
                                 .row = row});
        };
        if (at(i).is("SELECT")) {
            auto end = i;
            while (end < m_tokens.size() && !at(end).is("FROM"))
                end = after(end);
            takeRow(items({i + 1, end}), 0, Use::Assigned);
        } else if (!at(i).is("SET")) {
            for (int row = 0; at(i + 1).is("(") && (row == 0 || at(i).is(",")); i = after(i + 1))
                takeRow(itemsIn(i + 1), row++, Use::Inserted);
        }
    }

    /// The arguments of a CALL, or `(a, b) IN ((1, 2), (3, 4))`.
    void readBracket(std::size_t i)
    {
        const auto next = after(i);
        if (at(0).is("CALL")) {
            for (const auto argument : itemsIn(i))
                take(argument, {.use = Use::Argument});
        } else if (at(next).isAny({"IN", "="}) && at(next + 1).is("(")) {
            const auto columns = itemsIn(i);
            int row = 0;
            for (const auto tuple : at(next).is("IN") ? itemsIn(next + 1) : std::vector<TokenRange>{{next + 1}}) {
                const auto values = itemsIn(tuple.begin);
                for (std::size_t n = 0; n < std::min(values.size(), columns.size()); ++n) {
                    auto literal = columnEndingAt(columns[n].end - 1, Use::Lookup);
                    literal.row = row;
                    take(values[n], std::move(literal));
                }
                ++row;
            }
        }
    }

    void readComparison(std::size_t i, Use ofEquals)
    {
        const auto operand = [&](std::size_t begin, Use use) {
            const auto end = operandEnd(begin);
            if (!at(end).isAny({"+", "-", "*", "/", "%"}))
                take({begin, end}, columnEndingAt(i, use));
            return end;
        };
        const auto before = at(i - 1).is(".") ? i - 3 : i - 1;
        const bool inCase = at(before).is("WHEN") || (at(before).is("(") && at(before - 1).is("WHEN"));
        const bool negated = at(i + 1).is("NOT");
        const auto op = i + (negated ? 2 : 1);
        if (at(op).isAny({"=", "<=>"})) {
            operand(op + 1, inCase ? Use::Compared : ofEquals);
        } else if (at(op).isAny({"<", ">", "<=", ">=", "<>", "!="})) {
            operand(op + 1, Use::Compared);
        } else if (at(op).is("BETWEEN")) {
            operand(operand(op + 1, Use::Compared) + 1, Use::Compared);
        } else if (at(op).is("IN")) {
            for (const auto item : itemsIn(op + 1))
                take(item, columnEndingAt(i, negated ? Use::Compared : Use::Lookup));
        } else if (at(before).is("CASE")) {
            for (auto n = op; n < m_tokens.size() && !at(n).isAny({"END", "CASE"}); n = after(n))
                if (at(n).is("WHEN"))
                    operand(n + 1, Use::Compared);
        }
    }

    const sql::Tokens& m_tokens;
    std::vector<std::size_t> m_closing;
    std::map<std::size_t, Literal> m_found;
};

} // namespace

std::vector<Literal> findLiterals(const sql::Tokens& tokens)
{
    return LiteralFinder(tokens).run();
}

std::string valueOf(std::string_view literal)
{
    const auto token = sql::tokenAt(literal, 0);
    return token.kind == sql::TokenKind::String ? token.value() : std::string(literal);
}

bool sortsBefore(const std::string& a, const std::string& b)
{
    const auto first = toNumber<std::int64_t>(a);
    const auto second = toNumber<std::int64_t>(b);
    if (first && second)
        return *first < *second;
    return first || second ? first.has_value() : std::pair(lower(a), a) < std::pair(lower(b), b);
}

} // namespace lockscope::scan
