#include "core/fix/advice/rewrites.h"

#include "core/sql/program.h"

#include <array>

namespace lockscope::advice {
namespace {

using sql::RowValue;

class TriggerMover {
public:
    TriggerMover(const Case& incident, const StoredProgram& trigger, Rewrite& rewrite)
        : m_incident(incident), m_trigger(trigger), m_body(sql::plainBody(trigger)), m_rewrite(rewrite)
    {
    }

    /// Gives false if some step fires it in a way that the application could not follow by rule.
    bool run()
    {
        m_rewrite.addSetup("DROP TRIGGER " + sql::writeName(m_trigger.name));
        for (const auto& transaction : m_incident.transactions())
            for (const auto* line : transaction.body)
                if (has(reachOf(*line->step, m_incident.catalog).programs, &m_trigger) && !move(*line, transaction))
                    return false;
        return !m_body.empty();
    }

private:
    bool move(const Line& line, const TransactionLines& transaction)
    {
        const auto& statement = line.statement;
        if (!line.table || line.table->name != m_trigger.table || !statement.simple() ||
            !line.step->condition.empty() || statement.upsert || statement.ignore ||
            statement.verb == sql::Verb::Replace)
            return false;
        if (transaction.end && !transaction.commits())
            return true;
        const auto& last = transaction.end ? *transaction.end : *transaction.body.back();
        const auto follow = [&](const RowValue& valueOf) {
            return std::ranges::all_of(m_body, [&](const std::string& inner) {
                const auto text = sql::withTriggerRow(inner, valueOf);
                m_rewrite.insertAfter(last, text);
                if (last.commitsByHand)
                    m_rewrite.insertAfter(last, "COMMIT");
                return !sql::usesTriggerRow(text);
            });
        };
        for (std::size_t row = 0; row < statement.insertRows.size(); ++row) {
            const auto inserted = [&](bool, const std::string& column) {
                const auto value = insertedValue(statement, *line.table, column, row);
                return value && sql::isConstant(*value) ? value : std::nullopt;
            };
            if (!follow(inserted))
                return false;
        }
        return statement.inserts() ||
               (!primaryKeyValues(statement, *line.table).empty() && line.inTransaction && followChange(line, follow));
    }

    /// The application has to read the row before and after, where the trigger had OLD and NEW.
    bool followChange(const Line& line, const std::function<bool(const RowValue&)>& follow)
    {
        std::array<Strings, 2> columns;
        const auto variable = [&](bool isNew, const std::string& column) {
            return fmt::format("@{}_{}_{}", isNew ? "new" : "old", line.position + 1,
                               line.table->column(column) - line.table->columns.data() + 1);
        };
        const bool followed = follow([&](bool isNew, const std::string& column) {
            addOnce(columns.at(isNew ? 1 : 0), column);
            return line.table->column(column) ? std::optional(variable(isNew, column)) : std::nullopt;
        });
        Strings terms;
        for (const auto& column : line.table->clustered()->columns())
            terms.push_back(fmt::format("{} = {}", sql::writeName(column), *line.statement.equality(column)));
        const auto read = [&](bool isNew) {
            const auto& names = columns.at(isNew ? 1 : 0);
            return fmt::format(
                "SELECT {} INTO {} FROM {} WHERE {} FOR UPDATE", nameList(names),
                join(mapped(names, [&](const std::string& each) { return variable(isNew, each); }), ", "),
                sql::writeName(line.table->name), join(terms, " AND "));
        };
        if (followed && !columns[0].empty())
            m_rewrite.insertBefore(line, read(false));
        if (followed && !columns[1].empty())
            m_rewrite.insertAfter(line, read(true));
        return followed && line.statement.conditions.size() == terms.size();
    }

    const Case& m_incident;
    const StoredProgram& m_trigger;
    Strings m_body;
    Rewrite& m_rewrite;
};

} // namespace

Ways takeTriggerOut(const Case& incident)
{
    Rewrite rewrite(incident);
    const bool moved = std::ranges::all_of(incident.triggers, [&](const StoredProgram* trigger) {
        return TriggerMover(incident, *trigger, rewrite).run();
    });
    return moved ? rewrite.result() : Ways();
}

} // namespace lockscope::advice
