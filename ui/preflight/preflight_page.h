#pragma once

#include "core/fix/preflight/preflight.h"
#include "ui/state/document.h"
#include "ui/state/job.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace lockscope::ui {

class DataSource;
class ProgressRow;
class TextPane;
class TextTable;

/// What a statement or a migration would lock, and whom it would block, before it runs.
class PreflightPage : public QWidget {
    Q_OBJECT

public:
    PreflightPage();

    bool running() const { return m_job.running(); }
    const preflight::Answer& answer() const { return m_answer; }

Q_SIGNALS:
    void failed(const QString& message);

protected:
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeForm();
    void check();
    void present(preflight::Answer answer);
    void showStatement(std::size_t position);

    QPlainTextEdit* m_script;
    DataSource* m_source;
    QPushButton* m_logButton;
    InputFiles m_logs;
    ProgressRow* m_progress;
    QLabel* m_headline;
    QLabel* m_detail;
    TextTable* m_statements;
    QWidget* m_map;
    TextPane* m_sheet;
    Document m_range;
    preflight::Answer m_answer;
    std::size_t m_shown = 0;
    Job m_job;
};

} // namespace lockscope::ui
