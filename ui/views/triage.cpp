#include "ui/views/triage.h"

#include "ui/render/account.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/text_table.h"

#include <QDateTime>

namespace lockscope::ui {
namespace {

/// The groups after these share one colour.
constexpr std::size_t colouredGroups = 6;
constexpr int mostPeriods = 48;
constexpr std::size_t mostChartedTables = 6;

QColor groupColour(std::size_t group)
{
    return theme().session(group < colouredGroups ? static_cast<int>(group) : -1);
}

std::vector<BarChart::Series> seriesFor(const std::vector<DeadlockGroup>& groups, qsizetype categories)
{
    std::vector<BarChart::Series> series;
    for (std::size_t i = 0; i < std::min(groups.size(), colouredGroups + 1); ++i)
        series.push_back({i < colouredGroups ? Triage::tr("Group %1").arg(i + 1) : Triage::tr("Other groups"),
                          groupColour(i), QList<double>(categories, 0)});
    return series;
}

/// Every minute, hour, day, month or year from the first deadlock to the last, quiet ones included.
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

} // namespace

Triage::Triage(Document& document)
    : m_document(document), m_summary(named(makeLabel({}, "heading"), "triageSummary")),
      m_examplesCaption(makeLabel({}, "caption")), m_groups(named(new TextTable, "groupTable")),
      m_examples(named(new TextTable, "exampleTable")), m_overTime(named(new BarChart, "overTime")),
      m_byTable(named(new BarChart(Qt::Horizontal), "byTable"))
{
    auto* panel = withRole(new QFrame, "panel");
    makeColumn(this, 0, 0)->addWidget(panel);
    auto* column = makeColumn(panel, 12, 8);
    auto* charts = new QHBoxLayout;
    charts->addWidget(m_overTime, 3);
    charts->addWidget(m_byTable, 2);
    // With less, the chart leaves out some of its tables' names.
    m_byTable->setMinimumHeight(170);
    column->addWidget(m_summary);
    column->addLayout(charts, 4);
    column->addWidget(m_groups, 4);
    column->addWidget(m_examplesCaption);
    column->addWidget(m_examples, 3);
    m_examples->setPlaceholder(tr("None of these was kept in full. Pick the group for its examples."));
    connect(m_groups, &TextTable::rowPicked, this, [this](int row) { pickGroup(row); });
    connect(m_byTable, &BarChart::barClicked, this, [this](int group) { pickGroup(group); });
    connect(m_overTime, &BarChart::barClicked, this, [this](int group, int period) {
        if (period < std::ssize(m_periods))
            pickGroup(group, m_periods[static_cast<std::size_t>(period)]);
    });
    connect(m_examples, &TextTable::rowPicked, this, [this](int row) {
        m_document.moveTo(momentOfDeadlock(m_document.recording(), m_listed.at(static_cast<std::size_t>(row))));
        Q_EMIT drilledDown();
    });
    connect(&document, &Document::opened, this, [this] { m_group = 0; });
    document.follow(this, Document::Content | Document::Colours, [this] { refresh(); });
}

void Triage::refresh()
{
    const auto recording = m_document.shared();
    std::size_t total = 0;
    for (const auto& group : recording->groups)
        total += group.count;
    m_summary->setText(tr("%1 in %2")
                           .arg(qs(counted(total, "deadlock", "deadlocks")),
                                qs(counted(recording->groups.size(), "group", "groups"))));
    m_groups->present(
        {tr("Group"), tr("Count"), tr("Pattern"), tr("Tables"), tr("First seen"), tr("Last seen"), tr("Statements")},
        static_cast<int>(recording->groups.size()), [recording](int row) {
            const auto& group = recording->groups.at(static_cast<std::size_t>(row));
            return TextTable::Line{.cells = {QString("■ %1").arg(row + 1), QString::number(group.count),
                                             qs(group.pattern), oneLine(join(group.tables, ", ")), qs(group.firstSeen),
                                             qs(group.lastSeen), oneLine(join(group.statements, "  |  "))},
                                   .accent = groupColour(static_cast<std::size_t>(row)),
                                   .tip = [&group] { return join(group.statements, "\n\n"); }};
        });
    chartOverTime();
    chartByTable();
    listExamples(m_group);
}

void Triage::chartOverTime()
{
    const auto& groups = m_document.recording().groups;
    m_periods = periodsOf(groups);
    const bool oneDay = !m_periods.empty() && m_periods.front().size() > 10 &&
                        m_periods.back().starts_with(m_periods.front().substr(0, 10));
    BarChart::Data content{oneDay ? tr("Over time, on %1").arg(qs(m_periods.front()).left(10)) : tr("Over time"),
                           {},
                           seriesFor(groups, std::ssize(m_periods)),
                           false};
    for (const auto& period : m_periods)
        content.categories << periodLabel(period, oneDay);
    for (std::size_t i = 0; i < groups.size(); ++i)
        for (const auto& each : groups[i].byTime)
            if (const auto* period =
                    findIf(m_periods, [&](const std::string& start) { return each.first.starts_with(start); }))
                content.series[std::min(i, colouredGroups)].values[period - m_periods.data()] +=
                    static_cast<double>(each.second);
    m_overTime->present(content);
    m_overTime->setHidden(m_periods.empty());
    if (m_periods.empty())
        m_summary->setText(tr("%1. The source gives no times.").arg(m_summary->text()));
}

void Triage::chartByTable()
{
    const auto& groups = m_document.recording().groups;
    std::map<std::string, std::size_t> totals;
    for (const auto& group : groups)
        for (const auto& table : group.tables)
            totals[table] += group.count;
    auto tables = mapped(totals, [](const auto& each) { return each.first; });
    std::ranges::stable_sort(tables, std::greater(), [&](const std::string& table) { return totals[table]; });
    tables.resize(std::min(tables.size(), mostChartedTables));
    // The first bar is drawn at the bottom.
    std::ranges::reverse(tables);
    BarChart::Data content{tr("By table"), {}, seriesFor(groups, std::ssize(tables)), false};
    for (const auto& table : tables) {
        for (std::size_t i = 0; i < groups.size(); ++i)
            if (has(groups[i].tables, table))
                content.series[std::min(i, colouredGroups)].values[content.categories.size()] +=
                    static_cast<double>(groups[i].count);
        content.categories << oneLine(table, 30);
    }
    m_byTable->present(content);
}

void Triage::pickGroup(int group, const std::string& period)
{
    listExamples(group, period);
    if (!m_listed.empty())
        m_document.moveTo(momentOfDeadlock(m_document.recording(), m_listed.front()));
}

void Triage::listExamples(int group, const std::string& period)
{
    const auto recording = m_document.shared();
    m_group = group;
    m_listed.clear();
    if (group < std::ssize(recording->groups)) {
        const auto& chosen = recording->groups[static_cast<std::size_t>(group)];
        std::ranges::copy_if(chosen.examples, std::back_inserter(m_listed), [&](int each) {
            return recording->deadlocks.at(static_cast<std::size_t>(each)).time.starts_with(period);
        });
        m_groups->selectRow(group);
        m_examplesCaption->setText(
            tr("Group %1%2: %3 of its %4. Click one to see its locks.")
                .arg(QString::number(group + 1), period.empty() ? QString() : ", " + periodLabel(period, false),
                     QString::number(m_listed.size()), qs(counted(chosen.count, "deadlock", "deadlocks"))));
    }
    m_examples->present(
        {tr("Time"), tr("Statements")}, static_cast<int>(m_listed.size()), [recording, listed = m_listed](int row) {
            const auto& deadlock =
                recording->deadlocks.at(static_cast<std::size_t>(listed.at(static_cast<std::size_t>(row))));
            return TextTable::Line{
                {qs(deadlock.time), oneLine(join(mapped(deadlock.transactions, &Transaction::sql), "  |  "))}};
        });
}

} // namespace lockscope::ui
