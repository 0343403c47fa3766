#include "core/resources/scenario_file.h"
#include "core/scenario/drafting.h"
#include "ui/capture/capture_panel.h"
#include "ui/connect/connection_dialog.h"
#include "ui/state/recent_files.h"
#include "ui/training/legend.h"
#include "ui/widgets/parts.h"
#include "ui/window/dialogs.h"
#include "ui/window/files.h"
#include "ui/window/main_window.h"
#include "ui/window/server_button.h"
#include "ui/window/workspace.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QSettings>
#include <QToolBar>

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

void decorate(QAction* action, const QString& iconName, const QString& shortText, const QString& tip,
              Tone tone = Tone::Neutral)
{
    action->setIcon(icon(iconName, tone));
    action->setIconText(shortText);
    action->setStatusTip(tip);
    const auto key = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(key.isEmpty() ? tip : QString("%1 (%2)").arg(tip, key));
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
    const auto shown = [this] { return working() && !m_document.empty(); };
    const auto scenario = [this] { return working() && m_workspace->hasScenario(); };
    auto* home = add(menu, "home", tr("Start pa&ge"), tr("Alt+Home"), [this] {
        showPage(working() || !m_workspace->used() ? static_cast<QWidget*>(m_start) : m_workspace);
    });
    home->setCheckable(true);
    decorate(home, "home", tr("Start"), tr("To the start page, and back"));
    decorate(add(menu, "new", tr("Write a sce&nario"), QKeySequence::New,
                 [this] {
                     showPage(m_workspace);
                     m_workspace->openScenario(blankScenario, {});
                     m_workspace->edit();
                 }),
             "edit", tr("New"), tr("Your own tables and transactions, step by step."), Tone::Accent);
    decorate(add(menu, "transactions", tr("Two &transactions…"), tr("Ctrl+Shift+N"), [this] { askForTransactions(); }),
             "edit", {}, tr("Paste them with their tables, and see whether they can deadlock."), Tone::Accent);
    decorate(add(menu, "emptyConsoles", tr("Type in &consoles"), {},
                 [this] {
                     showPage(m_workspace);
                     m_workspace->openConsoles();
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
                     if (const auto endpoint = ConnectionDialog::ask(this))
                         m_capture->start(*endpoint);
                 }),
             "capture", tr("Capture"), tr("Record the waits and deadlocks of a running server. It only reads."),
             Tone::Accent);
    add(nullptr, "pasteAtOnce", {}, QKeySequence::Paste,
        [this] { m_files->openText(QApplication::clipboard()->text()); });
    decorate(add(
                 menu, "definitions", tr("Add table &definitions…"), tr("Ctrl+D"),
                 [this] { m_files->askForDefinitions(); },
                 [this, shown] { return shown() && m_document.recording().source == Source::Report; }),
             "server", tr("Table definitions"), tr("Decode the keys with the tables' definitions"), Tone::Accent);
    menu->addSeparator();
    add(
        menu, "saveScenario", tr("&Save the scenario"), QKeySequence::Save, [this] { m_workspace->saveScenario(); },
        scenario);
    add(
        menu, "saveScenarioAs", tr("Sa&ve the scenario as…"), {}, [this] { m_workspace->saveScenarioAs(); }, scenario);
    add(
        menu, "save", tr("Save the recordin&g…"), tr("Ctrl+Shift+S"), [this] { m_files->askToSave(); }, shown);
    add(
        menu, "export", tr("&Export…"), tr("Ctrl+E"), [this] { m_files->askToExport(); }, shown);
    menu->addSeparator();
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
    showPage(m_workspace);
    m_workspace->openUnsaved(qs(writeScenario(interleave(textOf(setup), {textOf(first), textOf(second)}))));
}

