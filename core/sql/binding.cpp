#include "core/sql/binding.h"

namespace lockscope::sql {
namespace {

class LiteralCollector {
public:
    LiteralCollector(const Statement& statement, Expression::Kind wanted)
        : m_statement(statement), m_tree(*statement.tree), m_wanted(wanted)
    {
    }

    std::vector<Literal> run()
    {
        for (std::size_t row = 0; row < m_tree.rows.size(); ++row)
            takeRow(m_tree.rows[row].operands, static_cast<int>(row), ValueUse::Inserted);
        for (const auto& assignment : m_tree.assignments)
            take(assignment.operands.back(), ofColumn(assignment.operands.front(), ValueUse::Assigned));
        for (const auto& scope : m_tree.scopes) {
            if (m_tree.insertFrom == m_scope)
                takeRow(scope.selected, 0, ValueUse::Assigned);
            else
                searchAll(scope.selected, ValueUse::Lookup);
            searchAll(scope.others, ValueUse::Lookup);
            ++m_scope;
        }
        std::ranges::sort(m_found, {}, [](const Literal& each) { return each.span.begin; });
        return std::move(m_found);
    }

private:
    static Literal ofColumn(const Expression& column, ValueUse use)
    {
        return column.kind == Expression::Kind::Column
                   ? Literal{.use = use, .qualifier = column.qualifier, .column = column.name}
                   : Literal();
    }

    void takePlaceholders(const Expression& expression, Literal literal)
    {
        if (expression.kind == Expression::Kind::Placeholder) {
            std::tie(literal.span, literal.expression, literal.scope) =
                std::tuple(expression.span, expression.span, m_scope);
            return m_found.push_back(std::move(literal));
        }
        if (isComparison(expression))
            return searchComparison(expression, ValueUse::Compared);
        for (const auto& operand : expression.operands)
            takePlaceholders(operand, expression.isOperator("INTERVAL") ? Literal() : literal);
    }

    bool isComparison(const Expression& expression) const
    {
        constexpr std::array comparisons{
            "=", "<=>", "<", "<=", ">", ">=", "<>", "!=", "IN", "NOT IN", "BETWEEN", "NOT BETWEEN"};
        return expression.kind == Expression::Kind::Operator &&
               (has(comparisons, expression.name) ||
                (m_wanted == Expression::Kind::Placeholder && expression.name.ends_with("LIKE")));
    }

    void take(const Expression& expression, Literal literal)
    {
        if (m_wanted == Expression::Kind::Placeholder)
            return takePlaceholders(expression, std::move(literal));
        const auto* value = literal.use == ValueUse::Other && expression.kind != Expression::Kind::Literal
                                ? nullptr
                                : expression.convertedLiteral();
        if (!value)
            return search(expression, ValueUse::Compared);
        std::tie(literal.span, literal.expression, literal.scope) = std::tuple(value->value, expression.span, m_scope);
        m_found.push_back(std::move(literal));
    }

    void takeRow(const Expressions& values, int row, ValueUse use)
    {
        const auto& columns = m_statement.insertColumns;
        for (std::size_t i = 0; i < values.size(); ++i) {
            // A selected value can have an alias.
            const bool aliased = values[i].kind == Expression::Kind::Other && values[i].operands.size() == 1 &&
                                 use == ValueUse::Assigned;
            take(aliased ? values[i].operands.front() : values[i], {.use = use,
                                                                    .column = i < columns.size() ? columns[i] : "",
                                                                    .position = static_cast<int>(i),
                                                                    .row = row});
        }
    }

    /// `a = 1`, or `(a, b) = (1, 2)`.
    void takeEqual(const Expression& columns, const Expression& values, ValueUse use, int row)
    {
        if (columns.kind != Expression::Kind::List || values.kind != Expression::Kind::List ||
            columns.operands.size() != values.operands.size())
            return take(values, ofColumn(columns.bare(), use));
        for (std::size_t i = 0; i < columns.operands.size(); ++i) {
            auto literal = ofColumn(columns.operands[i], use);
            literal.row = row;
            take(values.operands[i], std::move(literal));
        }
    }

    void searchAll(const Expressions& expressions, ValueUse ofEquals)
    {
        for (const auto& expression : expressions)
            search(expression, ofEquals);
    }

    void searchComparison(const Expression& comparison, ValueUse ofEquals)
    {
        const auto& name = comparison.name;
        const bool reversed =
            comparison.operands[0].kind == m_wanted && comparison.operands[1].kind == Expression::Kind::Column;
        const auto& subject = comparison.operands[reversed ? 1 : 0];
        const auto use = name == "=" || name == "<=>" || name == "IN" ? ofEquals : ValueUse::Compared;
        search(subject, ValueUse::Compared);
        for (const auto& operand : comparison.operands) {
            if (&operand == &subject)
                continue;
            if (!name.ends_with("IN") || operand.kind != Expression::Kind::List) {
                takeEqual(subject, operand, use, 0);
                continue;
            }
            int row = 0;
            for (const auto& each : operand.operands)
                takeEqual(subject, each, use, row++);
        }
    }

