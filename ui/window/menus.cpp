#include "core/casefile/case_file.h"
#include "core/resources/scenario_file.h"
#include "core/scenario/drafting.h"
#include "ui/capture/capture_panel.h"
#include "ui/connect/connection_dialog.h"
#include "ui/debug/replay_page.h"
#include "ui/fix/fix_page.h"
#include "ui/incidents/kinds_page.h"
#include "ui/state/recent_files.h"
#include "ui/training/legend.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/parts.h"
#include "ui/window/files.h"
#include "ui/window/main_window.h"
#include "ui/window/navigator.h"
#include "ui/window/server_button.h"
#include "ui/window/start_page.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTabBar>
#include <QToolBar>
#include <QToolButton>

namespace lockscope::ui {
namespace {

constexpr auto blankScenario = R"(-- title: My two transactions
-- setup
CREATE TABLE account (id INT PRIMARY KEY, balance INT NOT NULL);
INSERT INTO account VALUES (1, 100), (2, 100);
-- steps
A: BEGIN;
B: BEGIN;
A: UPDATE account SET balance = balance - 10 WHERE id = 1;
B: UPDATE account SET balance = balance - 10 WHERE id = 2;
A: COMMIT;
B: COMMIT;
)";

void describe(QAction* action, const QString& tip)
{
    action->setStatusTip(tip);
    const auto key = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(key.isEmpty() ? tip : QString("%1 (%2)").arg(tip, key));
}

void decorate(QAction* action, const QString& iconName, const QString& shortText, const QString& tip,
              Tone tone = Tone::Neutral)
{
    action->setIcon(icon(iconName, tone));
    action->setIconText(shortText);
    describe(action, tip);
}

} // namespace

QAction* MainWindow::add(QMenu* menu, const QString& name, const QString& text, const QKeySequence& key,
                         const std::function<void()>& triggered, Condition possible)
{
    auto* added = named(new QAction(text, this), name);
    added->setShortcut(key);
    connect(added, &QAction::triggered, this, triggered);
    if (menu)
        menu->addAction(added);
    // Its key must work in a presentation too, where the menus are hidden.
    addAction(added);
    if (possible)
        m_conditions.emplace_back(added, std::move(possible));
    return added;
}

QAction* MainWindow::action(const QString& name) const
{
    return findChild<QAction*>(name, Qt::FindDirectChildrenOnly);
}

