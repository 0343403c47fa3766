#include "core/fix/preflight/script.h"

#include "core/sql/literal.h"
#include "core/sql/names.h"
#include "core/sql/script.h"
#include "core/sql/settings.h"

#include <map>

namespace lockscope::preflight {
namespace {

class ScriptReader {
public:
    explicit ScriptReader(const Catalog& catalog) : m_catalog(catalog) {}

    std::optional<ScriptStatement> take(const std::string& text)
    {
        const auto written = sql::analyze(text);
        for (const auto& variable : written.into)
            m_values.erase(variable);
        if (written.verb == sql::Verb::Set)
            takeSettings(text);
        else if (written.keyword() == "use")
            m_database = written.object();
        else if (written.verb == sql::Verb::Begin)
            m_inTransaction = true;
        else if (written.endsTransaction())
            endTransaction();
        if (!sql::hasCode(text) || written.verb == sql::Verb::Set || written.kind == sql::StatementClass::Transaction ||
            written.kind == sql::StatementClass::Inspection)
            return std::nullopt;

        const auto local = sql::withoutSchemaNames(text, m_catalog);
        const bool keepsVariables = written.applies({":="}) || written.kind != sql::StatementClass::Data;
        ScriptStatement next{sql::analyze(keepsVariables ? local : withValues(local)), m_settings};
        if (!m_nextIsolation.empty())
            next.settings.push_back(settingOf(m_nextIsolation));
        for (const auto& table : written.tables)
            if (const auto& database = table.schema.empty() ? m_database : table.schema; !database.empty())
                addOnce(next.databases, database);
        if (written.verb == sql::Verb::LockTables || written.verb == sql::Verb::UnlockTables)
            m_lockTables.reset();
        next.lockTables = m_lockTables;
        if (written.verb == sql::Verb::LockTables)
            m_lockTables = written;
        next.followsOthers = written.locksRows() && std::exchange(m_holdsRows, true);
        if (!m_inTransaction || written.kind == sql::StatementClass::Global)
            endTransaction();
        return next;
    }

private:
    static std::string settingOf(const std::string& isolation)
    {
        return "SET SESSION TRANSACTION ISOLATION LEVEL " + isolation;
    }

    void endTransaction()
    {
        m_inTransaction = false;
        m_holdsRows = false;
        m_nextIsolation.clear();
    }

    std::string withValues(const std::string& text) const
    {
        return sql::withVariablesFilled(text, [&](const std::string& variable) {
            return m_values.contains(variable) ? std::optional(m_values.at(variable)) : std::nullopt;
        });
    }

    void takeSettings(const std::string& text)
    {
        const auto change = sql::meaningfulChangeBy(text);
        for (const auto& [name, value] : change.variables)
            m_settings.push_back(fmt::format("SET SESSION {} = {}", name, value.empty() ? "DEFAULT" : value));
        if (!change.isolation.value_or("").empty())
            m_settings.push_back(settingOf(*change.isolation));
        m_nextIsolation = change.nextIsolation.value_or(m_nextIsolation);
        for (const auto& [name, value] : change.userVariables) {
            // In a variable's place, a query would take locks of its own.
            if (sql::analyzeExpression(value).nested)
                m_values.erase(name);
            else
                m_values[name] = sql::asOperand(withValues(value));
        }
    }

    const Catalog& m_catalog;
    std::map<std::string, std::string> m_values;
    Strings m_settings;
    std::string m_database;
    std::string m_nextIsolation;
    std::optional<sql::Statement> m_lockTables;
    bool m_inTransaction = false;
    bool m_holdsRows = false;
};

} // namespace

std::vector<ScriptStatement> readScript(const std::string& script, const Catalog& catalog)
{
    ScriptReader reader(catalog);
    std::vector<ScriptStatement> statements;
    for (const auto& piece : sql::splitScript(script))
        if (auto next = reader.take(piece.text))
            statements.push_back(std::move(*next));
    return statements;
}

Strings unknownVariablesOf(const sql::Statement& statement)
{
    Strings names;
    for (const auto& scope : statement.tree->scopes)
        for (const auto& clause : scope.others)
            for (const auto& name : sql::variablesIn(statement.at(clause.span)))
                if (!has(statement.into, name))
                    addOnce(names, name);
    return names;
}

} // namespace lockscope::preflight
