#include "core/case/incidents/joining.h"
#include "core/copy/schema/definitions.h"
#include "core/copy/schema/reached_part.h"
#include "core/sql/statement.h"
#include "ui/connect/connection_dialog.h"
#include "ui/state/open_dialog.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/parts.h"
#include "ui/window/files.h"

#include <QPlainTextEdit>

namespace lockscope::ui {

Files::Attachments Files::evidenceIn(const InputFiles& dumps, const InputFiles& logs)
{
    if (dumps.size() > 1)
        throw Error(say("{} each look like a dump. Give one file with all the definitions.",
                        listInWords(mapped(dumps, &InputFile::path))));
    Attachments evidence{.logs = logs};
    if (!dumps.empty())
        evidence.dump = [path = dumps.front()](const std::stop_token& stop) { return Dump::read(path, stop); };
    return evidence;
}

void Files::askForDefinitions()
{
    enum { FromFile = 2, FromServer };
    TextDialog dialog(window(), tr("Add table definitions"),
                      tr("With its table's definition, each field of a key gets its name and its true value. The "
                         "statements are read in the sandbox."),
                      tr("Decode the keys"));
    const auto* text = dialog.addText(tr("CREATE TABLE statements"), "CREATE TABLE …");
    dialog.addWayOut(tr("From a file or dump…"), FromFile);
    dialog.addWayOut(tr("From a server…"), FromServer);
    const int result = dialog.exec();
    if (result == QDialog::Accepted) {
        addEvidence(
            {[typed = text->toPlainText().toStdString()](const std::stop_token&) { return Dump::ofText(typed); }});
    } else if (result == FromFile) {
        if (const auto files = askForTextFiles(window(), tr("Table definitions")); !files.empty())
            addEvidence(evidenceIn({files.front()}, {}));
    } else if (const auto endpoint = result == FromServer ? ConnectionDialog::ask(window()) : std::nullopt) {
        start(m_defining, tr("Reading the table definitions…"),
              [this, at = *endpoint, shown = m_incidents.shared()](const Job::Context& job) {
                  Connection connection(at, job.stop());
                  connection.boundWaits(std::chrono::seconds(5));
                  auto recording = *shown;
                  const auto catalog =
                      std::make_shared<const Catalog>(readDefinitions(connection, *shown, recording.warnings));
                  job.deliver([this, decoded = withCatalog(recording, catalog)] {
                      m_evidence.dump = nullptr;
                      takeEnriched(decoded, true, false);
                  });
              });
    }
}

void Files::askForLogs()
{
    if (const auto files = askForTextFiles(window(), tr("General, slow or binary logs")); !files.empty())
        addEvidence({.logs = files});
}

void Files::askForEarlierLog()
{
    const auto files = askForTextFiles(window(), tr("An error log from before the fix"));
    if (files.empty())
        return;
    start(m_reading, tr("Reading the earlier log…"),
          [this, files, catalog = m_incidents.recording().catalog](const Job::Context& job) {
              const auto earlier =
                  readIncidents(files, {.catalog = catalog, .summaryOnly = true, .stop = job.stop()}).groups;
              if (earlier.empty())
                  throw Error(say("There is no deadlock in {}.", files.front().path));
              job.deliver([this, earlier] { m_case.compareWith(earlier); });
          });
}

void Files::afterEvidence(const std::function<void()>& next)
{
    if (m_defining.running())
        m_afterEvidence = next;
    else
        next();
}

void Files::defineTablesOf(const Deadlock& deadlock)
{
    const auto usesUnread = [&](const std::string& text) {
        return std::ranges::any_of(sql::analyze(text).tables, [&](const sql::RowSource& each) {
            return !m_incidents.recording().catalog->table(each.name);
        });
    };
    if (m_evidence.dump && std::ranges::any_of(statementsOf(deadlock), usesUnread))
        addEvidence({});
}

void Files::addEvidence(const Attachments& added)
{
    if (added.dump)
        m_evidence.dump = added.dump;
    for (const auto& log : added.logs)
        addOnce(m_evidence.logs, log);
    const auto doing =
        added.logs.empty() ? tr("Reading the table definitions…") : tr("Looking for the transactions in the logs…");
    start(m_defining, doing,
          [this, doing, evidence = m_evidence, shown = m_incidents.shared(),
           sandboxes = m_case.servers.searchSandboxes()](const Job::Context& job) {
              const ReadOptions options{.progress = progressOf(job, doing), .stop = job.stop()};
              Recording enriched;
              if (evidence.dump) {
                  const auto dump = evidence.dump(job.stop());
                  const auto dialect = shown->deadlocks.empty() ? Dialect::Unknown : shown->deadlocks.front().dialect;
                  Workbench bench(sandboxes(nearestServer(dump.server(), dialect), job.stop()), job.stop());
                  enriched = withDumpAndLogs(bench, *shown, dump, evidence.logs, options);
              } else {
                  enriched = withLogs(*shown, evidence.logs, options);
              }
              job.deliver([this, enriched, evidence] {
                  takeEnriched(enriched, evidence.dump != nullptr, !evidence.logs.empty());
              });
          });
}

void Files::takeEnriched(const Recording& enriched, bool definitions, bool logs)
{
    QStringList news;
    if (definitions)
        news << tr("Read %1.")
                    .arg(qs(counted(enriched.catalog->tables.size(), "table definition", "table definitions")));
    if (logs) {
        const auto joined = std::ranges::count_if(enriched.deadlocks, [](const Deadlock& deadlock) {
            return std::ranges::any_of(deadlock.transactions,
                                       [](const Transaction& each) { return each.logged.source != LogSource::None; });
        });
        news << tr("The logs have transactions of %1 of %2 deadlocks.").arg(joined).arg(enriched.deadlocks.size());
    }
    for (const auto& warning : enriched.warnings)
        if (!has(m_incidents.recording().warnings, warning))
            news << printable(warning);
    m_accepted = m_evidence;
    // What rested on guesses is out of date, now that more is known.
    auto findings = m_case.findings();
    if (std::erase_if(findings, [](const Finding& each) { return !each.doubts.empty(); }) > 0)
        news << tr("Fixes that were tested on guesses have to be tested again.");
    m_case.setFindings(findings);
    m_incidents.select({});
    m_incidents.update(enriched, m_incidents.position());
    Q_EMIT informed(news.join(' '));
    if (const auto next = std::exchange(m_afterEvidence, nullptr))
        next();
}

} // namespace lockscope::ui
