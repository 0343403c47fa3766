#include "ui/attach/attach_dialog.h"

#include "ui/connect/data_source.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/parts.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>
#include <QSpinBox>

namespace lockscope::ui {

AttachDialog::AttachDialog(QWidget* parent) : QDialog(parent)
{
    constexpr int usualPort = 13306;
    setWindowTitle(tr("Attach to an application"));
    setMinimumWidth(620);
    auto* source = new DataSource(tr("In the sandbox, empty or with a dump's tables"), tr("On a development server"));
    auto* port = named(new QSpinBox, "attachPort");
    port->setRange(0, UINT16_MAX);
    port->setSpecialValueText(tr("Any that is free"));
    port->setValue(QSettings().value("attachPort", usualPort).toInt());
    auto* command = named(new QLineEdit, "attachCommand");
    command->setPlaceholderText(tr("Optional. It gets the address in its environment"));
    auto* form = new QFormLayout;
    for (const auto& [label, field] : {std::pair<QString, QWidget*>(tr("Its database"), source),
                                       {tr("Port on 127.0.0.1"), port},
                                       {tr("Start it with"), command}}) {
        field->setAccessibleName(label);
        form->addRow(label, field);
    }
    auto* start =
        named(makeButton(
                  tr("Attach"), this,
                  [this, source, port, command] {
                      m_input = {{.port = port->value(),
                                  .server = source->server(),
                                  .database = source->database(),
                                  .command = command->text().trimmed().toStdString()},
                                 source->dump()};
                      const auto& server = m_input.options.server;
                      if (server && m_input.options.database.empty())
                          return source->findChild<QLineEdit*>("sourceDatabase")->setFocus();
                      if (server &&
                          !confirmed(
                              this, tr("Attach in front of this server?"),
                              tr("The application's statements will run on %1, and change its data. A held transaction "
                                 "keeps its locks there for as long as you hold it, so never do this in production.")
                                  .arg(qs(server->display())),
                              tr("It is a development server")))
                          return;
                      QSettings().setValue("attachPort", port->value());
                      accept();
                  },
                  "primary"),
              "startAttach");
    start->setDefault(true);
    auto* column = makeColumn(this, 18, 14);
    column->addWidget(makeLabel(tr("LockScope opens a port in front of a database. Point your application at it, and "
                                   "you can hold its sessions and send their statements one at a time.")));
    column->addLayout(form);
    column->addLayout(makeRow({nullptr, makeButton(tr("Cancel"), this, [this] { reject(); }), start}));
}

std::optional<AttachInput> AttachDialog::ask(QWidget* parent)
{
    AttachDialog dialog(parent);
    return dialog.exec() == Accepted ? std::optional(dialog.m_input) : std::nullopt;
}

} // namespace lockscope::ui
