#include "ui/views/timeline.h"

#include "core/present/outline/lanes.h"
#include "ui/render/account.h"
#include "ui/render/sql_text.h"
#include "ui/views/timeline_card.h"
#include "ui/widgets/parts.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace lockscope::ui {

class Timeline::Model : public QAbstractListModel {
public:
    Model(const Document& document, const Debugger& debugger, QObject* parent)
        : QAbstractListModel(parent), m_document(document), m_debugger(debugger)
    {
    }

    bool showsSteps() const { return m_document.recording().source == Source::Replay; }
    int lanes() const { return std::clamp(static_cast<int>(m_document.recording().sessions.size()), 1, 6); }
    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }

    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }
    Qt::ItemFlags flags(const QModelIndex& index) const override
    {
        const auto movable = index.isValid() ? Qt::ItemIsDragEnabled : Qt::ItemIsDropEnabled;
        return QAbstractListModel::flags(index) | (showsSteps() ? movable : Qt::NoItemFlags);
    }

    void sync()
    {
        if (available() == m_rows)
            return;
        const bool grows = available() > m_rows;
        if (grows)
            beginInsertRows({}, m_rows, available() - 1);
        else
            beginResetModel();
        m_rows = available();
        if (grows)
            endInsertRows();
        else
            endResetModel();
    }

    TimelineCard card(int row) const
    {
        if (row < 0 || row >= available())
            return {};
        return showsSteps() ? stepCard(*m_document.recording().step(row + 1), m_document, m_debugger)
                            : momentCard(row, m_document);
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (role != StatusRole && role != Qt::DisplayRole && role != Qt::ToolTipRole)
            return {};
        const auto shown = card(index.row());
        const auto* step = showsSteps() ? m_document.recording().step(index.row() + 1) : nullptr;
        if (role == Qt::ToolTipRole)
            return plainTip(trim(step ? fmt::format("{}\n{}\n{}", step->note, shown.title.toStdString(), step->sql)
                                      : shown.body.toStdString()));
        return role == StatusRole ? shown.status
                                  : QStringList{shown.session, shown.title, shown.body, shown.status}.join(' ');
    }

    std::map<int, int> folds; ///< The length of each folded run, by its first row.

private:
    int available() const
    {
        return showsSteps() ? static_cast<int>(m_document.recording().steps.size()) : m_document.recording().size();
    }

    const Document& m_document;
    const Debugger& m_debugger;
    int m_rows = 0;
};

class Timeline::Painter : public QStyledItemDelegate {
public:
    explicit Painter(Model* model) : QStyledItemDelegate(model), m_model(model) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        if (m_model->folds.contains(index.row()))
            return {120, 26};
        const auto lines = m_model->showsSteps() ? linesOf(m_model->card(index.row()), option) : Lines{{}, {"", ""}};
        const auto count = static_cast<int>(lines.clauses.size() + lines.body.size());
        return {120, 36 + (count == 0 ? 0 : count * lineHeight + 2)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        if (const auto fold = m_model->folds.find(index.row()); fold != m_model->folds.end())
            return paintText(
                *painter, option.rect.adjusted(20, 0, 0, 0),
                "▸  " + qs(counted(static_cast<std::size_t>(fold->second), "other statement", "other statements")),
                textFont(12), option.state.testFlag(QStyle::State_HasFocus) ? theme().text : theme().muted);
        const auto card = m_model->card(index.row());
        const bool isStep = !card.session.isEmpty();
        const auto colour = isStep ? theme().session(card.slot) : theme().accent;
        const int lanes = isStep ? m_model->lanes() : 1;
        const int lane = std::max(card.slot, 0) % lanes;
        const auto area =
            QRectF(option.rect).adjusted(7.5 + lane * laneWidth, 2.5, -7.5 - (lanes - 1 - lane) * laneWidth, -2.5);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (card.picked)
            paintBox(*painter, area.adjusted(-3, -3, 3, 3), 10, theme().tint(theme().accent, 0.35), Qt::NoPen);
        paintBox(*painter, area, 8,
                 card.current ? theme().tint(colour, 0.09)
                 : card.ahead ? theme().surface
                              : theme().raised,
                 card.current ? QPen(colour, 1.8)
                              : QPen(option.state.testFlag(QStyle::State_HasFocus) ? theme().text : theme().border, 1,
                                     card.ahead ? Qt::DashLine : Qt::SolidLine));
        QRectF header(area.left() + 8, area.top() + 6.5, area.width() - 16, 18);
        if (isStep) {
            const QRectF badge(header.topLeft(), QSizeF(std::max(20.0, chipWidth(card.session) - 4), 18));
            paintBadge(*painter, badge, card.session, colour, theme());
            header.setLeft(badge.right() + 7);
        }
        if (!card.status.isEmpty()) {
            const QRectF chip(header.topRight() - QPointF(chipWidth(card.status), 0), header.bottomRight());
            paintChip(*painter, chip, card.status, theme().of(card.tone), theme());
            header.setRight(chip.left() - 5);
        }
        paintText(*painter, header, card.title, textFont(11, QFont::DemiBold), theme().muted);
        QRectF line(area.left() + 8, area.top() + 27, area.width() - 12, lineHeight);
        const auto lines = linesOf(card, option);
        for (const auto& text : lines.clauses + lines.body) {
            if (isStep)
                paintSql(*painter, line, text, codeFont(11), theme(),
                         card.ahead ||
                             line.top() < area.top() + 27 + lineHeight * static_cast<int>(lines.clauses.size()));
            else
                paintText(*painter, line, text, textFont(12), theme().text);
            line.translate(0, lineHeight);
        }
        painter->restore();
    }

private:
    static constexpr int lineHeight = 15;
    static constexpr double laneWidth = 10;

