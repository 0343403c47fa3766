#include "core/sql/settings.h"

#include "core/sql/lexer.h"
#include <array>

namespace lockscope::sql {
namespace {

constexpr std::array meaningfulVariables{"sql_mode",
                                         "foreign_key_checks",
                                         "unique_checks",
                                         "innodb_snapshot_isolation",
                                         "auto_increment_increment",
                                         "auto_increment_offset"};

std::optional<std::string> isolationNamed(std::string_view text)
{
    const auto name = upper(replaceAll(squeeze(text), "-", " "));
    for (const auto* level : {"READ UNCOMMITTED", "READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"})
        if (contains(name, level))
            return level;
    return std::nullopt;
}

void readSetting(std::string_view assignment, SettingChange& change)
{
    const auto tokens = tokenize(assignment);
    const auto* equals = findIf(tokens, [](const Token& token) { return token.isAny({"=", ":="}); });
    if (!equals || equals == &tokens.front() || equals == &tokens.back())
        return;
    const auto written = lower((equals - 1)->value());
    const auto value = std::string(trim(assignment.substr(equals->end())));
    if (written.starts_with('@') && !written.starts_with("@@")) {
        change.userVariables.emplace_back(written, value);
        return;
    }
    const auto name = written.substr(written.find_last_of("@.") + 1);
    const bool global = tokens[0].isAny({"GLOBAL", "PERSIST"}) || written.starts_with("@@global.");
    if (name == "tx_isolation" || name == "transaction_isolation")
        (global                   ? change.globalIsolation
         : written == "@@" + name ? change.nextIsolation
                                  : change.isolation) = isolationNamed(value).value_or("");
    else if (!global && name == "autocommit")
        change.autocommit = !containsName({"0", "off", "false"}, constantValue(value));
    else if (!global)
        change.variables.emplace_back(name, value);
}

} // namespace

SettingChange changeMadeBy(std::string_view statement)
{
    SettingChange change;
    const auto tokens = tokenize(statement);
    if (tokens.size() < 3 || !tokens[0].is("SET"))
        return change;
    if (tokens[1].is("TRANSACTION"))
        change.nextIsolation = isolationNamed(statement);
    else if (tokens[2].is("TRANSACTION"))
        (tokens[1].is("GLOBAL") ? change.globalIsolation : change.isolation) = isolationNamed(statement);
    else {
        const auto* inner =
            tokens[1].is("STATEMENT") ? findIf(tokens, [](const Token& token) { return token.is("FOR"); }) : nullptr;
        const auto end = inner ? inner->offset : tokens.back().end();
        for (const auto& assignment : splitList(statement.substr(tokens[0].end(), end - tokens[0].end())))
            readSetting(assignment, change);
    }
    return change;
}

SettingChange meaningfulChangeBy(std::string_view setStatement)
{
    auto change = changeMadeBy(setStatement);
    std::erase_if(change.variables, [](const auto& variable) { return !has(meaningfulVariables, variable.first); });
    for (auto& [name, value] : change.variables)
        if (!variablesIn(value).empty())
            value.clear();
    return change;
}

} // namespace lockscope::sql