void MainWindow::addRunMenu()
{
    auto* menu = menuBar()->addMenu(tr("&Run"));
    const auto scenario = [this] { return working() && m_workspace->hasScenario(); };
    const auto advances = [this] { return working() && m_debugger.canAdvance(); };
    const auto mover = [this](Debugger::Move how) { return [this, how] { m_debugger.move(how); }; };
    decorate(add(
                 menu, "restart", tr("&Restart"), tr("Ctrl+Shift+F5"), [this] { m_workspace->restart(); }, scenario),
             "restart", tr("Restart"), tr("Set the tables up afresh, and start again"));
    decorate(add(
                 menu, "back", tr("&Back"), tr("Shift+F10"), [this] { m_debugger.back(); },
                 [this] { return working() && m_document.position() > 0; }),
             "back", tr("Back"), tr("Look at the moment before"));
    decorate(add(menu, "step", tr("&Step"), tr("F10"), mover(Debugger::Move::Step), advances), "step", tr("Step"),
             tr("Go on by one step"), Tone::Accent);
    decorate(add(menu, "into", tr("Step &into"), tr("F11"), mover(Debugger::Move::Into), advances), "into",
             tr("Step into"), tr("Go on by one lock"), Tone::Accent);
    decorate(add(menu, "continue", tr("&Continue"), tr("F5"), mover(Debugger::Move::Continue), advances), "continue",
             tr("Continue"), tr("Go on to a deadlock, a breakpoint or the end"), Tone::Accent);
    decorate(add(
                 menu, "stop", tr("C&ancel the statement"), tr("Shift+F5"), [this] { m_debugger.interrupt(); },
                 [this] { return m_debugger.busy(); }),
             "stop", tr("Cancel"), tr("End the statement that is running"), Tone::Danger);
    add(
        menu, "clearBreakpoints", tr("C&lear the breakpoints on records"), {},
        [this] { m_document.setBreakpoints({}); }, [this] { return !m_document.breakpoints().empty(); });
    menu->addSeparator();
    decorate(add(
                 menu, "explore", tr("&Explore"), tr("F6"), [this] { m_workspace->explore(); }, scenario),
             "explore", tr("Explore"), tr("Run the other orders of the sessions"), Tone::Good);
    decorate(add(
                 menu, "fix", tr("Suggest &fix"), tr("F7"), [this] { m_workspace->suggestFix(); }, scenario),
             "fix", tr("Suggest fix"), tr("Propose changes, and test each in every order"), Tone::Good);
    decorate(add(
                 menu, "reproduce", tr("Re&produce"), tr("F8"), [this] { m_workspace->reproduce(); },
                 [this] { return working() && m_document.deadlock(); }),
             "reproduce", tr("Reproduce"), tr("Find a scenario that gives this deadlock"), Tone::Good);
}

void MainWindow::addViewMenu()
{
    auto* menu = menuBar()->addMenu(tr("&View"));
    add(menu, "exclusive", tr("E&xclusive locks only"), tr("Ctrl+L"), [this] {
        m_document.setExclusiveOnly(!m_document.exclusiveOnly());
    })->setCheckable(true);
    auto* dark = add(menu, "dark", tr("&Dark theme"), tr("Ctrl+T"), [this] {
        applyTheme(theme().dark ? lightTheme() : darkTheme());
        QSettings().setValue("darkTheme", theme().dark);
        m_document.recolour();
    });
    dark->setCheckable(true);
    dark->setChecked(theme().dark);
    menu->addSeparator();
    menu->addActions(m_workspace->dockSwitches());
    add(menu, "resetDocks", tr("&Reset the layout"), {}, [this] { m_workspace->resetPlaces(); });
}

void MainWindow::addTeachMenu()
{
    auto* menu = menuBar()->addMenu(tr("&Learn"));
    const auto scenario = [this] { return working() && m_workspace->hasScenario(); };
    add(menu, "nextLesson", tr("&Next lesson"), tr("F3"), [this] {
        const auto paths = mapped(lessons(), [](const Lesson& lesson) { return "lesson:" + qs(lesson.name); });
        const auto current = std::ranges::find(paths, m_lastPath);
        open({current == paths.end() || current + 1 == paths.end() ? paths.front() : *(current + 1)});
    });
    add(
        menu, "consoles", tr("&Consoles"), tr("Ctrl+K"), [this] { m_workspace->showConsoles(); }, scenario);
    add(menu, "predict", tr("P&redict each step"), tr("F4"), [this] {
        m_workspace->setPredicting(action("predict")->isChecked());
    })->setCheckable(true);
    add(
        menu, "compare", tr("C&ompare runs…"), tr("Ctrl+M"), [this] { m_workspace->compare(); }, scenario);
    add(menu, "legend", tr("&Legend and lock compatibility"), tr("F1"), [this] {
        auto* legend = findChild<Legend*>();
        (legend ? legend : new Legend(m_document, m_workspace))->show();
    });
    add(
        menu, "present", tr("&Presentation"), tr("F9"),
        [this] {
            const bool presenting = action("present")->isChecked();
            m_workspace->setPresenting(presenting);
            menuBar()->setHidden(presenting);
            findChild<QToolBar*>("tools")->setHidden(presenting);
            setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
        },
        [this] { return working() || action("present")->isChecked(); })
        ->setCheckable(true);
    add(nullptr, "escape", {}, Qt::Key_Escape, [this] {
        if (action("present")->isChecked())
            action("present")->trigger();
        m_document.select({});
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
    tools->setIconSize({17, 17});
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    const auto addGroup = [&](std::initializer_list<const char*> names) {
        for (const auto* name : names)
            tools->addAction(action(name));
        tools->addSeparator();
    };
    addGroup({"home", "open", "paste", "capture"});
    addGroup({"restart", "back", "step", "into", "continue", "stop"});
    tools->addActions({action("explore"), action("fix"), action("definitions"), action("reproduce")});
    // With every label, the server's button would not fit on a screen 1280 pixels wide.
    for (const auto* name : {"home", "restart", "back", "stop"})
        qobject_cast<QToolButton*>(tools->widgetForAction(action(name)))->setToolButtonStyle(Qt::ToolButtonIconOnly);
    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    tools->addWidget(spacer);
    tools->addWidget(new ServerButton(m_servers));
}

} // namespace lockscope::ui
