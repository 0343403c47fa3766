#pragma once

#include "core/fix/advice/diagnosis.h"
#include "ui/state/debugger.h"

#include <QFrame>

class QHBoxLayout;
class QLabel;

namespace lockscope::ui {

class Chip;

/// The answer before the detail: what has just happened and why, in a sentence or two, and what to do next.
class Banner : public QFrame {
    Q_OBJECT

public:
    Banner(Document& document, Debugger& debugger);

    void addButton(QWidget* button);
    /// What the scenario says about itself.
    void setDescription(const std::string& description) { m_description = description; }
    /// Large type with the current statement, for a projector.
    void setPresenting(bool presenting);

private:
    void findCause();
    void tell(const std::optional<Diagnosis>& cause);

    Document& m_document;
    Debugger& m_debugger;
    Chip* m_kind;
    QLabel* m_headline;
    QLabel* m_statement;
    QLabel* m_detail;
    QWidget* m_buttons;
    std::string m_description;
    Job m_job;
};

} // namespace lockscope::ui
