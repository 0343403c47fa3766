#include "core/case/casefile/case_file.h"
#include "ui/capture/capture_panel.h"
#include "ui/connect/connection_dialog.h"
#include "ui/debug/replay_page.h"
#include "ui/preflight/preflight_page.h"
#include "ui/state/open_dialog.h"
#include "ui/state/recent_files.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/actions.h"
#include "ui/window/files.h"
#include "ui/window/main_window.h"
#include "ui/window/navigator.h"
#include "ui/window/start_page.h"
#include "ui/window/transactions_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>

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

} // namespace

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
    decorate(add(menu, "transactions", tr("Two &transactions…"), tr("Ctrl+Shift+N"),
                 [this] {
                     if (TransactionsDialog dialog(this); dialog.exec() == QDialog::Accepted)
                         openUnsaved(qs(writeScenario(dialog.scenario())));
                 }),
             "edit", {}, tr("Paste them with their tables, and see whether they can deadlock."), Tone::Accent);
    decorate(add(menu, "emptyConsoles", tr("Type in &consoles"), {},
                 [this] {
                     setScenario(qs(writeScenario({})));
                     m_navigator->go(m_replay);
                     m_replay->openConsoles();
                 }),
             "console", {}, tr("A prompt for each session. Type SQL, and watch the locks change."), Tone::Accent);
    decorate(add(menu, "open", tr("&Open a file…"), QKeySequence::Open,
                 [this] { openFiles(askForTextFiles(this, tr("Open"))); }),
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
    decorate(add(menu, "preflight", tr("Pre-&flight a statement…"), {}, [this] { m_navigator->go(m_preflight); }),
             "explore", {}, tr("What an UPDATE, a DELETE or a migration would lock, before you run it."), Tone::Accent);
    decorate(add(menu, "attach", tr("Attac&h to an application…"), {}, [this] { askToAttach(); }), "into", {},
             tr("Hold its real sessions, and send their statements one at a time."), Tone::Accent);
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
    decorate(add(
                 menu, "earlierLog", tr("Compare with an earlier lo&g…"), {}, [this] { m_files->askForEarlierLog(); },
                 [this] { return !m_case.incidents.recording().groups.empty(); }),
             "split", tr("Did it work?"),
             tr("Compare with a log from before the fix: which kinds are gone, remaining and new"), Tone::Accent);
    menu->addSeparator();
    add(
        menu, "saveScenario", tr("&Save the scenario"), QKeySequence::Save, [this] { m_replay->saveScenario(); },
        scenario);
    add(
        menu, "saveScenarioAs", tr("Sa&ve the scenario as…"), {}, [this] { m_replay->saveScenarioAs(); }, scenario);
    const auto used = [this] {
        return m_navigator->offers(Workspace::Debug) || m_navigator->offers(Workspace::Incidents);
    };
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
                 [this] { m_files->copyTicket(action("maskTicket")->isChecked()); }, shown),
             "paste", tr("Copy for a ticket"),
             tr("The cause, the picture, the statements and the fix, as Markdown and as rich text"), Tone::Accent);
    auto* mask = add(menu, "maskTicket", tr("&Mask copied tickets"), {}, [] {});
    mask->setCheckable(true);
    mask->setIconText(tr("Masked"));
    describe(mask, tr("Mask literals, keys, hosts and users"));
    decorate(add(
                 menu, "exportTicket", tr("Export a t&icket…"), tr("Ctrl+Shift+E"),
                 [this] { m_files->askToExportTicket(); }, shown),
             "log", tr("Incident report…"), tr("Every kind of deadlock and wait, each with its cause and its fix"),
             Tone::Accent);
    menu->addSeparator();
    add(
        menu, "closeCase", tr("C&lose the case"), tr("Ctrl+W"), [this] { showCase({}); }, used);
    add(menu, "quit", tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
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

} // namespace lockscope::ui
