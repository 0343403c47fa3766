#include "ui/views/picture_view.h"

#include "ui/widgets/parts.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace lockscope::ui {

PictureView::PictureView(Document& document, Kind kind) : m_document(document), m_kind(kind)
{
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(200, 70);
    viewport()->setMouseTracking(true);
    horizontalScrollBar()->setSingleStep(30);
    verticalScrollBar()->setSingleStep(30);
    document.follow(this, kind == Kind::Lanes ? Document::Content : Document::Position | Document::Filter,
                    [this] { redraw(); });
    if (kind == Kind::Lanes)
        document.follow(this, Document::Position, [this] {
            // The lanes of a replay hold all of its moments.
            m_document.recording().source == Source::Replay ? followPosition() : redraw();
        });
    document.follow(this, Document::Picked | Document::Breakpoints | Document::Colours,
                    [this] { viewport()->update(); });
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&document, &Document::opened, this, [this] {
        m_unfolded.clear();
        m_picture.reset();
        fit();
    });
    connect(&m_job, &Job::failed, this, [this](const QString& message) {
        m_problem = message;
        m_picture.reset();
        arrange();
    });
}

void PictureView::redraw()
{
    auto scene = m_document.scene();
    scene.options.unfolded = m_unfolded;
    if (std::exchange(m_room, room()) != room() && m_document.selection().kind == Selection::Kind::Nothing)
        m_revealed = -1;
    scene.room = m_room;
    m_job.start([this, scene, kind = m_kind, recording = m_document.shared(),
                 position = m_document.position()](const Job::Context& job) {
        job.deliver([this, position,
                     ready = kind == Kind::Lanes       ? drawLanes(*recording, position, scene)
                             : kind == Kind::LockGraph ? drawLockGraph(scene)
                                                       : drawIndexMap(scene)] {
            const bool moved = !m_picture || m_picture->focus != ready->focus;
            const bool advanced = !m_picture || m_revealed != position;
            m_picture = ready;
            m_problem.clear();
            m_cursor = std::min(m_cursor, static_cast<int>(ready->targets.size()) - 1);
            arrange();
            if (moved && ready->focus > 0)
                reveal({ready->focus - 120, transform().inverted().map(QPointF(0, 30)).y(), 160, 1});
            if (advanced && m_kind == Kind::Lanes) {
                followPosition();
                m_revealed = m_document.position();
            }
        });
    });
    if (m_kind == Kind::LockGraph)
        lookAhead(scene, m_document.position());
}

/// While the user steps along, the next graph is laid out ahead of time. Its thread remembers the layout.
void PictureView::lookAhead(PictureContent scene, int position)
{
    const int direction = position - std::exchange(m_drawn, position);
    const int next = position + direction;
    if (std::abs(direction) != 1 || next < 0 || next >= m_document.recording().size())
        return;
    m_lookingAhead.start(
        [scene = std::move(scene), next, recording = m_document.shared()](const Job::Context&) mutable {
            scene.frame = recording->frame(next);
            drawLockGraph(scene);
        });
}

void PictureView::followPosition()
{
    if (!m_picture)
        return;
    // A picture that is about to be replaced may not have the moment yet.
    m_revealed = drawing() ? -1 : m_document.position();
    reveal(m_picture->placeOf(m_document.position()));
    viewport()->update();
}

void PictureView::setPresenting(bool presenting)
{
    m_presenting = presenting;
    fit();
    if (isVisible())
        redraw();
}

QSizeF PictureView::room() const
{
    return QSizeF(maximumViewportSize().shrunkBy({0, 0, verticalScrollBar()->sizeHint().width(), 0})) / leastScale();
}

void PictureView::showEvent(QShowEvent*)
{
    if (room() != m_room)
        redraw();
}

double PictureView::leastScale() const
{
    constexpr int wideView = 1450;
    return (m_presenting ? 1.4 : 1) * (width() >= wideView ? 1.25 : 1);
}

