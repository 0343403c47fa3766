#pragma once

#include "core/model/text.h"

#include <stop_token>

namespace lockscope {

/// There is nothing in between: asked for TLS without verification, the client library goes on without TLS when the
/// server has none, and then sends the password in clear.
enum class TlsMode { Disabled, VerifyIdentity };

/// Where a server is, and who to be there.
struct Endpoint {
    std::string host = "localhost";
    int port = 3306;
    std::string socket; ///< Used instead of host and port when set.
    std::string user;
    std::string password;
    TlsMode tls = TlsMode::Disabled;
    std::string tlsCa; ///< Empty for the system's authorities.
    std::string tlsCertificate;
    std::string tlsKey;
    bool tcp = false; ///< Otherwise `localhost` with the usual port means the default socket.
    std::string gateway;
    /// Set when the server is behind `gateway`. Gives the local port that leads there.
    std::function<int(const std::stop_token&)> openTunnel;

    /// `user@host:port`, never with the password.
    std::string display() const;
};

} // namespace lockscope
