#include "ui/incidents/trend_charts.h"

#include "ui/widgets/parts.h"

#include <QCoreApplication>
#include <QDateTime>

#include <set>

namespace lockscope::ui {
namespace {

/// The groups after these share one colour.
constexpr std::size_t colouredGroups = 6;
constexpr int mostPeriods = 48;
constexpr std::size_t mostChartedTables = 6;

struct Trend {
    Q_DECLARE_TR_FUNCTIONS(Trend)
};

std::vector<BarChart::Series> seriesFor(const std::vector<DeadlockGroup>& groups, qsizetype categories)
{
    std::vector<BarChart::Series> series;
    for (std::size_t i = 0; i < std::min(groups.size(), colouredGroups + 1); ++i)
        series.push_back({i < colouredGroups ? Trend::tr("Kind %1").arg(i + 1) : Trend::tr("Other kinds"),
                          kindColour(i), QList<double>(categories, 0)});
    return series;
}

} // namespace

QColor kindColour(std::size_t kind)
{
    return theme().session(kind < colouredGroups ? static_cast<int>(kind) : -1);
}

Strings periodsOf(const std::vector<DeadlockGroup>& groups)
{
    std::set<std::string> seen;
    std::size_t finest = std::string::npos;
    for (const auto& group : groups) {
        for (const auto& each : group.byTime) {
            if (each.first.empty())
                continue;
            seen.insert(each.first);
            finest = std::min(finest, each.first.size());
        }
    }
    if (seen.empty())
        return {};
    const QString format = "yyyy-MM-dd HH:mm";
    const auto& earliest = *seen.begin();
    auto start = QDateTime::fromString(
        qs(earliest).left(16) + QString("0000-01-01 00:00").mid(std::ssize(earliest)) + "Z", format + "t");
    // The length of a period's name, and the seconds that are sure to skip none.
    for (const auto& [length, seconds] :
         {std::pair(16U, 60), {15U, 600}, {13U, 3600}, {10U, 86400}, {7U, 28 * 86400}, {4U, 365 * 86400}}) {
        if (length > finest)
            continue;
        Strings periods;
        const auto last = seen.rbegin()->substr(0, length);
        for (auto time = start; time.isValid() && periods.size() <= mostPeriods && !has(periods, last);
             time = time.addSecs(seconds))
            addOnce(periods, time.toString(format).left(length).toStdString());
        if (has(periods, last) && periods.size() <= mostPeriods)
            return periods;
    }
    return {};
}

QString periodLabel(const std::string& period, bool oneDay)
{
    const auto label = qs(period) + (period.size() == 15 ? "0" : period.size() == 13 ? ":00" : "");
    return period.size() <= 10 ? label : label.mid(oneDay ? 11 : 5);
}

QList<double> countsByPeriod(const DeadlockGroup& group, const Strings& periods)
{
    QList<double> counts(std::ssize(periods), 0);
    for (const auto& each : group.byTime)
        if (const auto* period =
                findIf(periods, [&](const std::string& start) { return each.first.starts_with(start); }))
            counts[period - periods.data()] += static_cast<double>(each.second);
    return counts;
}

BarChart::Data chartOverTime(const std::vector<DeadlockGroup>& groups, const Strings& periods)
{
    const bool oneDay =
        !periods.empty() && periods.front().size() > 10 && periods.back().starts_with(periods.front().substr(0, 10));
    BarChart::Data content{oneDay ? Trend::tr("Over time, on %1").arg(qs(periods.front()).left(10))
                                  : Trend::tr("Over time"),
                           {},
                           seriesFor(groups, std::ssize(periods)),
                           false};
    for (const auto& period : periods)
        content.categories << periodLabel(period, oneDay);
    for (std::size_t i = 0; i < groups.size(); ++i) {
        auto& values = content.series[std::min(i, colouredGroups)].values;
        std::ranges::transform(values, countsByPeriod(groups[i], periods), values.begin(), std::plus());
    }
    return content;
}

BarChart::Data chartByTable(const std::vector<DeadlockGroup>& groups)
{
    std::map<std::string, std::size_t> totals;
    for (const auto& group : groups)
        for (const auto& table : group.tables)
            totals[table] += group.count;
    auto tables = mapped(totals, [](const auto& each) { return each.first; });
    std::ranges::stable_sort(tables, std::greater(), [&](const std::string& table) { return totals[table]; });
    tables.resize(std::min(tables.size(), mostChartedTables));
    // The first bar is drawn at the bottom.
    std::ranges::reverse(tables);
    BarChart::Data content{Trend::tr("By table"), {}, seriesFor(groups, std::ssize(tables)), false};
    for (const auto& table : tables) {
        for (std::size_t i = 0; i < groups.size(); ++i)
            if (has(groups[i].tables, table))
                content.series[std::min(i, colouredGroups)].values[content.categories.size()] +=
                    static_cast<double>(groups[i].count);
        content.categories << oneLine(table, 30);
    }
    return content;
}

} // namespace lockscope::ui
