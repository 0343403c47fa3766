#include "ui/window/main_window.h"

#include "core/case/casefile/case_file.h"
#include "ui/attach/attach_panel.h"
#include "ui/debug/replay_page.h"
#include "ui/fix/reproduce_panel.h"
#include "ui/scan/scan_page.h"
#include "ui/window/files.h"
#include "ui/window/navigator.h"
#include "ui/window/start_page.h"

#include <QApplication>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>

namespace lockscope::ui {

MainWindow::MainWindow(const std::string& sandbox, const std::optional<Server>& own) : m_case(sandbox, own)
{
    m_case.servers.warmUp();
    const QSettings settings;
    static const bool systemIsDark = QApplication::palette().window().color().lightness() < 128;
    applyTheme(settings.value("darkTheme", systemIsDark).toBool() ? darkTheme() : lightTheme());
    setWindowIcon(icon("lockscope"));
    setAcceptDrops(true);

    m_notice = new NoticeBar;
    m_files = new Files(m_case);
    m_navigator = new Navigator;
    // It gets its parent while it is empty, since Qt restyles a whole tree of widgets that is moved.
    setCentralWidget(new QWidget);
    auto* column = makeColumn(centralWidget(), 0, 0);
    column->addWidget(m_navigator, 1);
    addPages();
    addFileMenu();
    addRunMenu();
    addViewMenu();
    addTeachMenu();
    addHelpMenu();
    addButtons();
    // Messages come and go below the page, so that no button moves away from the pointer.
    column->addWidget(m_notice);
    column->addWidget(m_files);
    addTools();
    connectParts();
    connectCapture();
    connectAttach();
    connectSearches();

    if (!restoreGeometry(settings.value("geometry").toByteArray()))
        resize(QSize(1480, 940).boundedTo(screen()->availableSize()));
    m_navigator->go(m_start);
}

MainWindow::~MainWindow()
{
    // The widgets refer to the members, and would otherwise outlive them.
    m_conditions.clear();
    for (auto* part : std::initializer_list<QObject*>{&m_case, &m_case.replayDebugger, &m_case.incidents,
                                                      &m_case.replay, m_navigator, &m_attach->live()})
        part->disconnect();
    delete takeCentralWidget();
}

void MainWindow::open(const QStringList& paths, const std::string& encoding)
{
    openFiles(inputFiles(mapped(paths, &QString::toStdString), encoding));
}

void MainWindow::openFiles(const InputFiles& files)
{
    if (files.size() == 1 && isTrack(files.front().path))
        return openTrack(qs(files.front().path));
    m_lastPath = files.empty() ? QString() : qs(files.front().path);
    m_files->open(files);
}

void MainWindow::resume()
{
    m_files->openLastCase();
}

SavedCase MainWindow::savedCase() const
{
    return {m_case.incidents.recording(),
            m_case.replay.recording(),
            m_replay->scenarioText().toStdString(),
            m_case.replayedIncident,
            m_case.findings(),
            m_case.incidents.position(),
            m_case.replay.position(),
            m_navigator->currentWidget()->objectName().toStdString(),
            m_scan->saved()};
}

/// Nothing is run: the replay shows as it was recorded, until the user restarts it.
void MainWindow::showCase(const SavedCase& saved)
{
    m_reproducer->reset();
    forgetChanges();
    setScenario(qs(saved.scenario), {}, saved.replayedIncident);
    m_case.replay.open(saved.replay, saved.replayPosition);
    m_case.incidents.open(saved.incidents, saved.incidentPosition);
    m_case.setOnReplay(saved.incidents.size() == 0 ||
                       std::ranges::any_of(saved.findings, [](const Finding& each) { return each.incident.empty(); }));
    m_case.setFindings(saved.findings);
    m_scan->restore(saved.scan);
    m_navigator->offer(m_scan, saved.scan.has_value());
    auto* page = m_navigator->findChild<QWidget*>(qs(saved.page), Qt::FindDirectChildrenOnly);
    if (page && m_navigator->offers(page))
        m_navigator->go(page);
    else if (m_navigator->offers(Workspace::Debug))
        m_navigator->go(Workspace::Debug);
    else
        m_navigator->go(m_start);
}

bool MainWindow::working() const
{
    return m_navigator->workspace() != Workspace::None;
}

bool MainWindow::hasScenario() const
{
    return working() && m_replay->hasScenario();
}

DebugPage* MainWindow::debugPage() const
{
    return m_case.onReplay() ? m_replay : m_report;
}

void MainWindow::setPresenting(bool presenting)
{
    if (presenting)
        m_navigator->go(debugPage());
    m_report->setPresenting(presenting);
    m_replay->setPresenting(presenting);
    m_notice->hide();
    menuBar()->setHidden(presenting);
    findChild<QToolBar*>("tools")->setHidden(presenting);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
    showState();
}

void MainWindow::showState()
{
    for (const auto& [each, possible] : m_conditions)
        each->setEnabled(possible());
    const auto workspace = m_navigator->workspace();
    action("incidents")->setChecked(workspace == Workspace::Incidents);
    action("debug")->setChecked(workspace == Workspace::Debug);
    action("fixes")->setChecked(workspace == Workspace::Fix);
    action("home")->setChecked(workspace == Workspace::None);
    action("exclusive")->setChecked(document().exclusiveOnly());
    action("definitions")->setVisible(m_case.incidents.recording().source == Source::Report);
    action("fixAll")->setVisible(action("fixAll")->isEnabled());
    action("logs")->setVisible(m_case.incidents.recording().source == Source::Report);
    const auto* replayed = m_case.finding(m_case.replayedIncident);
    action("wholeScenario")
        ->setVisible(replayed && replayed->cutDown &&
                     replayed->cutDown->steps.size() < replayed->scenario.steps.size());
    action("wholeScenario")
        ->setChecked(replayed && m_case.replay.recording().steps.size() >= replayed->scenario.steps.size());
    action("stepping")
        ->setVisible(workspace == Workspace::Debug && m_navigator->currentWidget() == debugPage() &&
                     (m_case.onReplay() || document().recording().size() > 1));
    const auto place = m_case.onReplay() ? placeInTrack() : std::nullopt;
    const auto title =
        (place ? fmt::format("{}/{} ", *place + 1, m_track->lessons.size()) : "") + document().recording().title;
    setWindowTitle(title.empty() || !working() ? "LockScope" : oneLine(title, 100) + " – LockScope");
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_files->closeOnceWritten() || !m_replay->mayClose())
        return event->ignore();
    if (!isFullScreen())
        QSettings().setValue("geometry", saveGeometry());
    // Only once, so that a case that cannot be kept does not keep the window open for ever.
    if (!std::exchange(m_caseKept, true))
        m_files->keepAsLastCase(savedCase());
    if (m_files->closeOnceWritten())
        return event->ignore();
    QMainWindow::closeEvent(event);
}

/// In a narrow window, as on a scaled screen, the timeline and some labels give their room to what matters more.
void MainWindow::resizeEvent(QResizeEvent*)
{
    constexpr int roomForAll = 1240;
    const bool narrow = width() < roomForAll;
    if (std::exchange(m_narrow, narrow) == narrow)
        return;
    if (action("side")->isChecked() == narrow)
        action("side")->trigger();
    action("waysIn")->setVisible(!narrow);
    for (const auto* name : {"stepButton", "intoButton", "continueButton"})
        findChild<QToolButton*>(name)->setToolButtonStyle(narrow ? Qt::ToolButtonIconOnly
                                                                 : Qt::ToolButtonTextBesideIcon);
}

void MainWindow::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::BackButton || event->button() == Qt::ForwardButton)
        m_navigator->travel(event->button() == Qt::BackButton ? -1 : 1);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->hasUrls() || event->mimeData()->hasText())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    QStringList paths;
    for (const auto& url : event->mimeData()->urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    if (paths.isEmpty())
        m_files->openText(event->mimeData()->text());
    else
        open(paths);
}

} // namespace lockscope::ui
