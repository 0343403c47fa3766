#include "ui/window/server_button.h"

#include "ui/connect/connection_dialog.h"
#include "ui/widgets/parts.h"

#include <QMenu>

namespace lockscope::ui {

ServerButton::ServerButton(Servers& servers) : m_servers(servers)
{
    setObjectName("serverButton");
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setPopupMode(InstantPopup);
    setFocusPolicy(Qt::TabFocus);
    setMenu(new QMenu(this));
    connect(&servers, &Servers::described, this, &ServerButton::describe);
    describe();
}

void ServerButton::describe()
{
    const auto& own = m_servers.own();
    const auto& version = m_servers.version();
    setToolTip(own ? plainTip(own->worker.tested.description()) : tr("The server on which scenarios run"));
    setIcon(ui::icon("server", own ? Tone::Warning : Tone::Neutral));
    setText((own       ? withoutMnemonic(oneLine(elide(own->worker.display(), 24) + " " + own->worker.tested.label()))
             : version ? tr("Sandbox: %1").arg(qs(version->name()))
                       : tr("Sandbox")) +
            " ▾");
    for (auto* action : menu()->actions()) {
        menu()->removeAction(action);
        action->deleteLater();
    }
    for (const auto& server : m_servers.installed()) {
        const auto id = server.version.id();
        auto* action = menu()->addAction(tr("Sandbox: %1").arg(qs(server.version.name())), this,
                                         [this, id] { m_servers.useSandbox(id); });
        named(action, qs(id))->setCheckable(true);
        action->setChecked(!own && version && version->id() == id);
    }
    menu()->addSeparator();
    auto* other = menu()->addAction(tr("Your own server…"), this, [this] {
        if (const auto endpoint = ConnectionDialog::ask(window()))
            m_servers.useOwn(Server::at(*endpoint));
    });
    named(other, "ownServer");
}

} // namespace lockscope::ui
