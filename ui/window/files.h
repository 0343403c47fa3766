#pragma once

#include "core/case/casefile/case_file.h"
#include "core/input/report/input_file.h"
#include "core/search/scan/scanner.h"
#include "ui/state/case.h"

#include <QWidget>

namespace lockscope::ui {

class ProgressRow;
struct Ticket;

/// Reads and writes in the background. As a widget, it shows the progress of that.
class Files : public QWidget {
    Q_OBJECT

public:
    explicit Files(Case& open);

    // files.cpp
    /// Scenarios, reports, logs, dumps, recordings or cases, told apart by their content.
    void open(const InputFiles& files);
    void openText(const QString& text);
    /// A slow read must not take the window from what was opened since.
    void stopReading() { m_reading.cancel(); }
    void openLastCase();
    void askToPaste();

    /// Replays the logs under load, and opens the deadlocks that it meets.
    void raceLogs(const InputFiles& logs, const InputFile& dump, const scan::Options& options);
    void fetchMySql();

    // evidence.cpp
    /// What adds to a report. Either part can add to the other, so both are read again when one changes.
    struct Attachments {
        std::function<Dump(const std::stop_token&)> dump;
        InputFiles logs;
    };
    const Attachments& attachments() const { return m_accepted; }
    void askForEarlierLog();
    void askForDefinitions();
    void askForLogs();
    /// Calls `next` once the definitions and logs that are being read are in the incidents.
    void afterEvidence(const std::function<void()>& next);
    /// Reads more of the dump, if the deadlock's statements use tables that have not been read.
    void defineTablesOf(const Deadlock& deadlock);

    // writing.cpp
    void keepAsLastCase(SavedCase saved);
    void askToSaveCase(const std::function<SavedCase()>& current);
    void askToSave();
    void askToExport();
    /// `scenarios` is called on a worker.
    void askToExportHandout(const std::string& title, const std::function<std::vector<Scenario>()>& scenarios);
    /// Of the kind in sight.
    void copyTicket(bool masked);
    void askToExportTicket();
    /// Says whether a file is being written. If so, the window closes after that, unless the write fails.
    bool closeOnceWritten();

Q_SIGNALS:
    void scenarioRead(const QString& text, const QString& path);
    void recordingRead(const lockscope::Recording& recording);
    void caseRead(const lockscope::SavedCase& saved);
    /// They came with no report, and none is open.
    void queryLogsRead(const lockscope::InputFiles& files);
    void informed(const QString& message);
    void failed(const QString& message);

private:
    static QString lastCasePath();
    static Attachments evidenceIn(const InputFiles& dumps, const InputFiles& logs);
    void start(Job& job, const QString& doing, std::function<void(const Job::Context&)> work);
    std::function<void(double)> progressOf(const Job::Context& job, const QString& doing);
    void hideIfIdle();
    void readFiles(const Job::Context& job, const InputFiles& files, const QString& doing);
    void finishReading(const Recording& recording, const Attachments& evidence);
    void addEvidence(const Attachments& added);
    void takeEnriched(const Recording& enriched, bool definitions, bool logs);
    /// Unlike a read, a write is ended only by Cancel.
    void write(const QString& doing, std::function<void(const Job::Context&, const std::stop_token&)> work);
    /// Replays the scenarios to their ends, and then calls `use` on the GUI thread.
    void withReplays(const std::function<std::vector<Scenario>()>& scenarios,
                     const std::function<void(const std::vector<Recording>&)>& use);
    void announceSaved(const QString& path);
    void withTicket(bool everyKind, bool masked,
                    const std::function<void(const Ticket&, const Job::Context&, const std::stop_token&)>& use);

    Case& m_case;
    Document& m_incidents;
    ProgressRow* m_progress;
    Attachments m_evidence; ///< That the incidents have, or are about to get.
    Attachments m_accepted; ///< That could be read.
    std::function<void()> m_afterEvidence;
    Job m_reading;
    Job m_defining;
    Job m_replaying;
    bool m_closing = false;
    std::stop_source m_stopWriting;
    Job m_writing; ///< Last, since it finishes its writes when this is destroyed.
};

} // namespace lockscope::ui
