#include "ui/window/files.h"

#include "core/base/store/recording_file.h"
#include "core/case/incidents/reading.h"
#include "core/copy/schema/dump.h"
#include "core/present/resources/scenario_file.h"
#include "core/search/scan/logged_application.h"
#include "core/server/fetch.h"
#include "ui/state/recent_files.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/parts.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QPlainTextEdit>
#include <QStandardPaths>

namespace lockscope::ui {
namespace {

/// Above this many bytes, only some deadlocks of each group are kept.
constexpr qint64 mostBytesKeptWhole = 20'000'000;

bool isLarge(const InputFiles& files)
{
    constexpr int usualCompression = 40;
    qint64 bytes = 0;
    for (const auto& file : files)
        bytes += QFileInfo(qs(file.path)).size() * (file.path.ends_with(".gz") ? usualCompression : 1);
    return bytes > mostBytesKeptWhole;
}

bool isNamedLikeDump(const std::string& path)
{
    return lower(path).ends_with(".sql") || lower(path).ends_with(".sql.gz");
}

} // namespace

Files::Files(Case& open)
    : m_case(open), m_incidents(open.incidents), m_progress(new ProgressRow), m_defining(open.servers.searchWorker()),
      m_replaying(open.servers.searchWorker())
{
    makeColumn(this, 8, 0)->addWidget(m_progress);
    hide();
    for (auto* job : {&m_reading, &m_defining, &m_replaying}) {
        connect(job, &Job::failed, this, &Files::failed);
        connect(job, &Job::ended, this, &Files::hideIfIdle);
        connect(m_progress, &ProgressRow::cancelled, job, &Job::cancel);
    }
    connect(&m_defining, &Job::ended, this, [this] {
        m_evidence = m_accepted;
        m_afterEvidence = nullptr;
    });
    connect(&m_incidents, &Document::opened, this, [this] {
        m_reading.cancel();
        m_defining.cancel();
        m_evidence = m_accepted = {};
    });
    connect(m_progress, &ProgressRow::cancelled, this, [this] { std::exchange(m_stopWriting, {}).request_stop(); });
    connect(&m_writing, &Job::ended, this, [this] {
        hideIfIdle();
        if (std::exchange(m_closing, false))
            window()->close();
    });
}

QString Files::lastCasePath()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation) + "/last-case.lockscope";
}

void Files::hideIfIdle()
{
    setVisible(m_reading.running() || m_defining.running() || m_replaying.running() || m_writing.running());
}

void Files::start(Job& job, const QString& doing, std::function<void(const Job::Context&)> work)
{
    m_progress->report(doing);
    show();
    job.start(std::move(work));
}

std::function<void(double)> Files::progressOf(const Job::Context& job, const QString& doing)
{
    return [this, job, doing, shownPercent = 0](double fraction) mutable {
        if (const int percent = qRound(100 * fraction); std::exchange(shownPercent, percent) != percent)
            job.deliver([this, doing, fraction] { m_progress->report(doing, fraction); });
    };
}

void Files::open(const InputFiles& files)
{
    if (files.empty())
        return;
    const auto doing = tr("Reading %1…").arg(QFileInfo(qs(files.front().path)).fileName());
    start(m_reading, doing, [this, files, doing](const Job::Context& job) { readFiles(job, files, doing); });
}

void Files::raceLogs(const InputFiles& logs, const InputFile& dump, const scan::Options& options)
{
    start(m_reading, tr("Replaying the log under load…"), [this, logs, dump, options](const Job::Context& job) {
        constexpr int rounds = 5;
        auto scanning = options;
        scanning.stop = job.stop();
        const auto result = scan::raceLogs(
            logs, Dump::read(dump, job.stop()), scanning,
            {.enough = [](const load::LoadResult& sofar) { return sofar.rounds >= rounds || sofar.seconds > 3; }});
        job.deliver([this, logs, dump, summary = qs(result.summary()),
                     met = incidentsOf(mapped(result.met, &load::MetDeadlock::report), say("The log under load"))] {
            if (met.size() > 0) {
                Q_EMIT recordingRead(met);
                addEvidence(evidenceIn({dump}, {}));
                m_evidence.logs = m_accepted.logs = logs;
            }
            Q_EMIT informed(summary);
        });
    });
}

void Files::fetchMySql()
{
    write(tr("Fetching MySQL 8.4…"), [this](const Job::Context& job, const std::stop_token& stop) {
        lockscope::fetchMySql(stop);
        job.deliver([this] {
            m_case.servers.useSandbox("mysql-8.4");
            Q_EMIT informed(tr("MySQL 8.4 is installed, and is the sandbox now."));
        });
    });
}

