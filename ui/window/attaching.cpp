#include "ui/attach/attach_panel.h"
#include "ui/debug/replay_page.h"
#include "ui/widgets/parts.h"
#include "ui/window/main_window.h"
#include "ui/window/navigator.h"

namespace lockscope::ui {

void MainWindow::connectAttach()
{
    auto& live = m_attach->live();
    connect(&live, &LiveAttach::informed, m_notice, &NoticeBar::inform);
    connect(&live, &LiveAttach::failed, m_notice, &NoticeBar::complain);
    connect(&live, &LiveAttach::changed, this, &MainWindow::showState);
    connect(&live, &LiveAttach::recorded, this, [this](const Recording& recording) {
        // The user may have gone on to replay something else, and comes back with the next step.
        if (std::exchange(m_wantsAttached, false) && !m_showsAttached)
            makeRoomForAttached();
        else if (!m_showsAttached)
            return;
        m_replay->showAttached(recording);
        m_showsAttached = true;
    });
    connect(&m_case.replay, &Document::opened, this, [this] { m_showsAttached = false; });
}

void MainWindow::askToAttach()
{
    const auto input = AttachDialog::ask(this);
    if (!input)
        return;
    makeRoomForAttached();
    m_attach->start(*input);
}

void MainWindow::makeRoomForAttached()
{
    setScenario({});
    m_showsAttached = true;
    m_navigator->go(m_replay);
    m_replay->showControls(m_attach, tr("Application"), m_attach->traffic(), tr("Statements"));
}

bool MainWindow::stepsApplication() const
{
    return m_case.onReplay() && m_attach->holdsAny() &&
           (m_showsAttached ? m_case.replay.atLast() : m_attach->isVisible());
}

void MainWindow::advance(Debugger::Move how)
{
    m_navigator->go(debugPage());
    if (!stepsApplication())
        return debugger().move(how);
    m_wantsAttached = true;
    how == Debugger::Move::Continue ? m_attach->resume() : m_attach->step();
}

} // namespace lockscope::ui
