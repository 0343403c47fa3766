#include "ui/render/ticket.h"

#include "core/base/platform/files.h"
#include "core/case/casefile/masked_findings.h"
#include "ui/render/account.h"
#include "ui/render/qt_text.h"
#include "ui/render/ticket_page.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPdfWriter>
#include <QTextDocument>

namespace lockscope::ui {
namespace {

constexpr std::size_t mostTicketPages = 20;

QString writeTicket(Writer& writer, const Ticket& ticket, const std::stop_token& stop)
{
    const auto& recording = ticket.recording;
    requireMoments(recording);
    const bool replay = recording.source == Source::Replay;
    auto moments = mapped(ticketDeadlocks(recording), [&](int deadlock) {
        // The page shows the very deadlock that was reproduced.
        const auto* finding = findingFor(ticket.findings, recording, deadlock);
        return momentOfIncident(recording, finding ? finding->incident : "")
            .value_or(momentOfDeadlock(recording, deadlock));
    });
    if (replay)
        moments = {recording.deadlocks.empty() ? recording.size() - 1 : momentOfDeadlock(recording, 0)};
    else if (ticket.moment || moments.empty())
        moments = {ticket.moment.value_or(mostTellingMoment(recording))};
    for (const int position : moments) {
        throwIfStopped(stop);
        writeTicketPage(writer, recording, position,
                        !replay ? findingFor(ticket.findings, recording, recording.moment(position).deadlock)
                        : ticket.findings.empty() ? nullptr
                                                  : ticket.findings.data(),
                        recording.masked);
    }
    if (!ticket.moment && recording.groups.size() > mostTicketPages)
        writer.paragraph(
            qs(say("These are the {} most frequent of {} kinds.", mostTicketPages, recording.groups.size())));
    return writer.finish(oneLine(recording.title));
}

QByteArray pdfOfRichText(const QString& content, const QString& title)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    {
        QPdfWriter writer(&buffer);
        writer.setCreator("LockScope");
        writer.setTitle(title);
        writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {20, 30, 20, 30}});
        QTextDocument document;
        document.setHtml(content);
        document.setPageSize(QSizeF(writer.width(), writer.height()) * (pageWidth + 80.0) / writer.width());
        document.print(&writer);
    }
    return buffer.data();
}

} // namespace

void Ticket::mask()
{
    maskTogether(recording, findings);
}

std::vector<int> ticketDeadlocks(const Recording& incidents)
{
    std::vector<int> deadlocks;
    for (const auto& group : incidents.groups)
        if (!group.examples.empty() && deadlocks.size() < mostTicketPages)
            deadlocks.push_back(static_cast<int>(&bestExample(incidents, group) - incidents.deadlocks.data()));
    return deadlocks;
}

QString ticketAsMarkdown(const Ticket& ticket, const std::stop_token& stop)
{
    return writeTicket(*makeMarkdownWriter(), ticket, stop);
}

QString ticketAsRichText(const Ticket& ticket, const std::stop_token& stop)
{
    return writeTicket(*makeHtmlWriter(PictureFormat::Png), ticket, stop);
}

void requireTicketFormat(const std::string& path)
{
    if (!exportsDocument(path))
        throw Error(say("{}: a ticket's name must end in .md, .html or .pdf, which picks the format.", path));
}

void exportTicket(const Ticket& ticket, const std::string& path, const std::stop_token& stop)
{
    requireTicketFormat(path);
    const auto format = QFileInfo(qs(path)).suffix().toLower();
    const auto content = format == "md" ? ticketAsMarkdown(ticket, stop).toUtf8()
                         : format == "html"
                             ? writeTicket(*makeHtmlWriter(PictureFormat::Svg), ticket, stop).toUtf8()
                             : pdfOfRichText(ticketAsRichText(ticket, stop), oneLine(ticket.recording.title));
    platform::writeFile(path, {content.data(), static_cast<std::size_t>(content.size())},
                        platform::readersOf(ticket.recording.masked));
}

} // namespace lockscope::ui