    struct Lines {
        QStringList clauses;
        QStringList body;
    };

    Lines linesOf(const TimelineCard& card, const QStyleOptionViewItem& option) const
    {
        // As if the scroll bar were there, so that its coming changes nothing.
        const double width =
            option.widget->width() - 11 - 28 - (m_model->showsSteps() ? m_model->lanes() - 1 : 0) * laneWidth;
        const int columns = static_cast<int>(width / (textWidth("0000000000", codeFont(11)) / 10));
        return {wrappedCode(card.clauses, columns, 2), wrappedCode(card.body, columns, m_model->showsSteps() ? 4 : 2)};
    }

    const Model* m_model;
};

Timeline::Timeline(Document& document, Debugger& debugger)
    : m_document(document), m_model(new Model(document, debugger, this))
{
    setModel(m_model);
    setItemDelegate(new Painter(m_model));
    setAccessibleName(tr("Timeline"));
    setDragDropMode(InternalMove);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListView::clicked, this, [this](const QModelIndex& index) { pick(index.row()); });
    connect(&document, &Document::changed, this, [this](int changes) {
        if ((changes & Document::Position) != 0)
            refresh();
        if ((changes & Document::Content) != 0 && m_model->showsSteps()) {
            scheduleDelayedItemsLayout();
            findQuietRuns();
        }
        // Moving among moments changes only the two cards that the view repaints by itself.
        if (changes != Document::Position || m_model->showsSteps())
            viewport()->update();
    });
    connect(&document, &Document::opened, this, [this] {
        m_job.cancel();
        m_runs.clear();
    });
    connect(this, &QListView::doubleClicked, this, &Timeline::statementOpened);
    connect(&debugger, &Debugger::stateChanged, this, [this] { viewport()->update(); });
}

void Timeline::refresh()
{
    setUniformItemSizes(!m_model->showsSteps());
    m_model->sync();
    foldRuns();
    const int row = m_model->showsSteps() ? m_document.moment().step - 1 : m_document.position();
    if (row < 0 || row >= m_model->rowCount())
        return;
    scrollTo(m_model->index(std::min(row + 1, m_model->rowCount() - 1)));
    setCurrentIndex(m_model->index(row));
}

void Timeline::findQuietRuns()
{
    m_job.start([this, recording = m_document.shared()](const Job::Context& job) {
        std::vector<std::pair<int, int>> runs;
        for (const auto& row : buildLanes(*recording, 0).rows)
            if (row.steps.size() > 2 && std::ranges::is_sorted(row.steps) &&
                row.steps.back() - row.steps.front() + 1 == std::ssize(row.steps))
                runs.emplace_back(row.steps.front(), row.steps.back());
        job.deliver([this, runs] {
            m_runs = runs;
            refresh();
        });
    });
}

/// A run is unfolded for as long as the step that is shown is in it.
void Timeline::foldRuns()
{
    std::map<int, int> folds;
    for (const auto& [first, last] : m_runs)
        if (const int shown = m_document.moment().step; (shown < first || shown > last) && last <= m_model->rowCount())
            folds[first - 1] = last - first + 1;
    if (folds == m_model->folds)
        return;
    for (const auto& [these, hidden] : {std::pair(&m_model->folds, false), std::pair(&folds, true)})
        for (const auto& [first, length] : *these)
            for (int row = first + 1; row < std::min(first + length, m_model->rowCount()); ++row)
                setRowHidden(row, hidden);
    m_model->folds = folds;
    scheduleDelayedItemsLayout();
}

void Timeline::pick(int row)
{
    const auto recording = m_document.shared();
    if (!m_model->showsSteps())
        return m_document.moveTo(row);
    m_document.moveTo(momentOfStep(*recording, row + 1));
    m_document.select(Selection::ofStep(*recording->step(row + 1)));
}

void Timeline::dropEvent(QDropEvent* event)
{
    const auto place = event->position().toPoint();
    const auto under = indexAt(place);
    const int gap =
        !under.isValid() ? m_model->rowCount() : under.row() + (place.y() > visualRect(under).center().y() ? 1 : 0);
    const int from = currentIndex().row();
    setState(NoState);
    // The drag has to end before its card goes away.
    QMetaObject::invokeMethod(
        this, [this, from, gap] { Q_EMIT stepMoved(from + 1, gap > from ? gap : gap + 1); }, Qt::QueuedConnection);
}

void Timeline::keyPressEvent(QKeyEvent* event)
{
    const int before = currentIndex().row();
    const int shift = event->key() == Qt::Key_Up ? -1 : event->key() == Qt::Key_Down ? 1 : 0;
    if (event->modifiers() == Qt::AltModifier && shift != 0 && m_model->showsSteps()) {
        Q_EMIT stepMoved(before + 1, before + 1 + shift);
        return;
    }
    if (event->key() == Qt::Key_Return)
        Q_EMIT statementOpened();
    QListView::keyPressEvent(event);
    if (const int row = currentIndex().row(); row >= 0 && row != before)
        pick(row);
}

} // namespace lockscope::ui
