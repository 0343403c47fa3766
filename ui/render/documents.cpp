#include "core/advice/fix.h"
#include "core/graph/lock_graph.h"
#include "core/model/describe.h"
#include "core/model/error.h"
#include "ui/render/account.h"
#include "ui/render/qt_text.h"
#include "ui/render/sheet.h"

#include <QCoreApplication>

namespace lockscope::ui {
namespace {

constexpr qsizetype mostTableRows = 200;

/// The parts of a document. Every text given to it is plain.
class Writer {
    Q_DECLARE_TR_FUNCTIONS(Writer)

public:
    virtual ~Writer() = default;
    virtual void heading(int level, const QString& text) = 0;
    virtual void paragraph(const QString& text) = 0;
    virtual void code(const QString& text) = 0;
    virtual void table(const QStringList& columns, const QList<QStringList>& rows) = 0;
    virtual void picture(const Recording&, int, const ExportOptions&) {}

    QString out;
};

class MarkdownWriter : public Writer {
public:
    void heading(int level, const QString& text) override
    {
        out += QString(level, u'#') + ' ' + escaped(text) + "\n\n";
    }
    void paragraph(const QString& text) override { out += escaped(text) + "\n\n"; }
    void code(const QString& text) override
    {
        QString fence = "```";
        while (text.contains(fence))
            fence += u'`';
        out += fence + "sql\n" + text + '\n' + fence + "\n\n";
    }
    void table(const QStringList& columns, const QList<QStringList>& rows) override
    {
        row(columns);
        out += QString("|---").repeated(columns.size()) + "|\n";
        for (const auto& cells : rows)
            row(cells);
        out += '\n';
    }

private:
    static QString escaped(const QString& text)
    {
        QString result;
        for (const auto character : text.simplified()) {
            if (QStringView(u"\\`*_[]<>|#&~$").contains(character))
                result += u'\\';
            result += character;
        }
        return result;
    }
    void row(const QStringList& cells)
    {
        for (const auto& cell : cells)
            out += "| " + escaped(cell) + ' ';
        out += "|\n";
    }
};

class HtmlWriter : public Writer {
public:
    void heading(int level, const QString& text) override { element("h" + QString::number(level), text); }
    void paragraph(const QString& text) override { element("p", text); }
    void code(const QString& text) override { element("pre", text); }
    void table(const QStringList& columns, const QList<QStringList>& rows) override
    {
        out += "<table>";
        row("th", columns);
        for (const auto& cells : rows)
            row("td", cells);
        out += "</table>\n";
    }
    void picture(const Recording& recording, int position, const ExportOptions& options) override
    {
        const auto svg = Sheet(recording, position, options.exclusiveOnly, false).svg();
        out += "<figure>" + QString::fromUtf8(svg.mid(svg.indexOf("<svg"))) + "</figure>\n";
    }

private:
    void element(const QString& tag, const QString& text)
    {
        out += '<' + tag + '>' + text.toHtmlEscaped() + "</" + tag + ">\n";
    }
    void row(const QString& tag, const QStringList& cells)
    {
        out += "<tr>";
        for (const auto& cell : cells)
            element(tag, cell);
        out += "</tr>";
    }
};

void writeLocks(Writer& writer, const Frame& frame, const Catalog& catalog, bool exclusiveOnly)
{
    const auto shown = shownLocks(frame, exclusiveOnly);
    QList<QStringList> rows;
    for (const bool granted : {false, true})
        for (std::size_t i = 0; i < shown.size() && rows.size() < mostTableRows; ++i)
            if (shown[i] && frame.locks[i].granted == granted)
                rows << lockRow(frame.locks[i], catalog);
    if (!rows.isEmpty())
        writer.table(lockColumns(), rows);
    if (const auto all = std::count(shown.begin(), shown.end(), true); all > rows.size())
        writer.paragraph(Writer::tr("These are %1 of %2 locks.").arg(rows.size()).arg(all));
}

void writeMoment(Writer& writer, const Recording& recording, int position, const ExportOptions& options)
{
    const auto& moment = recording.moment(position);
    const auto frame = recording.frame(position);
    writer.heading(2, oneLine(moment.headline));
    const auto* step = recording.step(moment.step);
    if (step && step->sentAt == position && !step->note.empty())
        writer.paragraph(printable(step->note));
    if (step && step->sentAt == position && !step->isResume())
        writer.code(printable(fmt::format("{}: {}", step->session, step->sql)));
    if (!step || moment.kind == MomentKind::Deadlock)
        for (const auto& session : frame->sessions)
            if (session.activity == Activity::Waiting && !session.sql.empty())
                writer.code(printable(fmt::format("{}: {}", session.name, session.sql)));
    if (!frame->sessions.empty())
        writer.picture(recording, position, options);
    for (std::size_t i = 0; i < frame->waits.size() && i < mostTableRows; ++i)
        writer.paragraph(printable(describeWait(frame->waits[i], *frame, *recording.catalog)));
    writeLocks(writer, *frame, *recording.catalog, options.exclusiveOnly);
    for (const auto& note : frame->notes)
        writer.paragraph(printable(note));
    const bool tells = moment.deadlock >= 0 || recording.source != Source::Replay ||
                       (moment.kind == MomentKind::End && recording.deadlocks.empty());
    if (const auto diagnosis = tells ? diagnosisAt(recording, position) : std::nullopt) {
        writer.heading(3, oneLine(diagnosis->title));
        for (const auto& paragraph : diagnosis->explanation)
            writer.paragraph(printable(paragraph));
        for (const auto& fix : adviceFor(*diagnosis))
            writer.paragraph(
                Writer::tr("Untested advice: %1. %2").arg(printable(fix.title), printable(fix.explanation)));
    }
}

QString titleOf(const Recording& recording)
{
    return recording.title.empty() ? Writer::tr("Locks") : oneLine(recording.title);
}

void writeDocument(Writer& writer, const Recording& recording, const std::vector<int>& moments,
                   const ExportOptions& options)
{
    writer.heading(1, titleOf(recording));
    if (!recording.server.empty())
        writer.paragraph(Writer::tr("Server: %1").arg(printable(recording.server)));
    for (const auto& warning : recording.warnings)
        writer.paragraph(printable(warning));
    if (!options.moment && std::ssize(moments) < recording.size())
        writer.paragraph(
            Writer::tr("These are the %1 most telling of %2 moments.").arg(moments.size()).arg(recording.size()));
    if (!options.moment && recording.deadlocks.size() > 1 && !recording.groups.empty()) {
        QList<QStringList> rows;
        for (const auto& group : recording.groups)
            rows << QStringList{QString::number(group.count), qs(group.pattern), oneLine(join(group.tables, ", ")),
                                qs(group.firstSeen), qs(group.lastSeen)};
        writer.table({Writer::tr("Count"), Writer::tr("Pattern"), Writer::tr("Tables"), Writer::tr("First seen"),
                      Writer::tr("Last seen")},
                     rows);
    }
    for (const int position : moments) {
        throwIfStopped(options.stop);
        writeMoment(writer, recording, position, options);
    }
    if (!options.moment && !recording.scenario.empty()) {
        writer.heading(2, Writer::tr("Scenario"));
        writer.code(printable(trim(recording.scenario)));
    }
}

} // namespace

QByteArray writeMarkdown(const Recording& recording, const std::vector<int>& moments, const ExportOptions& options)
{
    MarkdownWriter writer;
    writeDocument(writer, recording, moments, options);
    return writer.out.toUtf8();
}

QByteArray writeHtml(const Recording& recording, const std::vector<int>& moments, const ExportOptions& options)
{
    HtmlWriter writer;
    writeDocument(writer, recording, moments, options);
    return QString(R"(<!DOCTYPE html>
<html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%1</title>
<style>
body { font: 15px/1.5 Inter, system-ui, sans-serif; color: #1b2433; background: #fff; max-width: 62em; margin: 2em auto; padding: 0 1em }
h2 { font-size: 1.15em; margin-top: 2em; padding-top: 1em; border-top: 1px solid #d8dee8 }
pre { background: #f6f8fb; padding: .8em; border-radius: 8px; white-space: pre-wrap; overflow-wrap: anywhere }
figure { margin: 1em 0 } svg { max-width: 100%; height: auto }
table { border-collapse: collapse; font-size: .87em } th { text-align: left; color: #5d6a7e }
th, td { padding: .25em .8em; border-bottom: 1px solid #d8dee8 }
</style></head><body>
%2</body></html>
)")
        .arg(titleOf(recording).toHtmlEscaped(), writer.out)
        .toUtf8();
}

} // namespace lockscope::ui
