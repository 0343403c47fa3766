#include "ui/render/ticket.h"

#include "core/base/platform/files.h"
#include "core/case/casefile/masked_findings.h"
#include "ui/render/account.h"
#include "ui/render/capture_report.h"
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
    const auto waits =
        replay || (ticket.moment && ticket.wait.empty()) ? std::vector<WaitKind>() : waitKindsOf(recording);
    const bool whole = !ticket.moment && ticket.wait.empty();
    if (whole && recording.source == Source::Capture)
        writeCaptureReport(writer, recording, waits, ticket.findings);
    std::size_t waitPages = 0;
    for (const auto& kind : waits)
        if ((whole || kind.key() == ticket.wait) && waitPages++ < mostTicketPages)
            writeWaitPage(writer, recording, kind,
                          findIf(ticket.findings, [&](const Finding& each) { return each.incident == kind.key(); }));
    auto moments = mapped(ticketDeadlocks(recording), [&](int deadlock) {
        // The page shows the very deadlock that was reproduced.
        const auto* finding = findingFor(ticket.findings, recording, deadlock);
        return momentOfIncident(recording, finding ? finding->incident : "")
            .value_or(momentOfDeadlock(recording, deadlock));
    });
    if (replay)
        moments = {recording.deadlocks.empty() ? recording.size() - 1 : momentOfDeadlock(recording, 0)};
    else if (waitPages > 0 && !whole)
        moments.clear();
    else if (ticket.moment || (moments.empty() && waitPages == 0 && recording.source != Source::Capture))
        moments = {ticket.moment.value_or(mostTellingMoment(recording))};
    for (const int position : moments) {
        throwIfStopped(stop);
        const auto* finding = !replay ? findingFor(ticket.findings, recording, recording.moment(position).deadlock)
                              : ticket.findings.empty() ? nullptr
                                                        : ticket.findings.data();
        const auto played = ticket.replays.find(finding ? finding->incident : "");
        writeTicketPage(writer, recording, position, finding,
                        replay                           ? &recording
                        : played != ticket.replays.end() ? &played->second
                                                         : nullptr);
    }
    if (whole && recording.groups.size() > mostTicketPages)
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
    // Their values would need the same stand-ins as the incidents'.
    replays.clear();
    const auto kindsIn = [](const Recording& each) {
        return each.source == Source::Replay ? std::vector<WaitKind>() : waitKindsOf(each);
    };
    const auto plainKinds = kindsIn(recording);
    maskTogether(recording, findings);
    // The key of a wait for a named lock has that name, which is now another.
    const auto maskedKinds = plainKinds.empty() ? plainKinds : kindsIn(recording);
    const auto rename = [&](std::string& key) {
        const auto* plain = findIf(plainKinds, [&](const WaitKind& each) { return each.key() == key; });
        if (!plain || has(mapped(maskedKinds, &WaitKind::key), key))
            return;
        if (const auto* same = findIf(maskedKinds, [&](const WaitKind& each) {
                return each.moment == plain->moment && each.count == plain->count && each.seconds == plain->seconds;
            }))
            key = same->key();
    };
    rename(wait);
    for (auto& finding : findings)
        rename(finding.incident);
}

bool wantsReplays(const Ticket& ticket, const std::string& path)
{
    return lower(path).ends_with(".html") && ticket.recording.source != Source::Replay && !ticket.recording.masked &&
           !ticket.findings.empty();
}

void addReplays(Ticket& ticket, const std::string& path, const ServerLike& serverLike, const std::stop_token& stop)
{
    if (!wantsReplays(ticket, path))
        return;
    auto reproduced = ticket.findings;
    std::erase_if(reproduced, [&](const Finding& each) {
        return !each.missing.empty() || each.scenario.steps.empty() ||
               !momentOfIncident(ticket.recording, each.incident);
    });
    const auto replays = replayEach(
        mapped(reproduced, [](const Finding& each) { return each.cutDown.value_or(each.scenario); }), serverLike, stop);
    for (std::size_t i = 0; i < replays.size(); ++i)
        ticket.replays[reproduced[i].incident] = replays[i];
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
