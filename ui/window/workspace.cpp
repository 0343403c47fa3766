#include "ui/window/workspace.h"

#include "core/scenario/drafting.h"
#include "ui/advice/explore_panel.h"
#include "ui/advice/fix_panel.h"
#include "ui/advice/reproduce_panel.h"
#include "ui/advice/story.h"
#include "ui/editor/scenario_editor.h"
#include "ui/render/account.h"
#include "ui/state/recent_files.h"
#include "ui/training/compare_dialog.h"
#include "ui/training/consoles.h"
#include "ui/training/predict_bar.h"
#include "ui/views/details.h"
#include "ui/views/holders.h"
#include "ui/views/pictures.h"
#include "ui/views/timeline.h"
#include "ui/views/triage.h"
#include "ui/window/dialogs.h"

#include <QTabBar>

namespace lockscope::ui {
namespace {

/// The share of the height that a search's results get.
constexpr double roomForResults = 0.68;

} // namespace

Workspace::Workspace(Document& document, Servers& servers, Debugger& debugger)
    : m_document(document), m_servers(servers), m_debugger(debugger), m_centre(named(new QTabWidget, "centre")),
      m_pictures(new Pictures(document, debugger)), m_predictions(new PredictBar(document, debugger)),
      m_consoles(new Consoles(document, debugger)), m_timeline(named(new Timeline(document, debugger), "timeline")),
      m_details(named(new Details(document), "details")), m_story(named(new Story(document), "story")),
      m_fixes(new FixPanel(servers)), m_explorer(new ExplorePanel(servers)), m_reproducer(new ReproducePanel(servers)),
      m_editor(new ScenarioEditor)
{
    auto* triage = named(new Triage(document), "triage");
    m_triage = triage;
    m_pictures->addBar(m_predictions);
    m_details->addForReplays(m_consoles, tr("Consoles"));
    m_centre->setDocumentMode(true);
    m_centre->tabBar()->setExpanding(false);
    m_centre->addTab(m_pictures, tr("Pictures"));
    m_centre->addTab(m_triage, tr("Triage"));
    setCentralWidget(m_centre);

    addDock(Qt::LeftDockWidgetArea, "timelineDock", tr("Timeline"), m_timeline, 0.21, 0.58);
    addDock(Qt::LeftDockWidgetArea, "holdersDock", tr("Who holds what"), new Holders(document), 0, 0.42);
    addDock(Qt::RightDockWidgetArea, "storyDock", tr("What happened"), m_story, 0.25, 0.62);
    addDock(Qt::RightDockWidgetArea, "fixDock", tr("Suggest fix"), m_fixes, 0, 0.38);
    addDock(Qt::BottomDockWidgetArea, "detailsDock", tr("Details"), m_details, 0, 0.19);
    addTab(m_timeline, "editorDock", tr("Scenario"), m_editor);
    addTab(m_fixes, "exploreDock", tr("Explore"), m_explorer);
    addTab(m_fixes, "reproduceDock", tr("Reproduce"), m_reproducer);

    connectEditor();
    connectSearches();
    connect(triage, &Triage::drilledDown, this, [this] { m_centre->setCurrentWidget(m_pictures); });
    connect(m_centre, &QTabWidget::currentChanged, this,
            [this] { offer(m_details, m_centre->currentWidget() == m_pictures); });
    connect(m_timeline, &Timeline::stepMoved, this, &Workspace::moveStep);
    connect(&servers, &Servers::switched, this, [this] {
        if (!hasScenario())
            return;
        forgetSearches();
        m_debugger.unload();
        restart();
    });
    document.follow(m_centre, Document::Content, [this] { fitToSource(); });
}

void Workspace::connectEditor()
{
    connect(m_editor, &ScenarioEditor::runRequested, this, &Workspace::restart);
    connect(m_editor, &ScenarioEditor::saveRequested, this, &Workspace::saveScenario);
    connect(m_editor, &ScenarioEditor::draftKept, this, rememberFile);
    // Queued, since opening a document clears the messages.
    connect(m_editor, &ScenarioEditor::failed, this, &Workspace::failed, Qt::QueuedConnection);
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

void Workspace::connectSearches()
{
    connect(m_fixes, &SearchPanel::startRequested, this, [this] {
        if (hasScenario())
            suggestFix();
        else
            reproduce();
    });
    connect(m_explorer, &SearchPanel::startRequested, this, &Workspace::explore);
    connect(m_reproducer, &SearchPanel::startRequested, this, &Workspace::reproduce);
    for (auto* panel : std::initializer_list<SearchPanel*>{m_fixes, m_explorer}) {
        connect(panel, &SearchPanel::replayRequested, this, [this](const Scenario& scenario) {
            m_editor->open(qs(writeScenario(scenario)));
            m_document.setBreakpoints({});
            restart();
        });
    }
    connect(m_reproducer, &ReproducePanel::definitionsRequested, this, &Workspace::definitionsRequested);
    connect(m_reproducer, &ReproducePanel::scenarioChosen, this,
            [this](const Scenario& scenario, const std::string& sandbox, bool fix) {
                openInSandbox(qs(writeScenario(scenario)), sandbox);
                if (fix)
                    suggestFix();
                else
                    edit();
            });
    m_document.follow(m_fixes, Document::Position, [this] { adviseOnMoment(); });
}

void Workspace::setPresenting(bool presenting)
{
    m_pictures->setPresenting(presenting);
    setDocksHidden(presenting);
}

/// Hides what the recording has no use for.
void Workspace::fitToSource()
{
    const auto& recording = m_document.recording();
    const bool triage = recording.source != Source::Replay && !recording.groups.empty() &&
                        (recording.deadlocks.size() > 1 || recording.groups.front().count > 1);
    if (m_centre->isTabVisible(m_centre->indexOf(m_triage)) != triage)
        m_centre->setTabVisible(m_centre->indexOf(m_triage), triage);
    m_centre->tabBar()->setVisible(triage);
    offer(m_details, m_centre->currentWidget() == m_pictures);
    offer(m_editor, recording.source == Source::Replay);
    offer(m_explorer, recording.source == Source::Replay);
    offer(m_reproducer, recording.source != Source::Replay);
}

void Workspace::forgetSearches()
{
    m_advising.cancel();
    m_fixes->reset();
    m_fixes->setAction(tr("Suggest fix"));
    m_explorer->reset();
    m_reproducer->reset();
    m_original.reset();
}

void Workspace::startAfresh(const QString& text, const QString& path)
{
    m_opened = !text.isEmpty();
    forgetSearches();
    m_debugger.unload();
    m_story->setDescription({});
    m_document.setBreakpoints({});
    m_document.open({});
    m_editor->open(text, path);
    reveal(m_timeline);
    m_timeline->setFocus();
}

void Workspace::openScenario(const QString& text, const QString& path)
{
    startAfresh(text, path);
    restart();
}

void Workspace::openInSandbox(const QString& text, const std::string& serverId)
{
    m_opened = false;
    m_servers.useSandboxLike(serverId);
    openUnsaved(text);
}

void Workspace::openUnsaved(const QString& text)
{
    startAfresh(text, {});
    m_editor->markAsOnlyCopy();
    restart();
}

bool Workspace::mayClose()
{
    const auto problem = m_editor->keepDraft();
    return problem.isEmpty() ||
           confirmed(window(), tr("The scenario is not saved"),
                     tr("Not even a draft of the scenario could be kept. %1").arg(problem), tr("Quit and lose it"));
}

void Workspace::openConsoles()
{
    startAfresh(qs(writeScenario({})), {});
    if (mayWrite())
        replay({});
    showConsoles();
}

void Workspace::openRecording(const Recording& recording)
{
    startAfresh(qs(recording.scenario), {});
    m_document.open(recording, openingMoment(recording));
    fitToSource();
    const bool triage = recording.source == Source::Report && m_centre->isTabVisible(m_centre->indexOf(m_triage));
    m_centre->setCurrentWidget(triage ? m_triage : m_pictures);
}

bool Workspace::mayWrite()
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

std::optional<Scenario> Workspace::writtenScenario()
{
    try {
        return m_editor->parse();
    } catch (const ScenarioError& error) {
        edit();
        Q_EMIT failed(qs(error.what()));
        return std::nullopt;
    }
}

std::optional<Scenario> Workspace::runnableScenario()
{
    auto scenario = writtenScenario();
    if (!scenario || mayWrite())
        return scenario;
    Q_EMIT informed(tr("Nothing was run. Choose a sandbox, or press Restart to be asked again."));
    return std::nullopt;
}

void Workspace::replay(const Scenario& scenario)
{
    m_story->setDescription(scenario.description);
    m_debugger.load(scenario);
    m_debugger.setStepBreakpoints(m_editor->breakpoints());
    m_document.open({.title = scenario.title});
}

void Workspace::restart()
{
    if (const auto scenario = runnableScenario())
        replay(*scenario);
}

void Workspace::moveStep(int from, int to)
{
    const auto scenario = writtenScenario();
    if (!scenario || from == to || std::min(from, to) < 1 || std::max(from, to) > std::ssize(scenario->steps))
        return;
    m_editor->rewrite(qs(writeScenario(withStepMoved(*scenario, from, to))));
    restart();
}

void Workspace::explore()
{
    reveal(m_explorer, 0, roomForResults);
    if (const auto scenario = runnableScenario())
        m_explorer->explore(m_original.emplace(*scenario));
}

void Workspace::suggestFix()
{
    reveal(m_fixes, 0, roomForResults);
    if (const auto scenario = runnableScenario())
        m_fixes->prove(m_original.emplace(*scenario));
}

void Workspace::reproduce()
{
    if (!m_document.deadlock()) {
        Q_EMIT informed(tr("Go to a deadlock first: only a deadlock can be reproduced."));
        return;
    }
    reveal(m_reproducer);
    m_reproducer->reproduce(*m_document.deadlock(), m_document.recording().catalog);
}

void Workspace::compare()
{
    const auto scenario = writtenScenario();
    if (!scenario)
        return;
    const bool changed = m_original && writeScenario(*m_original) != writeScenario(*scenario);
    auto* dialog = new CompareDialog(m_servers, *scenario, changed ? m_original : std::nullopt, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->show();
}

void Workspace::adviseOnMoment()
{
    if (hasScenario() || m_document.empty())
        return;
    m_fixes->setAction(m_document.deadlock() ? tr("Reproduce, to test fixes") : QString());
    m_advising.start(
        [this, recording = m_document.shared(), position = m_document.position()](const Job::Context& job) {
            job.deliver([this, found = diagnosisAt(*recording, position)] { m_fixes->advise(found); });
        });
}

void Workspace::edit()
{
    constexpr double roomToWrite = 0.33;
    reveal(m_editor, roomToWrite);
}

void Workspace::showConsoles()
{
    constexpr double roomToType = 0.21;
    reveal(m_details, 0, roomToType);
    m_details->setCurrentWidget(m_consoles);
}

void Workspace::saveScenario()
{
    const auto& path = m_editor->path();
    if (path.isEmpty())
        saveScenarioAs();
    else if (!m_editor->changedOnDisk() ||
             confirmed(window(), tr("Save the scenario"),
                       tr("Another program has changed %1 since it was opened here.").arg(path), tr("Overwrite it")))
        writeScenarioTo(path);
}

void Workspace::saveScenarioAs()
{
    if (const auto choice = askWhereToSave(window(), tr("Save the scenario"), {tr("Scenario (*.sql)")}, false))
        writeScenarioTo(choice->path);
}

void Workspace::writeScenarioTo(const QString& path)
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
