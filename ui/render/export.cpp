#include "ui/render/export.h"

#include "core/base/model/error.h"
#include "core/base/platform/files.h"
#include "core/present/graph/dot.h"
#include "ui/render/documents.h"
#include "ui/render/qt_text.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>

#include <numeric>

namespace lockscope::ui {
namespace {

constexpr std::size_t mostExportedMoments = 500;

QString formatOf(const std::string& path)
{
    return QFileInfo(qs(path)).suffix().toLower();
}

/// Deadlocks tell most, then waits, then locks.
auto weightOf(const Recording& recording, int position)
{
    const auto& moment = recording.moment(position);
    const auto frame = recording.source == Source::Replay ? recording.frame(position)
                                                          : recording.frames[static_cast<std::size_t>(position)];
    int held = 0;
    for (const auto& each : moment.held)
        held += each.second;
    const bool deadlock = moment.kind == MomentKind::Deadlock;
    return std::tuple(deadlock, deadlock ? 0 : frame ? std::ssize(frame->waits) : moment.waiters, deadlock ? 0 : held);
}

std::vector<int> mostTelling(const Recording& recording, std::size_t count)
{
    std::vector<int> moments(recording.moments.size());
    std::iota(moments.begin(), moments.end(), 0);
    std::ranges::stable_sort(moments, std::greater(), [&](int position) { return weightOf(recording, position); });
    moments.resize(std::min(count, moments.size()));
    std::ranges::sort(moments);
    return moments;
}

QByteArray writePdf(const Recording& recording, const std::vector<int>& moments, const ExportOptions& options)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setCreator("LockScope");
    writer.setTitle(oneLine(recording.title));
    writer.setResolution(72);
    QPainter painter;
    for (const int position : moments) {
        throwIfStopped(options.stop);
        const Sheet sheet(
            recording, position,
            {.lanes = options.moment || showsLanes(recording, position), .exclusiveOnly = options.exclusiveOnly});
        writer.setPageLayout({QPageSize(sheet.size(), QString(), QPageSize::ExactMatch), QPageLayout::Portrait, {}});
        if (painter.isActive())
            writer.newPage();
        else
            painter.begin(&writer);
        sheet.paint(painter);
    }
    painter.end();
    return buffer.data();
}

QByteArray writeFormat(const Recording& recording, const QString& format, const std::vector<int>& moments,
                       const ExportOptions& options)
{
    if (format == "md")
        return writeMoments(*makeMarkdownWriter(), recording, moments, options);
    if (format == "html")
        return writeMoments(*makeHtmlWriter(PictureFormat::Svg), recording, moments, options);
    if (format == "pdf")
        return writePdf(recording, moments, options);
    if (format == "dot")
        return QByteArray::fromStdString(
            writeDot(buildLockGraph(*recording.frame(moments.front()), *recording.catalog, options.exclusiveOnly)));
    const Sheet sheet(recording, moments.front(), {.exclusiveOnly = options.exclusiveOnly});
    return format == "svg" ? sheet.svg() : sheet.png();
}

} // namespace

bool exportsDocument(const std::string& path)
{
    return QStringList{"pdf", "md", "html"}.contains(formatOf(path));
}

void requireExportFormat(const std::string& path)
{
    if (!exportsDocument(path) && !QStringList{"svg", "png", "dot"}.contains(formatOf(path)))
        throw Error(
            say("{}: the name must end in .svg, .png, .pdf, .dot, .md or .html, which picks the format.", path));
}

void requireMoments(const Recording& recording)
{
    if (recording.size() == 0)
        throw Error(say("There is nothing to export: no deadlock, no wait and no step."));
}

int mostTellingMoment(const Recording& recording)
{
    return mostTelling(recording, 1).at(0);
}

void exportRecording(const Recording& recording, const std::string& path, const ExportOptions& options)
{
    requireExportFormat(path);
    requireMoments(recording);
    const auto moments = options.moment ? std::vector{*options.moment}
                                        : mostTelling(recording, exportsDocument(path) ? mostExportedMoments : 1);
    const auto content = writeFormat(recording, formatOf(path), moments, options);
    platform::writeFile(path, {content.data(), static_cast<std::size_t>(content.size())},
                        platform::readersOf(recording.masked));
}

} // namespace lockscope::ui
