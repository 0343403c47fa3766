#include "core/sql/keywords.h"
#include "core/sql/parser.h"

namespace lockscope::sql {
namespace {

using Kind = Expression::Kind;

bool isPrefixOperator(const Token& token)
{
    return token.isAny({"-", "+", "~", "!", "NOT", "BINARY", "EXISTS"});
}

bool isReservedValue(const Token& token)
{
    return token.isAny({"NULL", "TRUE", "FALSE", "DEFAULT", "CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP",
                        "CURRENT_USER", "LOCALTIME", "LOCALTIMESTAMP", "UTC_DATE", "UTC_TIME", "UTC_TIMESTAMP"});
}

/// Any other reserved word in front of a bracket is a function, as IF and LEFT are.
bool isKeywordBeforeBracket(const Token& token)
{
    return token.isAny({"AND",       "OR",     "XOR",  "IN",    "IS",       "LIKE",          "BETWEEN",  "DIV",
                        "WHEN",      "THEN",   "ELSE", "AS",    "BY",       "SELECT",        "DISTINCT", "FROM",
                        "WHERE",     "HAVING", "ON",   "USING", "JOIN",     "STRAIGHT_JOIN", "UNION",    "EXCEPT",
                        "INTERSECT", "LIMIT",  "SET",  "FOR",   "RETURNING"});
}

Expression operation(std::string name, Expression first)
{
    Expression made{Kind::Operator, first.span, std::move(name)};
    made.operands.reserve(2);
    made.operands.push_back(std::move(first));
    return made;
}

/// Some functions take a unit or a type, which looks like a column.
void markKeywordArgument(Expression& call)
{
    if (call.operands.empty())
        return;
    auto& first = call.operands.front();
    auto* keyword = call.name == "CONVERT" && call.operands.size() == 2                         ? &call.operands.back()
                    : call.name == "EXTRACT" && first.operands.size() == 2                      ? first.operands.data()
                    : has(std::array{"TIMESTAMPDIFF", "TIMESTAMPADD", "GET_FORMAT"}, call.name) ? &first
                                                                                                : nullptr;
    if (keyword)
        *keyword = {Kind::Other, keyword->span};
}

} // namespace

void Parser::skip(Words words)
{
    while (accept(words)) {
    }
}

bool Parser::canName(const Token& token)
{
    // Under ANSI_QUOTES a name may have been lexed as a string.
    return token.kind == TokenKind::QuotedName || token.text.starts_with('"') ||
           (token.kind == TokenKind::Word && !isReserved(token.text));
}

Strings Parser::dottedName()
{
    Strings parts{take().value()};
    while (peek().is(".") && (peek(1).isName() || canName(peek(1)) || peek(1).is("*"))) {
        take();
        parts.push_back(take().value());
    }
    return parts;
}

bool Parser::atOperand() const
{
    const auto& token = peek();
    if (token.kind == TokenKind::Symbol)
        return token.isAny({"(", "?"}) || isPrefixOperator(token);
    return !atEnd() && (token.kind != TokenKind::Word || !isReserved(token.text) || isPrefixOperator(token) ||
                        isReservedValue(token) || token.isAny({"CASE", "INTERVAL"}) ||
                        (peek(1).is("(") && !isKeywordBeforeBracket(token)));
}

Expression Parser::expression()
{
    const Level level(m_depth);
    return chain("OR", {"OR", "||", "XOR", ":="}, &Parser::conjunction);
}

Expression Parser::conjunction()
{
    return chain("AND", {"AND", "&&"}, &Parser::comparison);
}

Expression Parser::chain(std::string_view name, Words operators, Expression (Parser::*operand)())
{
    auto first = (this->*operand)();
    if (!peek().isAny(operators))
        return first;
    auto all = operation(peek().is(":=") ? ":=" : std::string(name), std::move(first));
    while (accept(operators))
        all.operands.push_back((this->*operand)());
    all.span.end = taken();
    return all;
}

Expression Parser::comparison()
{
    if (const auto begin = peek().offset; accept({"NOT"})) {
        const Level level(m_depth);
        auto negated = operation("NOT", comparison());
        negated.span.begin = begin;
        return negated;
    }
    auto left = arithmetic();
    for (int links = 0;; ++links) {
        const std::size_t prefix = peek().isAny({"NOT", "SOUNDS", "MEMBER"}) ? 1 : 0;
        if (!peek(prefix).isAny({"IN", "BETWEEN", "LIKE", "REGEXP", "RLIKE"}) &&
            !(peek().is("MEMBER") && peek(1).is("OF")) &&
            !peek().isAny({"=", "<=>", "<", "<=", ">", ">=", "<>", "!=", "IS"}))
            return left;
        if (links > deepestNesting)
            throw TooDeep();
        auto name = upper(take().text);
        if (prefix > 0)
            name += " " + upper(take().text);
        left = operation(std::move(name), std::move(left));
        if (const auto begin = peek().offset; left.name == "IS") {
            accept({"NOT"});
            require(accept({"NULL", "TRUE", "FALSE", "UNKNOWN"}));
            left.operands.push_back({Kind::Other, since(begin)});
        } else {
            left.operands.push_back(arithmetic());
            if (accept({left.name.ends_with("BETWEEN") ? "AND" : "ESCAPE"}))
                left.operands.push_back(arithmetic());
        }
        left.span.end = taken();
    }
}

bool Parser::acceptArithmetic()
{
    // The lexer gives `->`, `->>`, `<<` and `>>` sign by sign.
    const auto joins = [this](std::string_view sign) { return peek().is(sign) && peek().offset == taken(); };
    if (peek().isAny({"<", ">"}) && peek(1).text == peek().text && peek(1).offset == peek().end()) {
        m_at += 2;
        return true;
    }
    const bool minus = peek().is("-");
    if (!accept({"+", "-", "*", "/", "%", "DIV", "MOD", "|", "&", "^"}))
        return false;
    while (minus && joins(">"))
        take();
    return true;
}

Expression Parser::arithmetic()
{
    auto first = unary();
    const auto& sign = peek();
    if (!acceptArithmetic())
        return first;
    auto all = operation(upper(sign.text), std::move(first));
    do
        all.operands.push_back(unary());
    while (acceptArithmetic());
    all.span.end = taken();
    return all;
}

Expression Parser::unary()
{
    const auto& first = peek();
    // Reserved words that are values of settings.
    if (m_statement.verb == Verb::Set && first.isAny({"ON", "ALL", "BINARY"}) &&
        (peek(1).kind == TokenKind::End || peek(1).is(",")))
        return {Kind::Other, {first.offset, take().end()}};
    const bool signsLiteral =
        (first.is("-") && peek(1).kind == TokenKind::Number) || (first.is("BINARY") && peek(1).isLiteral());
    const bool isInterval = first.is("INTERVAL");
    if (isInterval || (isPrefixOperator(first) && !signsLiteral)) {
        const Level level(m_depth);
        take();
        auto made = operation(upper(first.text), isInterval ? arithmetic() : unary());
        if (isInterval && peek().kind == TokenKind::Word && (contains(peek().text, "_") || canName(peek())))
            take();
        made.span = since(first.offset);
        return made;
    }
    auto operand = primary();
    if (accept({"COLLATE"})) {
        take();
        operand = operation("COLLATE", std::move(operand));
        operand.span.end = taken();
    }
    return operand;
}

Expression Parser::primary()
{
    const auto& first = peek();
    const bool introduces = (first.isAny({"-", "BINARY", "DATE", "TIME", "TIMESTAMP", "N"}) ||
                             (first.kind == TokenKind::Word && first.text.starts_with('_'))) &&
                            peek(1).isLiteral();
    if (introduces || (first.isLiteral() && !(canName(first) && peek(1).is("."))))
        return literal();
    if (first.is("(") || (first.is("ROW") && peek(1).is("(") && accept({"ROW"})))
        return brackets();
    if (first.is("CASE"))
        return caseExpression();

    if (!atOperand()) {
        require(false);
        return {Kind::Other, since(taken())};
    }
    if (first.kind == TokenKind::Variable)
        return {Kind::Variable, {first.offset, take().end()}, lower(first.text)};
    if (first.is("?") || (isReservedValue(first) && !peek(1).is("(")))
        return {first.is("?") ? Kind::Placeholder : Kind::Other, {first.offset, take().end()}};
    return named();
}

Expression Parser::literal()
{
    const auto& first = take();
    const auto& token = first.isLiteral() ? first : take();
    Expression made{.kind = Kind::Literal, .value = {first.is("-") ? first.offset : token.offset, token.end()}};
    // Strings side by side are one value, which no single token holds.
    while (token.kind == TokenKind::String && peek().kind == TokenKind::String && take().isLiteral())
        made.kind = Kind::Other;
    made.span = since(first.offset);
    return made;
}

Expression Parser::named()
{
    const auto begin = peek().offset;
    if (peek().is("NEXT") && peek(1).is("VALUE") && peek(2).is("FOR")) {
        m_at += 3;
        dottedName();
        return {Kind::Call, since(begin), "NEXTVAL"};
    }
    auto parts = dottedName();
    Expression made{Kind::Column, {}, std::move(parts.back()), parts.size() > 1 ? parts[parts.size() - 2] : ""};
    if (peek().is("(")) {
        auto arguments = brackets();
        made = {Kind::Call,
                {},
                upper(made.name),
                std::move(made.qualifier),
                arguments.kind == Kind::List ? std::move(arguments.operands) : Expressions{arguments}};
        markKeywordArgument(made);
        if (accept({"OVER", "AGAINST"}))
            made.operands.push_back(peek().is("(") ? brackets() : Expression{Kind::Other, since(take().offset)});
    }
    made.span = since(begin);
    return made;
}

Expression Parser::caseExpression()
{
    Expression made{Kind::Operator, {take().offset}, "CASE"};
    if (!peek().is("WHEN"))
        made.operands.push_back(expression());
    while (peek().isAny({"WHEN", "THEN", "ELSE"}))
        made.operands.push_back(take().is("WHEN") ? operation("WHEN", expression()) : expression());
    require(accept({"END"}));
    made.span.end = taken();
    return made;
}

Expression Parser::brackets()
{
    const Level level(m_depth);
    const Level open(m_brackets);
    Expression made{Kind::List, {take().offset}};
    if (opensQuery(peek())) {
        made.kind = Kind::Query;
        subquery();
    }
    made.operands = items(nullptr);
    require(accept({")"}));
    made.span.end = taken();
    return made;
}

Expression Parser::item(Stop stop)
{
    Expression all{Kind::Other, {peek().offset}};
    bool onlyOperands = true;
    while (!atEnd() && !peek().isAny({",", ")"}) && !(stop && (this->*stop)())) {
        if (peek().is("SELECT")) {
            subquery();
        } else if (atOperand()) {
            all.operands.push_back(expression());
            continue;
        } else if (const auto& keyword = take(); keyword.isAny({"AS", "USING"}) && !peek().isAny({"(", ")", ","})) {
            // An alias, a type or a character set is no column.
            all.name = take().value();
        } else {
            require(!keyword.is(";"));
        }
        onlyOperands = false;
    }
    all.span = since(all.span.begin);
    return onlyOperands && all.operands.size() == 1 ? std::move(all.operands.front()) : std::move(all);
}

Expressions Parser::items(Stop stop)
{
    Expressions all;
    do {
        if (auto next = item(stop); !next.span.empty())
            all.push_back(std::move(next));
    } while (accept({","}));
    return all;
}

} // namespace lockscope::sql