double PictureView::scale() const
{
    if (m_zoom || !m_picture || m_picture->size.isEmpty() || m_kind == Kind::Lanes)
        return m_zoom.value_or(leastScale());
    const auto room = maximumViewportSize();
    // A class has to read the locked index, which comes first. The other indexes can scroll.
    const double leastByHeight = m_presenting && m_kind == Kind::IndexMap ? leastScale() : 0;
    const double fitting = std::min(room.width() / m_picture->size.width(),
                                    std::max(room.height() / m_picture->size.height(), leastByHeight));
    // In steps, since every new size has its letters drawn afresh.
    return std::clamp(std::floor(fitting * 10) / 10, 1.0, leastScale() * (m_kind == Kind::LockGraph ? 1.5 : 1.7));
}

QTransform PictureView::transform() const
{
    auto spare = m_picture && m_kind != Kind::IndexMap
                     ? (QSizeF(viewport()->size()) - m_picture->size * scale()).expandedTo({0, 0}) / 2
                     : QSizeF(0, 0);
    if (m_kind == Kind::Lanes)
        spare.setHeight(0);
    return QTransform::fromTranslate(std::floor(spare.width()) - horizontalScrollBar()->value(),
                                     std::floor(spare.height()) - verticalScrollBar()->value())
        .scale(scale(), scale());
}

void PictureView::arrange()
{
    const auto size = m_picture ? (m_picture->size * scale()).toSize() : QSize();
    const auto room = maximumViewportSize();
    const bool fits = size.width() <= room.width() && size.height() <= room.height();
    horizontalScrollBar()->setRange(0, fits ? 0 : std::max(0, size.width() - viewport()->width()));
    verticalScrollBar()->setRange(0, fits ? 0 : std::max(0, size.height() - viewport()->height()));
    horizontalScrollBar()->setPageStep(viewport()->width());
    verticalScrollBar()->setPageStep(viewport()->height());
    viewport()->update();
}

void PictureView::reveal(const QRectF& area)
{
    const int header = m_picture ? qRound(m_picture->pinned * scale()) : 0;
    const auto shown = transform().mapRect(area).toRect().adjusted(-12, -20 - header, 12, header > 0 ? 60 : 20);
    const auto scroll = [](QScrollBar* bar, int start, int end, int room) {
        bar->setValue(bar->value() + (start < 0 ? start : std::max(0, end - room)));
    };
    scroll(horizontalScrollBar(), shown.left(), shown.right(), viewport()->width());
    scroll(verticalScrollBar(), shown.top(), shown.bottom(), viewport()->height());
}

void PictureView::fit()
{
    m_zoom.reset();
    arrange();
}

void PictureView::zoomBy(double factor, QPointF anchor)
{
    const auto fixed = transform().inverted().map(anchor);
    m_zoom = std::clamp(scale() * factor, 0.2, 4.0);
    arrange();
    const auto drift = (transform().map(fixed) - anchor).toPoint();
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + drift.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + drift.y());
}

QRectF PictureView::onScreen(const Target& target) const
{
    const bool pinned = target.area.bottom() <= m_picture->pinned;
    return transform().mapRect(target.area).translated(0, pinned ? verticalScrollBar()->value() : 0);
}

QPoint PictureView::centreOf(const Target& target) const
{
    return onScreen(target).center().toPoint();
}

const Target* PictureView::targetAt(QPoint point) const
{
    if (!m_picture)
        return nullptr;
    if (point.y() < m_picture->pinned * scale())
        point.ry() -= verticalScrollBar()->value();
    const auto place = transform().inverted().map(QPointF(point));
    return findIf(m_picture->targets, [&](const Target& each) { return each.area.contains(place); });
}

QString PictureView::placeholder() const
{
    if (!m_picture || m_document.empty())
        return m_problem;
    if (m_document.moment().kind == MomentKind::Start && m_document.recording().source == Source::Replay)
        return tr("F10 runs the next step, F11 runs it lock by lock, and F5 runs on to a deadlock or the end.");
    return m_kind == Kind::IndexMap ? tr("No index record is locked at this moment.") : tr("No locks at this moment.");
}

