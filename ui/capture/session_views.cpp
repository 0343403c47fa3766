#include "ui/capture/session_views.h"

#include "core/base/model/describe.h"
#include "core/live/capture/blocking_tree.h"
#include "core/present/outline/readable_sql.h"
#include "core/sql/literal.h"
#include "ui/render/picture.h"
#include "ui/widgets/cell_painter.h"
#include "ui/widgets/parts.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

#include <numeric>

namespace lockscope::ui {
namespace {

constexpr int sessionRole = Qt::UserRole;
constexpr int pathRole = Qt::UserRole + 1;
constexpr int foldRole = Qt::UserRole + 2;

QString durationText(double seconds)
{
    constexpr int minute = 60;
    const auto whole = static_cast<int>(seconds);
    return whole < 2 * minute            ? SessionRows::tr("%1 s").arg(whole)
           : whole < 2 * minute * minute ? SessionRows::tr("%1 min").arg(whole / minute)
                                         : SessionRows::tr("%1 h").arg(whole / minute / minute);
}

} // namespace

SessionRows::SessionRows(const QList<std::pair<QString, int>>& columns)
{
    setItemDelegate(new CellPainter(this, 3, false));
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setFont(textFont(12));
    setIndentation(14);
    setColumnCount(static_cast<int>(columns.size()));
    for (int i = 0; i < columns.size(); ++i) {
        headerItem()->setText(i, columns[i].first);
        m_widths << columns[i].second;
    }
    connect(this, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item)
            Q_EMIT sessionPicked(sessionOf(item));
    });
}

QString SessionRows::shortened(const std::string& statement)
{
    if (const auto* known = m_shortened.object(QByteArray::fromRawData(statement.data(), std::ssize(statement))))
        return *known;
    auto line = oneLine(shortSql(statement));
    constexpr qsizetype bytesOfAnEntry = 1000;
    m_shortened.insert(QByteArray::fromStdString(statement), new QString(line), std::ssize(statement) + bytesOfAnEntry);
    return line;
}

std::string SessionRows::sessionOf(const QTreeWidgetItem* item)
{
    return item->data(0, sessionRole).toString().toStdString();
}

void SessionRows::fill(QTreeWidgetItem* item, const std::string& session, const QStringList& cells)
{
    constexpr int rowHeight = 22;
    item->setData(0, sessionRole, qs(session));
    item->setSizeHint(0, {0, rowHeight});
    for (int i = 0; i < cells.size(); ++i) {
        if (item->text(i) != cells[i]) {
            item->setText(i, cells[i]);
            item->setToolTip(i, plainTip(cells[i].toStdString()));
        }
    }
}

void SessionRows::setPlaceholder(const QString& text)
{
    if (std::exchange(m_placeholder, text) != text)
        viewport()->update();
}

