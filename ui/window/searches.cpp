#include "core/case/casefile/use_cases.h"
#include "core/case/incidents/reading.h"
#include "ui/debug/replay_page.h"
#include "ui/fix/changes_page.h"
#include "ui/fix/explore_panel.h"
#include "ui/fix/fix_page.h"
#include "ui/fix/reproduce_panel.h"
#include "ui/training/compare_dialog.h"
#include "ui/window/files.h"
#include "ui/window/main_window.h"
#include "ui/window/navigator.h"

namespace lockscope::ui {

void MainWindow::connectSearches()
{
    connect(m_fixes, &FixPage::startRequested, this, &MainWindow::testFixes);
    connect(m_fixes, &FixPage::answered, this, &MainWindow::takeAnswer);
    connect(&m_fixes->search(), &FixSearch::progressed, this, &MainWindow::showState);
    connect(&m_fixes->search(), &FixSearch::ended, this, &MainWindow::showState);
    connect(m_explorer, &SearchPanel::startRequested, this, &MainWindow::explore);
    connect(m_reproducer, &SearchPanel::startRequested, this, [this] { reproduce(false); });
    connect(m_reproducer, &ReproducePanel::definitionsRequested, m_files, &Files::askForDefinitions);
    connect(m_reproducer, &ReproducePanel::logsRequested, m_files, &Files::askForLogs);
    connect(m_reproducer, &ReproducePanel::scenarioChosen, this, &MainWindow::takeReproduction);
    const auto replay = [this](const Scenario& scenario) {
        m_replay->setScenario(qs(writeScenario(scenario)));
        m_navigator->go(m_replay);
        m_replay->restart();
    };
    connect(m_explorer, &SearchPanel::replayRequested, this, replay);
    connect(m_fixes, &FixPage::replayRequested, this, [this, replay](const Scenario& scenario) {
        const auto finding = *m_case.currentFinding();
        m_case.replayedIncident = finding.incident;
        if (!finding.sandbox.empty()) {
            m_replay->setScenario({});
            m_case.servers.useSandboxLike(finding.sandbox);
        }
        replay(scenario);
    });
}

void MainWindow::explore()
{
    if (const auto scenario = m_replay->runnableScenario()) {
        m_navigator->go(m_explorer);
        m_explorer->explore(*scenario);
    }
}

void MainWindow::fixAll()
{
    const auto& given = m_files->attachments();
    m_changes->start(given.logs, given.dump, {.reported = reportedKinds(m_case.incidents.recording())});
    m_navigator->go(m_changes);
}

void MainWindow::takeAnswer(const Deadlock& answered)
{
    auto incidents = m_case.incidents.recording();
    const int position = momentOfIncident(incidents, incidentKey(answered)).value_or(0);
    incidents.deadlocks.at(static_cast<std::size_t>(incidents.moment(position).deadlock)) = answered;
    m_case.forget(incidentKey(answered));
    m_case.incidents.update(withCatalog(incidents, incidents.catalog), position);
    m_files->defineTablesOf(answered);
    reproduce(true);
}

void MainWindow::suggestFix()
{
    if (!m_case.onReplay() && !m_case.incidents.deadlock() && m_case.incidents.recording().source == Source::Capture &&
        m_case.pickWaitInSight())
        return m_case.currentFinding() ? m_navigator->go(m_fixes) : testFixes();
    const auto* finding = m_case.currentFinding();
    const auto scenario = m_case.onReplay() ? m_replay->writtenScenario() : std::nullopt;
    if (m_case.onReplay() && !scenario)
        return;
    const bool known = finding && (!scenario || finding->hasScenario(writeScenario(*scenario)));
    if (known ? !finding->report.diagnosis.title.empty() || m_fixes->search().running()
              : !scenario && !m_case.incidents.deadlock())
        return m_navigator->go(m_fixes);
    testFixes();
}

void MainWindow::testFixes()
{
    if (!m_case.onReplay() && !m_case.incidents.deadlock() && m_case.pickWaitInSight() && m_case.pickedWait()) {
        const auto kind = *m_case.pickedWait();
        m_navigator->go(m_fixes);
        return m_fixes->search().proveWait(kind);
    }
    if (!m_case.onReplay() && !m_case.currentFinding())
        return reproduce(true);
    auto finding = m_case.currentFinding() ? *m_case.currentFinding() : Finding();
    if (m_case.onReplay()) {
        const auto scenario = m_replay->runnableScenario();
        if (!scenario)
            return;
        // A scenario that the user has changed since is their own, and proves nothing about the incident.
        if (finding.incident.empty() || !finding.hasScenario(writeScenario(*scenario)))
            finding = {.scenario = *scenario};
        m_case.replayedIncident = finding.incident;
    }
    m_navigator->go(m_fixes);
    m_fixes->search().prove(finding);
}

void MainWindow::reproduce(bool thenFix)
{
    if (!m_case.incidents.deadlock())
        return m_notice->inform(tr("Go to a deadlock first: only a deadlock can be reproduced."));
    const bool anyOfItsKind = m_navigator->currentWidget() == m_kinds;
    m_case.setOnReplay(false);
    m_navigator->go(m_reproducer);
    m_files->afterEvidence([this, thenFix, anyOfItsKind, picked = m_case.incidents.moment().deadlock] {
        const auto incidents = m_case.incidents.shared();
        const auto* kind = anyOfItsKind ? groupOf(*incidents, picked) : nullptr;
        m_reproducer->reproduce(
            incidents, kind ? static_cast<int>(&bestExample(*incidents, *kind) - incidents->deadlocks.data()) : picked,
            thenFix);
    });
}

/// The search may end while the user is on another page, and then leaves them there.
void MainWindow::takeReproduction(const Finding& reproduced, bool fix)
{
    const bool watching = m_navigator->currentWidget() == m_reproducer;
    const bool replays = m_navigator->currentWidget() != m_replay;
    if (replays) {
        setScenario({});
        m_case.servers.useSandboxLike(reproduced.sandbox);
        setScenario(qs(writeScenario(reproduced.cutDown.value_or(reproduced.scenario))), {}, reproduced.incident);
        m_replay->markAsOnlyCopy();
        m_replay->restart();
        m_navigator->prefer(m_replay);
    }
    if (!fix) {
        if (reproduced.missing.empty() && !m_case.finding(reproduced.incident))
            m_case.keep(reproduced);
        return m_replay->edit();
    }
    if (replays)
        m_case.replayDebugger.move(Debugger::Move::Continue);
    m_fixes->search().prove(reproduced);
    if (watching)
        m_navigator->replaceWith(m_fixes);
    m_navigator->prefer(m_fixes);
}

void MainWindow::showWholeScenario(bool whole)
{
    const auto* finding = m_case.finding(m_case.replayedIncident);
    m_replay->setScenario(qs(writeScenario(whole ? finding->scenario : finding->cutDown.value_or(finding->scenario))));
    m_replay->restart();
    m_case.replayDebugger.move(Debugger::Move::Continue);
}

void MainWindow::compare()
{
    const auto scenario = m_replay->writtenScenario();
    if (!scenario)
        return;
    const auto* finding = m_case.finding(m_case.replayedIncident);
    auto original = finding ? finding->scenario : m_explorer->explored();
    if (original && writeScenario(*original) == writeScenario(*scenario))
        original.reset();
    auto* dialog = new CompareDialog(m_case.servers, *scenario, original, m_replay);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->show();
}

} // namespace lockscope::ui
