#pragma once

#include "core/case/casefile/case_file.h"
#include "ui/scan/scan_dialog.h"
#include "ui/state/job.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace lockscope::ui {

class ClashMap;
class Drawer;
class FindingList;
class ProgressRow;
class TextTable;

/// Runs a scan, and shows its findings as they come.
class ScanPage : public QWidget {
    Q_OBJECT

public:
    ScanPage();

    /// Asks what to scan, starting from these logs and their dump, and says whether a scan has begun.
    bool askAndStart(const InputFiles& files = {});
    void start(const ScanInput& input);
    bool running() const { return m_job.running(); }
    const scan::Report& report() const { return *m_report; }
    /// Nothing until a log has been read.
    std::optional<SavedScan> saved() const;
    /// Ends any scan that is running.
    void restore(const std::optional<SavedScan>& saved);

Q_SIGNALS:
    void opened(const QString& scenario, const QString& server);
    void changesWanted(const lockscope::ui::ScanInput& input);
    void loadWanted(const lockscope::ui::ScanInput& input);
    void failed(const QString& message);

private:
    void present(std::shared_ptr<const scan::Report> report);
    void summarize();

    ScanInput m_input;
    std::shared_ptr<const scan::Report> m_report = std::make_shared<const scan::Report>();
    std::stop_source m_stop; ///< Ends the scan but, unlike cancelling the job, keeps what it has found.
    QLabel* m_headline;
    QLabel* m_detail;
    QPushButton* m_fixAll;
    ProgressRow* m_progress;
    FindingList* m_findings;
    ClashMap* m_map;
    TextTable* m_undecided;
    TextTable* m_templates;
    TextTable* m_races;
    Drawer* m_drawer;
    Job m_job;
};

} // namespace lockscope::ui
