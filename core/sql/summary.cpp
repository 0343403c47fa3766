#include "core/sql/parser.h"

namespace lockscope::sql {
namespace {

void takeTables(Statement& statement)
{
    const auto& tree = *statement.tree;
    auto& tables = statement.tables;
    for (const auto& scope : tree.scopes)
        std::ranges::copy_if(scope.sources, std::back_inserter(tables),
                             [](const RowSource& source) { return !source.name.empty(); });
    const auto written = !tree.deletedFrom.empty() ? tree.deletedFrom.front()
                         : statement.verb == Verb::Update && !tree.assignments.empty()
                             ? tree.assignments.front().operands.front().qualifier
                             : "";
    if (const auto first =
            std::ranges::find_if(tables, [&](const RowSource& each) { return sameName(each.label(), written); });
        first != tables.end())
        std::rotate(tables.begin(), first, first + 1);
}

void takeConditions(Statement& statement, const Expression& bracketed)
{
    const auto& term = bracketed.bare();
    if (term.isOperator("AND")) {
        for (const auto& operand : term.operands)
            takeConditions(statement, operand);
        return;
    }
    if (term.span.empty())
        return;
    Condition condition{.text = term.isOperator("OR") ? fmt::format("({})", statement.at(term.span))
                                                      : statement.at(term.span)};
    constexpr std::array comparisons{"=", "<=>", "<", "<=", ">", ">=", "<>", "!=", "IN", "BETWEEN", "LIKE", "IS"};
    if (term.kind == Expression::Kind::Operator && has(comparisons, term.name)) {
        const auto& left = term.operands[0];
        const auto& right = term.operands[1];
        if (left.kind == Expression::Kind::Column)
            condition = {left.name, term.name, statement.at({right.span.begin, term.span.end}), condition.text,
                         left.qualifier};
        else if (term.name == "=" && left.kind == Expression::Kind::Literal && right.kind == Expression::Kind::Column)
            condition = {right.name, term.name, statement.at(left.span), condition.text, right.qualifier};
    }
    statement.conditions.push_back(std::move(condition));
}

} // namespace

void summarize(Statement& statement, const Expression* where)
{
    const auto& tree = *statement.tree;
    const auto textOf = [&](const Expression& expression) { return statement.at(expression.span); };
    takeTables(statement);
    if (where && (statement.verb == Verb::Select || statement.writes()))
        takeConditions(statement, *where);
    for (const auto& assignment : tree.assignments)
        statement.assignments.push_back({assignment.operands.front().name, textOf(assignment.operands.back())});
    for (const auto& row : tree.rows)
        statement.insertRows.push_back(mapped(row.operands, textOf));
    statement.selected = mapped(tree.scopes.front().selected, textOf);
    const auto isOfDictionary = [](const RowSource& source) { return sameName(source.schema, "information_schema"); };
    if (statement.verb == Verb::Select && !statement.opaque && statement.into.empty() && !statement.tables.empty() &&
        std::ranges::all_of(statement.tables, isOfDictionary) && !statement.applies({":=", "GET_LOCK"}))
        statement.kind = StatementClass::Inspection;
}

} // namespace lockscope::sql
