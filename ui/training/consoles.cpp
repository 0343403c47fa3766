#include "ui/training/consoles.h"

#include "core/base/model/describe.h"
#include "core/sql/script.h"
#include "ui/widgets/parts.h"

#include <QLineEdit>

namespace lockscope::ui {
namespace {

/// Read by the scenario's own parser, so that whatever is typed can be saved.
std::deque<Step> typedSteps(const std::string& session, const QString& text)
{
    std::deque<Step> steps;
    for (const auto& piece : sql::splitScript(text.toStdString())) {
        const auto typed = trim(piece.text);
        if (piece.unclosedAt)
            throw Error(Consoles::tr("A quote or a comment is not closed.").toStdString());
        if (!typed.empty())
            steps.push_back({session, sameName(typed, "resume")
                                          ? ""
                                          : parseScenario(fmt::format("-- steps\nA: {}\n;", typed)).steps.at(0).sql});
    }
    return steps;
}

QString answerOf(const StepRecord& step)
{
    Strings rows;
    for (std::size_t i = 0; step.result && i < std::min<std::size_t>(step.result->rows.size(), 20); ++i)
        rows.push_back(
            "(" + join(mapped(step.result->rows[i], [](const Value& value) { return value.value_or("NULL"); }), ", ") +
            ")");
    return oneLine(fmt::format("{}: {}  {}", step.session, describeResult(step), join(rows, " ")), 240);
}

} // namespace

Consoles::Consoles(Document& document, Debugger& debugger)
    : m_document(document), m_debugger(debugger), m_grid(new QGridLayout),
      m_answer(named(makeLabel({}, "muted"), "consoleAnswer"))
{
    auto* column = makeScrollingColumn(this, tr("Consoles"), 8, 5);
    m_grid->setColumnStretch(1, 1);
    m_grid->setColumnMinimumWidth(2, 100);
    m_grid->setVerticalSpacing(4);
    column->addLayout(m_grid);
    column->addLayout(
        makeRow({m_answer, named(makeButton(tr("Add a session"), this, [this] { addSession(); }), "addSession")}));
    column->addStretch(1);
    document.follow(this, Document::Position | Document::Colours, [this] { refresh(); });
    connect(&debugger, &Debugger::stateChanged, this, &Consoles::sendQueued, Qt::QueuedConnection);
    connect(&document, &Document::opened, this, [this] {
        m_prompts.clear();
        m_queued.clear();
        clearLayout(m_grid);
    });
}

void Consoles::addPrompt(const std::string& session)
{
    if (findIf(m_prompts, [&](const Prompt& prompt) { return prompt.session == session; }))
        return;
    const Prompt prompt{session, makeLabel(oneLine(session, 16), "strong"),
                        named(new QLineEdit, "console:" + qs(session)), new Chip};
    prompt.name->setWordWrap(false);
    prompt.name->setMinimumWidth(0);
    prompt.line->setFont(codeFont(12));
    prompt.line->setAccessibleName(tr("SQL for %1").arg(qs(session)));
    connect(prompt.line, &QLineEdit::returnPressed, this, [this, session, line = prompt.line] { send(session, line); });
    const auto row = static_cast<int>(m_prompts.size());
    m_grid->addWidget(prompt.name, row, 0);
    m_grid->addWidget(prompt.line, row, 1);
    m_grid->addWidget(prompt.state, row, 2, Qt::AlignLeft);
    m_prompts.push_back(prompt);
}

void Consoles::addSession()
{
    const auto before = m_prompts.size();
    for (int i = 0; m_prompts.size() == before; ++i)
        addPrompt(i < 26 ? std::string(1, static_cast<char>('A' + i)) : fmt::format("S{}", i));
    refresh();
    m_prompts.back().line->setFocus();
}

void Consoles::refresh()
{
    if (m_document.empty())
        return;
    for (const auto& session : m_document.recording().sessions)
        addPrompt(session);
    for (const auto* session : {"A", "B"})
        if (m_prompts.size() < 2)
            addPrompt(session);
    for (const auto& prompt : m_prompts) {
        const auto* known = m_document.frame().session(prompt.session);
        const auto state = known ? *known : SessionState();
        prompt.name->setStyleSheet("color:" + theme().session(m_document.slot(prompt.session)).name());
        prompt.state->set(qs(activityName(state)), toneOf(state));
        prompt.line->setPlaceholderText(state.activity == Activity::Waiting
                                            ? tr("Waiting: end the other transaction first")
                                        : state.activity == Activity::Paused ? tr("Type resume to let it go on")
                                                                             : tr("Type SQL and press Enter"));
    }
    const auto* step = m_document.recording().step(m_document.moment().step);
    const bool ended = step && step->endedAt >= 0 && step->endedAt <= m_document.position();
    m_answer->setText(ended ? answerOf(*step) : tr("What you type takes the place of the steps after this moment."));
}

void Consoles::send(const std::string& session, QLineEdit* line)
{
    const auto text = line->text().trimmed();
    if (text.isEmpty())
        return;
    try {
        auto steps = typedSteps(session, text);
        if (steps.empty())
            return;
        m_debugger.play(steps.front());
        m_queued.insert(m_queued.end(), steps.begin() + 1, steps.end());
        line->clear();
    } catch (const Error& error) {
        m_answer->setText(qs(error.what()));
    }
}

/// As in a client, what follows a statement that waits is sent once that has ended.
void Consoles::sendQueued()
{
    const auto ready = std::ranges::find_if(m_queued, [this](const Step& step) {
        const auto* state = m_document.frame().session(step.session);
        return !state || state->activity == Activity::Idle || (step.isResume() && state->activity == Activity::Paused);
    });
    if (ready == m_queued.end() || m_debugger.busy())
        return;
    const auto step = *ready;
    m_queued.erase(ready);
    try {
        m_document.moveTo(m_document.recording().size() - 1);
        m_debugger.play(step);
    } catch (const Error& error) {
        m_queued.clear();
        m_answer->setText(qs(error.what()));
    }
}

} // namespace lockscope::ui
