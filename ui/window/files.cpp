#include "ui/window/files.h"

#include "core/incidents/reading.h"
#include "core/masking/masking.h"
#include "core/resources/scenario_file.h"
#include "core/schema/definitions.h"
#include "core/store/recording_file.h"
#include "ui/connect/connection_dialog.h"
#include "ui/render/export.h"
#include "ui/state/recent_files.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/parts.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QPlainTextEdit>
#include <QStandardPaths>

namespace lockscope::ui {
namespace {

/// Above this many bytes, only some deadlocks of each group are kept.
constexpr qint64 mostBytesKeptWhole = 20'000'000;

bool isLarge(const QStringList& paths)
{
    constexpr int usualCompression = 40;
    qint64 bytes = 0;
    for (const auto& path : paths)
        bytes += QFileInfo(path).size() * (path.endsWith(".gz") ? usualCompression : 1);
    return bytes > mostBytesKeptWhole;
}

QString lastCasePath()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation) + "/last-case.lockscope";
}

bool mentionsDefinitions(const QString& text)
{
    return text.contains("CREATE TABLE", Qt::CaseInsensitive);
}

} // namespace

Files::Files(Case& open)
    : m_case(open), m_incidents(open.incidents), m_progress(new ProgressRow), m_defining(open.servers.searchWorker())
{
    makeColumn(this, 8, 0)->addWidget(m_progress);
    hide();
    for (auto* job : {&m_reading, &m_defining}) {
        connect(job, &Job::failed, this, &Files::failed);
        connect(job, &Job::ended, this, &Files::hideIfIdle);
        connect(m_progress, &ProgressRow::cancelled, job, &Job::cancel);
        connect(&m_incidents, &Document::opened, job, &Job::cancel);
    }
    connect(m_progress, &ProgressRow::cancelled, this, [this] { std::exchange(m_stopWriting, {}).request_stop(); });
    connect(&m_writing, &Job::ended, this, [this] {
        hideIfIdle();
        if (std::exchange(m_closing, false))
            window()->close();
    });
}

void Files::hideIfIdle()
{
    setVisible(m_reading.running() || m_defining.running() || m_writing.running());
}

bool Files::closeOnceWritten()
{
    m_closing = m_writing.running();
    if (m_closing)
        m_progress->report(tr("The window closes once the file is written…"));
    return m_closing;
}

