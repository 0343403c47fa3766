#include "core/input/trace/inner_statements.h"

#include "core/sql/binding.h"
#include "core/sql/control.h"
#include "core/sql/names.h"
#include "core/sql/program.h"

namespace lockscope::trace {
namespace {

std::optional<std::string> constantOrNothing(const std::optional<std::string>& expression)
{
    return expression && sql::isConstant(*expression) ? expression : std::nullopt;
}

std::vector<InnerStatement> runByTrigger(const sql::Statement& outer, const Table& table, const StoredProgram& trigger)
{
    constexpr std::size_t mostRows = 50;
    const bool fires = trigger.event.ends_with("INSERT") ? outer.inserts()
                       : trigger.event.ends_with("UPDATE")
                           ? outer.verb == sql::Verb::Update || outer.upsert
                           : outer.verb == sql::Verb::Delete || outer.verb == sql::Verb::Replace;
    std::vector<InnerStatement> result;

    for (std::size_t row = 0; fires && row < std::clamp<std::size_t>(outer.insertRows.size(), 1, mostRows); ++row) {
        const auto valueOf = [&](bool isNew, const std::string& column) {
            if (const auto inserted = sql::insertedValue(outer, table, column, row))
                return constantOrNothing(inserted);
            const auto* assigned = isNew ? outer.assignment(column) : nullptr;
            return constantOrNothing(assigned ? assigned->value : outer.equality(column));
        };
        for (const auto& inner : sql::statementsInBody(trigger))
            result.push_back({&trigger, inner, sql::withTriggerRow(inner, valueOf)});
    }
    return result;
}

std::vector<InnerStatement> runByProcedure(const sql::Statement& call, const StoredProgram& procedure)
{
    const auto parameters = sql::parametersOf(procedure);
    const auto& called = call.tree->scopes.front().others;
    const auto arguments = called.empty() ? Strings()
                                          : mapped(called.front().operands,
                                                   [&](const sql::Expression& each) { return call.at(each.span); });
    std::map<std::string, std::string> values;
    for (std::size_t i = 0; i < std::min(parameters.size(), arguments.size()); ++i)
        if (sql::isConstant(arguments[i]))
            values[lower(parameters[i])] = arguments[i];
    return mapped(sql::statementsInBody(procedure), [&](const std::string& inner) {
        return InnerStatement{&procedure, inner, sql::analyze(inner).withParts([&](const sql::Expression& part) {
                                  const auto value =
                                      part.kind == sql::Expression::Kind::Column && part.qualifier.empty()
                                          ? values.find(lower(part.name))
                                          : values.end();
                                  return value == values.end() ? std::nullopt : std::optional(value->second);
                              })};
    });
}

} // namespace

std::vector<InnerStatement> statementsRunFor(const sql::Statement& outer, const Catalog& catalog)
{
    std::vector<InnerStatement> result;
    const auto* table = outer.writes() ? catalog.table(outer.table()) : nullptr;
    for (const auto& program : catalog.programs) {
        if (table && program.kind == ProgramKind::Trigger && sameName(program.table, table->name))
            std::ranges::move(runByTrigger(outer, *table, program), std::back_inserter(result));
        else if (outer.verb == sql::Verb::Call && program.kind == ProgramKind::Procedure &&
                 sameName(outer.object(), program.name))
            std::ranges::move(runByProcedure(outer, program), std::back_inserter(result));
    }
    return result;
}

InnerStatements::InnerStatements(const Catalog* catalog)
{
    if (!catalog)
        return;
    const auto handle = [](const StoredProgram& program) {
        return program.kind == ProgramKind::Trigger ? program.table : program.name;
    };
    std::multimap<std::string, std::string> namedBy;
    for (const auto& program : catalog->programs)
        for (const auto& name : sql::namesIn(program.definition))
            namedBy.emplace(lower(name), lower(handle(program)));
    for (const auto& program : catalog->programs) {
        if (program.kind == ProgramKind::Procedure && sql::leavesTransactionOpen(program, *catalog))
            m_beginningProcedures.push_back(program.name);
        if (program.kind != ProgramKind::Trigger && program.kind != ProgramKind::Function)
            continue;
        Strings startedBy{lower(handle(program))};
        for (std::size_t i = 0; i < startedBy.size(); ++i)
            for (auto [each, end] = namedBy.equal_range(startedBy[i]); each != end; ++each)
                addOnce(startedBy, each->second);
        const bool conditional = program.kind == ProgramKind::Trigger && sql::plainBody(program).empty();
        for (const auto& statement : sql::statementsInBody(program))
            m_bodies.emplace(
                squeeze(statement),
                Body{startedBy, conditional
                                    ? say("“{}” is left out as the trigger {}'s wherever it follows a write to {}. The "
                                          "log cannot tell whether the application sent it there itself.",
                                          elide(squeeze(statement), 80), program.name, program.table)
                                    : ""});
    }
}

bool InnerStatements::includes(std::string_view statement, std::string_view outer, Strings& warnings) const
{
    if (sql::usesTriggerRow(statement))
        return true;
    if (m_bodies.empty())
        return false;
    const auto [first, last] = m_bodies.equal_range(squeeze(statement));
    const auto body =
        std::find_if(first, last, [&](const auto& each) { return sql::namesAnyOf(outer, each.second.startedBy); });
    if (body != last && !body->second.doubt.empty())
        addOnce(warnings, body->second.doubt);
    return body != last;
}

bool InnerStatements::beginsTransaction(std::string_view statement) const
{
    return !m_beginningProcedures.empty() && sql::opensWith(statement, {"CALL"}) &&
           containsName(m_beginningProcedures, sql::analyze(statement).object());
}

} // namespace lockscope::trace
