#include "core/sql/names.h"

#include "core/sql/lexer.h"
#include "core/sql/statement.h"

namespace lockscope::sql {

Strings namesIn(std::string_view code)
{
    Strings names;
    // Under ANSI_QUOTES a name may have been lexed as a string.
    for (const auto& token : tokenize(code))
        if (token.isName() || token.text.starts_with('"'))
            names.push_back(token.value());
    return names;
}

bool namesAnyOf(std::string_view code, const Strings& names)
{
    return !names.empty() &&
           std::ranges::any_of(namesIn(code), [&](const std::string& name) { return containsName(names, name); });
}

std::string withoutSchemaNames(std::string_view statement, const std::function<bool(const std::string&)>& isDefined)
{
    const auto tokens = tokenize(statement);
    const auto at = [&](std::size_t i) { return i < tokens.size() ? tokens[i] : Token{}; };
    const auto qualifies = [&](std::size_t i) {
        return at(i).isName() && at(i + 1).is(".") && !at(i - 1).is(".") && isDefined(at(i + 2).value());
    };
    // Elsewhere `a.b` may be an alias and its column.
    Strings schemas;
    for (std::size_t i = 0; i < tokens.size(); ++i)
        if (qualifies(i) && (at(i + 3).isAny({".", "("}) || (at(i - 1).isAny({"FROM", "JOIN", "INTO", "UPDATE", "CALL",
                                                                              "TABLE", "TABLES", "IGNORE"}) &&
                                                             !at(i - 2).is("KEY"))))
            addOnce(schemas, tokens[i].value());
    std::string result;
    std::size_t copied = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool namesTableToo = isDefined(at(i).value()) && !at(i + 3).isAny({".", "("}) &&
                                   !at(i - 1).isAny({"FROM", "JOIN", "INTO", "UPDATE"});
        if (qualifies(i) && has(schemas, tokens[i].value()) && !namesTableToo) {
            result += statement.substr(copied, tokens[i].offset - copied);
            copied = tokens[i + 2].offset;
        }
    }
    auto end = copied;
    for (auto token = tokenAt(statement, copied); token.kind != TokenKind::End; token = tokenAt(statement, token.end()))
        if (!token.is(";") && (token.kind != TokenKind::Comment || token.text.starts_with("/*")))
            end = token.end();
    return std::string(trim(result.append(statement.substr(copied, end - copied))));
}

std::string withoutSchemaNames(std::string_view statement, const Catalog& catalog)
{
    const auto text = withoutSchemaNames(statement, [&](const std::string& name) {
        return catalog.table(name) || containsName(catalog.views, name) || containsName(catalog.routines, name);
    });
    // A server with lower_case_table_names takes any spelling, and a sandbox only the definition's.
    const auto written = mapped(analyze(text).tables, &RowSource::name);
    return replaceTokens(text, [&](const Token& token) -> std::optional<std::string> {
        const auto* table = token.isName() && has(written, token.value()) ? catalog.table(token.value()) : nullptr;
        return table && table->name != token.value() ? std::optional(writeName(table->name)) : std::nullopt;
    });
}

std::string localized(std::string_view statement, const Catalog& catalog, const Strings& schemas)
{
    bool afterSchema = false;
    const auto text = replaceTokens(statement, [&](const Token& token) -> std::optional<std::string> {
        if (std::exchange(afterSchema, false) || token.is(";"))
            return "";
        if (token.kind == TokenKind::Comment)
            return token.text.starts_with("/*+") || token.text.starts_with("/*!") ? std::nullopt : std::optional("");
        if (!token.isName())
            return std::nullopt;
        const auto dot = tokenAt(statement, token.end());
        afterSchema = dot.is(".") && containsName(schemas, token.value()) &&
                      (catalog.table(tokenAt(statement, dot.end()).value()) || !catalog.table(token.value()));
        if (afterSchema)
            return "";
        const auto* table = catalog.table(token.value());
        if (table && table->name != token.value() && token.kind == TokenKind::Word)
            return table->name;
        return token.kind == TokenKind::Word ? std::nullopt
                                             : std::optional(quoteName(table ? table->name : token.value()));
    });
    return std::string(trim(text));
}

} // namespace lockscope::sql
