#include "ui/incidents/kinds_page.h"

#include "core/fix/advice/triage.h"
#include "ui/incidents/kind_list.h"
#include "ui/incidents/trend_charts.h"
#include "ui/render/account.h"
#include "ui/render/sql_text.h"
#include "ui/widgets/drawer.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/text_table.h"

namespace lockscope::ui {

KindsPage::KindsPage(Case& open)
    : m_case(open), m_document(open.incidents), m_heading(nullptr),
      m_summary(named(makeLabel({}, "heading"), "triageSummary")), m_sources(named(makeLabel({}, "muted"), "sources")),
      m_examplesCaption(makeLabel({}, "caption")), m_kinds(named(new KindList(open), "kinds")),
      m_examples(named(new TextTable, "exampleTable")), m_gone(named(new TextTable, "goneKinds")),
      m_overTime(named(new BarChart, "overTime")), m_byTable(named(new BarChart(Qt::Horizontal), "byTable"))
{
    auto* banner = withRole(new QFrame, "banner");
    auto* words = makeColumn(banner, 0, 1);
    words->setContentsMargins(14, 7, 12, 7);
    words->addLayout(m_heading = makeRow({m_summary}));
    words->addWidget(m_sources);
    auto* picture = new QWidget;
    makeColumn(picture, 0, 0)->addWidget(m_overTime);
    picture->layout()->addWidget(m_kinds);
    m_overTime->setFixedHeight(140);
    auto* examples = new QWidget;
    makeColumn(examples, 0, 0)->addWidget(m_examplesCaption);
    examples->layout()->addWidget(m_examples);
    m_examplesCaption->setMargin(6);
    m_examples->setAccessibleName(tr("Its deadlocks"));
    m_examples->setPlaceholder(tr("None of these was kept in full. Pick the kind for its examples."));
    m_drawer = new Drawer("kindsDrawer", picture);
    m_drawer->add(examples, tr("Its deadlocks"));
    m_drawer->add(m_byTable, tr("By table"));
    m_drawer->add(m_gone, tr("Gone"));
    m_gone->setAccessibleName(tr("Gone"));
    m_gone->setPlaceholder(tr("Every kind of the earlier log is still there."));
    connect(&open, &Case::comparisonChanged, this, [this] {
        refresh();
        m_drawer->open(m_gone);
    });
    auto* column = makeColumn(this, 0, 0);
    column->addWidget(banner);
    column->addWidget(m_drawer, 1);
    setFocusProxy(m_kinds);

    connect(m_kinds, &KindList::kindPicked, this, [this](int kind) { pickKind(kind); });
    connect(m_kinds, &KindList::kindOpened, this, &KindsPage::opened);
    connect(m_byTable, &BarChart::barClicked, this, [this](int kind) { pickKind(kind); });
    connect(m_overTime, &BarChart::barClicked, this, [this, examples](int kind, int period) {
        if (period >= std::ssize(m_periods))
            return;
        pickKind(kind, m_periods[static_cast<std::size_t>(period)]);
        m_drawer->open(examples);
    });
    connect(m_examples, &TextTable::rowPicked, this, [this](int row) {
        m_document.moveTo(momentOfDeadlock(m_document.recording(), m_listed.at(static_cast<std::size_t>(row))));
        Q_EMIT opened();
    });
    connect(&open, &Case::findingsChanged, this, [this] { m_kinds->refresh(m_periods); });
    m_document.follow(this, Document::Content | Document::Colours, [this] { refresh(); });
    m_document.follow(this, Document::Position, [this] { followPosition(); });
}

void KindsPage::addButton(QWidget* button)
{
    m_heading->addWidget(button);
}

void KindsPage::resetLayout()
{
    m_drawer->reset();
}

void KindsPage::refresh()
{
    const auto& recording = m_document.recording();
    std::size_t total = 0;
    for (const auto& group : recording.groups)
        total += group.count;
    m_summary->setText(
        tr("%1 of %2")
            .arg(qs(counted(total, "deadlock", "deadlocks")), qs(counted(recording.groups.size(), "kind", "kinds"))));
    const auto& earlier = m_case.earlierKinds();
    const auto gone = earlier ? kindsGone(*earlier, recording.groups) : std::vector<DeadlockGroup>();
    m_drawer->offer(m_gone, earlier.has_value());
    m_gone->present({tr("Count"), tr("Tables"), tr("Statements")}, static_cast<int>(gone.size()), [gone](int row) {
        const auto& group = gone.at(static_cast<std::size_t>(row));
        return TextTable::Line{{QString::number(group.count), oneLine(join(group.tables, ", ")),
                                oneLine(join(group.statements, "  |  "))}};
    });
    if (const auto added = earlier ? kindsGone(recording.groups, *earlier).size() : 0; earlier)
        m_summary->setText(tr("Kinds gone: %1, remaining: %2, new: %3")
                               .arg(gone.size())
                               .arg(recording.groups.size() - added)
                               .arg(added));
    m_periods = periodsOf(recording.groups);
    const auto tables = recording.catalog->tables.size();
    const auto whole = std::ranges::count_if(recording.deadlocks, [](const Deadlock& deadlock) {
        return std::ranges::any_of(deadlock.transactions, [](const Transaction& each) {
            return !each.earlierStatements.empty() || each.logged.whole;
        });
    });
    QStringList sources{
        oneLine(recording.title, 80),
        tables == 0 ? tr("no table definitions") : qs(counted(tables, "table definition", "table definitions")),
        whole == 0 ? tr("only the last statement of each transaction: drop a query log here for the rest")
                   : tr("logged transactions for %1 of %2 deadlocks").arg(whole).arg(recording.deadlocks.size())};
    if (m_periods.empty())
        sources << tr("the source gives no times");
    m_sources->setText(sources.join("  ·  "));
    arrange();
    if (m_periods.size() > 1)
        m_overTime->present(chartOverTime(recording.groups, m_periods));
    m_byTable->present(chartByTable(recording.groups));
    m_kinds->refresh(m_periods);
    m_listed.clear();
    followPosition();
}

void KindsPage::resizeEvent(QResizeEvent*)
{
    arrange();
}

/// On a low screen, the trend on each card has to do.
void KindsPage::arrange()
{
    constexpr int roomForChart = 620;
    m_overTime->setVisible(m_periods.size() > 1 && height() >= roomForChart);
}

void KindsPage::followPosition()
{
    const int deadlock = m_document.moment().deadlock;
    const auto* group = groupOf(m_document.recording(), deadlock);
    if (group && !has(m_listed, deadlock))
        listExamples(static_cast<int>(group - m_document.recording().groups.data()));
}

void KindsPage::pickKind(int kind, const std::string& period)
{
    listExamples(kind, period);
    if (!m_listed.empty() && !has(m_listed, m_document.moment().deadlock))
        m_document.moveTo(momentOfDeadlock(m_document.recording(), m_listed.front()));
}

void KindsPage::listExamples(int kind, const std::string& period)
{
    const auto recording = m_document.shared();
    m_listed.clear();
    if (kind < std::ssize(recording->groups)) {
        const auto& chosen = recording->groups[static_cast<std::size_t>(kind)];
        std::ranges::copy_if(chosen.examples, std::back_inserter(m_listed), [&](int each) {
            return recording->deadlocks.at(static_cast<std::size_t>(each)).time.starts_with(period);
        });
        m_kinds->setCurrentIndex(m_kinds->model()->index(kind, 0));
        m_examplesCaption->setText(
            tr("Kind %1%2: %3 of its %4. Click one to see its locks.")
                .arg(QString::number(kind + 1), period.empty() ? QString() : ", " + periodLabel(period, false),
                     QString::number(m_listed.size()), qs(counted(chosen.count, "deadlock", "deadlocks"))));
    }
    m_examples->present(
        {tr("Time"), tr("Statements")}, static_cast<int>(m_listed.size()), [recording, listed = m_listed](int row) {
            const auto& deadlock =
                recording->deadlocks.at(static_cast<std::size_t>(listed.at(static_cast<std::size_t>(row))));
            const auto statements =
                mapped(deadlock.transactions, [](const Transaction& each) { return shortSql(each.sql); });
            return TextTable::Line{{qs(deadlock.time), oneLine(join(statements, "  |  "))}};
        });
}

} // namespace lockscope::ui