void Files::openLastCase()
{
    if (QFileInfo::exists(lastCasePath()))
        open({lastCasePath().toStdString()});
}

/// Runs on the job's thread.
void Files::readFiles(const Job::Context& job, const InputFiles& files, const QString& doing)
{
    const auto paths = mapped(files, &InputFile::path);
    const auto first = qs(paths.front());
    const auto kinds = mapped(files, kindOfFile);
    if (kinds.front() == FileKind::Scenario) {
        return job.deliver([this, first, alone = paths.size() == 1, text = qs(readScenarioText(files.front()))] {
            rememberFile(first);
            Q_EMIT scenarioRead(text, QFileInfo::exists(first) ? first : QString());
            if (!alone)
                Q_EMIT informed(tr("A scenario opens alone, so only %1 was opened.").arg(first));
        });
    }
    if (const auto saved =
            paths.size() == 1 && kinds.front() == FileKind::Recording ? openCase(paths.front()) : std::nullopt) {
        return job.deliver([this, first, saved] {
            if (first != lastCasePath())
                rememberFile(first);
            Q_EMIT caseRead(*saved);
        });
    }
    InputFiles reports;
    InputFiles dumps;
    InputFiles logs;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        // A report can be saved under any name, so a file is a dump only if it holds none.
        const bool dump = kinds[i] == FileKind::Report && isNamedLikeDump(paths[i]) &&
                          readIncidents({files[i]}, {.summaryOnly = true, .stop = job.stop()}).size() == 0;
        (kinds[i] == FileKind::QueryLog ? logs : dump ? dumps : reports).push_back(files[i]);
    }
    const auto evidence = evidenceIn(dumps, logs);
    if (!reports.empty()) {
        return job.deliver(
            [this, reports, evidence,
             recording = readIncidents(
                 reports, {.summaryOnly = isLarge(reports), .progress = progressOf(job, doing), .stop = job.stop()})] {
                for (const auto& report : reports)
                    rememberFile(qs(report.path));
                finishReading(recording, evidence);
            });
    }
    job.deliver([this, files, evidence] {
        if (m_incidents.recording().source == Source::Report)
            addEvidence(evidence);
        else if (!evidence.logs.empty())
            Q_EMIT queryLogsRead(files);
        else
            Q_EMIT failed(
                tr("It holds no deadlock and no lock wait. To use it as table definitions, open a report first."));
    });
}

void Files::openText(const QString& text)
{
    start(m_reading, tr("Reading the text…"), [this, pasted = text.toStdString(), text](const Job::Context& job) {
        if (looksLikeScenario(pasted))
            return job.deliver([this, text] { Q_EMIT scenarioRead(text, {}); });
        Attachments evidence;
        if (text.contains("CREATE TABLE", Qt::CaseInsensitive))
            evidence.dump = [pasted](const std::stop_token&) { return Dump::ofText(pasted); };
        job.deliver([this, evidence,
                     recording = readPastedIncidents(
                         pasted, {.summaryOnly = text.size() > mostBytesKeptWhole, .stop = job.stop()})] {
            if (recording.size() == 0 && evidence.dump && m_incidents.recording().source == Source::Report)
                addEvidence(evidence);
            else
                finishReading(recording, evidence);
        });
    });
}

void Files::finishReading(const Recording& recording, const Attachments& evidence)
{
    if (recording.size() == 0) {
        Q_EMIT failed(recording.warnings.empty() ? tr("It holds no deadlock and no lock wait.")
                                                 : printable(join(recording.warnings, " ")));
        return;
    }
    Q_EMIT recordingRead(recording);
    if (recording.source == Source::Report && (evidence.dump || !evidence.logs.empty()))
        addEvidence(evidence);
}

void Files::askToPaste()
{
    TextDialog dialog(
        window(), tr("Paste a report"),
        tr("The output of SHOW ENGINE INNODB STATUS, a piece of an error log, or a scenario. With the tables' "
           "CREATE TABLE statements in the same text, keys get their column names. Nothing leaves this machine."),
        tr("Read it"));
    auto* text = dialog.addText(tr("Text"), "LATEST DETECTED DEADLOCK");
    if (const auto copied = QApplication::clipboard()->text();
        copied.contains("TRANSACTION") && copied.size() < mostBytesKeptWhole / 10) {
        text->setPlainText(copied);
        text->selectAll();
    }
    if (dialog.exec() == QDialog::Accepted)
        openText(text->toPlainText());
}

} // namespace lockscope::ui
