#pragma once

#include "core/search/changes/planner.h"
#include "ui/state/job.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace lockscope::ui {

class FixList;
class ProgressRow;
class TextPane;

/// One list of changes for a whole application, with its figures under load before and after.
class ChangesPage : public QWidget {
    Q_OBJECT
public:
    ChangesPage();

    /// `readDump` is called on a worker.
    void start(const InputFiles& logs, const std::function<Dump(const std::stop_token&)>& readDump,
               const changes::PlanOptions& options);
    /// Ends the work, and forgets the list.
    void reset();
    bool running() const { return m_job.running(); }
    const changes::ChangeList& list() const { return *m_list; }

Q_SIGNALS:
    void failed(const QString& message);

private:
    void present(std::shared_ptr<const changes::ChangeList> list);
    void showChange(std::size_t position);

    std::shared_ptr<const changes::ChangeList> m_list = std::make_shared<const changes::ChangeList>();
    QLabel* m_headline;
    QLabel* m_summary;
    QLabel* m_title;
    QPushButton* m_copy;
    ProgressRow* m_progress;
    FixList* m_changes;
    TextPane* m_sheet;
    Job m_job;
};

} // namespace lockscope::ui
