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
    document.follow(this, Document::Position | Document::Filter, [this] { redraw(); });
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
    m_job.start([this, scene, kind = m_kind](const Job::Context& job) {
        job.deliver([this, ready = kind == Kind::LockGraph ? drawLockGraph(scene) : drawIndexMap(scene)] {
            const bool moved = !m_picture || m_picture->focus != ready->focus;
            m_picture = ready;
            m_problem.clear();
            m_cursor = std::min(m_cursor, static_cast<int>(ready->targets.size()) - 1);
            arrange();
            if (moved && ready->focus > 0)
                reveal({ready->focus - 120, transform().inverted().map(QPointF(0, 30)).y(), 160, 1});
        });
    });
}

double PictureView::scale() const
{
    if (m_zoom || !m_picture || m_picture->size.isEmpty())
        return m_zoom.value_or(1);
    // Below these sizes the text is too small to read, and scrolling is better.
    const auto room = maximumViewportSize();
    // In steps, since every new size has its letters drawn afresh.
    const auto stepped = [](double exact) { return std::floor(exact * 20) / 20; };
    const double across = stepped(room.width() / m_picture->size.width());
    const double down = stepped(room.height() / m_picture->size.height());
    const double largest = window()->isFullScreen() ? 2.2 : 1.3;
    if (m_kind == Kind::LockGraph)
        return std::clamp(std::min(across, down), 0.6, largest);
    constexpr double smallest = 0.85;
    const double besideScrollBar =
        stepped((room.height() - horizontalScrollBar()->sizeHint().height()) / m_picture->size.height());
    return std::clamp(across >= smallest ? std::min(across, down) : std::min(1.0, besideScrollBar), smallest, largest);
}

QTransform PictureView::transform() const
{
    const auto spare = m_picture && m_kind == Kind::LockGraph
                           ? (QSizeF(viewport()->size()) - m_picture->size * scale()).expandedTo({0, 0}) / 2
                           : QSizeF(0, 0);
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
    const auto shown = transform().mapRect(area).toRect().adjusted(-20, -20, 20, 20);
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

QPoint PictureView::centreOf(const Target& target) const
{
    return transform().map(target.area.center()).toPoint();
}

const Target* PictureView::targetAt(QPoint point) const
{
    const auto place = transform().inverted().map(QPointF(point));
    return m_picture ? findIf(m_picture->targets, [&](const Target& each) { return each.area.contains(place); })
                     : nullptr;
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
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         !m_picture || m_document.empty() ? m_problem
                                                          : tr("No index record is locked at this moment."));
        return;
    }
    painter.setTransform(transform());
    painter.setClipRect(transform().inverted().mapRect(QRectF(viewport()->rect())));
    m_picture->paint(painter, {theme(), m_document.selection(), m_document.breakpoints()});
    if (hasFocus() && m_cursor >= 0)
        paintBox(painter, m_picture->targets.at(static_cast<std::size_t>(m_cursor)).area.adjusted(-2, -2, 2, 2), 6,
                 Qt::NoBrush, QPen(theme().text, 1.2, Qt::DotLine));
}

void PictureView::resizeEvent(QResizeEvent*)
{
    arrange();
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
