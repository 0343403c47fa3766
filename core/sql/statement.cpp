#include "core/sql/statement.h"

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
