#include "core/server/tls_probe.h"

#include "core/base/platform/files.h"
#include "core/server/connection.h"

#include <QDir>
#include <QNetworkProxy>
#include <QSslConfiguration>
#include <QSslSocket>
#include <QtEndian>

#include <errmsg.h>

namespace lockscope {
namespace {

constexpr int probeMilliseconds = 10'000;
constexpr quint32 protocol41Flag = 0x200;
constexpr quint32 tlsFlag = 0x800;

QList<QSslCertificate> authoritiesOf(const Endpoint& endpoint)
{
    Strings files;
    if (!endpoint.tlsCa.empty())
        files.push_back(endpoint.tlsCa);
    if (!endpoint.tlsCaFolder.empty())
        for (const auto& file : QDir(QString::fromStdString(endpoint.tlsCaFolder)).entryInfoList(QDir::Files))
            files.push_back(file.filePath().toStdString());
    QList<QSslCertificate> authorities;
    for (const auto& path : files) {
        platform::requireReadable(path);
        if (QFile file(QString::fromStdString(path)); file.open(QFile::ReadOnly))
            authorities += QSslCertificate::fromDevice(&file);
    }
    if (authorities.empty())
        throw CertificateError(0, say("{} holds no certificate in PEM format.",
                                      endpoint.tlsCa.empty() ? endpoint.tlsCaFolder : endpoint.tlsCa));
    return authorities;
}

QByteArray readBytes(QSslSocket& socket, qint64 count)
{
    while (socket.bytesAvailable() < count)
        if (!socket.waitForReadyRead(probeMilliseconds))
            throw ConnectionError(CR_SERVER_LOST, socket.errorString().toStdString());
    return socket.read(count);
}

/// The greeting has the protocol's version, the server's, 13 bytes for the login, and then what the server can do.
bool greetsWithTls(QSslSocket& socket)
{
    const auto header = readBytes(socket, 4);
    const auto greeting =
        header[3] == 0 && header[2] == 0 ? readBytes(socket, qFromLittleEndian<quint16>(header.data())) : QByteArray();
    if (greeting.size() > 3 && greeting.startsWith('\xFF'))
        throw ConnectionError(qFromLittleEndian<quint16>(greeting.data() + 1), greeting.mid(3).toStdString());
    const auto flags = greeting.indexOf('\0') + 14;
    if (!greeting.startsWith('\x0A') || flags + 2 > greeting.size())
        throw ConnectionError(CR_SERVER_HANDSHAKE_ERR, say("What answers there is no MySQL or MariaDB server"));
    return (qFromLittleEndian<quint16>(greeting.data() + flags) & tlsFlag) != 0;
}

QByteArray tlsRequest()
{
    constexpr char length = 32;
    constexpr char utf8mb4 = 45;
    QByteArray packet(4 + length, '\0');
    packet[0] = length;
    packet[3] = 1;
    qToLittleEndian(protocol41Flag | tlsFlag, packet.data() + 4);
    packet[12] = utf8mb4;
    return packet;
}

void requireTrusted(const Endpoint& endpoint, const QList<QSslError>& errors)
{
    const auto isAboutName = [](const QSslError& error) { return error.error() == QSslError::HostNameMismatch; };
    if (const auto* error = findIf(errors, std::not_fn(isAboutName)); error && endpoint.tls >= TlsMode::VerifyCa)
        throw CertificateError(CR_SSL_CONNECTION_ERROR,
                               say("{}. The server's certificate has to be valid, and signed by the authority that "
                                   "ssl-ca names. ssl-mode REQUIRED encrypts without checking it",
                                   error->errorString().toStdString()));
    if (findIf(errors, isAboutName) && endpoint.tls == TlsMode::VerifyIdentity)
        throw CertificateError(CR_SSL_CONNECTION_ERROR,
                               say("The server's certificate does not name {}. Use a name that it has, or ssl-mode "
                                   "VERIFY_CA, which checks only the authority",
                                   endpoint.host));
}

} // namespace

std::string probeTls(const Endpoint& endpoint, const std::string& address, int port)
{
    QSslSocket socket;
    auto configuration = socket.sslConfiguration();
    if (endpoint.tls < TlsMode::VerifyCa)
        configuration.setCaCertificates({});
    else if (!endpoint.tlsCa.empty() || !endpoint.tlsCaFolder.empty())
        configuration.setCaCertificates(authoritiesOf(endpoint));
    socket.setSslConfiguration(configuration);
    socket.setPeerVerifyName(QString::fromStdString(endpoint.host));
    // The client library knows no proxy, and has to meet the same server.
    socket.setProxy(QNetworkProxy::NoProxy);
    socket.connectToHost(QString::fromStdString(address), static_cast<quint16>(port));
    if (!socket.waitForConnected(probeMilliseconds))
        throw ConnectionError(socket.error() == QSslSocket::HostNotFoundError ? CR_UNKNOWN_HOST : CR_CONNECTION_ERROR,
                              socket.errorString().toStdString());
    if (!greetsWithTls(socket)) {
        if (endpoint.tls == TlsMode::Preferred)
            return "";
        throw CertificateError(CR_SSL_CONNECTION_ERROR, say("The server has no TLS, which this ssl-mode requires"));
    }
    socket.write(tlsRequest());
    socket.waitForBytesWritten(probeMilliseconds);
    // They are judged below, by the mode.
    socket.ignoreSslErrors();
    socket.startClientEncryption();
    if (!socket.waitForEncrypted(probeMilliseconds))
        throw ConnectionError(CR_SSL_CONNECTION_ERROR,
                              say("The server offers TLS, but the handshake failed ({}). It may have only versions "
                                  "before TLS 1.2; ssl-mode DISABLED connects without encryption",
                                  socket.errorString().toStdString()));
    requireTrusted(endpoint, socket.sslHandshakeErrors());
    return socket.peerCertificate().digest(QCryptographicHash::Sha1).toHex().toStdString();
}

} // namespace lockscope
