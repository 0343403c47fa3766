#include "ui/render/sheet.h"

#include "ui/render/qt_text.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>
#include <QtMath>

namespace lockscope::ui {
namespace {

constexpr double sheetMargin = 14;
/// An index map of hundreds of cells is cut to the stretch that matters.
constexpr double widestSheet = 2400;

QFont headlineFont()
{
    return textFont(15, QFont::DemiBold);
}

} // namespace

Sheet::Sheet(const Recording& recording, int position, bool exclusiveOnly, bool withHeadline)
{
    auto scene = Scene::of(recording, recording.frame(position));
    scene.options.exclusiveOnly = exclusiveOnly;
    m_graph = drawLockGraph(scene);
    m_map = drawIndexMap(scene);
    m_width = std::max({640.0, m_graph->size.width(), std::min(m_map->size.width(), widestSheet)});
    if (!withHeadline)
        return;
    m_headline = oneLine(recording.moment(position).headline);
    m_headlineHeight =
        2 * sheetMargin + QFontMetricsF(headlineFont())
                              .boundingRect(QRectF(0, 0, m_width - 2 * sheetMargin, 0), Qt::TextWordWrap, m_headline)
                              .height();
}

QSize Sheet::size() const
{
    return {qCeil(m_width), qCeil(m_headlineHeight + std::max(0.0, m_graph->size.height()) +
                                  std::max(0.0, m_map->size.height()) + sheetMargin)};
}

void Sheet::paint(QPainter& painter) const
{
    const Look look{lightTheme()};
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRect({}, size()), look.theme.surface);
    painter.setFont(headlineFont());
    painter.setPen(look.theme.text);
    painter.drawText(QRectF(sheetMargin, sheetMargin, m_width - 2 * sheetMargin, m_headlineHeight), Qt::TextWordWrap,
                     m_headline);
    const double indent = (m_width - m_graph->size.width()) / 2;
    painter.translate(indent, m_headlineHeight);
    m_graph->paint(painter, look);
    const double cut = std::clamp(m_map->focus - m_width / 2, 0.0, std::max(0.0, m_map->size.width() - m_width));
    painter.translate(-indent - cut, std::max(0.0, m_graph->size.height()));
    painter.setClipRect(QRectF(cut, 0, m_width, m_map->size.height()));
    m_map->paint(painter, look);
    painter.restore();
}

QByteArray Sheet::svg() const
{
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(96);
    generator.setSize(size());
    generator.setViewBox(QRect({}, size()));
    generator.setTitle("LockScope");
    generator.setDescription("Lock graph and index map");
    QPainter painter(&generator);
    paint(painter);
    painter.end();
    // Qt names one font only, which the reader's machine may lack.
    return buffer.buffer()
        .replace("font-family=\"Inter\"", "font-family=\"Inter, sans-serif\"")
        .replace("font-family=\"DejaVu Sans Mono\"", "font-family=\"DejaVu Sans Mono, monospace\"");
}

} // namespace lockscope::ui
