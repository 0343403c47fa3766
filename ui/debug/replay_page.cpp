#include "ui/debug/replay_page.h"

#include "core/scenario/drafting.h"
#include "ui/editor/scenario_editor.h"
#include "ui/state/recent_files.h"
#include "ui/training/consoles.h"
#include "ui/training/predict_bar.h"
#include "ui/views/banner.h"
#include "ui/views/story.h"
#include "ui/views/timeline.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/drawer.h"

#include <QTabWidget>

namespace lockscope::ui {

ReplayPage::ReplayPage(Document& document, Servers& servers, Debugger& debugger)
    : DebugPage("replayPage", document, debugger, Pictures::ShowLanes), m_servers(servers),
      m_predictions(new PredictBar(document, debugger)), m_consoles(new Consoles(document, debugger)),
      m_editor(new ScenarioEditor)
{
    addBar(m_predictions);
    m_drawer->add(m_consoles, tr("Consoles"));
    m_side->addTab(m_editor, tr("Scenario"));
    connectEditor();
    connect(m_timeline, &Timeline::stepMoved, this, &ReplayPage::moveStep);
}

void ReplayPage::connectEditor()
{
    connect(m_editor, &ScenarioEditor::runRequested, this, &ReplayPage::restart);
    connect(m_editor, &ScenarioEditor::saveRequested, this, &ReplayPage::saveScenario);
    connect(m_editor, &ScenarioEditor::draftKept, this, rememberFile);
    // Queued, since opening a document clears the messages.
    connect(m_editor, &ScenarioEditor::failed, this, &ReplayPage::failed, Qt::QueuedConnection);
    connect(m_editor, &ScenarioEditor::breakpointsChanged, this,
            [this] { m_debugger.setStepBreakpoints(m_editor->breakpoints()); });
    connect(&m_debugger, &Debugger::played, m_editor, &ScenarioEditor::rewrite);
    connect(&m_debugger, &Debugger::scenarioFailed, this, [this](int line, int column, const QString& message) {
        edit();
        m_editor->showError(line, column, message);
        Q_EMIT failed(message);
    });
    m_document.follow(m_editor, Document::Position, [this] {
        m_editor->markStep(m_document.moment().step);
        m_editor->setCatalog(*m_document.recording().catalog);
    });
    m_document.follow(m_editor, Document::Colours, [this] { m_editor->recolour(); });
}

void ReplayPage::setScenario(const QString& text, const QString& path)
{
    m_opened = !text.isEmpty();
    m_debugger.unload();
    m_story->setDescription({});
    m_banner->setDescription({});
    m_document.setBreakpoints({});
    m_document.open({});
    m_editor->open(text, path);
    m_side->setCurrentWidget(m_timeline);
}

void ReplayPage::setPredicting(bool predicting)
{
    m_predictions->setVisible(predicting);
}

void ReplayPage::setPresenting(bool presenting)
{
    DebugPage::setPresenting(presenting);
    m_predictions->setPresenting(presenting);
}

void ReplayPage::showAttached(const Recording& recording)
{
    if (!recording.steps.empty() && !m_opened)
        m_servers.preferSandbox(recording.server);
    m_opened = !recording.steps.empty();
    m_editor->rewrite(qs(recording.scenario));
    // Like a step of a replay, it comes to rest at a deadlock.
    int position = std::min(m_document.recording().size(), recording.size() - 1);
    while (position + 1 < recording.size() && !deservesRest(recording.moment(position)))
        ++position;
    m_document.update(recording, position);
}

void ReplayPage::showControls(QWidget* beside, const QString& title, QWidget* below, const QString& belowTitle)
{
    if (m_side->indexOf(beside) < 0) {
        m_side->addTab(beside, title);
        m_drawer->add(below, belowTitle);
    }
    setSideShown(true);
    m_side->setCurrentWidget(beside);
    widenSide(400);
    m_drawer->open(below);
}

void ReplayPage::markAsOnlyCopy()
{
    m_editor->markAsOnlyCopy();
}

QString ReplayPage::scenarioText() const
{
    return m_opened ? m_editor->text() : QString();
}

bool ReplayPage::mayClose()
{
    const auto problem = m_editor->keepDraft();
    return problem.isEmpty() ||
           confirmed(window(), tr("The scenario is not saved"),
                     tr("Not even a draft of the scenario could be kept. %1").arg(problem), tr("Quit and lose it"));
}

void ReplayPage::openConsoles()
{
    if (mayWrite())
        replay({});
    showConsoles();
}

bool ReplayPage::mayWrite()
{
    if (!m_servers.writable() &&
        confirmed(
            window(), tr("Run on your server?"),
            tr("LockScope is about to write to %1.\n\nIt creates a scratch schema, runs the scenario's statements "
               "there, and drops the schema afterwards. Explore and Suggest fix do so hundreds of times. It "
               "changes no setting and no other schema.")
                .arg(qs(m_servers.own()->worker.display())),
            tr("Run there")))
        m_servers.allowWriting();
    return m_servers.writable();
}

std::optional<Scenario> ReplayPage::writtenScenario()
{
    try {
        return m_editor->parse();
    } catch (const ScenarioError& error) {
        edit();
        Q_EMIT failed(qs(error.what()));
        return std::nullopt;
    }
}

std::optional<Scenario> ReplayPage::runnableScenario()
{
    auto scenario = writtenScenario();
    if (!scenario || mayWrite())
        return scenario;
    Q_EMIT informed(tr("Nothing was run. Choose a sandbox, or press Restart to be asked again."));
    return std::nullopt;
}

void ReplayPage::replay(const Scenario& scenario)
{
    m_story->setDescription(scenario.description);
    m_banner->setDescription(scenario.description);
    m_servers.preferSandbox(scenario.server);
    m_debugger.load(scenario);
    m_debugger.setStepBreakpoints(m_editor->breakpoints());
    m_document.open({.title = scenario.title});
}

void ReplayPage::restart()
{
    if (const auto scenario = runnableScenario())
        replay(*scenario);
}

void ReplayPage::moveStep(int from, int to)
{
    const auto scenario = writtenScenario();
    if (!scenario || from == to || std::min(from, to) < 1 || std::max(from, to) > std::ssize(scenario->steps))
        return;
    m_editor->rewrite(qs(writeScenario(withStepMoved(*scenario, from, to))));
    restart();
}

void ReplayPage::edit()
{
    Q_EMIT wanted();
    setSideShown(true);
    m_side->setCurrentWidget(m_editor);
}

void ReplayPage::showConsoles()
{
    Q_EMIT wanted();
    m_drawer->open(m_consoles);
}

void ReplayPage::saveScenario()
{
    const auto& path = m_editor->path();
    if (path.isEmpty())
        saveScenarioAs();
    else if (!m_editor->changedOnDisk() ||
             confirmed(window(), tr("Save the scenario"),
                       tr("Another program has changed %1 since it was opened here.").arg(path), tr("Overwrite it")))
        writeScenarioTo(path);
}

void ReplayPage::saveScenarioAs()
{
    if (const auto choice = askWhereToSave(window(), tr("Save the scenario"), {tr("Scenario (*.sql)")}, false))
        writeScenarioTo(choice->path);
}

void ReplayPage::writeScenarioTo(const QString& path)
{
    try {
        m_editor->saveAs(path);
        rememberFile(path);
        Q_EMIT informed(tr("Saved %1.").arg(path));
    } catch (const Error& error) {
        Q_EMIT failed(qs(error.what()));
    }
}

} // namespace lockscope::ui
