#include "core/trace/inner_statements.h"

#include "core/sql/lexer.h"

namespace lockscope::trace {
namespace {

bool namesAnyOf(std::string_view statement, const Strings& names)
{
    return std::ranges::any_of(sql::tokenize(statement), [&](const sql::Token& token) {
        return token.isName() && containsName(names, token.value());
    });
}

/// The quick test, since nearly no statement passes it.
bool hasRowPrefix(std::string_view text)
{
    for (auto dot = text.find('.', 3); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
        const auto end = text[dot - 1] == '`' && dot > 3 ? dot - 1 : dot;
        const auto last = text[end - 1] | ' ';
        if ((last == 'w' && sameName(text.substr(end - 3, 3), "new")) ||
            (last == 'd' && sameName(text.substr(end - 3, 3), "old")))
            return true;
    }
    return false;
}

/// Whether the body has it as a whole statement, and not as the start of a longer one.
bool runsStatement(std::string_view body, std::string_view statement)
{
    for (auto at = body.find(statement); at != std::string_view::npos; at = body.find(statement, at + 1))
        if (const auto rest = trimLeft(body.substr(at + statement.size())); rest.empty() || rest.starts_with(';'))
            return true;
    return false;
}

} // namespace

InnerStatements::InnerStatements(const Catalog* catalog)
{
    if (!catalog)
        return;
    const auto handle = [](const StoredProgram& program) {
        return program.kind == ProgramKind::Trigger ? program.table : program.name;
    };
    std::multimap<std::string, std::string> namedBy;
    for (const auto& program : catalog->programs)
        for (const auto& token : sql::tokenize(program.definition))
            if (token.isName())
                namedBy.emplace(lower(token.value()), lower(handle(program)));
    for (const auto& program : catalog->programs) {
        if (program.kind != ProgramKind::Trigger && program.kind != ProgramKind::Function)
            continue;
        Body body{program.definition, {lower(handle(program))}};
        for (std::size_t i = 0; i < body.startedBy.size(); ++i)
            for (auto [each, end] = namedBy.equal_range(body.startedBy[i]); each != end; ++each)
                addOnce(body.startedBy, each->second);
        m_bodies.push_back(std::move(body));
    }
}

bool InnerStatements::includes(std::string_view statement, std::string_view outer) const
{
    return usesTriggerRow(statement) || std::ranges::any_of(m_bodies, [&](const Body& body) {
               return runsStatement(body.text, statement) && namesAnyOf(outer, body.startedBy);
           });
}

bool usesTriggerRow(std::string_view statement)
{
    if (!hasRowPrefix(statement))
        return false;
    const auto tokens = sql::tokenize(statement);
    if (tokens.empty() || tokens[0].isAny({"CREATE", "ALTER"}))
        return false;
    bool qualifies = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (!tokens[i].isName() || !containsName({"NEW", "OLD"}, tokens[i].value()) || (i > 0 && tokens[i - 1].is(".")))
            continue;
        // An alias can have these names too, as in `VALUES (1) AS new`.
        if (i + 1 == tokens.size() || !tokens[i + 1].is("."))
            return false;
        qualifies = true;
    }
    return qualifies;
}

} // namespace lockscope::trace
