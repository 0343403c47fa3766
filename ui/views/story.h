#pragma once

#include "core/fix/advice/diagnosis.h"
#include "ui/state/document.h"
#include "ui/state/job.h"
#include "ui/widgets/parts.h"

namespace lockscope::ui {

/// "What happened", in words: the selection, the cause, the waits, the step's note, and what cannot be told.
class Story : public TextPane {
    Q_OBJECT

public:
    explicit Story(Document& document);

    /// What the scenario says about itself, shown before its first step.
    void setDescription(const std::string& description) { m_description = description; }

private:
    void findCause();
    void tell();
    QString aboutSelection() const;
    QString aboutWaits() const;

    Document& m_document;
    std::string m_description;
    std::optional<Diagnosis> m_diagnosis;
    Job m_job;
};

} // namespace lockscope::ui
