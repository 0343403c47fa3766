#include "ui/training/predict_bar.h"

#include "core/base/model/describe.h"
#include "core/present/outline/readable_sql.h"
#include "ui/widgets/parts.h"

namespace lockscope::ui {

PredictBar::PredictBar(Document& document, Debugger& debugger)
    : m_document(document), m_debugger(debugger), m_question(named(makeLabel({}, "strong"), "question")),
      m_reason(named(makeLabel(), "reason")), m_verdict(named(new Chip, "verdict")), m_choices(new QWidget)
{
    withRole(this, "notice");
    const auto choice = [this](const char* name, const QString& text, Fate fate) {
        return named(makeButton(text, this, [this, fate] { guess(fate); }), name);
    };
    m_choices->setLayout(
        makeRow({choice("runs", tr("It runs"), Fate::Runs), choice("waits", tr("It waits"), Fate::Waits),
                 choice("deadlocks", tr("Deadlock"), Fate::Deadlocks)}));
    m_choices->layout()->setContentsMargins(0, 0, 0, 0);
    auto* column = makeColumn(this, 10, 6);
    // The answer comes and goes below the buttons, so that they stay under the pointer.
    column->addLayout(makeRow({m_question, m_choices}));
    column->addLayout(makeRow({m_verdict, m_reason}));
    document.follow(this, Document::Position, [this] { judge(); });
    connect(&debugger, &Debugger::stateChanged, this, &PredictBar::ask);
    connect(&document, &Document::opened, this, [this] { m_askedStep = m_right = m_guesses = 0; });
    hide();
}

void PredictBar::setPresenting(bool presenting)
{
    setStyleSheet(presenting ? "QLabel, QPushButton { font-size: 20px }" : "");
}

void PredictBar::ask()
{
    const auto* step = m_document.recording().step(m_debugger.nextStep());
    const bool open = step && m_debugger.canAdvance();
    m_choices->setVisible(open);
    m_choices->setEnabled(!m_debugger.busy());
    m_question->setText(!open ? tr("No step is left to predict.")
                              : tr("What will step %1 do?  %2: %3")
                                    .arg(QString::number(step->number), oneLine(step->session),
                                         step->isResume() ? "resume" : oneLine(shortSql(step->sql), 200)));
}

void PredictBar::guess(Fate fate)
{
    m_askedStep = m_debugger.nextStep();
    m_guess = fate;
    m_reached = m_document.position();
    m_debugger.move(Debugger::Move::Step);
}

void PredictBar::judge()
{
    m_verdict->set({}, Tone::Neutral);
    m_reason->setText(" ");
    ask();
    const auto* step = m_document.recording().step(m_askedStep);
    if (!step)
        return;
    if (step->sentAt < 0 || step->sentAt > m_document.position()) {
        if (std::exchange(m_reached, m_document.position()) > m_document.position() || !m_debugger.canAdvance()) {
            m_askedStep = 0;
            return;
        }
        // The move only reached the aftermath of an earlier step.
        QMetaObject::invokeMethod(
            this, [this] { m_debugger.move(Debugger::Move::Step); }, Qt::QueuedConnection);
        return;
    }
    m_askedStep = 0;
    const auto& frame = m_document.frame();
    const auto* wait = findIf(frame.waits, [&](const Wait& each) { return each.waiter == step->session; });
    const auto fate = m_document.deadlock() ? Fate::Deadlocks : wait ? Fate::Waits : Fate::Runs;
    ++m_guesses;
    m_right += fate == m_guess ? 1 : 0;
    m_verdict->set((fate == m_guess ? tr("✓ Right: %1 of %2") : tr("✗ Wrong: %1 of %2")).arg(m_right).arg(m_guesses),
                   fate == m_guess ? Tone::Good : Tone::Danger);
    const auto why = wait ? oneLine(describeWait(*wait, frame, *m_document.recording().catalog)) : QString();
    m_reason->setText(fate == Fate::Deadlocks ? tr("Its wait completes a cycle of waits. %1").arg(why)
                      : fate == Fate::Waits   ? why
                                              : tr("No lock of another session stands in its way."));
}

} // namespace lockscope::ui
