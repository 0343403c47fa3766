#include "ui/attach/attach_panel.h"
#include "ui/capture/capture_panel.h"
#include "ui/debug/replay_page.h"
#include "ui/fix/changes_page.h"
#include "ui/fix/explore_panel.h"
#include "ui/fix/fix_page.h"
#include "ui/fix/reproduce_panel.h"
#include "ui/incidents/kinds_page.h"
#include "ui/incidents/wait_cards.h"
#include "ui/preflight/preflight_page.h"
#include "ui/render/account.h"
#include "ui/scan/scan_page.h"
#include "ui/state/recent_files.h"
#include "ui/views/banner.h"
#include "ui/window/files.h"
#include "ui/window/main_window.h"
#include "ui/window/navigator.h"
#include "ui/window/start_page.h"

#include <QCheckBox>
#include <QRegularExpression>
#include <QToolButton>

namespace lockscope::ui {

void MainWindow::addPages()
{
    m_kinds = named(new KindsPage(m_case), "kindsPage");
    m_capture = new CapturePanel(m_case.incidents);
    m_scan = named(new ScanPage, "scanPage");
    m_report = new DebugPage("reportPage", m_case.incidents, m_case.incidentDebugger, Pictures::ShowGraph);
    m_replay = new ReplayPage(m_case.replay, m_case.servers, m_case.replayDebugger);
    m_fixes = new FixPage(m_case);
    m_explorer = named(new ExplorePanel(m_case.servers), "explorePage");
    m_reproducer = named(new ReproducePanel(m_case.servers), "reproducePage");
    // The panel hides itself while it has nothing to show, which a page must not.
    auto* capturePage = named(new QWidget, "capturePage");
    makeColumn(capturePage, 0, 0)->addWidget(m_capture);
    m_navigator->add(Workspace::Incidents, capturePage, tr("Capture"));
    m_navigator->add(Workspace::Incidents, m_kinds, tr("Deadlocks"));
    m_navigator->add(Workspace::Incidents, m_scan, tr("Scan"));
    m_navigator->add(Workspace::Debug, m_report, tr("Incident"));
    m_navigator->add(Workspace::Debug, m_replay, tr("Replay"));
    m_navigator->add(Workspace::Debug, m_preflight = new PreflightPage, tr("Pre-flight"));
    // It waits out of sight, with a parent, until an application is attached.
    m_attach = new AttachPanel;
    for (auto* part : std::initializer_list<QWidget*>{m_attach, m_attach->traffic()}) {
        part->setParent(m_replay);
        part->hide();
    }
    m_navigator->add(Workspace::Fix, m_fixes, tr("Fixes"));
    m_navigator->add(Workspace::Fix, m_changes = new ChangesPage, tr("Whole application"));
    m_navigator->add(Workspace::Fix, m_explorer, tr("All interleavings"));
    m_navigator->add(Workspace::Fix, m_reproducer, tr("Reproduction"));
}

/// Each page's banner offers what comes next.
void MainWindow::addButtons()
{
    m_start = named(new StartPage({action("paste"), action("open"), action("capture"), action("scan"), action("attach"),
                                   action("preflight"), action("transactions"), action("emptyConsoles")},
                                  action("ownTrack")),
                    "startPage");
    m_navigator->add(Workspace::None, m_start, tr("Start"));
    m_waits = new WaitsPage(m_case, {makeActionButton(action("ticket")), makeActionButton(action("exportTicket"))});
    m_navigator->add(Workspace::Incidents, m_waits, tr("Waits"));
    auto* briefWaits = new WaitCards(m_case, true);
    m_capture->addBesideTree(briefWaits);
    for (const auto* cards : {m_waits->cards(), briefWaits}) {
        connect(cards, &WaitCards::locksWanted, this, [this] { m_navigator->go(m_report); });
        connect(cards, &WaitCards::fixWanted, this, &MainWindow::suggestFix);
    }
    for (const auto* name : {"definitions", "logs", "earlierLog", "showLocks", "ticket", "fixAll"})
        m_kinds->addButton(makeActionButton(action(name)));
    for (const auto* name : {"definitions", "logs", "reproduce"})
        m_report->banner()->addButton(makeActionButton(action(name)));
    for (const auto* name : {"wholeScenario", "explore"})
        m_replay->banner()->addButton(makeActionButton(action(name)));
    m_kinds->addButton(makeActionButton(action("fix"), "primary"));
    for (auto* page : std::initializer_list<DebugPage*>{m_report, m_replay})
        page->banner()->addButton(makeActionButton(action("fix"), "primary"));
    auto* mask = named(new QCheckBox(action("maskTicket")->iconText()), "maskTicket");
    mask->setToolTip(action("maskTicket")->toolTip());
    connect(mask, &QCheckBox::toggled, action("maskTicket"), &QAction::setChecked);
    connect(action("maskTicket"), &QAction::toggled, mask, &QCheckBox::setChecked);
    m_fixes->addButton(makeActionButton(action("race")));
    m_fixes->addButton(mask);
    m_fixes->addButton(makeActionButton(action("ticket"), "primary"));
}

void MainWindow::connectParts()
{

    connect(m_start, &StartPage::chosen, this, [this](const QString& path) { open({path}); });
    connect(m_files, &Files::scenarioRead, this, &MainWindow::openScenario);
    connect(m_files, &Files::recordingRead, this, &MainWindow::showRecording);
    connect(m_files, &Files::queryLogsRead, this, &MainWindow::askToScan);
    connect(m_files, &Files::caseRead, this, &MainWindow::showCase);
    connect(m_kinds, &KindsPage::opened, this, [this] { m_navigator->go(m_report); });
    connect(m_scan, &ScanPage::opened, this,
            [this](const QString& text, const QString& server) { openInSandbox(text, server.toStdString()); });
    connect(m_scan, &ScanPage::changesWanted, this, [this](const ScanInput& input) {
        m_changes->start(input.logs,
                         [file = input.dump](const std::stop_token& stop) { return Dump::read(file, stop); },
                         {{.isolation = input.isolation.toStdString(), .fromTests = input.fromTests}});
        m_navigator->go(m_changes);
    });
    connect(m_scan, &ScanPage::loadWanted, this, [this](const ScanInput& input) {
        m_files->raceLogs(input.logs, input.dump,
                          {.isolation = input.isolation.toStdString(), .fromTests = input.fromTests});
    });
    connect(m_preflight, &PreflightPage::failed, m_notice, &NoticeBar::complain);
    connect(&m_case, &Case::waitsChanged, this, [this] {
        m_navigator->offer(m_waits,
                           !m_case.waitKinds().empty() && m_case.incidents.recording().source == Source::Capture);
    });
    connect(m_changes, &ChangesPage::failed, m_notice, &NoticeBar::complain);
    connect(m_scan, &ScanPage::failed, m_notice, &NoticeBar::complain);
    connect(m_replay, &ReplayPage::wanted, this, [this] { m_navigator->go(m_replay); });
    connect(m_files, &Files::informed, m_notice, &NoticeBar::inform);
    connect(m_replay, &ReplayPage::informed, m_notice, &NoticeBar::inform);
    connect(m_files, &Files::failed, m_notice, &NoticeBar::complain);
    connect(m_replay, &ReplayPage::failed, m_notice, &NoticeBar::complain);
    connect(&m_case.servers, &Servers::failed, m_notice, &NoticeBar::complain);
    connect(&m_case.replayDebugger, &Debugger::failed, m_notice, &NoticeBar::complain);
    connect(&m_case.replayDebugger, &Debugger::stateChanged, this, &MainWindow::showState);
    for (auto* each : {&m_case.incidents, &m_case.replay}) {
        connect(each, &Document::failed, m_notice, &NoticeBar::complain);
        connect(each, &Document::opened, m_notice, &QWidget::hide);
        connect(each, &Document::changed, this, [this](int changes) {
            if ((changes & Document::Content) != 0)
                offerPages();
            showState();
        });
    }
    connect(m_navigator, &Navigator::currentChanged, m_notice, &NoticeBar::dropNews);
    connect(&m_case, &Case::findingsChanged, this, &MainWindow::showState);
    connect(m_navigator, &Navigator::changed, this, [this] {
        // Fix looks at whatever the user came from.
        if (const auto workspace = m_navigator->workspace();
            workspace == Workspace::Incidents || workspace == Workspace::Debug)
            m_case.setOnReplay(m_navigator->currentWidget() == m_replay);
        showState();
    });
    connect(&m_case.servers, &Servers::switched, this, [this] {
        if (!m_replay->hasScenario())
            return;
        m_explorer->reset();
        m_case.forget({});
        m_case.replayDebugger.unload();
        m_replay->restart();
    });
}

void MainWindow::connectCapture()
{
    connect(m_capture, &CapturePanel::openRequested, this, &MainWindow::showRecording);
    connect(m_capture, &CapturePanel::scenarioReady, this, [this](const QString& text, const QString& server) {
        openInSandbox(text, server.toStdString());
        m_replay->edit();
    });
    connect(m_capture, &CapturePanel::fixRequested, this, [this](const QString& text, const QString& server) {
        openInSandbox(text, server.toStdString());
        suggestFix();
    });
    connect(m_capture, &CapturePanel::recordingTo, this, rememberFile);
    connect(m_capture, &CapturePanel::informed, m_notice, &NoticeBar::inform);
    connect(m_capture, &CapturePanel::failed, m_notice, &NoticeBar::complain);
}

void MainWindow::askToScan(const InputFiles& files)
{
    if (!m_scan->askAndStart(files))
        return;
    forgetChanges();
    m_notice->hide();
    m_navigator->go(m_scan);
}

void MainWindow::forgetChanges()
{
    m_changes->reset();
    m_navigator->offer(m_changes, false);
}

void MainWindow::offerPages()
{
    const auto& incidents = m_case.incidents.recording();
    m_navigator->offer(m_capture->parentWidget(), m_capture->running() || incidents.source == Source::Capture);
    m_navigator->offer(m_kinds, !incidents.groups.empty());
    m_navigator->offer(m_report, incidents.size() > 0);
    m_navigator->offer(m_replay, m_replay->hasScenario() || !m_case.replay.empty() || m_attach->live().running());
    m_navigator->offer(m_fixes, incidents.size() > 0 || m_replay->hasScenario());
    m_navigator->offer(m_explorer, m_replay->hasScenario());
    m_navigator->offer(m_reproducer, !incidents.deadlocks.empty());
}

void MainWindow::showRecording(const Recording& recording)
{
    setScenario(qs(recording.scenario));
    if (recording.source == Source::Replay) {
        m_case.replay.open(recording, openingMoment(recording));
        return m_navigator->go(m_replay);
    }
    m_reproducer->reset();
    forgetChanges();
    m_case.setFindings({});
    m_case.incidents.open(recording, openingMoment(recording));
    const bool many =
        recording.deadlocks.size() > 1 || (!recording.groups.empty() && recording.groups.front().count > 1);
    m_navigator->go(recording.source == Source::Capture ? m_capture->parentWidget()
                    : many && !recording.groups.empty() ? static_cast<QWidget*>(m_kinds)
                                                        : m_report);
    if (!recording.deadlocks.empty() && recording.deadlocks.front().dialect != Dialect::MariaDb &&
        recording.deadlocks.front().dialect != Dialect::Unknown)
        offerMySqlFor("mysql");
}

void MainWindow::offerMySqlFor(const std::string& wanted)
{
    if (!m_case.servers.lacksMySqlFor(wanted) || std::exchange(m_offeredMySql, true))
        return;
    // Queued, so that what was opened is in sight behind the question.
    QMetaObject::invokeMethod(
        this,
        [this] {
            if (confirmed(this, tr("Fetch MySQL?"),
                          tr("This comes from MySQL, but only MariaDB is installed, which locks differently. Results "
                             "on it hold only if your server does the same.\n\nLockScope can download MySQL 8.4 from "
                             "conda-forge, with micromamba, into %1. It starts no service.")
                              .arg(qs(serversFolder().string())),
                          tr("Fetch MySQL 8.4")))
                m_files->fetchMySql();
        },
        Qt::QueuedConnection);
}

void MainWindow::setScenario(const QString& text, const QString& path, const std::string& incident)
{
    m_explorer->reset();
    m_case.replayedIncident = incident;
    m_case.forget({});
    m_replay->setScenario(text, path);
}

void MainWindow::openScenario(const QString& text, const QString& path)
{
    m_files->stopReading();
    // Its result would take this scenario's place.
    if (m_reproducer->running())
        m_reproducer->reset();
    setScenario(text, path);
    m_navigator->go(m_replay);
    m_replay->restart();
    static const QRegularExpression namesServer("^-- server: *(.*)$", QRegularExpression::MultilineOption);
    offerMySqlFor(namesServer.match(text).captured(1).toStdString());
}

void MainWindow::openUnsaved(const QString& text)
{
    openScenario(text, {});
    m_replay->markAsOnlyCopy();
}

void MainWindow::openInSandbox(const QString& text, const std::string& serverId)
{
    setScenario({});
    m_case.servers.useSandboxLike(serverId);
    openUnsaved(text);
}

} // namespace lockscope::ui
