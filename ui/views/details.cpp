#include "ui/views/details.h"

#include "core/base/model/describe.h"
#include "core/present/graph/lock_graph.h"
#include "core/present/outline/readable_sql.h"
#include "ui/render/account.h"
#include "ui/views/raw_report.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/drawer.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/text_table.h"

#include <QComboBox>

namespace lockscope::ui {
namespace {

/// Waits first, and the locks that come with every statement last.
std::vector<int> listedLocks(const Frame& frame, bool exclusiveOnly)
{
    const auto shown = shownLocks(frame, exclusiveOnly);
    std::vector<int> rows;
    for (std::size_t i = 0; i < shown.size(); ++i)
        if (shown[i] || !exclusiveOnly)
            rows.push_back(static_cast<int>(i));
    const auto routine =
        std::stable_partition(rows.begin(), rows.end(), [&](int row) { return !frame.lock(row)->routine(); });
    std::stable_partition(rows.begin(), routine, [&](int row) { return !frame.lock(row)->granted; });
    return rows;
}

QWidget* withCaption(std::initializer_list<QWidget*> caption, QWidget* content)
{
    auto* page = new QWidget;
    auto* column = makeColumn(page, 0, 0);
    auto* row = makeRow(caption);
    row->setContentsMargins(10, 5, 10, 5);
    column->addLayout(row);
    column->addWidget(content, 1);
    return page;
}

} // namespace

Details::Details(Document& document, Drawer* drawer) : QObject(drawer), m_document(document)
{
    const auto add = [drawer](QWidget* page, const QString& title) {
        drawer->add(page, title);
        return page;
    };
    add(makeLocks(), tr("Locks"));
    add(makeSessions(), tr("Sessions"));
    const std::array forReplays{add(makeStepTable(false), tr("Result")), add(makeStepTable(true), tr("Plan")),
                                add(makeData(), tr("Data")), add(makeChart(), tr("Chart"))};
    auto* raw = add(named(new RawReport(document), "rawReport"), tr("Raw report"));
    document.follow(drawer, Document::Content, [this, drawer, forReplays, raw] {
        const auto& recording = m_document.recording();
        for (auto* page : forReplays)
            drawer->offer(page, recording.source == Source::Replay);
        drawer->offer(raw, !recording.deadlocks.empty() || !recording.raw.empty());
    });
}

const StepRecord* Details::stepInSight() const
{
    const auto& selection = m_document.selection();
    return m_document.recording().step(selection.step > 0 ? selection.step : m_document.moment().step);
}

QWidget* Details::makeLocks()
{
    auto* table = named(new TextTable, "lockTable");
    table->setAccessibleName(tr("Locks"));
    table->setPlaceholder(tr("No locks at this moment."));
    const auto rows = std::make_shared<std::vector<int>>();
    m_document.follow(table, Document::Position | Document::Filter | Document::Colours, [this, table, rows] {
        const auto scene = m_document.scene();
        *rows = listedLocks(*scene.frame, scene.options.exclusiveOnly);
        table->present(lockColumns(), static_cast<int>(rows->size()), [this, scene, listed = *rows](int row) {
            const auto& lock = *scene.frame->lock(listed.at(static_cast<std::size_t>(row)));
            return TextTable::Line{lockRow(lock, *scene.catalog),
                                   theme().session(scene.slot(lock.session)),
                                   m_document.selection().lights(lock) ? theme().tint(theme().accent, 0.14)
                                   : lock.granted                      ? QColor()
                                                                       : theme().tint(theme().warning, 0.1),
                                   lock.exclusive(),
                                   lock.routine(),
                                   [&lock, catalog = scene.catalog] { return describeLock(lock, *catalog); }};
        });
    });
    m_document.follow(table, Document::Picked, [this, table, rows] {
        table->restyle();
        const auto& locks = m_document.frame().locks;
        const auto lit = std::ranges::find_if(*rows, [&](int row) {
            return row < std::ssize(locks) && m_document.selection().lights(*m_document.frame().lock(row));
        });
        if (lit != rows->end())
            table->scrollTo(table->model()->index(static_cast<int>(lit - rows->begin()), 0));
    });
    connect(table, &TextTable::rowPicked, this, [this, rows](int row) {
        m_document.select(Selection::ofLock(*m_document.frame().lock(rows->at(static_cast<std::size_t>(row)))));
    });
    return table;
}

QWidget* Details::makeSessions()
{
    auto* table = named(new TextTable, "sessionTable");
    table->setAccessibleName(tr("Sessions"));
    m_document.follow(table, Document::Position | Document::Colours, [this, table] {
        const auto scene = m_document.scene();
        table->present({tr("Session"), tr("State"), tr("Waits for"), tr("Isolation"), tr("Account"), tr("Statement")},
                       static_cast<int>(scene.frame->sessions.size()), [this, scene](int row) {
                           const auto& session = scene.frame->sessions.at(static_cast<std::size_t>(row));
                           Strings blockers;
                           for (const auto& wait : scene.frame->waits)
                               if (wait.waiter == session.name && !wait.blocker.empty())
                                   blockers.push_back(wait.blocker);
                           return TextTable::Line{
                               {oneLine(session.name), qs(activityName(session)), oneLine(join(blockers, ", "), 60),
                                qs(session.isolation), oneLine(session.account), oneLine(session.sql, 2000)},
                               theme().session(scene.slot(session.name)),
                               m_document.selection().session == session.name ? theme().tint(theme().accent, 0.14)
                                                                              : QColor()};
                       });
    });
    m_document.follow(table, Document::Picked, [table] { table->restyle(); });
    connect(table, &TextTable::rowPicked, this, [this](int row) {
        m_document.select(Selection::ofSession(m_document.frame().sessions.at(static_cast<std::size_t>(row)).name));
    });
    return table;
}

QWidget* Details::makeStepTable(bool plan)
{
    auto* table = named(new TextTable, plan ? "planTable" : "resultTable");
    table->setAccessibleName(plan ? tr("Plan") : tr("Result"));
    auto* caption = named(makeLabel({}, "muted"), plan ? "planCaption" : "resultCaption");
    caption->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* page = withCaption({caption}, table);
    m_document.follow(page, Document::Position | Document::Picked, [this, table, caption, plan] {
        const auto* step = stepInSight();
        const auto reached = [&](int moment) { return moment >= 0 && moment <= m_document.position(); };
        if (!step || !reached(step->sentAt)) {
            caption->setText(tr("Pick a step that has been sent."));
            return table->present({});
        }
        const bool ended = reached(step->endedAt);
        const auto said = plan    ? (step->plan ? oneLine(shortSql(step->sql), 120) : tr("no plan was read"))
                          : ended ? oneLine(describeResult(*step))
                                  : tr("it has not ended");
        caption->setText(tr("Step %1 of %2: %3").arg(QString::number(step->number), oneLine(step->session), said));
        table->present((plan ? step->plan : ended ? step->result : std::nullopt).value_or(ResultSet()));
    });
    return page;
}

QWidget* Details::makeData()
{
    auto* table = named(new TextTable, "dataTable");
    table->setAccessibleName(tr("Data"));
    table->setPlaceholder(tr("No rows."));
    auto* tables = new QComboBox;
    tables->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    tables->setAccessibleName(tr("Table"));
    auto* caption = makeLabel({}, "muted");
    const auto present = [this, table, tables, caption] {
        const auto* shown =
            findIf(m_document.frame().data, [&](const auto& each) { return qs(each->table) == tables->currentText(); });
        const auto& content = shown ? **shown : TableData();
        table->present(content.content, content.uncommitted);
        const auto changed = std::find(content.uncommitted.begin(), content.uncommitted.end(), true);
        if (changed != content.uncommitted.end())
            table->scrollTo(table->model()->index(static_cast<int>(changed - content.uncommitted.begin()), 0));
        const auto rows = qs(counted(content.content.rows.size(), "row", "rows"));
        caption->setText((content.cut ? tr("Only %1 of the table.") : tr("%1.")).arg(rows) +
                         (changed != content.uncommitted.end() ? tr(" Rows in bold are not committed.") : QString()));
    };
    connect(tables, &QComboBox::activated, this, present);
    auto* page = withCaption({tables, caption}, table);
    m_document.follow(page, Document::Position | Document::Colours, [this, tables, present] {
        const auto chosen = tables->currentText();
        tables->clear();
        for (const auto& each : m_document.frame().data)
            tables->addItem(qs(each->table));
        tables->setCurrentText(chosen);
        present();
    });
    return page;
}

QWidget* Details::makeChart()
{
    auto* chart = named(new BarChart, "lockChart");
    m_document.follow(chart, Document::Content | Document::Colours, [this, chart] {
        const auto& recording = m_document.recording();
        BarChart::Data content{tr("Record and gap locks held after each step")};
        for (const auto& session : recording.sessions)
            content.series.push_back({oneLine(session, 20), theme().session(m_document.slot(session))});
        for (const auto& moment : recording.moments) {
            auto label = moment.kind == MomentKind::Start      ? tr("start")
                         : moment.kind == MomentKind::End      ? tr("end")
                         : moment.kind == MomentKind::Deadlock ? tr("deadlock")
                                                               : QString::number(moment.step);
            while (content.categories.contains(label))
                label += QChar(0x200b); // Invisible: categories must differ.
            content.categories << label;
            for (std::size_t i = 0; i < recording.sessions.size(); ++i)
                content.series[i].values << (moment.held.contains(recording.sessions[i])
                                                 ? moment.held.at(recording.sessions[i])
                                                 : 0);
        }
        chart->present(content);
    });
    connect(chart, &BarChart::barClicked, this, [this](int series, int moment) {
        m_document.moveTo(moment);
        if (const auto& sessions = m_document.recording().sessions; series < std::ssize(sessions))
            m_document.select(Selection::ofSession(sessions[static_cast<std::size_t>(series)]));
    });
    return chart;
}

} // namespace lockscope::ui
