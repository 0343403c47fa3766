#include "ui/debug/replay_page.h"
#include "ui/fix/fix_page.h"
#include "ui/training/legend.h"
#include "ui/window/actions.h"
#include "ui/window/main_window.h"
#include "ui/window/navigator.h"

#include <QMenuBar>

namespace lockscope::ui {

void MainWindow::addRunMenu()
{
    auto* menu = menuBar()->addMenu(tr("&Run"));
    const auto scenario = [this] { return hasScenario(); };
    const auto advances = [this] { return working() && (debugger().canAdvance() || stepsApplication()); };
    const auto mover = [this](Debugger::Move how) { return [this, how] { advance(how); }; };
    decorate(add(
                 menu, "restart", tr("&Restart"), tr("Ctrl+Shift+F5"),
                 [this] {
                     m_navigator->go(m_replay);
                     m_replay->restart();
                 },
                 scenario),
             "restart", tr("Restart"), tr("Set the tables up afresh, and start again"));
    decorate(add(
                 menu, "back", tr("Step &back"), tr("Shift+F10"), [this] { debugger().back(); },
                 [this] { return working() && document().position() > 0; }),
             "back", tr("Step back"), tr("Look at the moment before"));
    decorate(add(menu, "step", tr("&Step"), tr("F10"), mover(Debugger::Move::Step), advances), "step", tr("Step"),
             tr("Go on by one step"), Tone::Accent);
    decorate(add(menu, "into", tr("Step &into"), tr("F11"), mover(Debugger::Move::Into), advances), "into",
             tr("Step into"), tr("Go on by one lock"), Tone::Accent);
    decorate(add(menu, "continue", tr("&Continue"), tr("F5"), mover(Debugger::Move::Continue), advances), "continue",
             tr("Continue"), tr("Go on to a deadlock, a breakpoint or the end"), Tone::Accent);
    decorate(add(
                 menu, "stop", tr("C&ancel the statement"), tr("Shift+F5"), [this] { debugger().interrupt(); },
                 [this] { return debugger().busy(); }),
             "stop", tr("Cancel"), tr("End the statement that is running"), Tone::Danger);
    auto* whole = add(menu, "wholeScenario", tr("&Whole transactions"), {},
                      [this] { showWholeScenario(action("wholeScenario")->isChecked()); });
    whole->setCheckable(true);
    describe(whole, tr("Replay every statement of the transactions, and not only those that the deadlock needs"));
    add(
        menu, "clearBreakpoints", tr("C&lear the breakpoints on records"), {},
        [this] { document().setBreakpoints({}); }, [this] { return !document().breakpoints().empty(); });
    menu->addSeparator();
    decorate(add(
                 menu, "explore", tr("&Explore"), tr("F6"), [this] { explore(); }, scenario),
             "explore", tr("Explore"), tr("Run the other interleavings of the sessions"), Tone::Good);
    decorate(add(
                 menu, "fix", tr("Suggest &fix"), tr("F7"), [this] { suggestFix(); },
                 [this] { return working() && m_navigator->offers(m_fixes); }),
             "fix", tr("Suggest fix"), tr("Propose changes, and test each in every interleaving"), Tone::Good);
    decorate(add(
                 menu, "fixAll", tr("Fix a&ll"), {}, [this] { fixAll(); },
                 [this] { return m_files->attachments().dump && !m_files->attachments().logs.empty(); }),
             "fix", tr("Fix all"), tr("One list of changes for every kind, tested together on the whole query log"),
             Tone::Good);
    decorate(add(
                 menu, "reproduce", tr("Re&produce"), tr("F8"), [this] { reproduce(false); },
                 [this] { return working() && m_case.incidents.deadlock(); }),
             "reproduce", tr("Reproduce"), tr("Find a scenario that gives this deadlock"), Tone::Good);
    decorate(add(
                 menu, "race", tr("Rac&e"), tr("Shift+F7"),
                 [this] {
                     m_navigator->go(m_fixes);
                     m_fixes->race();
                 },
                 [this] { return working() && m_case.currentFinding() && !m_fixes->search().running(); }),
             "race", tr("Race"), tr("Run the sessions freely, with and without the fix, and count what goes wrong"),
             Tone::Good);
}

void MainWindow::addTeachMenu()
{
    auto* menu = menuBar()->addMenu(tr("&Learn"));
    const auto scenario = [this] { return hasScenario(); };
    add(menu, "nextLesson", tr("&Next lesson"), tr("F3"), [this] { changeLesson(1); });
    add(
        menu, "previousLesson", tr("Pre&vious lesson"), tr("Shift+F3"), [this] { changeLesson(-1); },
        [this] { return placeInTrack() > 0U; });
    add(menu, "ownTrack", tr("Teach from a &folder…"), {}, [this] { askForTrack(); });
    add(
        menu, "handout", tr("Export a &handout…"), {}, [this] { exportHandout(); }, scenario);
    menu->addSeparator();
    add(
        menu, "consoles", tr("&Consoles"), tr("Ctrl+K"), [this] { m_replay->showConsoles(); }, scenario);
    add(menu, "predict", tr("P&redict each step"), tr("F4"), [this] {
        m_replay->setPredicting(action("predict")->isChecked());
    })->setCheckable(true);
    add(
        menu, "compare", tr("C&ompare runs…"), tr("Ctrl+M"), [this] { compare(); }, scenario);
    add(menu, "legend", tr("&Legend and lock compatibility"), tr("F1"), [this] {
        delete findChild<Legend*>();
        (new Legend(document(), m_navigator))->show();
    });
    add(
        menu, "present", tr("&Presentation"), tr("F9"), [this] { setPresenting(action("present")->isChecked()); },
        [this] { return (working() && m_navigator->offers(debugPage())) || action("present")->isChecked(); })
        ->setCheckable(true);
    // The keys of a presenter's remote control.
    for (const auto& [key, name] : {std::pair(Qt::Key_PageDown, "step"), std::pair(Qt::Key_PageUp, "back")})
        add(
            nullptr, QString(name) + "ByRemote", {}, key,
            [this, moves = action(name)] {
                const bool lessonIsOver =
                    moves == action("step") && document().recording().finished && document().atLast();
                lessonIsOver&& placeInTrack() ? changeLesson(1) : moves->activate(QAction::Trigger);
            },
            [this] { return action("present")->isChecked(); });
    add(nullptr, "escape", {}, Qt::Key_Escape, [this] {
        if (action("present")->isChecked())
            action("present")->trigger();
        document().select({});
    });
}

} // namespace lockscope::ui
