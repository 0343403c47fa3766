#include "ui/scan/scan_dialog.h"

#include "ui/render/qt_text.h"
#include "ui/state/open_dialog.h"
#include "ui/widgets/parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>

namespace lockscope::ui {

static QString pathsOf(const InputFiles& files)
{
    return qs(join(mapped(files, &InputFile::path), ", "));
}

ScanDialog::ScanDialog(QWidget* parent, const ScanInput& last)
    : QDialog(parent), m_logs(last.logs), m_dumpEncoding(last.dump.encoding),
      m_logField(named(new QLineEdit(pathsOf(last.logs)), "scanLogs")),
      m_dumpField(named(new QLineEdit(qs(last.dump.path)), "scanDump")), m_isolation(new QComboBox),
      m_fromTests(new QCheckBox(tr("The log is of a test suite, which wraps each test in a transaction")))
{
    setWindowTitle(tr("Scan a query log"));
    setMinimumWidth(640);
    m_logField->setPlaceholderText(tr("A general log, or a slow log with long_query_time = 0"));
    m_dumpField->setPlaceholderText(tr("From mysqldump --routines, with or without rows"));
    m_isolation->addItem(tr("As the log shows, or else the server's default"), "");
    for (const auto* level : {"READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"})
        m_isolation->addItem(tr("As the log shows, or else %1").arg(level), level);
    m_isolation->setCurrentIndex(std::max(0, m_isolation->findData(last.isolation)));
    m_fromTests->setChecked(last.fromTests);
    auto* form = new QFormLayout;
    const auto addField = [&](const QString& label, QWidget* field, QWidget* button) {
        field->setAccessibleName(label);
        form->addRow(label, button ? makeRow({field, button}) : makeRow({field}));
    };
    addField(tr("Query log"), m_logField, makeButton(tr("Choose…"), this, [this] {
                 if (const auto files = askForTextFiles(this, tr("Query log")); !files.empty())
                     m_logField->setText(pathsOf(m_logs = files));
             }));
    addField(tr("Dump"), m_dumpField, makeButton(tr("Choose…"), this, [this] {
                 if (const auto files = askForTextFiles(this, tr("Dump")); !files.empty()) {
                     m_dumpEncoding = files.front().encoding;
                     m_dumpField->setText(qs(files.front().path));
                 }
             }));
    addField(tr("Isolation"), m_isolation, nullptr);
    form->addRow(QString(), m_fromTests);
    auto* start = named(makeButton(
                            tr("Scan"), this, [this] { accept(); }, "primary"),
                        "startScan");
    start->setDefault(true);
    auto* column = makeColumn(this, 18, 14);
    column->addWidget(makeLabel(tr("Give it a log in which nothing went wrong. It runs those transactions against each "
                                   "other in a sandbox, and shows the deadlocks that they can have.")));
    column->addLayout(form);
    column->addLayout(makeRow({nullptr, makeButton(tr("Cancel"), this, [this] { reject(); }), start}));
    const auto check = [this, start] {
        start->setEnabled(!m_logField->text().isEmpty() && !m_dumpField->text().isEmpty());
    };
    connect(m_logField, &QLineEdit::textEdited, this, [this](const QString& path) { m_logs = {path.toStdString()}; });
    for (auto* field : {m_logField, m_dumpField})
        connect(field, &QLineEdit::textChanged, this, check);
    check();
}

std::optional<ScanInput> ScanDialog::ask(QWidget* parent, const ScanInput& last)
{
    ScanDialog dialog(parent, last);
    if (dialog.exec() != Accepted)
        return std::nullopt;
    return ScanInput{dialog.m_logs,
                     {dialog.m_dumpField->text().toStdString(), dialog.m_dumpEncoding},
                     dialog.m_isolation->currentData().toString(),
                     dialog.m_fromTests->isChecked()};
}

} // namespace lockscope::ui
