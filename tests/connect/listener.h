#pragma once

#include "core/base/model/text.h"

#include <QFile>
#include <QSslKey>
#include <QSslSocket>
#include <QTcpServer>

#include <future>
#include <thread>

namespace lockscope::test {

/// Greets clients on loopback as a server would, asks for their passwords, and keeps all that they say, decrypted.
class Listener {
public:
    /// `certificates` has one for each connection in turn, the last for all further ones; an empty one is no TLS.
    Listener(Strings certificates, std::string plugin)
        : m_certificates(std::move(certificates)), m_plugin(std::move(plugin))
    {
        std::promise<int> listening;
        auto future = listening.get_future();
        m_thread = std::jthread([this, listening = std::move(listening)](const std::stop_token& stop) mutable {
            Server server;
            server.listen(QHostAddress::LocalHost);
            listening.set_value(server.serverPort());
            for (std::size_t count = 0; !stop.stop_requested();)
                if (server.waitForNewConnection(10); server.descriptor >= 0)
                    serve(std::exchange(server.descriptor, -1),
                          m_certificates[std::min(count++, m_certificates.size() - 1)]);
        });
        port = future.get();
    }

    /// Stops listening.
    std::string heard()
    {
        m_thread = {};
        return m_heard;
    }

    int port = 0;

private:
    struct Server : QTcpServer {
        void incomingConnection(qintptr incoming) override { descriptor = incoming; }
        qintptr descriptor = -1;
    };

    void send(QSslSocket& socket, const std::string& body)
    {
        if (socket.state() != QSslSocket::ConnectedState)
            return;
        socket.write(QByteArray::fromStdString(std::string{static_cast<char>(body.size()), 0, 0, m_sequence++} + body));
        socket.waitForBytesWritten();
    }

    /// A packet without its header; empty once the client has gone.
    std::string receive(QSslSocket& socket)
    {
        const auto take = [&](qint64 count) {
            while (socket.bytesAvailable() < count && socket.waitForReadyRead()) {
            }
            return socket.read(count).toStdString();
        };
        const auto header = take(4);
        if (header.size() < 4)
            return "";
        m_sequence = static_cast<char>(header[3] + 1);
        const auto body = take(static_cast<unsigned char>(header[0]) + 256 * static_cast<unsigned char>(header[1]));
        m_heard += body;
        return body;
    }

    void serve(qintptr descriptor, const std::string& certificate)
    {
        using namespace std::string_literals;
        QSslSocket socket;
        // A buffer would swallow the start of the handshake, where that arrives together with the request for TLS.
        socket.setSocketDescriptor(descriptor, QSslSocket::ConnectedState,
                                   QIODevice::ReadWrite | QIODevice::Unbuffered);
        const std::string salt(20, 's');
        m_sequence = 0;
        send(socket, "\x0a"
                     "8.4.2\0\1\0\0\0"s +
                         salt.substr(0, 8) + "\0\xff"s + (certificate.empty() ? "\xf7" : "\xff") +
                         "\x2d\2\0\x3f\0\x15"s + std::string(10, '\0') + salt.substr(8) + "\0mysql_native_password\0"s);
        const auto first = receive(socket);
        if (constexpr std::size_t tlsRequest = 32; first.size() == tlsRequest) {
            QFile key(QString::fromStdString(certificate + ".key"));
            key.open(QFile::ReadOnly);
            socket.setPrivateKey(QSslKey(&key, QSsl::Rsa));
            socket.setLocalCertificate(QString::fromStdString(certificate));
            socket.setPeerVerifyMode(QSslSocket::VerifyNone);
            socket.startServerEncryption();
            if (!socket.waitForEncrypted() || receive(socket).empty())
                return;
        }
        send(socket, "\xfe" + m_plugin + '\0' + (m_plugin == "dialog" ? "\5Password: " : salt + '\0'));
        // caching_sha2_password: the password is not in the cache, so it has to be sent.
        if (!receive(socket).empty() && m_plugin == "caching_sha2_password") {
            send(socket, "\1\4");
            receive(socket);
        }
        send(socket, "\xff\x15\x04#28000Access denied");
    }

    Strings m_certificates;
    std::string m_plugin;
    std::string m_heard;
    char m_sequence = 0;
    std::jthread m_thread;
};

} // namespace lockscope::test
