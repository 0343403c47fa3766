#include "ui/views/timeline.h"

#include "core/model/describe.h"
#include "ui/render/account.h"
#include "ui/widgets/parts.h"

#include <QDateTime>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace lockscope::ui {
namespace {

struct TimelineCard {
    QString session;
    int slot = -1;
    QString title;
    QString body;
    QString status;
    Tone tone = Tone::Neutral;
    bool current = false;
    bool picked = false;
    bool ahead = false; ///< Not reached at the moment that is shown.
};

std::pair<QString, Tone> endOf(const StepRecord& step)
{
    if (isDeadlockError(step.error))
        return {Timeline::tr("victim"), Tone::Danger};
    if (step.error != 0)
        return {step.error == lockTimeoutError ? Timeline::tr("timed out") : Timeline::tr("error %1").arg(step.error),
                Tone::Danger};
    if (step.status == StepStatus::Waiting)
        return {Timeline::tr("never ended"), Tone::Warning};
    return {qs(describeResult(step)), step.status == StepStatus::Skipped ? Tone::Neutral : Tone::Good};
}

/// How the step stood at the moment that is shown, which may be long before it ended.
std::pair<QString, Tone> statusOf(const StepRecord& step, const Document& document, const Debugger& debugger)
{
    if (debugger.slowStep() == step.number)
        return {Timeline::tr("running"), Tone::Accent};
    if (step.sentAt < 0 || step.sentAt > document.position())
        return {debugger.nextStep() == step.number ? Timeline::tr("next") : QString(), Tone::Accent};
    const auto* session = document.frame().session(step.session);
    const bool ended = step.isResume() || (step.endedAt >= 0 && step.endedAt <= document.position());
    if (ended || !session || session->step != step.number || document.moment().kind == MomentKind::End)
        return endOf(step);
    return {qs(activityName(*session)), toneOf(*session)};
}

TimelineCard stepCard(const StepRecord& step, const Document& document, const Debugger& debugger)
{
    const auto& selection = document.selection();
    QStringList title{QString::number(step.number)};
    if (!step.condition.empty())
        title << "if " + oneLine(step.condition);
    if (!step.pause.empty())
        title << "pause at " + oneLine(step.pause);
    if (step.isResume())
        title << "resume";
    TimelineCard card{oneLine(step.session, 14), document.slot(step.session), title.join("  ·  "), oneLine(step.sql)};
    std::tie(card.status, card.tone) = statusOf(step, document, debugger);
    card.current = document.moment().step == step.number;
    card.picked =
        selection.kind == Selection::Kind::Session ? selection.session == step.session : selection.step == step.number;
    card.ahead = step.sentAt < 0 || step.sentAt > document.position();
    return card;
}

TimelineCard momentCard(int position, const Document& document)
{
    const auto& recording = document.recording();
    const auto& moment = recording.moment(position);
    const auto* deadlock =
        moment.deadlock < 0 ? nullptr : &recording.deadlocks.at(static_cast<std::size_t>(moment.deadlock));
    TimelineCard card{.body = oneLine(moment.headline), .current = position == document.position()};
    card.title = moment.time > 0 ? QDateTime::fromMSecsSinceEpoch(moment.time).toString("HH:mm:ss.zzz")
                 : deadlock && !deadlock->time.empty() ? qs(deadlock->time)
                                                       : QString::number(position + 1);
    if (deadlock)
        std::tie(card.status, card.tone) = std::pair(Timeline::tr("deadlock"), Tone::Danger);
    else if (moment.waiters > 0)
        std::tie(card.status, card.tone) = std::pair(Timeline::tr("%1 waiting").arg(moment.waiters), Tone::Warning);
    return card;
}

} // namespace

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

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        const auto length = m_model->showsSteps() ? m_model->card(index.row()).body.size() : charactersPerLine + 1;
        return {120, 38 + (length == 0 ? 0 : length <= charactersPerLine ? lineHeight + 2 : 2 * lineHeight + 2)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto card = m_model->card(index.row());
        const bool isStep = !card.session.isEmpty();
        const auto colour = isStep ? theme().session(card.slot) : theme().accent;
        const int lanes = isStep ? m_model->lanes() : 1;
        const double laneWidth = lanes > 3 ? 12 : 22;
        const int lane = std::max(card.slot, 0) % lanes;
        const auto area =
            QRectF(option.rect).adjusted(10.5 + lane * laneWidth, 3.5, -10.5 - (lanes - 1 - lane) * laneWidth, -3.5);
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
        paintBody(*painter, area.adjusted(9, 28, -8, 0), card, isStep ? codeFont(11) : textFont(12));
        painter->restore();
    }

private:
    static constexpr int lineHeight = 15;
    static constexpr int charactersPerLine = 30;

    static void paintBody(QPainter& painter, const QRectF& area, const TimelineCard& card, const QFont& font)
    {
        const auto colour = card.ahead ? theme().muted : theme().text;
        const auto fitting = textWidth(card.body, font) <= area.width()
                                 ? card.body
                                 : QFontMetricsF(font).elidedText(card.body, Qt::ElideRight, area.width());
        auto end = card.body.size();
        if (fitting != card.body && area.height() >= 2 * lineHeight)
            end = fitting.lastIndexOf(u' ') > fitting.size() / 2 ? fitting.lastIndexOf(u' ') : fitting.size() - 1;
        const QRectF line(area.topLeft(), QSizeF(area.width(), lineHeight));
        paintText(painter, line, card.body.left(end), font, colour);
        paintText(painter, line.translated(0, lineHeight), card.body.mid(end).trimmed(), font, colour);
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
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListView::clicked, this, [this](const QModelIndex& index) { pick(index.row()); });
    connect(&document, &Document::changed, this, [this](int changes) {
        if ((changes & Document::Content) != 0 && m_model->showsSteps())
            scheduleDelayedItemsLayout();
        if ((changes & Document::Position) != 0)
            refresh();
        viewport()->update();
    });

    connect(&debugger, &Debugger::stateChanged, this, [this] { viewport()->update(); });
}

void Timeline::refresh()
{
    setUniformItemSizes(!m_model->showsSteps());
    m_model->sync();
    const int row = m_model->showsSteps() ? m_document.moment().step - 1 : m_document.position();
    if (row < 0 || row >= m_model->rowCount())
        return;
    scrollTo(m_model->index(std::min(row + 1, m_model->rowCount() - 1)));
    setCurrentIndex(m_model->index(row));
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
    QListView::keyPressEvent(event);
    if (const int row = currentIndex().row(); row >= 0 && row != before)
        pick(row);
}

} // namespace lockscope::ui
