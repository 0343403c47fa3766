#pragma once

#include "core/scenario/scenario.h"
#include "ui/state/job.h"
#include "ui/widgets/dialogs.h"

namespace lockscope::ui {

/// Asks for two transactions and their tables, which it can also fetch from a server.
class TransactionsDialog : public TextDialog {
    Q_OBJECT

public:
    explicit TransactionsDialog(QWidget* parent);

    Scenario scenario() const;

private:
    void fetchTables();

    QPlainTextEdit* m_setup;
    QPlainTextEdit* m_first;
    QPlainTextEdit* m_second;
    Job m_fetching;
};

} // namespace lockscope::ui
