#include "ui/window/transactions_dialog.h"

#include "core/case/casefile/use_cases.h"
#include "core/scenario/drafting.h"
#include "ui/connect/connection_dialog.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/parts.h"

#include <QInputDialog>
#include <QPlainTextEdit>

namespace lockscope::ui {

TransactionsDialog::TransactionsDialog(QWidget* parent)
    : TextDialog(parent, tr("Start from two transactions"),
                 tr("They take turns, statement by statement. Drag the steps into another order, or let Explore try "
                    "every interleaving."),
                 tr("Make a scenario")),
      m_setup(addText(tr("Tables and rows"), "CREATE TABLE …; INSERT INTO …;")),
      m_first(addText(tr("Session A"), "BEGIN; …; COMMIT;")), m_second(addText(tr("Session B"), "BEGIN; …; COMMIT;"))
{
    addButton(
        named(makeButton(tr("Fetch their tables from a server…"), this, [this] { fetchTables(); }), "fetchTables"));
    connect(&m_fetching, &Job::failed, this, &TextDialog::setHelp);
}

Scenario TransactionsDialog::scenario() const
{
    return interleave(m_setup->toPlainText().toStdString(),
                      {m_first->toPlainText().toStdString(), m_second->toPlainText().toStdString()});
}

void TransactionsDialog::fetchTables()
{
    const Strings transactions{m_first->toPlainText().toStdString(), m_second->toPlainText().toStdString()};
    if (trim(transactions[0] + transactions[1]).empty())
        return setHelp(tr("Paste the transactions first. The tables that they name are fetched, with their parents."));
    const auto server = ConnectionDialog::ask(this);
    const auto database = server ? QInputDialog::getText(this, windowTitle(), tr("The database's name")) : QString();
    if (database.isEmpty())
        return;
    setHelp(tr("Reading the table definitions…"));
    m_fetching.start(
        [this, server = *server, database = database.toStdString(), transactions](const Job::Context& job) {
            job.deliver([this, setup = qs(setupFromServer(server, database, transactions, job.stop()))] {
                m_setup->setPlainText(setup);
                setHelp(tr("The definitions are your server's. The rows are made up to suit the statements."));
            });
        });
}

} // namespace lockscope::ui
