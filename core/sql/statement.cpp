#include "core/sql/statement.h"

#include "core/sql/lexer.h"
#include "core/sql/names.h"
#include "core/sql/parser.h"
#include "core/sql/statement.h"

namespace lockscope::sql {
const std::shared_ptr<const Tree>& emptyTree()
{
    static const auto tree = std::make_shared<const Tree>(Tree{{Scope()}});
    return tree;
}

std::string Statement::with(Span span, std::string_view replacement) const
{
    return std::string(trimRight(text.substr(0, span.begin).append(replacement).append(text.substr(span.end))));
}

bool Statement::uses(std::string_view tableName) const
{
    return std::ranges::any_of(tables, [&](const RowSource& each) { return sameName(each.name, tableName); });
}

bool Statement::applies(std::initializer_list<std::string_view> names) const
{
    if (opaque)
        return mentions(text, names);
    bool found = false;
    forEachPart(*tree, [&](const Expression& part) {
        found |=
            (part.kind == Expression::Kind::Call || part.kind == Expression::Kind::Operator) && has(names, part.name);
    });
    return found;
}

Strings Statement::calls() const
{
    auto names = opaque ? mapped(namesIn(text), upper) : Strings();
    forEachPart(*tree, [&](const Expression& part) {
        if (part.kind == Expression::Kind::Call)
            addOnce(names, part.name);
    });
    return names;
}

std::string Statement::withParts(const std::function<std::optional<std::string>(const Expression&)>& replacement) const
{
    std::vector<const Expression*> parts;
    forEachPart(*tree, [&](const Expression& part) { parts.push_back(&part); });
    std::ranges::stable_sort(parts, {}, [](const Expression* part) { return part->span.begin; });
    std::string result;
    std::size_t copied = 0;
    for (const auto* part : parts) {
        if (const auto replaced = part->span.begin < copied || part->span.empty() ? std::nullopt : replacement(*part)) {
            result.append(at({copied, part->span.begin})).append(*replaced);
            copied = part->span.end;
        }
    }
    return result.append(text, copied);
}

const Expression* Expression::convertedLiteral() const
{
    constexpr std::array conversions{"UUID_TO_BIN", "UNHEX", "CAST", "CONVERT", "LOWER", "UPPER", "INET_ATON"};
    const auto* inner = &bare();
    if (inner->kind == Kind::Call && has(conversions, inner->name) && !inner->operands.empty()) {
        inner = &inner->operands.front();
        // The item also holds `AS type` or `USING charset`.
        if (inner->kind == Kind::Other && !inner->operands.empty())
            inner = &inner->operands.front();
    }
    return inner->kind == Kind::Literal ? inner : nullptr;
}

std::optional<std::string> Statement::equality(std::string_view column) const
{
    const auto* found =
        findIf(conditions, [&](const Condition& each) { return each.op == "=" && sameName(each.column, column); });
    return found ? std::optional(found->value) : std::nullopt;
}

const Assignment* Statement::assignment(std::string_view column) const
{
    return findIf(assignments, [&](const Assignment& each) { return sameName(each.column, column); });
}

Statement analyze(std::string_view text)
{
    Statement statement{.text = std::string(text)};
    Parser(statement).run();
    return statement;
}

Statement analyzeExpression(std::string_view expression)
{
    return analyze(fmt::format("SELECT {}", expression));
}

std::string
withParts(std::string_view expression,
          const std::function<std::optional<std::string>(const Expression& part, const Statement& query)>& replacement)
{
    const auto query = analyzeExpression(expression);
    return query.withParts([&](const Expression& part) { return replacement(part, query); })
        .substr(query.text.size() - expression.size());
}

bool readsColumn(std::string_view expression, std::string_view column)
{
    const auto statement = analyzeExpression(expression);
    bool found = false;
    for (const auto& item : statement.tree->scopes.front().selected)
        forEachPart(item, [&](const Expression& part) {
            found |= part.kind == Expression::Kind::Column && sameName(part.name, column);
        });
    return found;
}

bool isConstant(std::string_view expression)
{
    const auto tokens = tokenize(expression);
    return (tokens.size() == 1 && tokens[0].isLiteral()) ||
           (tokens.size() == 2 && tokens[0].is("-") && tokens[1].kind == TokenKind::Number);
}

std::string asOperand(std::string_view expression)
{
    const auto query = analyzeExpression(expression);
    const auto& items = query.tree->scopes.front().selected;
    const bool isOneTerm = !query.opaque && items.size() == 1 && items.front().kind != Expression::Kind::Operator;
    return isOneTerm ? std::string(expression) : fmt::format("({})", expression);
}

std::string constantValue(std::string_view expression)
{
    const auto tokens = tokenize(expression);
    return tokens.size() == 1 ? tokens[0].value() : std::string(trim(expression));
}

Strings splitList(std::string_view text)
{
    Strings items;
    std::optional<Span> item;
    int depth = 0;
    const auto flush = [&] {
        if (item)
            items.emplace_back(text.substr(item->begin, item->end - item->begin));
        item.reset();
    };
    for (const auto& token : tokenize(text)) {
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        if (depth == 0 && token.is(","))
            flush();
        else
            item = Span{item ? item->begin : token.offset, token.end()};
    }
    flush();
    return items;
}

Strings bracketedList(std::string_view text)
{
    text = trim(text);
    return splitList(text.starts_with('(') && text.ends_with(')') ? text.substr(1, text.size() - 2) : text);
}

Strings variablesIn(std::string_view text)
{
    Strings names;
    for (const auto& token : tokenize(text))
        if (token.kind == TokenKind::Variable && !token.text.starts_with("@@"))
            addOnce(names, lower(token.text));
    return names;
}

} // namespace lockscope::sql