void SessionRows::paintEvent(QPaintEvent* event)
{
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(theme().muted);
    painter.drawText(viewport()->rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
}

void SessionRows::resizeEvent(QResizeEvent* event)
{
    // With room to spare nothing is set again, so that a column stays as it was dragged.
    const int wanted = std::accumulate(m_widths.begin(), m_widths.end(), 0);
    const int room = std::min(viewport()->width(), wanted);
    if (std::exchange(m_fittedWidth, room) != room)
        for (int i = 0; i < m_widths.size(); ++i)
            setColumnWidth(i, m_widths[i] * room / wanted);
    QTreeWidget::resizeEvent(event);
}

BlockingTree::BlockingTree()
    : SessionRows({{tr("Session"), 130}, {tr("State"), 205}, {tr("Waits for"), 280}, {tr("Statement"), 240}})
{
    setAccessibleName(tr("Who blocks whom"));
    const auto remember = [this](const QTreeWidgetItem* item) {
        const auto path = item->data(0, pathRole).toString();
        if (item->isExpanded() == item->data(0, foldRole).toBool())
            m_toggled.insert(path);
        else
            m_toggled.erase(path);
    };
    connect(this, &QTreeWidget::itemExpanded, this, remember);
    connect(this, &QTreeWidget::itemCollapsed, this, remember);
}

void BlockingTree::add(QTreeWidgetItem* parent, const BlockingNode& node,
                       const std::function<void(QTreeWidgetItem*, const BlockingNode&)>& describe)
{
    auto* item = new QTreeWidgetItem(parent);
    const auto path = parent->data(0, pathRole).toString() + "/" + qs(node.session);
    item->setData(0, pathRole, path);
    item->setData(0, foldRole, node.folded);
    describe(item, node);
    for (const auto& child : node.children)
        add(item, child, describe);
    if (!node.children.empty())
        item->setExpanded(node.folded == m_toggled.contains(path));
}

void BlockingTree::present(const Frame& frame, const Catalog& catalog, const Strings& colourOrder,
                           const std::string& picked)
{
    const QSignalBlocker silent(this);
    const int scrolled = verticalScrollBar()->value();
    clear();
    QTreeWidgetItem* current = nullptr;
    const auto describe = [&](QTreeWidgetItem* item, const BlockingNode& node) {
        const auto* request = node.wait ? frame.lock(node.wait->request) : nullptr;
        const auto* session = frame.session(node.folded ? node.wait->waiter : node.session);
        auto state = !session                                                        ? QString()
                     : session->activity == Activity::Idle && session->inTransaction ? tr("idle in transaction")
                                                                                     : qs(activityName(*session));
        if (session &&
            (session->waitSeconds >= 1 || (session->activity != Activity::Waiting && session->inTransaction)))
            state +=
                " " + durationText(session->activity == Activity::Waiting ? session->waitSeconds : session->ageSeconds);
        if (!node.folded && node.blocked > 0)
            state += (state.isEmpty() ? tr("blocks %1") : tr(", blocks %1")).arg(node.blocked);
        fill(item, node.session,
             {node.folded            ? tr("%1 sessions").arg(node.blocked)
              : node.session.empty() ? tr("Not named")
                                     : qs(node.session),
              state, request ? oneLine(lockName(*request, catalog)) : QString(),
              !session               ? QString()
              : session->sql.empty() ? oneLine(session->explanation)
                                     : shortened(session->sql)});
        item->setFont(0, textFont(12, QFont::DemiBold));
        if (!node.session.empty())
            item->setForeground(0, theme().session(sessionSlot(colourOrder, frame, node.session)));
        if (!node.wait)
            item->setForeground(1, theme().danger);
        current = !current && !picked.empty() && node.session == picked ? item : current;
    };
    for (const auto& root : buildBlockingTree(frame))
        add(invisibleRootItem(), root, describe);
    if (current)
        selectionModel()->setCurrentIndex(indexFromItem(current),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

SessionTable::SessionTable()
    : SessionRows({{tr("Follow"), 90},
                   {tr("Account"), 130},
                   {tr("State"), 110},
                   {tr("Transaction"), 100},
                   {tr("Isolation"), 130},
                   {tr("Statement"), 240}})
{
    setAccessibleName(tr("Sessions"));
    setRootIsDecorated(false);
    connect(this, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        std::erase(m_followed, sessionOf(item));
        if (item->checkState(0) == Qt::Checked)
            m_followed.push_back(sessionOf(item));
        Q_EMIT followChanged(m_followed);
    });
}

void SessionTable::keyPressEvent(QKeyEvent* event)
{
    // The box is in the first column, but the whole row looks current.
    if (auto* item = currentItem(); item && event->key() == Qt::Key_Space)
        item->setCheckState(0, item->checkState(0) == Qt::Checked ? Qt::Unchecked : Qt::Checked);
    else
        SessionRows::keyPressEvent(event);
}

void SessionTable::forget()
{
    m_rows.clear();
    m_followed.clear();
    m_confirmed.clear();
    clear();
}

void SessionTable::present(const CaptureStatus& status)
{
    const QSignalBlocker silent(this);
    if (std::exchange(m_confirmed, status.followed) != status.followed && status.followed.empty())
        m_followed.clear();
    auto gone = std::exchange(m_rows, {});
    for (const auto& session : status.sessions) {
        const auto name = session.name();
        const auto known = gone.extract(name);
        auto* item = m_rows[name] = known ? known.mapped() : new QTreeWidgetItem(this);
        const auto* state = status.stateOf(name);
        const auto activity = session.waits() ? tr("waiting") : session.running ? tr("running") : tr("idle");
        fill(item, name,
             {qs(name), oneLine(session.account()), activity + " " + durationText(session.seconds),
              session.transaction ? durationText(session.transaction->ageSeconds) : QString(),
              session.transaction ? qs(session.transaction->isolation) : QString(),
              shortened(state ? state->sql : session.sql)});
        item->setCheckState(0, has(m_followed, name) ? Qt::Checked : Qt::Unchecked);
    }
    const auto followed = m_followed.size();
    for (const auto& entry : gone) {
        delete entry.second;
        if (status.problem.empty())
            std::erase(m_followed, entry.first);
    }
    if (followed != m_followed.size()) {
        blockSignals(false);
        Q_EMIT followChanged(m_followed);
    }
}

QString sessionDetails(const SessionState& session, const Frame& frame, const Catalog& catalog)
{
    Strings facts{session.account};
    if (session.inTransaction)
        facts.push_back(SessionRows::tr("transaction of %1").arg(durationText(session.ageSeconds)).toStdString());
    facts.push_back(session.isolation);
    std::erase(facts, "");
    auto text = QString("<b>%1</b> %2").arg(html(session.name), coloured(html(join(facts, " · ")), theme().muted));
    Strings causes;
    for (const auto& wait : frame.waits)
        if (wait.blocker == session.name)
            addOnce(causes, wait.likelyCause);
    const auto line = [&text](const QString& content) {
        text += QString("<div style='margin-top: 4px'>%1</div>").arg(content);
    };
    if (!session.explanation.empty())
        line(html(session.explanation));
    else if (session.statementsMissed)
        line(coloured(SessionRows::tr("Some of its statements may have been missed."), theme().warning));
    int position = 0;
    for (const auto& statement : session.statements) {
        const auto remark = has(session.statementsDeduced, position++)
                                ? SessionRows::tr("not seen; it usually runs here")
                            : sql::isTemplate(statement) ? SessionRows::tr("a template")
                                                         : QString();
        const bool likely = std::erase(causes, statement) > 0;
        line(codeHtml(html(elide(statement, 2000))) +
             (remark.isEmpty() ? remark : coloured("&nbsp; <i>" + remark + "</i>", theme().muted)) +
             (likely
                  ? "<br>" + coloured(SessionRows::tr("▲ Most likely took the lock that is waited for"), theme().danger)
                  : QString()));
    }
    if (const auto* wait = findIf(frame.waits, [&](const Wait& each) { return each.waiter == session.name; }))
        line(coloured(html(describeWait(*wait, frame, catalog)), theme().muted));
    return text;
}

} // namespace lockscope::ui
