#pragma once

#include "ui/state/debugger.h"

#include <QFrame>

class QLabel;

namespace lockscope::ui {

class Chip;

/// Asks what the next step will do, runs it, and says why it did what it did.
class PredictBar : public QFrame {
    Q_OBJECT

public:
    PredictBar(Document& document, Debugger& debugger);

    /// Large type, for a projector.
    void setPresenting(bool presenting);

private:
    enum class Fate { Runs, Waits, Deadlocks };

    void ask();
    void guess(Fate fate);
    void judge();

    Document& m_document;
    Debugger& m_debugger;
    QLabel* m_question;
    QLabel* m_reason;
    Chip* m_verdict;
    QWidget* m_choices;
    int m_reached = 0;   ///< The furthest moment on the way to the asked step.
    int m_askedStep = 0; ///< The step whose fate was guessed and is not yet known.
    Fate m_guess = Fate::Runs;
    int m_right = 0;
    int m_guesses = 0;
};

} // namespace lockscope::ui