void MainWindow::addFileMenu()
{
    auto* menu = menuBar()->addMenu(tr("&File"));
    const auto shown = [this] { return working() && !document().empty(); };
    const auto scenario = [this] { return hasScenario(); };
    auto* home = add(menu, "home", tr("Start pa&ge"), tr("Alt+Home"), [this] {
        working() || !m_navigator->canTravel(-1) ? m_navigator->go(m_start) : m_navigator->travel(-1);
    });
    home->setCheckable(true);
    decorate(home, "home", tr("Start"), tr("To the start page, and back"));
    decorate(add(menu, "new", tr("Write a sce&nario"), QKeySequence::New,
                 [this] {
                     openScenario(blankScenario, {});
                     m_replay->edit();
                 }),
             "edit", tr("New"), tr("Your own tables and transactions, step by step."), Tone::Accent);
    decorate(add(menu, "transactions", tr("Two &transactions…"), tr("Ctrl+Shift+N"), [this] { askForTransactions(); }),
             "edit", {}, tr("Paste them with their tables, and see whether they can deadlock."), Tone::Accent);
    decorate(add(menu, "emptyConsoles", tr("Type in &consoles"), {},
                 [this] {
                     setScenario(qs(writeScenario({})));
                     m_navigator->go(m_replay);
                     m_replay->openConsoles();
                 }),
             "console", {}, tr("A prompt for each session. Type SQL, and watch the locks change."), Tone::Accent);
    decorate(add(menu, "open", tr("&Open a file…"), QKeySequence::Open,
                 [this] { open(QFileDialog::getOpenFileNames(this, tr("Open"))); }),
             "open", tr("Open"), tr("A scenario, an error log or a recording. Or drop it on this window."),
             Tone::Accent);
    auto* recent = menu->addMenu(tr("Open &recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const auto& path : recentFiles())
            recent->addAction(withoutMnemonic(path), this, [this, path] { open({path}); });
        if (recent->isEmpty())
            recent->addAction(tr("No files yet"))->setEnabled(false);
    });
    decorate(add(menu, "paste", tr("&Paste a report…"), tr("Ctrl+Shift+V"), [this] { m_files->askToPaste(); }), "paste",
             tr("Paste"), tr("SHOW ENGINE INNODB STATUS, or a piece of a log. It needs no server."), Tone::Accent);
    decorate(add(menu, "capture", tr("C&apture a server…"), tr("Ctrl+R"),
                 [this] {
                     if (const auto endpoint = ConnectionDialog::ask(this)) {
                         m_capture->start(*endpoint);
                         m_navigator->go(m_capture->parentWidget());
                     }
                 }),
             "capture", tr("Capture"), tr("Record the waits and deadlocks of a running server. It only reads."),
             Tone::Accent);
    decorate(add(menu, "scan", tr("Scan a &query log…"), {}, [this] { askToScan({}); }), "log", tr("Scan"),
             tr("Find the deadlocks that an application can have, from a log in which nothing went wrong."),
             Tone::Accent);
    add(nullptr, "pasteAtOnce", {}, QKeySequence::Paste,
        [this] { m_files->openText(QApplication::clipboard()->text()); });
    decorate(add(
                 menu, "definitions", tr("Add table &definitions…"), tr("Ctrl+D"),
                 [this] { m_files->askForDefinitions(); },
                 [this] { return working() && m_case.incidents.recording().source == Source::Report; }),
             "server", tr("Table definitions"), tr("Decode the keys with the tables' definitions"), Tone::Accent);
    decorate(add(
                 menu, "logs", tr("Add &query logs…"), tr("Ctrl+G"), [this] { m_files->askForLogs(); },
                 [this] { return working() && m_case.incidents.recording().source == Source::Report; }),
             "log", tr("Query logs"), tr("Take the whole transactions from general, slow or binary logs"),
             Tone::Accent);
    menu->addSeparator();
    add(
        menu, "saveScenario", tr("&Save the scenario"), QKeySequence::Save, [this] { m_replay->saveScenario(); },
        scenario);
    add(
        menu, "saveScenarioAs", tr("Sa&ve the scenario as…"), {}, [this] { m_replay->saveScenarioAs(); }, scenario);
    const auto used = [this] { return m_navigator->offers(Workspace::Debug); };
    add(
        menu, "saveCase", tr("Save the &whole case…"), tr("Ctrl+Alt+S"),
        [this] { m_files->askToSaveCase([this] { return savedCase(); }); }, used);
    add(
        menu, "save", tr("Save the recordin&g…"), tr("Ctrl+Shift+S"), [this] { m_files->askToSave(); }, shown);
    add(
        menu, "export", tr("&Export…"), tr("Ctrl+E"), [this] { m_files->askToExport(); }, shown);
    menu->addSeparator();
    decorate(add(
                 menu, "ticket", tr("Copy for a tic&ket"), tr("Ctrl+Shift+C"),
                 [this] {
                     m_files->copyTicket(m_navigator->workspace() == Workspace::Incidents,
                                         action("maskTicket")->isChecked());
                 },
                 shown),
             "paste", tr("Copy for a ticket"),
             tr("The cause, the picture, the statements and the fix, as Markdown and as rich text"), Tone::Accent);
    auto* mask = add(menu, "maskTicket", tr("&Mask copied tickets"), {}, [] {});
    mask->setCheckable(true);
    mask->setIconText(tr("Masked"));
    describe(mask, tr("Mask literals, keys, hosts and users"));
    add(
        menu, "exportTicket", tr("Export a t&icket…"), tr("Ctrl+Shift+E"), [this] { m_files->askToExportTicket(); },
        shown);
    menu->addSeparator();
    add(
        menu, "closeCase", tr("C&lose the case"), tr("Ctrl+W"), [this] { showCase({}); }, used);
    add(menu, "quit", tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
}

void MainWindow::askForTransactions()
{
    TextDialog dialog(this, tr("Start from two transactions"),
                      tr("They take turns, statement by statement. Drag the steps into another order, or let Explore "
                         "try every order."),
                      tr("Make a scenario"));
    const auto* setup = dialog.addText(tr("Tables and rows"), "CREATE TABLE …; INSERT INTO …;");
    const auto* first = dialog.addText(tr("Session A"), "BEGIN; …; COMMIT;");
    const auto* second = dialog.addText(tr("Session B"), "BEGIN; …; COMMIT;");
    if (dialog.exec() != QDialog::Accepted)
        return;
    const auto textOf = [](const QPlainTextEdit* text) { return text->toPlainText().toStdString(); };
    openUnsaved(qs(writeScenario(interleave(textOf(setup), {textOf(first), textOf(second)}))));
}

void MainWindow::addRunMenu()
{
    auto* menu = menuBar()->addMenu(tr("&Run"));
    const auto scenario = [this] { return hasScenario(); };
    const auto advances = [this] { return working() && debugger().canAdvance(); };
    const auto mover = [this](Debugger::Move how) {
        return [this, how] {
            m_navigator->go(debugPage());
            debugger().move(how);
        };
    };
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
             "explore", tr("Explore"), tr("Run the other orders of the sessions"), Tone::Good);
    decorate(add(
                 menu, "fix", tr("Suggest &fix"), tr("F7"), [this] { suggestFix(); },
                 [this] { return working() && m_navigator->offers(m_fixes); }),
             "fix", tr("Suggest fix"), tr("Propose changes, and test each in every order"), Tone::Good);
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
    addTravel("goForward", tr("&Forward"), tr("To the page that you came back from"), "right", 1);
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

void MainWindow::addTeachMenu()
{
    auto* menu = menuBar()->addMenu(tr("&Learn"));
    const auto scenario = [this] { return hasScenario(); };
    add(menu, "nextLesson", tr("&Next lesson"), tr("F3"), [this] {
        const auto paths = mapped(lessons(), [](const Lesson& lesson) { return "lesson:" + qs(lesson.name); });
        const auto current = std::ranges::find(paths, m_lastPath);
        open({current == paths.end() || current + 1 == paths.end() ? paths.front() : *(current + 1)});
    });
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
    add(nullptr, "escape", {}, Qt::Key_Escape, [this] {
        if (action("present")->isChecked())
            action("present")->trigger();
        document().select({});
    });
}

void MainWindow::addHelpMenu()
{
    auto* menu = menuBar()->addMenu(tr("&Help"));
    add(menu, "about", tr("&About LockScope"), {}, [this] {
        QMessageBox::about(this, tr("About LockScope"),
                           tr("LockScope %1\n\nA lock visualizer and step-through debugger for MySQL and MariaDB.")
                               .arg(LOCKSCOPE_VERSION));
    });
}

void MainWindow::addTools()
{
    auto* tools = named(addToolBar(tr("Tools")), "tools");
    tools->setMovable(false);
    tools->toggleViewAction()->setVisible(false);
    tools->setFixedHeight(42);
    const auto makeButtons = [this](std::initializer_list<const char*> names, Qt::ToolButtonStyle style,
                                    const char* role = "") {
        auto* row = makeRow({});
        row->setSpacing(2);
        for (const auto* name : names) {
            auto* button = makeActionButton(action(name), role);
            button->setToolButtonStyle(style);
            button->setIconSize({17, 17});
            row->addWidget(button);
        }
        return row;
    };
    const auto addGroup = [tools](std::initializer_list<QLayout*> rows) {
        auto* group = new QWidget;
        auto* whole = new QHBoxLayout(group);
        whole->setContentsMargins(0, 0, 0, 0);
        for (auto* row : rows)
            whole->addLayout(row);
        return tools->addWidget(group);
    };
    addGroup({makeButtons({"home", "goBack", "goForward"}, Qt::ToolButtonIconOnly)});
    tools->addSeparator();
    addGroup({makeButtons({"incidents", "debug", "fixes"}, Qt::ToolButtonTextOnly, "workspace")});
    tools->addSeparator();
    tools->addWidget(m_navigator->pageTabs());
    // The group is hidden, and not its actions, whose keys go on working.
    named(addGroup({makeButtons({"restart", "back"}, Qt::ToolButtonIconOnly),
                    makeButtons({"step", "into", "continue"}, Qt::ToolButtonTextBesideIcon),
                    makeButtons({"stop"}, Qt::ToolButtonIconOnly)}),
          "stepping")
        ->setParent(this);
    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    tools->addWidget(spacer);
    addGroup({makeButtons({"open", "paste", "capture"}, Qt::ToolButtonIconOnly)});
    tools->addWidget(new ServerButton(m_case.servers));
}

} // namespace lockscope::ui