void Files::write(const QString& doing, std::function<void(const std::stop_token&)> work, std::function<void()> done)
{
    m_progress->report(doing);
    show();
    m_writing.append([this, work = std::move(work), done = std::move(done),
                      stop = m_stopWriting.get_token()](const Job::Context& job) {
        try {
            work(stop);
            job.deliver(done);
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

void Files::start(Job& job, const QString& doing, std::function<void(const Job::Context&)> work)
{
    m_progress->report(doing);
    show();
    job.start(std::move(work));
}

void Files::open(const QStringList& paths)
{
    if (paths.isEmpty())
        return;
    const auto doing = tr("Reading %1…").arg(QFileInfo(paths.front()).fileName());
    start(m_reading, doing, [this, paths, doing](const Job::Context& job) {
        const auto files = mapped(paths, &QString::toStdString);
        if (kindOfFile(files.front()) == FileKind::Scenario) {
            return job.deliver([this, paths, text = qs(readScenarioText(files.front()))] {
                rememberFile(paths.front());
                Q_EMIT scenarioRead(text, QFileInfo::exists(paths.front()) ? paths.front() : QString());
                if (paths.size() > 1)
                    Q_EMIT informed(tr("A scenario opens alone, so only %1 was opened.").arg(paths.front()));
            });
        }
        if (const auto saved = isRecordingFile(files.front()) ? openCase(files.front()) : std::nullopt) {
            return job.deliver([this, paths, saved] {
                if (paths.front() != lastCasePath())
                    rememberFile(paths.front());
                Q_EMIT caseRead(*saved);
            });
        }
        int shownPercent = 0;
        const auto progress = [&](double fraction) {
            if (const int percent = qRound(100 * fraction); std::exchange(shownPercent, percent) != percent)
                job.deliver([this, doing, fraction] { m_progress->report(doing, fraction); });
        };
        auto recording =
            readIncidents(files, {.summaryOnly = isLarge(paths), .progress = progress, .stop = job.stop()});
        job.deliver([this, paths, recording = std::move(recording)] {
            const bool defines = recording.size() == 0 && paths.front().endsWith(".sql") &&
                                 m_incidents.recording().source == Source::Report;
            if (defines)
                return addDefinitions([path = paths.front().toStdString()] { return Dump::read(path); });
            std::ranges::for_each(paths, rememberFile);
            finishReading(recording);
        });
    });
}

void Files::openText(const QString& text)
{
    start(m_reading, tr("Reading the text…"), [this, text](const Job::Context& job) {
        if (looksLikeScenario(text.toStdString()))
            return job.deliver([this, text] { Q_EMIT scenarioRead(text, {}); });
        job.deliver([this, text,
                     recording = readPastedIncidents(
                         text.toStdString(), {.summaryOnly = text.size() > mostBytesKeptWhole, .stop = job.stop()})] {
            const bool defines =
                mentionsDefinitions(text) && (recording.size() > 0 || m_incidents.recording().source == Source::Report);
            if (recording.size() > 0 || !defines)
                finishReading(recording);
            if (defines)
                addDefinitions([text] { return Dump::ofText(text.toStdString()); });
        });
    });
}

void Files::finishReading(const Recording& recording)
{
    if (recording.size() > 0)
        Q_EMIT recordingRead(recording);
    else
        Q_EMIT failed(recording.warnings.empty() ? tr("It holds no deadlock and no lock wait.")
                                                 : printable(join(recording.warnings, " ")));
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
        addDefinitions([typed = text->toPlainText().toStdString()] { return Dump::ofText(typed); });
    } else if (result == FromFile) {
        if (const auto path = QFileDialog::getOpenFileName(window(), tr("Table definitions")); !path.isEmpty())
            addDefinitions([path] { return Dump::read(path.toStdString()); });
    } else if (const auto endpoint = result == FromServer ? ConnectionDialog::ask(window()) : std::nullopt) {
        applyCatalog([at = *endpoint, shown = m_incidents.shared()](const std::stop_token& stop, Strings& warnings) {
            Connection connection(at, stop);
            return readDefinitions(connection, *shown, warnings);
        });
    }
}

void Files::addDefinitions(std::function<Dump()> read)
{
    applyCatalog([read = std::move(read), shown = m_incidents.shared(),
                  source = m_case.servers.searchSandbox()](const std::stop_token& stop, Strings& warnings) {
        const auto dump = read();
        Workbench bench(source(stop), stop);
        return loadDefinitions(bench, dump, statementsOf(*shown), warnings);
    });
}

void Files::applyCatalog(CatalogSource source)
{
    start(m_defining, tr("Reading the table definitions…"),
          [this, source = std::move(source), shown = m_incidents.shared()](const Job::Context& job) {
              Strings warnings;
              auto catalog = source(job.stop(), warnings);
              const auto added = counted(catalog.tables.size(), "table definition", "table definitions");
              job.deliver([this, added, warnings,
                           decoded = withCatalog(*shown, std::make_shared<const Catalog>(std::move(catalog)))] {
                  m_incidents.select({});
                  m_incidents.update(decoded, m_incidents.position());
                  Q_EMIT informed(tr("Read %1. %2").arg(qs(added), printable(join(warnings, " "))));
              });
          });
}

void Files::openLastCase()
{
    if (QFileInfo::exists(lastCasePath()))
        open({lastCasePath()});
}

void Files::keepAsLastCase(SavedCase saved)
{
    // Copying a long capture would hold the closing up, and it has a file of its own among the recent ones.
    constexpr int mostCapturedMoments = 2000;
    if (saved.incidents.source == Source::Capture && saved.incidents.size() > mostCapturedMoments)
        saved.incidents = {};
    // A window that closes while it reads may not have got to the last case yet.
    if (m_reading.running())
        return;
    if (saved.incidents.size() == 0 && saved.scenario.empty()) {
        QFile::remove(lastCasePath());
        return;
    }
    QDir().mkpath(QFileInfo(lastCasePath()).path());
    write(
        tr("Saving…"),
        [saved = std::move(saved), path = lastCasePath().toStdString()](const std::stop_token& stop) {
            saveCase(saved, path, stop);
        },
        [] {});
}

void Files::askToSaveCase(const std::function<SavedCase()>& current)
{
    if (const auto choice =
            askWhereToSave(window(), tr("Save the whole case"), {tr("LockScope case (*.lockscope)")}, false))
        write(
            tr("Saving…"),
            [saved = current(), path = choice->path.toStdString()](const std::stop_token& stop) {
                saveCase(saved, path, stop);
            },
            [this, path = choice->path] { announceSaved(path); });
}

void Files::announceSaved(const QString& path)
{
    rememberFile(path);
    Q_EMIT informed(tr("Saved %1.").arg(path));
}

void Files::askToSave()
{
    const auto choice =
        askWhereToSave(window(), tr("Save the recording"), {tr("LockScope recording (*.lockscope)")}, true);
    if (!choice)
        return;
    write(
        tr("Saving…"),
        [to = *choice, shown = m_case.document().shared()](const std::stop_token& stop) {
            saveRecording(to.masked ? masked(*shown) : *shown, to.path.toStdString(), stop);
        },
        [this, path = choice->path] { announceSaved(path); });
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
    const auto path = choice->path.toStdString();
    const ExportOptions options{exportsDocument(path) ? std::nullopt : std::optional(m_case.document().position()),
                                m_case.document().exclusiveOnly()};
    write(
        tr("Exporting…"),
        [path, options, mask = choice->masked, shown = m_case.document().shared()](const std::stop_token& stop) {
            exportRecording(mask ? masked(*shown) : *shown, path, {options.moment, options.exclusiveOnly, stop});
        },
        [this, path] { Q_EMIT informed(tr("Exported %1.").arg(qs(path))); });
}

} // namespace lockscope::ui
