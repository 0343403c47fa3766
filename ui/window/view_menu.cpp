#include "ui/debug/replay_page.h"
#include "ui/incidents/kinds_page.h"
#include "ui/window/actions.h"
#include "ui/window/main_window.h"
#include "ui/window/navigator.h"

#include <QMenuBar>
#include <QSettings>

namespace lockscope::ui {

void MainWindow::addViewMenu()
{
    auto* menu = menuBar()->addMenu(tr("&View"));
    const auto addTravel = [&](const char* name, const QString& text, const QString& tip, const char* iconName,
                               int direction) {
        decorate(add(
                     menu, name, text, direction < 0 ? tr("Alt+Left") : tr("Alt+Right"),
                     [this, direction] { m_navigator->travel(direction); },
                     [this, direction] { return m_navigator->canTravel(direction); }),
                 iconName, {}, tip);
    };
    addTravel("goBack", tr("&Back"), tr("To the page before"), "left", -1);
    addTravel("goForward", tr("&Forward"), tr("Forward to the next page"), "right", 1);
    menu->addSeparator();
    const auto addWorkspace = [&](const char* name, const QString& text, const QString& tip, Workspace workspace) {
        auto* added = add(
            menu, name, text, QKeySequence(QString("Ctrl+%1").arg(static_cast<int>(workspace) + 1)),
            [this, workspace] { m_navigator->go(workspace); },
            [this, workspace] { return m_navigator->offers(workspace); });
        added->setCheckable(true);
        describe(added, tip);
    };
    addWorkspace("incidents", tr("Incidents"), tr("What went wrong, and how often"), Workspace::Incidents);
    addWorkspace("debug", tr("Debug"), tr("How it happens"), Workspace::Debug);
    addWorkspace("fixes", tr("Fix"), tr("What to change, and why to believe it"), Workspace::Fix);
    decorate(add(nullptr, "showLocks", tr("Show the locks"), {}, [this] { m_navigator->go(m_report); }), "step",
             tr("Show the locks"), tr("The picture of one deadlock of this kind"), Tone::Accent);
    menu->addSeparator();
    const QStringList pictures{tr("Lanes"), tr("Lock graph"), tr("Index map")};
    for (const auto choice : {Pictures::ShowLanes, Pictures::ShowGraph, Pictures::ShowIndexMap})
        add(
            menu, QString("picture%1").arg(choice + 1), pictures[choice],
            QKeySequence(QString("Alt+%1").arg(choice + 1)),
            [this, choice] {
                debugPage()->pictures()->choose(choice);
                m_navigator->go(debugPage());
            },
            [this] { return m_navigator->offers(debugPage()); });
    menu->addSeparator();
    add(menu, "exclusive", tr("E&xclusive locks only"), tr("Ctrl+L"), [this] {
        document().setExclusiveOnly(!document().exclusiveOnly());
    })->setCheckable(true);
    auto* dark = add(menu, "dark", tr("&Dark theme"), tr("Ctrl+T"), [this] {
        applyTheme(theme().dark ? lightTheme() : darkTheme());
        QSettings().setValue("darkTheme", theme().dark);
        m_case.incidents.recolour();
        m_case.replay.recolour();
    });
    dark->setCheckable(true);
    dark->setChecked(theme().dark);
    menu->addSeparator();
    auto* side = add(menu, "side", tr("&Timeline beside the picture"), tr("Ctrl+B"), [this] {
        m_report->setSideShown(action("side")->isChecked());
        m_replay->setSideShown(action("side")->isChecked());
    });
    side->setCheckable(true);
    side->setChecked(true);
    add(menu, "resetLayout", tr("&Reset the layout"), {}, [this, side] {
        side->setChecked(true);
        m_kinds->resetLayout();
        m_report->resetLayout();
        m_replay->resetLayout();
    });
}

} // namespace lockscope::ui
