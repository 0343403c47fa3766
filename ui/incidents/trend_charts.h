#pragma once

#include "core/base/model/recording.h"
#include "ui/widgets/chart.h"

/// Kinds of deadlock over time and by table. A kind is a series, except that the rarer ones share the last.
namespace lockscope::ui {

QColor kindColour(std::size_t kind);

/// Every minute, hour, day, month or year from the first deadlock to the last, quiet ones included.
Strings periodsOf(const std::vector<DeadlockGroup>& groups);
QString periodLabel(const std::string& period, bool oneDay);
QList<double> countsByPeriod(const DeadlockGroup& group, const Strings& periods);

BarChart::Data chartOverTime(const std::vector<DeadlockGroup>& groups, const Strings& periods);
BarChart::Data chartByTable(const std::vector<DeadlockGroup>& groups);

} // namespace lockscope::ui
