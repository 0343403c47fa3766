#include "core/copy/builder/repair.h"

#include "core/copy/builder/values.h"
#include "core/input/trace/inner_statements.h"
#include "core/sql/binding.h"
#include "core/sql/keywords.h"

namespace lockscope::building {
namespace {

const Column* columnIn(const sql::Statement& statement, const Catalog& catalog, const std::string& name)
{
    for (const auto& reference : statement.tables)
        if (const auto* table = catalog.table(reference.name); table && table->column(name))
            return table->column(name);
    return nullptr;
}

std::string closed(std::string text)
{
    int depth = 0;
    for (const auto& token : sql::tokenize(text))
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    return text.append(static_cast<std::size_t>(std::max(depth, 0)), ')');
}

} // namespace

std::string localized(std::string_view statement, const Catalog& catalog, const Strings& schemas)
{
    bool afterSchema = false;
    const auto text = sql::replaceTokens(statement, [&](const sql::Token& token) -> std::optional<std::string> {
        if (std::exchange(afterSchema, false) || token.is(";"))
            return "";
        if (token.kind == sql::TokenKind::Comment)
            return token.text.starts_with("/*+") || token.text.starts_with("/*!") ? std::nullopt : std::optional("");
        if (!token.isName())
            return std::nullopt;
        const auto dot = sql::tokenAt(statement, token.end());
        afterSchema = dot.is(".") && containsName(schemas, token.value()) &&
                      (catalog.table(sql::tokenAt(statement, dot.end()).value()) || !catalog.table(token.value()));
        if (afterSchema)
            return "";
        const auto* table = catalog.table(token.value());
        if (table && table->name != token.value() && token.kind == sql::TokenKind::Word)
            return table->name;
        return token.kind == sql::TokenKind::Word ? std::nullopt
                                                  : std::optional(sql::quoteName(table ? table->name : token.value()));
    });
    return std::string(trim(text));
}

std::string completed(std::string_view statement, const Catalog& catalog)
{
    // The last token may be half of one, so the end has to come before it.
    const auto tokens = sql::tokenize(statement);
    auto end = statement.size();
    for (std::size_t i = 1; i < tokens.size(); ++i)
        if (tokens[i].isAny({",", "AND", "OR"}))
            end = tokens[i].offset;
    const auto parsed = sql::analyze(closed(std::string(trimRight(statement.substr(0, end)))));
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
    const auto text = trace::usesTriggerRow(statement)
                          ? trace::withTriggerRow(statement, [](bool, const std::string&) { return "?"; })
                          : statement;
    const auto parsed = sql::analyze(text);
    // A variable is a name that stands alone for a value, and is no column.
    Strings variables;
    auto values = mapped(parsed.conditions, &sql::Condition::value);
    for (const auto& row : parsed.insertRows)
        values.insert(values.end(), row.begin(), row.end());
    for (const auto& assignment : parsed.assignments)
        if (const auto tokens = sql::tokenize(assignment.value);
            columnIn(parsed, catalog, assignment.column) &&
            (tokens.size() == 1 || (tokens.size() == 3 && tokens[1].isAny({"+", "-"}))))
            values.emplace_back(tokens.back().text);
    for (const auto& value : values)
        if (const auto tokens = sql::tokenize(value); parsed.simple() && tokens.size() == 1 &&
                                                      tokens[0].kind == sql::TokenKind::Word &&
                                                      !sql::isReserved(value) && !columnIn(parsed, catalog, value))
            variables.push_back(value);
    return sql::replaceTokens(text, [&](const sql::Token& token) {
        return has(variables, token.text) ? std::optional<std::string>("?") : std::nullopt;
    });
}

std::string withoutPlaceholders(const std::string& statement, const Catalog& catalog, const Values& known)
{
    const auto parsed = sql::analyze(statement);
    const auto* target = catalog.table(parsed.table());
    const auto inserted = target && parsed.inserts() ? sql::columnsFilledBy(parsed, *target) : Strings();
    std::map<std::string, Strings> used;
    const Column* column = nullptr;

    bool inSet = false;
    int depth = 0;
    std::size_t position = 0;
    return sql::replaceTokens(statement, [&](const sql::Token& token) -> std::optional<std::string> {
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        position = depth == 0 ? 0 : position + (depth == 1 && token.is(",") ? 1 : 0);
        const bool inRows = token.offset >= parsed.rows.begin && token.offset < parsed.rows.end;
        inSet = (inSet || token.isAny({"SET", "DUPLICATE"})) && !token.is("WHERE");
        if (inRows && position < inserted.size())
            column = target->column(inserted[position]);
        else if (const auto* named = token.isName() ? columnIn(parsed, catalog, token.value()) : nullptr;
                 named || token.is("LIMIT"))
            column = named;
        if (!token.is("?"))
            return std::nullopt;
        if (!column)
            return "1";
        auto& taken = used[column->name];
        if (const auto value = known.find(column->name); value != known.end() && !has(taken, value->second)) {
            taken.push_back(value->second);
            if (!inSet || parsed.inserts())
                return value->second;
            const auto changed = freshValue(*column, taken, true);
            taken.pop_back();
            return changed;
        }
        return taken.emplace_back(freshValue(*column, taken, false));
    });
}

} // namespace lockscope::building
