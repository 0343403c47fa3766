#include "ui/widgets/style.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace lockscope::ui {
namespace {

const Theme* appliedTheme = nullptr;

QByteArray readResource(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QColor faintColour()
{
    return theme().tint(theme().muted, 0.42);
}

class ThemedIcon : public QIconEngine {
public:
    ThemedIcon(QByteArray svg, Tone tone) : m_svg(std::move(svg)), m_tone(tone) {}

    QIconEngine* clone() const override { return new ThemedIcon(m_svg, m_tone); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State) override
    {
        const auto colour = colourFor(mode);
        QSvgRenderer(QByteArray(m_svg).replace("currentColor", colour.name().toLatin1())).render(painter, area);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        const auto key = QString("icon-%1-%2-%3x%4")
                             .arg(qHash(m_svg))
                             .arg(colourFor(mode).name())
                             .arg(size.width())
                             .arg(size.height());
        QPixmap result;
        if (QPixmapCache::find(key, &result))
            return result;
        result = QPixmap(size.expandedTo({1, 1}));
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        painter.end();
        QPixmapCache::insert(key, result);
        return result;
    }

private:
    QColor colourFor(QIcon::Mode mode) const { return mode == QIcon::Disabled ? faintColour() : theme().of(m_tone); }

    QByteArray m_svg;
    Tone m_tone;
};

} // namespace

const Theme& theme()
{
    return appliedTheme ? *appliedTheme : lightTheme();
}

void applyTheme(const Theme& chosen)
{
    if (appliedTheme == &chosen)
        return;
    if (!appliedTheme) {
        QApplication::setStyle("Fusion");
        QApplication::setFont(textFont(13));
    }
    appliedTheme = &chosen;
    const auto selected = chosen.tint(chosen.accent, 0.14);
    QPalette palette(chosen.text, chosen.raised, chosen.surface, chosen.border, chosen.border, chosen.text, chosen.text,
                     chosen.surface, chosen.surface);
    palette.setColor(QPalette::AlternateBase, chosen.raised);
    palette.setColor(QPalette::Highlight, chosen.accent);
    palette.setColor(QPalette::HighlightedText, chosen.surface);
    palette.setColor(QPalette::Link, chosen.accent);
    palette.setColor(QPalette::PlaceholderText, chosen.muted);
    for (const auto role : {QPalette::Text, QPalette::ButtonText, QPalette::WindowText})
        palette.setColor(QPalette::Disabled, role, faintColour());
    auto sheet = QString::fromUtf8(readResource(":/style.qss"));
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"@window", chosen.window}, {"@surface", chosen.surface},
        {"@raised", chosen.raised}, {"@border", chosen.border},
        {"@text", chosen.text},     {"@muted", chosen.muted},
        {"@accent", chosen.accent}, {"@selected", selected},
        {"@faint", faintColour()},  {"@alarm", chosen.tint(chosen.danger)}};
    for (const auto& [name, colour] : colours)
        sheet.replace(name, colour.name());
    // A style sheet pins the palette that a widget had when the sheet was applied.
    qApp->setStyleSheet({});
    QApplication::setPalette(palette);
    qApp->setStyleSheet(sheet);
}

QIcon icon(const QString& name, Tone tone)
{
    return QIcon(new ThemedIcon(readResource(":/icons/" + name + ".svg"), tone));
}

} // namespace lockscope::ui
