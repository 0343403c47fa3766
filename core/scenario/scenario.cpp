#include "core/scenario/scenario.h"

#include "core/sql/keywords.h"
#include "core/sql/names.h"
#include "core/sql/script.h"
#include "core/sql/statement.h"

namespace lockscope {
namespace {

std::string asComment(std::string_view text)
{
    std::string result;
    if (!text.empty())
        for (const auto line : split(text, '\n'))
            result += line.empty() ? "--\n" : fmt::format("-- {}\n", line);
    return result;
}

/// Session, table and index names in a step's head are not SQL, so reserved words need no quotes there.
std::string headName(const std::string& name)
{
    return sql::isReserved(name) || sql::writeName(name) == name ? name : sql::quoteName(name);
}

} // namespace

std::string_view countedName(Counted what)
{
    return what == Counted::Rows ? "row" : what == Counted::Writes ? "write" : "statement";
}

std::string PausePoint::text() const
{
    if (count > 0)
        return fmt::format("before {} {}", countedName(counted), count);
    return fmt::format("{}.{} ({})", headName(table), headName(index), join(key, ", "));
}

std::string Step::text() const
{
    if (isResume())
        return headName(session) + " resume;";
    return fmt::format("{}{}{}: {};", headName(session), condition.empty() ? "" : " if " + condition,
                       pause ? " pause " + pause->phrase() : "", sql);
}

Provenance provenanceOf(std::string_view note)
{
    const auto mark = note.substr(0, note.find_first_of(":."));
    return mark == seenMark ? Provenance::Seen : mark == guessedMark ? Provenance::Guessed : Provenance::Unmarked;
}

bool usesResultVariables(std::string_view code)
{
    const auto variables = contains(code, "@") ? sql::variablesIn(code) : Strings();
    return has(variables, "@affected") || has(variables, "@error");
}

bool Step::usesResultVariables() const
{
    return lockscope::usesResultVariables(sql) || lockscope::usesResultVariables(condition);
}

bool Scenario::usesResultVariables() const
{
    return std::ranges::any_of(steps, &Step::usesResultVariables);
}

Strings Scenario::sessions() const
{
    Strings names;
    for (const auto& step : steps)
        addOnce(names, step.session);
    return names;
}

bool Step::conditionMayRead() const
{
    if (!contains(condition, "("))
        return false;
    const auto query = sql::analyzeExpression(condition);
    return query.nested || query.opaque || !query.calls().empty();
}

bool Scenario::namesAnyOf(const Strings& names) const
{
    return std::ranges::any_of(steps, [&](const Step& step) {
        return sql::namesAnyOf(step.sql, names) || sql::namesAnyOf(step.condition, names);
    });
}

bool Scenario::expects(int error) const
{
    return std::ranges::any_of(steps, [&](const Step& step) {
        return findIf(step.expectations, [&](const Expectation& each) { return each.error == error; }) != nullptr;
    });
}

sql::Reach reachOf(const Step& step, const Catalog& catalog)
{
    auto reach = step.isResume() ? sql::Reach() : sql::reachOf(step.sql, catalog);
    if (!step.condition.empty())
        reach.add(sql::reachOf("DO " + step.condition, catalog));
    return reach;
}

sql::Reach reachOf(const Scenario& scenario, const Catalog& catalog)
{
    sql::Reach reach;
    for (const auto& step : scenario.steps)
        reach.add(reachOf(step, catalog));
    for (const auto& check : scenario.checks)
        reach.add(sql::reachOf(check.sql, catalog));
    return reach;
}

std::string writeScenario(const Scenario& scenario)
{
    std::string text = scenario.title.empty() ? "" : fmt::format("-- title: {}\n", squeeze(scenario.title));
    text += fmt::format("-- format: {}\n", scenarioFormat);
    if (!scenario.server.empty())
        text += fmt::format("-- server: {}\n", scenario.server);
    text += asComment(scenario.description) + "-- setup\n";
    for (const auto& statement : scenario.setup) {
        if (!sql::readStatement(statement.sql, 0, ";").terminated) {
            text += statement.sql + ";\n";
            continue;
        }
        std::string delimiter = "$$";
        while (contains(statement.sql, delimiter))
            delimiter += '$';
        text += fmt::format("DELIMITER {0}\n{1} {0}\nDELIMITER ;\n", delimiter, statement.sql);
    }
    text += "-- steps\n";
    for (const auto& step : scenario.steps)
        text += asComment(step.note) + asComment(join(mapped(step.expectations, &Expectation::text), "\n")) +
                step.text() + "\n";
    if (!scenario.checks.empty())
        text += "-- checks\n";
    for (const auto& check : scenario.checks) {
        const bool plain = check.name.find_first_of(":`") == std::string::npos && !check.name.starts_with('#') &&
                           !check.name.starts_with("--") && !check.name.starts_with("/*");
        text += fmt::format("{}: {};\n", plain ? check.name : sql::quoteName(check.name), check.sql);
    }
    return text;
}

} // namespace lockscope
