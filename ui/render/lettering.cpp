#include "ui/render/lettering.h"

#include <QCache>
#include <QCoreApplication>
#include <QPaintEngine>
#include <QPainter>
#include <QTextLayout>
#include <QThread>

#include <cmath>

namespace lockscope::ui {
namespace {

struct ShapedLine {
    QList<QGlyphRun> glyphs;
    QSizeF size;
};

/// Shaping is most of the cost of a redraw, and neighbouring frames share most of their words.
struct LetteringCache {
    QCache<std::pair<QString, QFont>, ShapedLine> lines{4000};
    QCache<std::pair<std::pair<QString, int>, QFont>, QString> elided{1000};
    QHash<std::pair<int, int>, QFont> fonts;
};

/// Null on other threads: glyphs belong to the thread that made them.
LetteringCache* letteringCache()
{
    static std::unique_ptr<LetteringCache> cache;
    if (QThread::currentThread() != QCoreApplication::instance()->thread())
        return nullptr;
    if (!cache) {
        cache = std::make_unique<LetteringCache>();
        qAddPostRoutine([] { cache.reset(); });
    }
    return cache.get();
}

QFont makeFont(int pixels, QFont::Weight weight, bool code)
{
    QFont font;
    font.setFamilies(code ? QStringList{"DejaVu Sans Mono", "monospace"} : QStringList{"Inter", font.family()});
    if (code)
        font.setStyleHint(QFont::Monospace);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    // Hinted text does not keep its width when a picture is zoomed.
    font.setHintingPreference(QFont::PreferVerticalHinting);
    // Ligatures would turn SQL's `->` into an arrow, and they make layout slow. Scripts that need shaping still get it.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

QFont cachedFont(int pixels, QFont::Weight weight, bool code)
{
    auto* cache = letteringCache();
    if (!cache)
        return makeFont(pixels, weight, code);
    const std::pair key(pixels, code ? 0 : static_cast<int>(weight));
    const auto known = cache->fonts.constFind(key);
    return known != cache->fonts.cend() ? *known : *cache->fonts.insert(key, makeFont(pixels, weight, code));
}

/// Valid until the next call.
const ShapedLine& shapedLine(LetteringCache& cache, const QString& text, const QFont& font)
{
    const std::pair key(text, font);
    if (const auto* known = cache.lines.object(key))
        return *known;
    QTextLayout layout(QString(text).replace(u'\n', u' ').replace(u'\t', u' '), font);
    layout.setCacheEnabled(true);
    layout.beginLayout();
    const auto line = layout.createLine();
    layout.endLayout();
    cache.lines.insert(key, new ShapedLine{layout.glyphRuns(), {line.horizontalAdvance(), line.height()}});
    return *cache.lines.object(key);
}

const ShapedLine& fittingLine(LetteringCache& cache, const QString& text, const QFont& font, int room)
{
    if (const auto& whole = shapedLine(cache, text, font); whole.size.width() <= room)
        return whole;
    const std::pair key(std::pair(text, room), font);
    if (!cache.elided.contains(key))
        cache.elided.insert(key, new QString(QFontMetricsF(font).elidedText(text, Qt::ElideRight, room)));
    return shapedLine(cache, *cache.elided.object(key), font);
}

} // namespace

QFont textFont(int pixels, QFont::Weight weight)
{
    return cachedFont(pixels, weight, false);
}

QFont codeFont(int pixels)
{
    return cachedFont(pixels, QFont::Normal, true);
}

double textWidth(const QString& text, const QFont& font)
{
    auto* cache = letteringCache();
    return cache ? shapedLine(*cache, text, font).size.width() : QFontMetricsF(font).horizontalAdvance(text);
}

void paintText(QPainter& painter, const QRectF& area, const QString& text, const QFont& font, const QColor& colour,
               Qt::Alignment alignment)
{
    if (text.isEmpty())
        return;
    painter.setPen(colour);
    const int room = static_cast<int>(std::ceil(area.width() + 0.5));
    // SVG and PDF keep words as words, so that they can be searched.
    auto* cache = painter.paintEngine()->type() == QPaintEngine::Raster ? letteringCache() : nullptr;
    if (!cache) {
        painter.setFont(font);
        painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextDontClip | Qt::TextSingleLine,
                         QFontMetricsF(font).elidedText(text, Qt::ElideRight, room));
        return;
    }
    const auto& line = fittingLine(*cache, text, font, room);
    const auto spare = (area.size() - line.size) / 2;
    for (const auto& run : line.glyphs)
        painter.drawGlyphRun(
            area.topLeft() + QPointF(alignment.testFlag(Qt::AlignHCenter) ? spare.width() : 0, spare.height()), run);
}

} // namespace lockscope::ui
