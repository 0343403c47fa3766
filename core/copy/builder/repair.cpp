#include "core/copy/builder/repair.h"

#include "core/copy/builder/values.h"
#include "core/input/trace/inner_statements.h"
#include "core/sql/binding.h"
#include "core/sql/keywords.h"
#include "core/sql/literal.h"
#include "core/sql/program.h"
#include "core/sql/script.h"
#include "core/sql/statement.h"

namespace lockscope::building {
namespace {

const Column* columnIn(const sql::Statement& statement, const Catalog& catalog, const std::string& name)
{
    for (const auto& reference : statement.tables)
        if (const auto* table = catalog.table(reference.name); table && table->column(name))
            return table->column(name);
    return nullptr;
}

} // namespace

std::string completed(std::string_view statement, const Catalog& catalog)
{
    const auto parsed = sql::analyze(sql::upToLastWholePart(statement));
    const auto* table = catalog.table(parsed.table());
    if (!table || parsed.insertRows.empty() || parsed.upsert)
        return parsed.text;
    const auto columns = sql::columnsFilledBy(parsed, *table);
    auto rows = parsed.insertRows;
    if (rows.size() > 1 && rows.back().size() < columns.size())
        rows.pop_back();
    for (auto i = rows.back().size(); i < columns.size(); ++i)
        rows.back().push_back(table->column(columns[i]) ? neutralValue(*table->column(columns[i])) : "DEFAULT");
    if (parsed.rows.empty())
        return parsed.text;
    return fmt::format("{}({})", parsed.text.substr(0, parsed.rows.begin),
                       join(mapped(rows, [](const Strings& row) { return join(row, ", "); }), "), ("));
}

std::string withoutProgramVariables(const std::string& statement, const Catalog& catalog)
{
    const auto parsed = sql::analyze(sql::withTriggerRow(statement, [](bool, const std::string&) { return "?"; }));
    const auto isTarget = [&](const sql::Expression& part) {
        return findIf(parsed.tree->assignments,
                      [&](const sql::Expression& each) { return each.operands.data() == &part; });
    };
    const auto isTested = [&](const sql::Expression& part) {
        return findIf(parsed.conditions, [&](const sql::Condition& each) { return each.column == part.name; });
    };
    // A variable is a name that stands for a value, and is no column.
    return parsed.withParts([&](const sql::Expression& part) -> std::optional<std::string> {
        // Names among keywords, as in `IN BOOLEAN MODE`, may be keywords too.
        if (part.kind == sql::Expression::Kind::Other && part.operands.size() > 1)
            return parsed.at(part.span);
        const bool isVariable =
            parsed.simple() && catalog.table(parsed.table()) && part.kind == sql::Expression::Kind::Column &&
            part.qualifier.empty() && part.name != "*" && part.span.begin < parsed.orderBy.begin &&
            (part.span.begin < parsed.intoClause.begin || part.span.begin >= parsed.intoClause.end) &&
            !columnIn(parsed, catalog, part.name) && !isTarget(part) && !isTested(part) &&
            (parsed.verb != sql::Verb::Select || part.span.begin >= parsed.where.begin);
        return isVariable ? std::optional<std::string>("?") : std::nullopt;
    });
}

std::string withoutPlaceholders(const std::string& statement, const Catalog& catalog, const Values& known)
{
    const auto parsed = sql::analyze(statement);
    const auto placeholders = sql::placeholdersOf(parsed);
    std::map<std::string, Strings> used;
    return sql::withPlaceholdersFilled(statement, [&](std::size_t offset) -> std::optional<std::string> {
        const auto place = std::ranges::lower_bound(placeholders, offset, {},
                                                    [](const sql::Literal& each) { return each.span.begin; });
        const auto* column = place != placeholders.end() && place->span.begin == offset
                                 ? sql::columnOf(*place, parsed, catalog).column
                                 : nullptr;
        if (!column)
            return "1";
        auto& taken = used[column->name];
        if (const auto value = known.find(column->name); value != known.end() && !has(taken, value->second)) {
            taken.push_back(value->second);
            if (place->use != sql::ValueUse::Assigned || parsed.inserts())
                return value->second;
            const auto changed = freshValue(*column, taken, true);
            taken.pop_back();
            return changed;
        }
        return taken.emplace_back(freshValue(*column, taken, false));
    });
}

} // namespace lockscope::building