    void search(const Expression& expression, ValueUse ofEquals)
    {
        const auto& operands = expression.operands;
        if (expression.kind == m_wanted)
            return take(expression, {});
        if (isComparison(expression))
            return searchComparison(expression, ofEquals);
        const bool isCall = expression.kind == Expression::Kind::Call;
        const bool isProcedure =
            isCall && m_statement.verb == Verb::Call && &expression == m_tree.scopes[0].others.data();
        const bool namesLock = isCall && (expression.name == "GET_LOCK" || expression.name == "RELEASE_LOCK");
        const bool keepsUse =
            expression.kind == Expression::Kind::List || expression.isOperator("AND") || expression.isOperator("OR");
        for (const auto& operand : operands) {
            if (isProcedure || (namesLock && &operand == operands.data()))
                take(operand, {.use = isProcedure ? ValueUse::Argument : ValueUse::LockName});
            else if (operand.isOperator("WHEN") && operands.front().kind == Expression::Kind::Column)
                take(operand.operands.front(), ofColumn(operands.front(), ValueUse::Compared));
            else
                search(operand, keepsUse ? ofEquals : ValueUse::Compared);
        }
    }

    const Statement& m_statement;
    const Tree& m_tree;
    Expression::Kind m_wanted;
    std::size_t m_scope = 0;
    std::vector<Literal> m_found;
};

} // namespace

Strings columnsFilledBy(const Statement& insert, const Table& table)
{
    return insert.insertColumns.empty() ? mapped(table.columns, &Column::name) : insert.insertColumns;
}

static std::size_t positionInRow(const Statement& insert, const Table& table, std::string_view column)
{
    const auto columns = columnsFilledBy(insert, table);
    const auto* found = findIf(columns, [&](const std::string& each) { return sameName(each, column); });
    return found ? static_cast<std::size_t>(found - columns.data()) : SIZE_MAX;
}

std::optional<std::string> insertedValue(const Statement& insert, const Table& table, std::string_view column,
                                         std::size_t row)
{
    const auto at = positionInRow(insert, table, column);
    return row < insert.insertRows.size() && at < insert.insertRows[row].size()
               ? std::optional(insert.insertRows[row][at])
               : std::nullopt;
}

Strings insertedValues(const Statement& insert, const Table& table, std::string_view column)
{
    const auto at = positionInRow(insert, table, column);
    Strings values;
    for (const auto& row : insert.insertRows)
        if (at < row.size())
            values.push_back(row[at]);
    return values;
}

std::vector<Literal> literalsOf(const Statement& statement)
{
    return LiteralCollector(statement, Expression::Kind::Literal).run();
}

std::vector<Literal> placeholdersOf(const Statement& statement)
{
    return LiteralCollector(statement, Expression::Kind::Placeholder).run();
}

BoundColumn columnOf(const Literal& literal, const Statement& statement, const Catalog& catalog)
{
    if (const auto position = static_cast<std::size_t>(literal.position); literal.position >= 0) {
        const auto* table = catalog.table(statement.table());
        const auto* column = !table                             ? nullptr
                             : !literal.column.empty()          ? table->column(literal.column)
                             : position < table->columns.size() ? &table->columns[position]
                                                                : nullptr;
        return column ? BoundColumn{table, column} : BoundColumn();
    }
    const auto& scopes = statement.tree->scopes;
    for (std::optional at = literal.scope; at && !literal.column.empty(); at = scopes[*at].parent) {
        bool hidden = false;
        for (const auto& source : scopes[*at].sources) {
            if (!literal.qualifier.empty() && !sameName(literal.qualifier, source.label()))
                continue;
            const auto* table = catalog.table(source.name);
            if (const auto* column = table ? table->column(literal.column) : nullptr)
                return {table, column};
            hidden |= !table;
        }
        if (hidden)
            break;
    }
    return {};
}

std::vector<NamedLockCall> namedLockCalls(const Statement& statement)
{
    std::vector<NamedLockCall> calls;
    forEachPart(*statement.tree, [&](const Expression& part) {
        if (part.kind != Expression::Kind::Call ||
            !has(std::array{"GET_LOCK", "RELEASE_LOCK", "RELEASE_ALL_LOCKS"}, part.name))
            return;
        auto& call = calls.emplace_back(NamedLockCall{part.name == "GET_LOCK"});
        if (!part.operands.empty())
            call.argument = statement.at(part.operands.front().span);
        if (isConstant(call.argument))
            call.name = constantValue(call.argument);
        if (part.operands.size() > 1)
            call.seconds = toNumber<double>(statement.at(part.operands[1].span));
    });
    return calls;
}

bool conditionReads(const Statement& statement, std::string_view column)
{
    bool reads = false;
    forEachPart(*statement.tree, [&](const Expression& part) {
        reads |= part.kind == Expression::Kind::Column && sameName(part.name, column) &&
                 part.span.begin >= statement.where.begin && part.span.end <= statement.where.end;
    });
    return reads;
}

} // namespace lockscope::sql
