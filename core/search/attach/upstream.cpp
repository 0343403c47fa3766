#include "core/search/attach/upstream.h"

#include "core/input/trace/binary_values.h"
#include "core/search/attach/conversation.h"

#include <QLocalSocket>
#include <QSslSocket>

namespace lockscope::attach {
namespace {

constexpr std::size_t sequenceByte = 3;

/// caching_sha2_password does so until the account's first login after the server has started.
bool asksForWholePassword(std::string_view packets)
{
    return packets.size() == 6 && packets.ends_with("\x01\x04");
}

/// The server sees a secure connection and the client a plain one, so they would not agree on how the password is sent,
/// and the server would deny access.
std::string refusalOfLogin(char sequence)
{
    const auto error =
        std::string("\xFF\x15\x04#28000") + say("LockScope cannot pass on this account's first login since the server "
                                                "started. Log in with it once directly, and try again.");
    return packetOf(error, sequence);
}

} // namespace

Upstream::Upstream(const Target& target, QObject* context, const std::function<void(std::string_view)>& received,
                   const std::function<void()>& lost)
    : m_target(target), m_login(target.fingerprint.empty() ? Login::Plain : Login::NotBegun)
{
    if (target.socket.empty()) {
        m_device = m_tcp = new QSslSocket(context);
        QObject::connect(m_tcp, &QAbstractSocket::disconnected, context, lost, Qt::QueuedConnection);
        QObject::connect(m_tcp, &QAbstractSocket::errorOccurred, context, lost, Qt::QueuedConnection);
        QObject::connect(m_tcp, &QAbstractSocket::connected, context,
                         [tcp = m_tcp] { tcp->setSocketOption(QAbstractSocket::LowDelayOption, 1); });
        m_tcp->connectToHost(QString::fromStdString(target.address), static_cast<quint16>(target.port));
    } else {
        auto* local = new QLocalSocket(context);
        m_device = local;
        QObject::connect(local, &QLocalSocket::errorOccurred, context, lost, Qt::QueuedConnection);
        local->connectToServer(QString::fromStdString(target.socket));
    }
    QObject::connect(m_device, &QIODevice::readyRead, context, [device = m_device, received] {
        const auto bytes = device->readAll();
        received({bytes.data(), static_cast<std::size_t>(bytes.size())});
    });
}

void Upstream::startTls(std::string login)
{
    constexpr std::size_t requestSize = 32;
    constexpr std::size_t tlsByte = 5;
    constexpr char tlsBit = 0x08;
    if (login.size() < 4 + requestSize)
        return close();
    login[tlsByte] |= tlsBit;
    const auto request = std::string{requestSize, 0, 0, 1} + login.substr(4, requestSize);
    m_tcp->write(request.data(), std::ssize(request));
    m_tcp->flush();
    ++login[sequenceByte];
    QObject::connect(m_tcp, &QSslSocket::encrypted, m_tcp, [tcp = m_tcp, login, expected = m_target.fingerprint] {
        if (tcp->peerCertificate().digest(QCryptographicHash::Sha1) ==
            QByteArray::fromHex(QByteArray::fromStdString(expected)))
            tcp->write(login.data(), std::ssize(login));
        else
            tcp->abort();
    });
    if (!m_target.certificate.empty()) {
        m_tcp->setLocalCertificate(QString::fromStdString(m_target.certificate));
        m_tcp->setPrivateKey(QString::fromStdString(m_target.key));
    }
    m_tcp->setPeerVerifyMode(QSslSocket::QueryPeer);
    m_tcp->startClientEncryption();
}

void Upstream::send(std::string packet)
{
    if (!m_device->isOpen())
        return;
    if (m_login == Login::NotBegun) {
        m_login = Login::UnderWay;
        return startTls(std::move(packet));
    }
    m_hasSentCommand |= packet[sequenceByte] == 0;
    if (m_login == Login::UnderWay && packet[sequenceByte] == 0)
        m_login = Login::Plain;
    else if (m_login == Login::UnderWay)
        ++packet[sequenceByte];
    m_device->write(packet.data(), std::ssize(packet));
    m_tcp ? m_tcp->flush() : static_cast<QLocalSocket*>(m_device)->flush();
}

std::string Upstream::forClient(std::string packets) const
{
    for (std::size_t at = 0; m_login == Login::UnderWay && at < packets.size();
         at += 4 + trace::EventBytes(std::string_view(packets).substr(at)).number(3))
        --packets[at + sequenceByte];
    const bool isSecure = !m_target.socket.empty() || !m_target.fingerprint.empty();
    if (!m_hasSentCommand && isSecure && asksForWholePassword(packets))
        return refusalOfLogin(packets[sequenceByte]);
    return packets;
}

void Upstream::close()
{
    m_device->blockSignals(true);
    m_device->close();
}

} // namespace lockscope::attach
