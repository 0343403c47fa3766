#include "core/sql/ddl/alter_options.h"

#include "core/sql/lexer.h"

namespace lockscope::sql {

std::string ddlOption(std::string_view statement, std::string_view option)
{
    const auto tokens = tokenize(statement);
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i)
        if (const auto& value = tokens[std::min(i + (tokens[i + 1].is("=") ? 2 : 1), tokens.size() - 1)];
            tokens[i].is(option) &&
            value.isAny({"INSTANT", "NOCOPY", "INPLACE", "COPY", "NONE", "SHARED", "EXCLUSIVE"}))
            return upper(value.text);
    return {};
}

std::string withDdlOptions(const std::string& statement, const Strings& options)
{
    const auto tokens = tokenize(statement);
    auto name = std::ranges::find_if(tokens, [](const Token& each) { return each.is("TABLE"); });
    if (options.empty())
        return statement;
    if (name == tokens.end() || !tokens[0].is("ALTER"))
        return statement + " " + join(options, " ");
    // They go first, since nothing may follow what an ALTER does to partitions.
    ++name;
    name += tokens.end() - name > 2 && name->is("IF") ? 2 : 0;
    const bool repartitions = tokens.end() - name > 1 && name[1].isAny({"PARTITION", "REMOVE"});
    return std::string(statement).insert(name < tokens.end() ? name->end() : statement.size(),
                                         " " + join(options, ", ") + (repartitions ? "" : ","));
}

} // namespace lockscope::sql