void PictureView::activate(const Target& target)
{
    if (!target.fold.empty()) {
        if (m_unfolded.erase(target.fold) == 0)
            m_unfolded.insert(target.fold);
        return redraw();
    }
    m_document.select(target.selection);
    if (target.record)
        Q_EMIT recordClicked(*target.record);
    if (target.selection.kind == Selection::Kind::Step || target.selection.kind == Selection::Kind::Statement)
        Q_EMIT statementClicked();
}

bool PictureView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto* target = targetAt(help->pos());
    QToolTip::showText(help->globalPos(), target ? plainTip(target->description) : QString(), this);
    return true;
}

void PictureView::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(viewport()->rect(), theme().surface);
    if (!m_picture || m_picture->size.isEmpty()) {
        painter.setPen(m_problem.isEmpty() ? theme().muted : theme().danger);
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, placeholder());
        return;
    }
    painter.setTransform(transform());
    painter.setClipRect(transform().inverted().mapRect(QRectF(viewport()->rect())));
    m_picture->paint(painter, {theme(), m_document.selection(), m_document.breakpoints(), m_document.position()});
    painter.resetTransform();
    if (hasFocus() && m_cursor >= 0)
        paintBox(painter, onScreen(m_picture->targets.at(static_cast<std::size_t>(m_cursor))).adjusted(-2, -2, 2, 2), 6,
                 Qt::NoBrush, QPen(theme().text, 1.2, Qt::DotLine));
}

void PictureView::resizeEvent(QResizeEvent*)
{
    arrange();
    if (m_kind != Kind::IndexMap && isVisible() && room() != m_room)
        redraw();
}

void PictureView::wheelEvent(QWheelEvent* event)
{
    if (event->modifiers().testFlag(Qt::ControlModifier))
        zoomBy(std::pow(1.0015, event->angleDelta().y()), event->position());
    else
        QAbstractScrollArea::wheelEvent(event);
}

void PictureView::mousePressEvent(QMouseEvent* event)
{
    m_lastMouse = event->pos();
    m_dragged = 0;
    m_cursor = -1;
}

void PictureView::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons() == Qt::NoButton)
        return viewport()->setCursor(targetAt(event->pos()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    const auto moved = event->pos() - std::exchange(m_lastMouse, event->pos());
    m_dragged += moved.manhattanLength();
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - moved.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() - moved.y());
}

void PictureView::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || m_dragged >= QApplication::startDragDistance())
        return;
    if (const auto* target = targetAt(event->pos()))
        activate(*target);
    else
        m_document.select({});
}

void PictureView::keyPressEvent(QKeyEvent* event)
{
    const int count = m_picture ? static_cast<int>(m_picture->targets.size()) : 0;
    const auto walk = [&](int by) {
        if (count == 0)
            return;
        m_cursor = (std::max(m_cursor, by < 0 ? 0 : -1) + by + count) % count;
        const auto& target = m_picture->targets.at(static_cast<std::size_t>(m_cursor));
        m_document.select(target.selection);
        setAccessibleDescription(qs(target.description));
        reveal(target.area);
        viewport()->update();
    };
    switch (event->key()) {
    case Qt::Key_Right:
    case Qt::Key_Down: return walk(1);
    case Qt::Key_Left:
    case Qt::Key_Up: return walk(-1);
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoomBy(1.2, viewport()->rect().center());
    case Qt::Key_Minus: return zoomBy(1 / 1.2, viewport()->rect().center());
    case Qt::Key_0: return fit();
    case Qt::Key_Return:
    case Qt::Key_Space:
        if (m_cursor >= 0 && m_cursor < count)
            activate(m_picture->targets.at(static_cast<std::size_t>(m_cursor)));
        return;
    default: QAbstractScrollArea::keyPressEvent(event);
    }
}

} // namespace lockscope::ui
