#include "core/search/attach/relay.h"

#include "core/base/model/error.h"

#include <QEventLoop>
#include <QLocalSocket>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace lockscope::attach {
namespace {

template <typename Socket>
void sendNow(Socket& socket, const std::string& bytes)
{
    if (!bytes.empty() && socket.isOpen()) {
        socket.write(bytes.data(), std::ssize(bytes));
        socket.flush();
    }
}

} // namespace

Relay::Relay(std::string socket, std::size_t entrances)
    : m_socket(std::move(socket)), m_heartbeat(std::make_unique<QTimer>())
{
    m_heartbeat->start(1);
    for (std::size_t i = 0; i < entrances; ++i) {
        auto& entrance = *m_entrances.emplace_back(std::make_unique<QTcpServer>());
        if (!entrance.listen(QHostAddress::LocalHost))
            throw Error(say("No local port is free for the sandbox."));
        QObject::connect(&entrance, &QTcpServer::newConnection, &entrance, [this, i] { accept(i); });
    }
}

Relay::~Relay()
{
    for (const auto& link : m_links) {
        link.client->blockSignals(true);
        link.server->blockSignals(true);
    }
}

int Relay::port(std::size_t entrance) const
{
    return m_entrances.at(entrance)->serverPort();
}

void Relay::accept(std::size_t entrance)
{
    while (auto* client = m_entrances[entrance]->nextPendingConnection()) {
        auto& link =
            m_links.emplace_back(Link{.entrance = entrance, .client = client, .server = new QLocalSocket(client)});
        client->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        QObject::connect(client, &QIODevice::readyRead, client, [this, &link] {
            link.conversation.receiveFromClient(link.client->readAll().toStdString());
            m_refusedTls |= link.conversation.demandsTls();
            if (link.conversation.demandsTls())
                link.client->abort();
            else
                forward(link);
        });
        QObject::connect(link.server, &QIODevice::readyRead, client, [this, &link] {
            link.keptAnswer += link.conversation.receiveFromServer(link.server->readAll().toStdString());
            if (!link.keepsAnswer)
                passAnswer(link);
        });
        const auto close = [&link] {
            link.held.reset();
            if (std::exchange(link.closed, true))
                return;
            link.client->disconnectFromHost();
            link.server->disconnectFromServer();
        };
        QObject::connect(client, &QTcpSocket::disconnected, client, close);
        QObject::connect(link.server, &QLocalSocket::errorOccurred, client, close, Qt::QueuedConnection);
        link.server->connectToServer(QString::fromStdString(m_socket));
    }
}

void Relay::forward(Link& link)
{
    while (!link.closed && !link.held && link.conversation.hasNextPacket()) {
        if (auto statement = link.conversation.nextStatement(); !statement.empty() && holds && holds(link, statement))
            link.held = std::move(statement);
        else
            sendNow(*link.server, link.conversation.takeNextPacket());
    }
}

void Relay::release(Link& link)
{
    if (std::exchange(link.held, std::nullopt))
        sendNow(*link.server, link.conversation.takeNextPacket());
    forward(link);
}

void Relay::passAnswer(Link& link)
{
    link.keepsAnswer = false;
    sendNow(*link.client, std::exchange(link.keptAnswer, {}));
    forward(link);
}

void Relay::pump()
{
    QEventLoop(m_heartbeat.get()).processEvents(QEventLoop::WaitForMoreEvents);
}

void Relay::tidy()
{
    for (auto& link : m_links) {
        if (!link.conversation.inTransaction() || link.closed || link.conversation.awaitsAnswer() ||
            link.conversation.hasNextPacket())
            continue;
        link.keepsAnswer = true;
        link.conversation.receiveFromClient(queryPacket("ROLLBACK"));
        sendNow(*link.server, link.conversation.takeNextPacket());
        while (link.conversation.awaitsAnswer() && !link.closed)
            pump();
        link.keptAnswer.clear();
        passAnswer(link);
    }
    m_links.remove_if([](const Link& link) {
        if (link.closed) {
            link.server->blockSignals(true);
            link.client->blockSignals(true);
            delete link.client;
        }
        return link.closed;
    });
}

} // namespace lockscope::attach
