#pragma once

#include "core/server/endpoint.h"

#include <memory>

class QIODevice;
class QObject;
class QSslSocket;

namespace lockscope::attach {

/// Where the relay finds its server.
struct Target {
    std::string socket; ///< Used instead of the address when set.
    std::string address;
    int port = 0;
    std::string fingerprint; ///< Of the certificate that LockScope's own connection has checked. Empty without TLS.
    std::string certificate;
    std::string key;
};

/// The relay's connection to the server for one client. Where the server is reached with TLS, it starts that on the
/// client's behalf, and sends nothing until it has seen the expected certificate.
class Upstream {
public:
    /// `context` owns the socket, and both functions are called only while it lives.
    Upstream(const Target& target, QObject* context, const std::function<void(std::string_view)>& received,
             const std::function<void()>& lost);

    void send(std::string packet);
    /// For whole packets on their way to the client.
    std::string forClient(std::string packets) const;
    void close();

private:
    void startTls(std::string login);

    const Target& m_target;
    QIODevice* m_device = nullptr;
    QSslSocket* m_tcp = nullptr;
    /// Asking for TLS takes a packet of its own, so during the login the server counts one more than the client.
    enum class Login { Plain, NotBegun, UnderWay } m_login = Login::Plain;
    bool m_hasSentCommand = false;
};

} // namespace lockscope::attach
