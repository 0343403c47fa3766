#include "core/sql/column_uses.h"

#include <map>
#include <span>

namespace lockscope::sql {
namespace {

std::string mirrored(const std::string& op)
{
    static const std::map<std::string, std::string> mirrors{{"<", ">"}, {"<=", ">="}, {">", "<"}, {">=", "<="}};
    return mirrors.contains(op) ? mirrors.at(op) : op;
}

std::string negated(const std::string& op)
{
    static const std::map<std::string, std::string> opposites{{"=", "<>"}, {"<=>", "<>"}, {"<>", "="}, {"!=", "="},
                                                              {"<", ">="}, {"<=", ">"},   {">", "<="}, {">=", "<"}};
    return opposites.contains(op) ? opposites.at(op) : op.starts_with("NOT ") ? op.substr(4) : "NOT " + op;
}

class ColumnCollector {
public:
    explicit ColumnCollector(const Statement& statement) : m_statement(statement) {}

    std::vector<ColumnUse> run()
    {
        const auto& tree = *m_statement.tree;
        const auto takeAll = [this](const Expressions& expressions, bool inCondition) {
            for (const auto& expression : expressions)
                take(expression, {.inCondition = inCondition}, false);
        };
        takeAll(tree.rows, false);
        takeAll(tree.assignments, false);
        for (const auto& scope : tree.scopes) {
            takeAll(scope.selected, false);
            takeAll(scope.others, true);
        }
        std::ranges::sort(m_uses, {}, &ColumnUse::offset);
        return std::move(m_uses);
    }

private:
    void take(const Expression& bracketed, ColumnUse use, bool underNot)
    {
        const auto& expression = bracketed.bare();
        if (expression.kind == Expression::Kind::Column && expression.name != "*") {
            std::tie(use.name, use.qualifier, use.offset) =
                std::tie(expression.name, expression.qualifier, expression.span.begin);
            m_uses.push_back(std::move(use));
            return;
        }
        const bool isLogic =
            expression.isOperator("NOT") || expression.isOperator("AND") || expression.isOperator("OR");
        for (const auto& operand : expression.operands) {
            ColumnUse inner{.inCondition = use.inCondition};
            if (expression.kind == Expression::Kind::Operator && !isLogic &&
                operand.bare().kind == Expression::Kind::Column)
                describe(inner, expression, operand, underNot);
            take(operand, std::move(inner), isLogic && underNot != expression.isOperator("NOT"));
        }
    }

    void describe(ColumnUse& use, const Expression& operation, const Expression& column, bool underNot) const
    {
        use.op = &column == operation.operands.data() ? operation.name : mirrored(operation.name);
        use.op = underNot ? negated(use.op) : use.op;
        for (const auto& other : operation.operands) {
            if (&other == &column)
                continue;
            use.joined |= other.bare().kind == Expression::Kind::Column;
            for (const auto& item :
                 other.kind == Expression::Kind::List ? std::span(other.operands) : std::span(&other, 1))
                addIfConstant(use, item.bare());
        }
    }

    void addIfConstant(ColumnUse& use, const Expression& value) const
    {
        const auto text = m_statement.at(value.kind == Expression::Kind::Literal ? value.value : value.span);
        if (value.kind == Expression::Kind::Other && containsName({"TRUE", "FALSE"}, text))
            use.constants.emplace_back(sameName(text, "TRUE") ? "1" : "0");
        else if (value.convertedLiteral() || (use.op == "IS" && sameName(text, "NULL")))
            use.constants.push_back(text);
    }

    const Statement& m_statement;
    std::vector<ColumnUse> m_uses;
};

/// The first place where the term has the column, other than as an upsert's `VALUES(column)`.
const Expression* storedValueIn(const Expression& term, const std::string& column)
{
    if (term.kind == Expression::Kind::Column)
        return sameName(term.name, column) ? &term : nullptr;
    if (term.kind == Expression::Kind::Call && (term.name == "VALUES" || term.name == "VALUE"))
        return nullptr;
    for (const auto& operand : term.operands)
        if (const auto* found = storedValueIn(operand, column))
            return found;
    return nullptr;
}

} // namespace

std::vector<ColumnUse> columnUsesOf(const Statement& statement)
{
    return ColumnCollector(statement).run();
}

bool mayBelongTo(const ColumnUse& use, const Statement& statement, std::string_view table)
{
    return use.qualifier.empty() || findIf(statement.tables, [&](const RowSource& each) {
               return sameName(each.label(), use.qualifier) && sameName(each.name, table);
           });
}

bool addsToItself(const Assignment& assignment)
{
    const auto query = analyzeExpression(assignment.value);
    const auto& items = query.tree->scopes.front().selected;
    if (query.opaque || items.size() != 1 || items.front().bare().kind != Expression::Kind::Operator)
        return false;
    const auto& terms = items.front().bare().operands;
    const auto readIn = [&](const Expression& term) { return storedValueIn(term, assignment.column); };
    const auto* own = findIf(terms, readIn);
    // With another qualifier it is another row's, such as the one that an upsert offers.
    const auto readsOwn = [&](const Expression& term) {
        return readIn(term) && readIn(term)->qualifier == readIn(*own)->qualifier;
    };
    if (!own || std::ranges::count_if(terms, readsOwn) > 1 || terms.size() < 2)
        return false;
    // A chain of arithmetic is flat, so the signs on both sides of the term say how it is bound.
    const auto signBefore = [&](const Expression* term) {
        return std::string(trim(query.at({(term - 1)->span.end, term->span.begin})));
    };
    const auto& inner = own->bare();
    const bool withDefault =
        inner.kind == Expression::Kind::Call && (inner.name == "COALESCE" || inner.name == "IFNULL");
    return (inner.kind == Expression::Kind::Column || withDefault) && (own == terms.data() || signBefore(own) == "+") &&
           (own == &terms.back() || signBefore(own + 1) == "+" || signBefore(own + 1) == "-");
}

bool renamesAnyOf(const Statement& query, const Strings& columns)
{
    bool renames = false;
    for (const auto& scope : query.tree->scopes)
        for (const auto& item : scope.selected)
            forEachPart(item, [&](const Expression& part) {
                const bool keepsName =
                    &part == &item || (item.operands.size() == 1 && &part == item.operands.data() &&
                                       item.kind == Expression::Kind::Other && sameName(item.name, part.name));
                renames |= part.kind == Expression::Kind::Column && containsName(columns, part.name) && !keepsName;
            });
    return renames;
}

} // namespace lockscope::sql
