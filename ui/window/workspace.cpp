#include "ui/window/workspace.h"

#include "ui/advice/explore_panel.h"
#include "ui/advice/fix_panel.h"
#include "ui/advice/story.h"
#include "ui/editor/scenario_editor.h"
#include "ui/render/account.h"
#include "ui/views/details.h"
#include "ui/views/holders.h"
#include "ui/views/pictures.h"
#include "ui/views/timeline.h"
#include "ui/views/triage.h"
#include "ui/window/dialogs.h"
#include "ui/window/start_page.h"

#include <QDockWidget>
#include <QSettings>
#include <QTabBar>

namespace lockscope::ui {

Workspace::Workspace(Document& document, Servers& servers, Debugger& debugger)
    : m_document(document), m_servers(servers), m_debugger(debugger), m_centre(named(new QTabWidget, "centre")),
      m_pictures(new Pictures(document, debugger)), m_triage(named(new Triage(document), "triage")),
      m_story(named(new Story(document), "story")), m_fixes(new FixPanel(servers)),
      m_explorer(new ExplorePanel(servers)), m_editor(new ScenarioEditor),
      m_timeline(named(new Timeline(document, debugger), "timeline"))
{
    setWindowFlags(Qt::Widget);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    m_centre->setDocumentMode(true);
    m_centre->tabBar()->setExpanding(false);
    m_centre->addTab(m_pictures, tr("Locks"));
    m_centre->addTab(m_triage, tr("Triage"));
    setCentralWidget(m_centre);

    auto* timeline = addDock("timelineDock", tr("Timeline"), m_timeline);
    auto* holders = addDock("holdersDock", tr("Who holds what"), new Holders(document));
    auto* story = addDock("storyDock", tr("What happened"), m_story);
    auto* fixes = addDock("fixDock", tr("Suggest fix"), m_fixes);
    auto* details = addDock("detailsDock", tr("Details"), named(new Details(document), "details"));
    addDockWidget(Qt::LeftDockWidgetArea, timeline);
    addDockWidget(Qt::LeftDockWidgetArea, holders);
    addDockWidget(Qt::RightDockWidgetArea, story);
    addDockWidget(Qt::RightDockWidgetArea, fixes);
    addDockWidget(Qt::BottomDockWidgetArea, details);
    tabifyDockWidget(timeline, addDock("editorDock", tr("Scenario"), m_editor));
    tabifyDockWidget(fixes, addDock("exploreDock", tr("Explore"), m_explorer));
    timeline->raise();
    fixes->raise();

    m_firstPlaces = saveState();

    connectEditor();
    connect(m_triage, &Triage::drilledDown, this, [this] { m_centre->setCurrentWidget(m_pictures); });
    connect(m_fixes, &SearchPanel::startRequested, this, &Workspace::suggestFix);
    connect(m_explorer, &SearchPanel::startRequested, this, &Workspace::explore);
    for (auto* panel : std::initializer_list<SearchPanel*>{m_fixes, m_explorer})
        connect(panel, &SearchPanel::replayRequested, this, &Workspace::replayVariant);
    connect(&servers, &Servers::switched, this, [this] {
        if (!hasScenario())
            return;
        forgetSearches();
        m_debugger.unload();
        restart();
    });
    document.follow(m_fixes, Document::Position, [this] { adviseOnMoment(); });
    document.follow(m_centre, Document::Content, [this] { fitToSource(); });
}

QDockWidget* Workspace::addDock(const QString& name, const QString& title, QWidget* content)
{
    auto* dock = named(new QDockWidget(title, this), name);
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    dock->setWidget(content);
    // Where tabs name the content already, the title shrinks to a grip.
    auto* caption = withRole(new QLabel, "dockTitle");
    dock->setTitleBarWidget(caption);
    const auto retitle = [this, dock, caption, title] {
        const bool hasTabs = qobject_cast<QTabWidget*>(dock->widget()) || !tabifiedDockWidgets(dock).isEmpty();
        caption->setText(hasTabs ? QString() : title);
        caption->setFixedHeight(hasTabs ? 5 : 30);
    };
    connect(dock, &QDockWidget::visibilityChanged, this, retitle, Qt::QueuedConnection);
    connect(&m_document, &Document::opened, this, retitle, Qt::QueuedConnection);
    return dock;
}

void Workspace::connectEditor()
{
    connect(m_editor, &ScenarioEditor::runRequested, this, &Workspace::restart);
    connect(m_editor, &ScenarioEditor::saveRequested, this, &Workspace::saveScenario);
    connect(m_editor, &ScenarioEditor::draftKept, this, rememberFile);
    connect(m_editor, &ScenarioEditor::breakpointsChanged, this,
            [this] { m_debugger.setStepBreakpoints(m_editor->breakpoints()); });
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

QList<QAction*> Workspace::dockSwitches() const
{
    QList<QAction*> switches;
    for (const auto* dock : findChildren<QDockWidget*>())
        switches << dock->toggleViewAction();
    return switches;
}

void Workspace::resetPlaces()
{
    restoreState(m_firstPlaces);
    sizeDocks();
    fitToSource();
}

void Workspace::sizeDocks()
{
    const auto share = [this](const char* name, double part, Qt::Orientation direction) {
        resizeDocks({findChild<QDockWidget*>(name)},
                    {qRound(part * (direction == Qt::Horizontal ? width() : height()))}, direction);
    };
    share("timelineDock", 0.21, Qt::Horizontal);
    share("storyDock", 0.25, Qt::Horizontal);
    share("timelineDock", 0.58, Qt::Vertical);
    share("holdersDock", 0.42, Qt::Vertical);
    share("storyDock", 0.55, Qt::Vertical);
    share("fixDock", 0.45, Qt::Vertical);
    share("detailsDock", 0.18, Qt::Vertical);
}

void Workspace::showEvent(QShowEvent* event)
{
    QMainWindow::showEvent(event);
    if (std::exchange(m_placed, true))
        return;
    // Sizes mean nothing before the window has its own.
    layout()->activate();
    if (!restoreState(QSettings().value("docks").toByteArray()))
        sizeDocks();
    fitToSource();
}

void Workspace::rememberPlaces() const
{
    if (m_placed)
        QSettings().setValue("docks", m_beforePresenting.isEmpty() ? saveState() : m_beforePresenting);
}

void Workspace::setPresenting(bool presenting)
{
    m_pictures->setPresenting(presenting);
    if (!presenting) {
        restoreState(std::exchange(m_beforePresenting, {}));
        return;
    }
    m_beforePresenting = saveState();
    for (auto* dock : findChildren<QDockWidget*>())
        dock->hide();
}

void Workspace::reveal(QWidget* content)
{
    if (!m_beforePresenting.isEmpty())
        return;
    content->parentWidget()->show();
    content->parentWidget()->raise();
}

/// Hides what the recording has no use for.
void Workspace::fitToSource()
{
    const auto& recording = m_document.recording();
    const bool triage =
        !recording.groups.empty() && (recording.deadlocks.size() > 1 || recording.groups.front().count > 1);
    m_centre->setTabVisible(m_centre->indexOf(m_triage), triage);
    m_centre->tabBar()->setVisible(triage);
    const auto offer = [this](QWidget* content, bool useful) {
        auto* dock = static_cast<QDockWidget*>(content->parentWidget());
        if (dock->toggleViewAction()->isEnabled() != useful || (!useful && !dock->isHidden()))
            dock->setVisible(useful && m_beforePresenting.isEmpty());
        dock->toggleViewAction()->setEnabled(useful);
    };
    offer(m_editor, recording.source == Source::Replay);
    offer(m_explorer, recording.source == Source::Replay);
}

void Workspace::forgetSearches()
{
    m_advising.cancel();
    m_fixes->reset();
    m_explorer->reset();
}

void Workspace::openScenario(const QString& text, const QString& path)
{
    m_opened = true;
    forgetSearches();
    m_debugger.unload();
    m_document.setBreakpoints({});
    m_document.open({});
    m_editor->open(text, path);
    reveal(m_timeline);
    m_timeline->setFocus();
    restart();
}

void Workspace::openRecording(const Recording& recording)
{
    m_opened = !recording.scenario.empty();
    forgetSearches();
    m_debugger.unload();
    m_document.setBreakpoints({});
    m_editor->open(qs(recording.scenario));
    m_story->setDescription({});
    const auto first = std::ranges::find(recording.moments, MomentKind::Deadlock, &Moment::kind);
    m_document.open(recording,
                    first == recording.moments.end() ? 0 : static_cast<int>(first - recording.moments.begin()));
    fitToSource();
    m_timeline->setFocus();
    m_centre->setCurrentWidget(
        recording.source == Source::Report && m_centre->isTabVisible(1) ? static_cast<QWidget*>(m_triage) : m_pictures);
}

std::optional<Scenario> Workspace::runnableScenario()
{
    try {
        auto scenario = m_editor->parse();
        if (m_servers.mayWrite(window()))
            return scenario;
        Q_EMIT informed(tr("Nothing was run. Choose a sandbox, or press Restart to be asked again."));
    } catch (const ScenarioError& error) {
        edit();
        Q_EMIT failed(qs(error.what()));
    }
    return std::nullopt;
}

void Workspace::restart()
{
    const auto scenario = runnableScenario();
    if (!scenario)
        return;
    m_story->setDescription(scenario->description);
    m_debugger.load(*scenario);
    m_debugger.setStepBreakpoints(m_editor->breakpoints());
    m_document.open({.title = scenario->title});
}

void Workspace::replayVariant(const Scenario& scenario)
{
    m_editor->open(qs(writeScenario(scenario)));
    m_document.setBreakpoints({});
    restart();
}

void Workspace::explore()
{
    reveal(m_explorer);
    if (const auto scenario = runnableScenario())
        m_explorer->explore(*scenario);
}

void Workspace::suggestFix()
{
    reveal(m_fixes);
    if (!hasScenario())
        adviseOnMoment();
    else if (const auto scenario = runnableScenario())
        m_fixes->prove(*scenario);
}

void Workspace::adviseOnMoment()
{
    if (hasScenario() || m_document.empty())
        return;
    m_advising.start(
        [this, recording = m_document.shared(), position = m_document.position()](const Job::Context& job) {
            job.deliver([this, found = diagnosisAt(*recording, position)] { m_fixes->advise(found); });
        });
}

void Workspace::edit()
{
    constexpr int roomToWrite = 480;
    reveal(m_editor);
    if (m_editor->width() < roomToWrite)
        resizeDocks({static_cast<QDockWidget*>(m_editor->parentWidget())}, {roomToWrite}, Qt::Horizontal);
}

void Workspace::saveScenario()
{
    auto path = m_editor->path();
    if (path.isEmpty())
        path = askWhereToSave(window(), tr("Save the scenario"), {tr("Scenario (*.sql)")}, false)
                   .value_or(SaveChoice())
                   .path;
    if (path.isEmpty())
        return;
    try {
        m_editor->saveAs(path);
        rememberFile(path);
        Q_EMIT informed(tr("Saved %1.").arg(path));
    } catch (const Error& error) {
        Q_EMIT failed(qs(error.what()));
    }
}

} // namespace lockscope::ui
