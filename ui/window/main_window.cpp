#include "ui/window/main_window.h"

#include "ui/capture/capture_panel.h"
#include "ui/state/recent_files.h"
#include "ui/widgets/parts.h"
#include "ui/window/files.h"
#include "ui/window/start_page.h"
#include "ui/window/workspace.h"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>

namespace lockscope::ui {

MainWindow::MainWindow(const std::string& sandbox, const std::optional<Server>& own) : m_servers(sandbox, own)
{
    m_servers.warmUp();
    const QSettings settings;
    static const bool systemIsDark = QApplication::palette().window().color().lightness() < 128;
    applyTheme(settings.value("darkTheme", systemIsDark).toBool() ? darkTheme() : lightTheme());
    setWindowIcon(icon("lockscope"));
    setAcceptDrops(true);

    m_notice = new NoticeBar;
    m_files = new Files(m_document, m_servers);
    m_workspace = new Workspace(m_document, m_servers, m_debugger);
    m_capture = new CapturePanel(m_document);
    m_pages = new QStackedWidget;
    addFileMenu();
    addRunMenu();
    addViewMenu();
    addTeachMenu();
    addHelpMenu();
    addTools();
    m_start = new StartPage(
        {action("paste"), action("open"), action("capture"), action("transactions"), action("emptyConsoles")});
    m_pages->addWidget(m_start);
    m_pages->addWidget(m_workspace);
    setCentralWidget(new QWidget);
    auto* column = makeColumn(centralWidget(), 0, 0);
    column->addWidget(m_notice);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_pages);
    splitter->addWidget(m_capture);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({2000, 900});
    column->addWidget(splitter, 1);
    column->addWidget(m_files);
    connectParts();
    connectCapture();

    if (!restoreGeometry(settings.value("geometry").toByteArray()))
        resize(QSize(1480, 940).boundedTo(screen()->availableSize()));

    showState();
}

MainWindow::~MainWindow()
{
    // The widgets refer to the members, and would otherwise outlive them.
    m_conditions.clear();
    m_debugger.disconnect();
    m_document.disconnect();
    delete takeCentralWidget();
}

void MainWindow::connectParts()
{
    connect(m_start, &StartPage::chosen, this, [this](const QString& path) { open({path}); });
    connect(m_files, &Files::scenarioRead, this, [this](const QString& text, const QString& path) {
        showPage(m_workspace);
        m_workspace->openScenario(text, path);
    });
    connect(m_files, &Files::recordingRead, this, &MainWindow::showRecording);
    connect(m_workspace, &Workspace::definitionsRequested, m_files, &Files::askForDefinitions);
    connect(m_files, &Files::informed, m_notice, &NoticeBar::inform);
    connect(m_workspace, &Workspace::informed, m_notice, &NoticeBar::inform);
    connect(m_files, &Files::failed, m_notice, &NoticeBar::complain);
    connect(m_workspace, &Workspace::failed, m_notice, &NoticeBar::complain);
    connect(&m_servers, &Servers::failed, m_notice, &NoticeBar::complain);
    connect(&m_debugger, &Debugger::failed, m_notice, &NoticeBar::complain);
    connect(&m_document, &Document::failed, m_notice, &NoticeBar::complain);
    connect(&m_document, &Document::opened, m_notice, &QWidget::hide);
    connect(&m_document, &Document::changed, this, &MainWindow::showState);
    connect(&m_debugger, &Debugger::stateChanged, this, &MainWindow::showState);
}

void MainWindow::connectCapture()
{
    connect(m_capture, &CapturePanel::openRequested, this, &MainWindow::showRecording);
    connect(m_capture, &CapturePanel::scenarioReady, this, [this](const QString& text, const QString& server) {
        showPage(m_workspace);
        m_workspace->openInSandbox(text, server.toStdString());
        m_workspace->edit();
    });
    connect(m_capture, &CapturePanel::recordingTo, this, rememberFile);
    connect(m_capture, &CapturePanel::informed, m_notice, &NoticeBar::inform);
    connect(m_capture, &CapturePanel::failed, m_notice, &NoticeBar::complain);
}

void MainWindow::showRecording(const Recording& recording)
{
    showPage(m_workspace);
    m_workspace->openRecording(recording);
}

void MainWindow::open(const QStringList& paths)
{
    m_lastPath = paths.value(0);
    m_files->open(paths);
}

bool MainWindow::working() const
{
    return m_pages->currentWidget() == m_workspace;
}

void MainWindow::showPage(QWidget* page)
{
    m_pages->setCurrentWidget(page);
    showState();
}

void MainWindow::showState()
{
    for (const auto& [each, possible] : m_conditions)
        each->setEnabled(possible());
    const auto& recording = m_document.recording();
    const bool replay = recording.source == Source::Replay;
    for (const auto* name : {"restart", "into", "stop", "explore", "fix"})
        action(name)->setVisible(replay);
    action("reproduce")->setVisible(!replay);
    action("definitions")->setVisible(recording.source == Source::Report);
    action("exclusive")->setChecked(m_document.exclusiveOnly());
    action("home")->setChecked(!working());
    setWindowTitle(recording.title.empty() || !working() ? "LockScope"
                                                         : oneLine(recording.title, 100) + " – LockScope");
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_files->closeOnceWritten() || !m_workspace->mayClose())
        return event->ignore();
    if (!isFullScreen())
        QSettings().setValue("geometry", saveGeometry());
    m_workspace->rememberPlaces();
    QMainWindow::closeEvent(event);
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
