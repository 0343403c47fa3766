#pragma once

#include "core/casefile/case_file.h"
#include "core/schema/dump.h"
#include "ui/state/case.h"

#include <QWidget>

namespace lockscope::ui {

class ProgressRow;

/// Reads and writes in the background. As a widget, it shows the progress of that.
class Files : public QWidget {
    Q_OBJECT

public:
    explicit Files(Case& open);

    /// Scenarios, reports, logs, recordings or cases, told apart by their content.
    void open(const QStringList& paths);
    void openText(const QString& text);
    /// A slow read must not take the window from what was opened since.
    void stopReading() { m_reading.cancel(); }
    void openLastCase();
    void keepAsLastCase(SavedCase saved);
    void askToSaveCase(const std::function<SavedCase()>& current);
    void askToPaste();
    void askForDefinitions();
    void askToSave();
    void askToExport();
    /// Says whether a file is being written. If so, the window closes after that, unless the write fails.
    bool closeOnceWritten();

Q_SIGNALS:
    void scenarioRead(const QString& text, const QString& path);
    void recordingRead(const lockscope::Recording& recording);
    void caseRead(const lockscope::SavedCase& saved);
    void informed(const QString& message);
    void failed(const QString& message);

private:
    using CatalogSource = std::function<Catalog(const std::stop_token&, Strings& warnings)>;

    void start(Job& job, const QString& doing, std::function<void(const Job::Context&)> work);
    /// Unlike a job, a write is ended only by Cancel. `done` runs on the GUI thread.
    void write(const QString& doing, std::function<void(const std::stop_token&)> work, std::function<void()> done);
    void announceSaved(const QString& path);
    void hideIfIdle();
    void finishReading(const Recording& recording);
    void addDefinitions(std::function<Dump()> read);
    void applyCatalog(CatalogSource source);

    Case& m_case;
    Document& m_incidents;
    ProgressRow* m_progress;
    Job m_reading;
    Job m_defining;
    bool m_closing = false;
    std::stop_source m_stopWriting;
    Job m_writing; ///< Last, since it finishes its writes when this is destroyed.
};

} // namespace lockscope::ui
