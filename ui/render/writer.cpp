#include "ui/render/writer.h"
#include "ui/render/handout.h"
#include "ui/render/web_page.h"

#include <QRegularExpression>

namespace lockscope::ui {
namespace {

class MarkdownWriter : public Writer {
public:
    void heading(int level, const QString& text) override
    {
        m_out += QString(level, u'#') + ' ' + escaped(text) + "\n\n";
    }
    void paragraph(const QString& text) override { m_out += escaped(text) + "\n\n"; }
    void code(const QString& text, const QString& language) override
    {
        QString fence = "```";
        while (text.contains(fence))
            fence += u'`';
        m_out += fence + language + '\n' + text + '\n' + fence + "\n\n";
    }
    void table(const QStringList& columns, const QList<QStringList>& rows) override
    {
        row(columns);
        m_out += QString("|---").repeated(columns.size()) + "|\n";
        for (const auto& cells : rows)
            row(cells);
        m_out += '\n';
    }
    bool takesPictures() const override { return false; }
    void picture(const Sheet&) override {}
    QString finish(const QString&) const override { return m_out; }

private:
    static QString escaped(const QString& text)
    {
        // Between letters, as in most names, an underscore marks nothing.
        static const QRegularExpression markup(R"(([\\`*\[\]<>|#&~$]|(?<![[:alnum:]])_|_(?![[:alnum:]])|^[-+=]))");
        return text.simplified().replace(markup, R"(\\1)");
    }
    void row(const QStringList& cells)
    {
        for (const auto& cell : cells)
            m_out += "| " + escaped(cell) + ' ';
        m_out += "|\n";
    }

    QString m_out;
};

class HtmlWriter : public Writer {
public:
    explicit HtmlWriter(PictureFormat pictures) : m_pictures(pictures) {}

    void heading(int level, const QString& text) override
    {
        element("h" + QString::number(level), text,
                level == 1 && !m_out.isEmpty() ? " style=\"page-break-before:always\"" : "");
    }
    void paragraph(const QString& text) override { element("p", text); }
    void code(const QString& text, const QString& language) override
    {
        m_out += "<pre>";
        for (const auto& line : text.split(u'\n')) {
            const bool changed = language == "diff" && (line.startsWith(u'+') || line.startsWith(u'-'));
            m_out += !changed ? line.toHtmlEscaped() + '\n'
                              : QString("<span style=\"color:%1\">%2</span>\n")
                                    .arg(lightTheme().of(line.startsWith(u'+') ? Tone::Good : Tone::Danger).name(),
                                         line.toHtmlEscaped());
        }
        m_out.chop(1);
        m_out += "</pre>\n";
    }
    void table(const QStringList& columns, const QList<QStringList>& rows) override
    {
        m_out += "<table>";
        row("th", columns);
        for (const auto& cells : rows)
            row("td", cells);
        m_out += "</table>\n";
    }
    bool takesPictures() const override { return true; }
    void picture(const Sheet& sheet) override
    {
        if (m_pictures == PictureFormat::Png) {
            m_out += QString("<div><img width=\"%1\" alt=\"LockScope\" src=\"data:image/png;base64,")
                         .arg(std::min(pageWidth, sheet.size().width())) +
                     QString::fromLatin1(sheet.png().toBase64()) + "\"></div>\n";
            return;
        }
        m_out += "<figure>" + sheet.inlineSvg() + "</figure>\n";
    }
    QString finish(const QString& title) const override
    {
        return webPage(title, m_out, m_plays ? PageKind::DocumentWithPlayer : PageKind::Document);
    }

    bool takesPlayer() const override { return m_pictures == PictureFormat::Svg; }
    void player(const Recording& replay) override
    {
        m_out += playerMarkup({replay});
        m_plays = true;
    }

private:
    void element(const QString& tag, const QString& text, const QString& attributes = {})
    {
        m_out += '<' + tag + attributes + '>' + text.toHtmlEscaped() + "</" + tag + ">\n";
    }
    void row(const QString& tag, const QStringList& cells)
    {
        m_out += "<tr>";
        for (const auto& cell : cells)
            element(tag, cell);
        m_out += "</tr>";
    }

    PictureFormat m_pictures;
    bool m_plays = false;
    QString m_out;
};

} // namespace

std::unique_ptr<Writer> makeMarkdownWriter()
{
    return std::make_unique<MarkdownWriter>();
}

std::unique_ptr<Writer> makeHtmlWriter(PictureFormat pictures)
{
    return std::make_unique<HtmlWriter>(pictures);
}

} // namespace lockscope::ui
