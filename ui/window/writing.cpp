#include "core/base/store/recording_file.h"
#include "core/present/masking/masking.h"
#include "core/run/replay/replayer.h"
#include "core/server/installed.h"
#include "ui/render/export.h"
#include "ui/render/handout.h"
#include "ui/render/ticket.h"
#include "ui/state/recent_files.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/parts.h"
#include "ui/window/files.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QMimeData>

namespace lockscope::ui {

bool Files::closeOnceWritten()
{
    m_closing = m_writing.running();
    if (m_closing)
        m_progress->report(tr("The window closes once the file is written…"));
    return m_closing;
}

void Files::write(const QString& doing, std::function<void(const Job::Context&, const std::stop_token&)> work)
{
    m_progress->report(doing);
    show();
    m_writing.append([this, work = std::move(work), stop = m_stopWriting.get_token()](const Job::Context& job) {
        try {
            work(job, stop);
        } catch (const Cancelled&) {
            job.deliver([this] { m_closing = false; });
        } catch (const std::exception& error) {
            job.deliver([this, message = qs(error.what())] {
                m_closing = false;
                Q_EMIT failed(message);
            });
        }
    });
}

void Files::announceSaved(const QString& path)
{
    rememberFile(path);
    Q_EMIT informed(tr("Saved %1.").arg(path));
}

void Files::keepAsLastCase(SavedCase saved)
{
    // Copying a long capture would hold the closing up, and it has a file of its own among the recent ones.
    constexpr int mostCapturedMoments = 2000;
    if (saved.incidents.source == Source::Capture && saved.incidents.size() > mostCapturedMoments)
        saved.incidents = {};
    const bool empty = saved.incidents.size() == 0 && saved.scenario.empty() && !saved.scan;
    // A window that closes while it reads may not have got to the last case yet.
    if (empty && !m_reading.running())
        QFile::remove(lastCasePath());
    if (empty)
        return;
    QDir().mkpath(QFileInfo(lastCasePath()).path());
    write(tr("Saving…"),
          [saved = std::move(saved), path = lastCasePath()](const Job::Context&, const std::stop_token& stop) {
              saveCase(saved, path.toStdString(), stop);
          });
}

void Files::askToSaveCase(const std::function<SavedCase()>& current)
{
    const auto choice =
        askWhereToSave(window(), tr("Save the whole case"), {tr("LockScope case (*.lockscope)")}, false);
    if (!choice)
        return;
    write(tr("Saving…"),
          [this, saved = current(), path = choice->path](const Job::Context& job, const std::stop_token& stop) {
              saveCase(saved, path.toStdString(), stop);
              job.deliver([this, path] { announceSaved(path); });
          });
}

void Files::askToSave()
{
    const auto choice =
        askWhereToSave(window(), tr("Save the recording"), {tr("LockScope recording (*.lockscope)")}, true);
    if (!choice)
        return;
    write(tr("Saving…"), [this, to = *choice, shown = m_case.document().shared()](const Job::Context& job,
                                                                                  const std::stop_token& stop) {
        saveRecording(to.masked ? masked(*shown) : *shown, to.path.toStdString(), stop);
        job.deliver([this, to] { announceSaved(to.path); });
    });
}

void Files::askToExport()
{
    const auto choice =
        askWhereToSave(window(), tr("Export"),
                       {tr("Web page with every step (*.html)"), tr("PDF with every step (*.pdf)"),
                        tr("Markdown with every step (*.md)"), tr("SVG picture of this moment (*.svg)"),
                        tr("PNG picture of this moment (*.png)"), tr("Graphviz graph of this moment (*.dot)")},
                       true);
    if (!choice)
        return;
    const auto& document = m_case.document();
    const ExportOptions options{exportsDocument(choice->path.toStdString()) ? std::nullopt
                                                                            : std::optional(document.position()),
                                document.exclusiveOnly()};
    const auto exportAll = [this, to = *choice, options](const std::vector<Recording>& recordings) {
        write(tr("Exporting…"),
              [this, to, options, shown = recordings.front()](const Job::Context& job, const std::stop_token& stop) {
                  exportRecording(to.masked ? masked(shown) : shown, to.path.toStdString(),
                                  {options.moment, options.exclusiveOnly, stop});
                  job.deliver([this, to] { Q_EMIT informed(tr("Exported %1.").arg(to.path)); });
              });
    };
    // A document has every step, wherever the debugger stands.
    if (!options.moment && m_case.debugger().live() && !document.recording().finished)
        withReplays([text = document.recording().scenario] { return std::vector{parseScenario(text)}; }, exportAll);
    else
        exportAll({document.recording()});
}

void Files::withReplays(const std::function<std::vector<Scenario>()>& scenarios,
                        const std::function<void(const std::vector<Recording>&)>& use)
{
    start(m_replaying, tr("Replaying to the end…"),
          [scenarios, use, chosen = m_case.serverFor({}),
           sandboxes = m_case.servers.searchSandboxes()](const Job::Context& job) {
              const auto serverLike = [&](const std::string& wanted) {
                  return wanted.empty() ? chosen(job.stop()) : sandboxes(nearestServer(wanted), job.stop());
              };
              job.deliver([use, replays = replayEach(scenarios(), serverLike, job.stop())] { use(replays); });
          });
}

void Files::askToExportHandout(const std::string& title, const std::function<std::vector<Scenario>()>& scenarios)
{
    const auto choice = askWhereToSave(window(), tr("Export a handout"), {tr("Web page (*.html)")}, false);
    if (!choice)
        return;
    withReplays(scenarios, [this, title, path = choice->path](const std::vector<Recording>& replays) {
        write(tr("Exporting…"), [this, title, replays, path](const Job::Context& job, const std::stop_token& stop) {
            exportHandout(title, replays, path.toStdString(), stop);
            job.deliver([this, path] { Q_EMIT informed(tr("Exported %1.").arg(path)); });
        });
    });
}

void Files::withTicket(bool everyKind, bool masked,
                       const std::function<void(const Ticket&, const Job::Context&, const std::stop_token&)>& use)
{
    const auto finish = [this, masked, use](const Ticket& plain) {
        write(tr("Writing the ticket…"),
              [ticket = plain, masked, use](const Job::Context& job, const std::stop_token& stop) mutable {
                  if (masked)
                      ticket.mask();
                  use(ticket, job, stop);
              });
    };
    if (!everyKind && !m_case.onReplay() && !m_incidents.deadlock() && m_case.pickWaitInSight())
        return finish({.recording = *m_case.sortedRecording(),
                       .findings = m_case.findings(),
                       .wait = m_case.pickedWait() ? m_case.pickedWait()->key() : ""});
    const auto* finding = m_case.currentFinding();
    if (!m_case.onReplay() || (finding && !finding->incident.empty() && !m_incidents.empty())) {
        const auto moment =
            m_case.onReplay() ? momentOfIncident(m_incidents.recording(), finding->incident) : m_incidents.position();
        return finish({m_incidents.recording(), m_case.findings(), everyKind ? std::nullopt : moment});
    }
    if (!finding)
        return finish({m_case.replay.recording()});
    // The debugger may stand anywhere, and in the scenario of a fix.
    start(m_replaying, tr("Writing the ticket…"),
          [finish, own = *finding, server = m_case.serverFor(*finding)](const Job::Context& job) {
              Workbench bench(server(job.stop()), job.stop());
              Replayer replayer(bench, own.scenario);
              replayer.run();
              job.deliver([finish, ticket = Ticket{replayer.recording(), {own}}] { finish(ticket); });
          });
}

void Files::copyTicket(bool masked)
{
    withTicket(false, masked,
               [this, masked](const Ticket& ticket, const Job::Context& job, const std::stop_token& stop) {
                   job.deliver([this, masked, markdown = ticketAsMarkdown(ticket, stop),
                                rich = ticketAsRichText(ticket, stop)] {
                       auto* content = new QMimeData;
                       content->setText(markdown);
                       content->setHtml(rich);
                       QApplication::clipboard()->setMimeData(content);
                       Q_EMIT informed(masked ? tr("The ticket is on the clipboard, masked.")
                                              : tr("The ticket is on the clipboard, with its real values."));
                   });
               });
}

void Files::askToExportTicket()
{
    const auto choice = askWhereToSave(window(), tr("Export a ticket"),
                                       {tr("PDF (*.pdf)"), tr("Web page (*.html)"), tr("Markdown (*.md)")}, true);
    if (!choice)
        return;
    const auto save = [this, path = choice->path](const Ticket& ticket, const Job::Context& job,
                                                  const std::stop_token& stop) {
        exportTicket(ticket, path.toStdString(), stop);
        job.deliver([this, path] { Q_EMIT informed(tr("Exported %1.").arg(path)); });
    };
    // Replays take turns with the searches, whose sandbox they use.
    const auto replayAndSave = [this, save, path = choice->path.toStdString()](const Ticket& plain) {
        start(m_replaying, tr("Writing the ticket…"),
              [this, save, path, ticket = plain,
               sandboxes = m_case.servers.searchSandboxes()](const Job::Context& job) mutable {
                  addReplays(
                      ticket, path,
                      [&](const std::string& wanted) { return sandboxes(nearestServer(wanted), job.stop()); },
                      job.stop());
                  job.deliver(
                      [this, save, ticket] { write(tr("Writing the ticket…"), std::bind_front(save, ticket)); });
              });
    };
    withTicket(true, choice->masked,
               [save, replayAndSave, path = choice->path.toStdString()](const Ticket& ticket, const Job::Context& job,
                                                                        const std::stop_token& stop) {
                   if (wantsReplays(ticket, path))
                       job.deliver([replayAndSave, ticket] { replayAndSave(ticket); });
                   else
                       save(ticket, job, stop);
               });
}

} // namespace lockscope::ui
