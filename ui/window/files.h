#pragma once

#include "ui/state/document.h"
#include "ui/state/servers.h"

#include <QWidget>

namespace lockscope::ui {

class ProgressRow;

/// Reads and writes in the background. As a widget, it shows the progress of that.
class Files : public QWidget {
    Q_OBJECT

public:
    Files(Document& document, Servers& servers);

    /// Scenarios, reports, logs or recordings, told apart by their content.
    void open(const QStringList& paths);
    void openText(const QString& text);
    void askToPaste();
    void askForDefinitions();
    void askToSave();
    void askToExport();
    /// Says whether a file is being written. If so, the window closes after that, unless the write fails.
    bool closeOnceWritten();

Q_SIGNALS:
    void scenarioRead(const QString& text, const QString& path);
    void recordingRead(const lockscope::Recording& recording);
    void informed(const QString& message);
    void failed(const QString& message);

private:
    using CatalogSource = std::function<Catalog(const std::stop_token&, Strings& warnings)>;

    void start(Job& job, const QString& doing, std::function<void(const Job::Context&)> work);
    /// Unlike a job, a write is ended only by Cancel. `done` runs on the GUI thread.
    void write(const QString& doing, std::function<void(const std::stop_token&)> work, std::function<void()> done);
    void hideIfIdle();
    void finishReading(const Recording& recording);
    void addDefinitions(std::function<std::string()> text);
    void applyCatalog(CatalogSource source);

    Document& m_document;
    Servers& m_servers;
    ProgressRow* m_progress;
    Job m_reading;
    Job m_defining;
    int m_writes = 0;
    bool m_closing = false;
    std::stop_source m_stopWriting;
    Worker m_writer; ///< Last, since it finishes its writes when this is destroyed.
};

} // namespace lockscope::ui
