#include "ui/capture/cost_tables.h"

#include "ui/widgets/parts.h"
#include "ui/widgets/text_table.h"

namespace lockscope::ui {
namespace {

void presentCosts(TextTable& table, const QString& subject, const std::vector<WaitCost>& costs)
{
    table.present({CostTables::tr("Waited, about"), CostTables::tr("Waits"), subject}, static_cast<int>(costs.size()),
                  [costs](int row) {
                      const auto& cost = costs.at(static_cast<std::size_t>(row));
                      return TextTable::Line{
                          {CostTables::tr("%1 s").arg(cost.seconds, 0, 'f', 1), QString::number(cost.waits),
                           oneLine(cost.detail.empty() ? cost.name : fmt::format("{} ({})", cost.name, cost.detail))}};
                  });
}

} // namespace

CostTables::CostTables()
    : m_statements(named(new TextTable, "costlyStatements")), m_ranges(named(new TextTable, "costlyRanges"))
{
    m_statements->setAccessibleName(tr("Waiting by statement"));
    m_ranges->setAccessibleName(tr("Waiting by key"));
    for (auto* table : {m_statements, m_ranges})
        table->setPlaceholder(tr("No wait has been seen."));
    auto* row = makeRow({m_statements, m_ranges});
    row->setContentsMargins({});
    row->setStretch(0, 3);
    row->setStretch(1, 2);
    setLayout(row);
}

void CostTables::present(const std::vector<WaitCost>& statements, const std::vector<WaitCost>& ranges)
{
    double seconds = 0;
    for (const auto& cost : statements)
        seconds += cost.seconds;
    if (std::exchange(m_shownSeconds, seconds) == seconds)
        return;
    presentCosts(*m_statements, tr("Statement that most likely took the lock"), statements);
    presentCosts(*m_ranges, tr("Where"), ranges);
}

} // namespace lockscope::ui
