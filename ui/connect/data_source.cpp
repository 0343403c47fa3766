#include "ui/connect/data_source.h"

#include "ui/connect/connection_dialog.h"
#include "ui/render/qt_text.h"
#include "ui/state/open_dialog.h"
#include "ui/widgets/parts.h"

#include <QLineEdit>
#include <QRadioButton>

namespace lockscope::ui {

DataSource::DataSource(const QString& dumpLabel, const QString& serverLabel)
    : m_fromDump(new QRadioButton(dumpLabel)), m_fromServer(named(new QRadioButton(serverLabel), "fromServer")),
      m_dump(named(new QLineEdit, "sourceDump")), m_database(named(new QLineEdit, "sourceDatabase")),
      m_serverLabel(serverLabel)
{
    m_dump->setAccessibleName(tr("Dump"));
    m_dump->setPlaceholderText(tr("A file from mysqldump"));
    m_database->setAccessibleName(tr("Database"));
    m_database->setPlaceholderText(tr("The database's name"));
    m_fromDump->setChecked(true);
    auto* column = makeColumn(this, 0, 4);
    column->addWidget(m_fromDump);
    column->addLayout(makeRow({m_dump, makeButton(tr("Choose…"), this, [this] {
                                   if (const auto files = askForTextFiles(this, tr("Dump")); !files.empty()) {
                                       m_encoding = files.front().encoding;
                                       m_dump->setText(qs(files.front().path));
                                   }
                               })}));
    column->addWidget(m_fromServer);
    column->addLayout(makeRow({m_database, makeButton(tr("Server…"), this, [this] { askForServer(); })}));
    connect(m_dump, &QLineEdit::textChanged, this, [this] { m_fromDump->setChecked(true); });
    connect(m_fromServer, &QRadioButton::clicked, this, [this] {
        if (!m_server)
            askForServer();
    });
}

void DataSource::askForServer()
{
    if (auto chosen = ConnectionDialog::ask(window())) {
        m_server = std::move(chosen);
        m_fromServer->setText(m_serverLabel + ": " + withoutMnemonic(oneLine(m_server->display(), 28)));
        m_database->setFocus();
    }
    (m_server ? m_fromServer : m_fromDump)->setChecked(true);
}

std::optional<InputFile> DataSource::dump() const
{
    return m_fromDump->isChecked() && !m_dump->text().isEmpty()
               ? std::optional(InputFile(m_dump->text().toStdString(), m_encoding))
               : std::nullopt;
}

std::optional<Endpoint> DataSource::server() const
{
    return m_fromServer->isChecked() ? m_server : std::nullopt;
}

std::string DataSource::database() const
{
    return m_database->text().trimmed().toStdString();
}

} // namespace lockscope::ui
