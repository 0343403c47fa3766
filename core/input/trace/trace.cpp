#include "core/input/trace/trace.h"

#include "core/sql/control.h"
#include "core/sql/script.h"
#include "core/sql/statement.h"

namespace lockscope::trace {
namespace {

std::string withoutPercentEscapes(std::string_view text)
{
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        // Drivers that format with `%` leave it doubled.
        if (text.substr(i).starts_with("%%"))
            ++i;
        if (text[i] == '%' && i + 2 < text.size() && isHexDigit(text[i + 1]) && isHexDigit(text[i + 2])) {
            result += fromHex(text.substr(i + 1, 2));
            i += 2;
        } else {
            result += text[i];
        }
    }
    return repairUtf8(result);
}

} // namespace

Strings Settings::statements() const
{
    Strings result;
    if (!isolation.empty())
        result.push_back("SET SESSION TRANSACTION ISOLATION LEVEL " + isolation);
    // MySQL 8 refuses this mode, which changes nothing that a scenario does.
    for (const auto& [name, value] : variables)
        result.push_back(fmt::format("SET SESSION {} = {}", name, replaceAll(value, "NO_AUTO_CREATE_USER,", "")));
    return result;
}

std::string serverNamedBy(std::string_view version)
{
    const auto parts = split(version, '.');
    if (parts.size() < 3 || !toNumber<int>(parts[0]) || !toNumber<int>(parts[1]))
        return {};
    return fmt::format("{} {}.{}", contains(version, "MariaDB") ? "mariadb" : "mysql", parts[0], parts[1]);
}

std::map<std::string, std::string> queryTags(std::string_view statement)
{
    std::map<std::string, std::string> tags;
    for (const auto comment : sql::blockCommentsIn(statement)) {
        for (const auto tag : split(comment, ',')) {
            const auto sign = tag.find_first_of("=:");
            const auto name = trim(tag.substr(0, sign));
            if (sign == std::string_view::npos || name.empty() || !std::ranges::all_of(name, isWordByte))
                continue;
            auto value = trim(tag.substr(sign + 1));
            if (value.size() >= 2 && value.starts_with('\'') && value.ends_with('\''))
                value = value.substr(1, value.size() - 2);
            tags[std::string(name)] = withoutPercentEscapes(value);
        }
    }
    return tags;
}

std::vector<Transaction> withoutTestWrapper(Transaction transaction)
{
    if (transaction.ending != Ending::Rollback && transaction.ending != Ending::Unfinished)
        return {std::move(transaction)};
    std::vector<Transaction> result;
    std::string open;
    for (auto& statement : std::exchange(transaction.statements, {})) {
        const bool aboutSavepoint = sql::opensWith(statement.sql, {"SAVEPOINT", "RELEASE", "ROLLBACK"});
        const auto parsed = aboutSavepoint ? sql::analyze(statement.sql) : sql::Statement();
        if (open.empty() && aboutSavepoint) {
            if (parsed.keyword() == "savepoint") {
                open = parsed.object();
                result.push_back(transaction);
            }
        } else if (open.empty()) {
            result.push_back(transaction);
            result.back().ending = Ending::Autocommit;
            result.back().statements.push_back(std::move(statement));
        } else if (aboutSavepoint && parsed.keyword() != "savepoint" && sameName(parsed.object(), open)) {
            result.back().ending = parsed.rollsBack() ? Ending::Rollback : Ending::Commit;
            open.clear();
        } else {
            result.back().statements.push_back(std::move(statement));
        }
    }
    std::erase_if(result, [](const Transaction& each) { return each.statements.empty(); });
    return result;
}

} // namespace lockscope::trace
