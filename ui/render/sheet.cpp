#include "ui/render/sheet.h"

#include "ui/render/account.h"
#include "ui/render/qt_text.h"
#include "ui/render/writer.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>
#include <QtMath>

namespace lockscope::ui {
namespace {

constexpr double sheetMargin = 14;
/// An index map of hundreds of cells is cut to the stretch that matters.
constexpr double widestSheet = 2400;

} // namespace

bool showsLanes(const Recording& recording, int position)
{
    const auto kind = recording.moment(position).kind;
    return kind == MomentKind::Deadlock || kind == MomentKind::Waits ||
           (kind == MomentKind::End && recording.deadlocks.empty());
}

Sheet::Sheet(const Recording& recording, int position, Parts parts) : m_moment(position)
{
    auto scene = PictureContent::of(recording, recording.frame(position));
    scene.options.exclusiveOnly = parts.exclusiveOnly;
    scene.room = {pageWidth, 0};
    if (parts.lanes)
        m_pictures.push_back(drawLanes(recording, position, scene));
    if (parts.graph)
        m_pictures.push_back(drawLockGraph(scene));
    if (parts.indexMap)
        m_pictures.push_back(drawIndexMap(scene));
    std::erase_if(m_pictures, [](const auto& picture) { return picture->size.isEmpty(); });
    for (const auto& picture : m_pictures)
        m_width = std::max(m_width, std::min(picture->size.width(), widestSheet));
    if (parts.words)
        addWords(recording, position);
}

Sheet::Sheet(std::shared_ptr<const Picture> picture)
    : m_pictures{std::move(picture)}, m_width(m_pictures.front()->size.width())
{
}

void Sheet::addWords(const Recording& recording, int position)
{
    const auto add = [this](const QString& text, const QFont& font) {
        const auto area =
            QFontMetricsF(font).boundingRect(QRectF(0, 0, m_width - 2 * sheetMargin, 0), Qt::TextWordWrap, text);
        m_words.push_back({text, font, area.height() + 8});
    };
    const auto& moment = recording.moment(position);
    const bool starts = moment.kind == MomentKind::Start;
    if (starts && !recording.title.empty())
        add(oneLine(recording.title), textFont(22, QFont::DemiBold));
    add(oneLine(moment.headline), textFont(15, QFont::DemiBold));
    if (starts || moment.kind == MomentKind::End)
        for (const auto& paragraph : lessonText(descriptionOf(recording), !starts))
            add(oneLine(paragraph.toStdString(), 1500), textFont(13));
    if (const auto* step = recording.step(moment.step); step && !step->isResume())
        add(oneLine(step->session + ": " + step->sql, 1500), codeFont(12));
    if (const auto* step = recording.step(moment.step); step && !step->note.empty())
        add(oneLine(step->note, 1500), textFont(13));
    if (const auto cause = showsLanes(recording, position) ? diagnosisAt(recording, position) : std::nullopt)
        add(oneLine(cause->title + ". " + causeInBrief(*cause), 1000), textFont(13));
}

QSize Sheet::size() const
{
    double height = sheetMargin;
    for (const auto& paragraph : m_words)
        height += paragraph.height;
    for (const auto& picture : m_pictures)
        height += picture->size.height() + sheetMargin;
    return {qCeil(m_width), qCeil(height)};
}

void Sheet::paint(QPainter& painter) const
{
    const Look look{.theme = lightTheme(), .moment = m_moment};
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRect({}, size()), look.theme.surface);
    painter.translate(0, sheetMargin);
    painter.setPen(look.theme.text);
    for (const auto& paragraph : m_words) {
        painter.setFont(paragraph.font);
        painter.drawText(QRectF(sheetMargin, 0, m_width - 2 * sheetMargin, paragraph.height), Qt::TextWordWrap,
                         paragraph.text);
        painter.translate(0, paragraph.height);
    }
    for (const auto& picture : m_pictures) {
        const double spare = m_width - picture->size.width();
        const double cut = spare >= 0 ? 0 : std::clamp(picture->focus - m_width / 2, 0.0, -spare);
        painter.save();
        painter.translate(std::max(0.0, std::floor(spare / 2)) - cut, 0);
        painter.setClipRect(QRectF(cut, 0, m_width, picture->size.height()));
        picture->paint(painter, look);
        painter.restore();
        painter.translate(0, picture->size.height() + sheetMargin);
    }
    painter.restore();
}

QByteArray Sheet::png() const
{
    constexpr int sharpness = 2;
    constexpr int tallestImage = 32767;
    QImage image(size().height() * sharpness > tallestImage ? QSize() : size() * sharpness, QImage::Format_RGB32);
    if (image.isNull())
        throw Error(say("The picture is too large for a PNG file. Export it as SVG."));
    image.setDevicePixelRatio(sharpness);
    QPainter painter(&image);
    paint(painter);
    painter.end();
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

QString Sheet::inlineSvg() const
{
    const auto file = svg();
    return QString::fromUtf8(file.mid(file.indexOf("<svg")));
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
    generator.setDescription("Lanes, lock graph and index map");
    QPainter painter(&generator);
    paint(painter);
    painter.end();
    // Qt names one font only, which the reader's machine may lack.
    return buffer.buffer()
        .replace("font-family=\"Inter\"", "font-family=\"Inter, sans-serif\"")
        .replace("font-family=\"DejaVu Sans Mono\"", "font-family=\"DejaVu Sans Mono, monospace\"");
}

} // namespace lockscope::ui
