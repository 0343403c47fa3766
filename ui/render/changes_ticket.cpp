#include "ui/render/changes_ticket.h"

#include "core/base/platform/files.h"
#include "ui/render/account.h"
#include "ui/render/qt_text.h"
#include "ui/render/writer.h"

namespace lockscope::ui {
namespace {

void writeChange(Writer& writer, const changes::TemplateChange& change)
{
    const auto& fix = change.fix;
    writer.heading(2, oneLine(fix.title) + " (" + verdictLabel(fix.verdict) + ")");
    for (const auto& paragraph : {say("For: {}", change.cause), fix.explanation, say("Cost: {}", fix.cost), fix.reason})
        writer.paragraph(qs(paragraph));
    for (const auto& assumed : fix.assumes)
        writer.paragraph(qs(say("It holds if: {}", assumed)));
    for (const auto& duty : fix.duties)
        writer.paragraph(qs(say("The application must: {}", duty)));
    for (auto first = fix.diff.begin(); first != fix.diff.end();) {
        const auto last =
            std::find_if(first, fix.diff.end(), [&](const DiffLine& line) { return line.session != first->session; });
        if (!first->session.empty())
            writer.paragraph(qs(say("In the transaction “{}”:", first->session)));
        writer.code(qs(join(mapped(std::vector(first, last), &DiffLine::written), "\n")), "diff");
        first = last;
    }
}

void writeKinds(Writer& writer, const std::string& heading, const std::vector<changes::Kind>& kinds)
{
    QList<QStringList> rows;
    for (const auto& kind : kinds)
        rows.push_back({oneLine(kind.title), oneLine(join(kind.group.tables, ", ")),
                        oneLine(join(kind.group.statements, "; "), 300)});
    if (rows.empty())
        return;
    writer.heading(2, qs(heading));
    writer.table({qs(say("Cause")), qs(say("Tables")), qs(say("Statements"))}, rows);
}

QString writeChanges(Writer& writer, const changes::ChangeList& list)
{
    const auto title = qs(say("Changes against deadlocks"));
    writer.heading(1, title);
    for (const auto& paragraph : list.summary())
        writer.paragraph(qs(paragraph));
    for (const auto& change : list.changes)
        writeChange(writer, change);
    writeKinds(writer, say("What is left"), list.remaining);
    writeKinds(writer, say("What the changes create"), list.created);
    if (!list.rejected.empty())
        writer.heading(2, qs(say("Tried, and not recommended:")));
    for (const auto& change : list.rejected)
        writer.paragraph(
            qs(fmt::format("{} ({}). {}", change.fix.title, join(change.tables, ", "), change.fix.reason)));
    return writer.finish(title);
}

} // namespace

QString changesAsMarkdown(const changes::ChangeList& list)
{
    return writeChanges(*makeMarkdownWriter(), list);
}

void requireChangesFormat(const std::string& path)
{
    if (!lower(path).ends_with(".md") && !lower(path).ends_with(".html"))
        throw Error(say("{}: the name must end in .md or .html, which picks the format.", path));
}

void exportChanges(const changes::ChangeList& list, const std::string& path)
{
    requireChangesFormat(path);
    const auto text = lower(path).ends_with(".md") ? changesAsMarkdown(list)
                                                   : writeChanges(*makeHtmlWriter(PictureFormat::Svg), list);
    platform::writeFile(path, text.toStdString());
}

} // namespace lockscope::ui
