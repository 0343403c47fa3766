#include "core/search/attach/relay.h"

#include "core/base/model/error.h"

#include <QEventLoop>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace lockscope::attach {

Relay::Relay(Target target, const std::vector<int>& ports)
    : m_target(std::move(target)), m_loop(std::make_unique<QEventLoop>()), m_heartbeat(std::make_unique<QTimer>())
{
    m_heartbeat->start(1);
    for (const int port : ports) {
        auto& entrance = *m_entrances.emplace_back(std::make_unique<QTcpServer>());
        if (!entrance.listen(QHostAddress::LocalHost, static_cast<quint16>(port)))
            throw Error(say("Cannot listen on port {} of 127.0.0.1: {}", port, entrance.errorString().toStdString()));
        QObject::connect(&entrance, &QTcpServer::newConnection, &entrance,
                         [this, number = m_entrances.size() - 1] { accept(number); });
    }
}

Relay::~Relay()
{
    for (auto& link : m_links) {
        link.client->blockSignals(true);
        link.server->close();
    }
}

int Relay::port(std::size_t entrance) const
{
    return m_entrances.at(entrance)->serverPort();
}

void Relay::accept(std::size_t entrance)
{
    while (auto* client = m_entrances[entrance]->nextPendingConnection()) {
        auto& link = m_links.emplace_back(Link{.entrance = entrance, .client = client});
        client->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        QObject::connect(client, &QIODevice::readyRead, client, [this, &link] {
            const auto bytes = link.client->readAll();
            link.conversation.receiveFromClient({bytes.data(), static_cast<std::size_t>(bytes.size())});
            m_refusedTls |= link.conversation.demandsTls();
            if (link.conversation.demandsTls())
                link.client->abort();
            else
                forward(link);
        });
        const auto close = [&link] {
            link.held.reset();
            if (std::exchange(link.closed, true))
                return;
            link.client->disconnectFromHost();
            link.server->close();
        };
        QObject::connect(client, &QTcpSocket::disconnected, client, close);
        link.server.emplace(
            m_target, client, [this, &link](std::string_view bytes) { receiveFromServer(link, bytes); }, close);
    }
}

void Relay::receiveFromServer(Link& link, std::string_view bytes)
{
    const bool wasAnswering = link.conversation.isAnswering();
    link.keptAnswer += link.server->forClient(link.conversation.receiveFromServer(bytes));
    if (answered && wasAnswering && !link.conversation.isAnswering())
        answered(link);
    if (!link.keepsAnswer)
        passAnswer(link);
}

void Relay::forward(Link& link)
{
    while (!link.closed && !link.held && link.conversation.hasNextPacket()) {
        if (auto statement = link.conversation.nextStatement(); !statement.empty() && holds && holds(link, statement))
            link.held = std::move(statement);
        else
            link.server->send(link.conversation.takeNextPacket());
    }
}

void Relay::release(Link& link)
{
    if (std::exchange(link.held, std::nullopt))
        link.server->send(link.conversation.takeNextPacket());
    forward(link);
}

void Relay::passAnswer(Link& link)
{
    link.keepsAnswer = false;
    if (!link.keptAnswer.empty() && link.client->isOpen()) {
        link.client->write(link.keptAnswer.data(), std::ssize(link.keptAnswer));
        link.client->flush();
    }
    link.keptAnswer.clear();
    forward(link);
}

void Relay::pump(std::chrono::milliseconds patience)
{
    if (m_heartbeat->intervalAsDuration() != patience)
        m_heartbeat->start(patience);
    m_loop->processEvents(QEventLoop::WaitForMoreEvents);
}

void Relay::rollBackOpen()
{
    for (auto& link : m_links) {
        if (!link.conversation.inTransaction() || link.closed || link.conversation.awaitsAnswer() ||
            link.conversation.hasNextPacket())
            continue;
        link.keepsAnswer = true;
        link.conversation.receiveFromClient(queryPacket("ROLLBACK"));
        link.server->send(link.conversation.takeNextPacket());
        while (link.conversation.awaitsAnswer() && !link.closed)
            pump();
        link.keptAnswer.clear();
        passAnswer(link);
    }
}

void Relay::forgetClosed()
{
    m_links.remove_if([](const Link& link) {
        if (link.closed) {
            link.client->blockSignals(true);
            delete link.client;
        }
        return link.closed;
    });
}

} // namespace lockscope::attach
