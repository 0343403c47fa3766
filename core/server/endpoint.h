#pragma once

#include "core/base/model/text.h"

#include <stop_token>

namespace lockscope {

/// The `--ssl-mode` values of the `mysql` client, from the weakest to the strictest.
enum class TlsMode { Disabled, Preferred, Required, VerifyCa, VerifyIdentity };

/// What protects a connection that has been made.
struct Security {
    enum class Level { Unknown, Socket, Plain, Encrypted, AuthorityVerified, IdentityVerified };

    Level level = Level::Unknown;
    bool tunnelled = false;
    bool tlsWanted = false;

    bool operator==(const Security&) const = default;
    /// A few words, such as `TLS, not verified`.
    std::string label() const;
    /// What that means, in a sentence or two.
    std::string description() const;
};

/// Where a server is, and who to be there.
struct Endpoint {
    std::string host = "localhost";
    int port = 3306;
    std::string socket; ///< Used instead of host and port when set.
    std::string user;
    std::string password;
    TlsMode tls = TlsMode::Disabled;
    std::string tlsCa; ///< With `tlsCaFolder`, empty for the system's authorities.
    std::string tlsCaFolder;
    std::string tlsCertificate;
    std::string tlsKey;
    bool sendsClearPassword = false; ///< If the server asks for it, as for a cloud's IAM token or for PAM.
    bool tcp = false;                ///< Otherwise `localhost` with the usual port means the default socket.
    std::string gateway;
    /// Set when the server is behind `gateway`. Gives the local port that leads there.
    std::function<int(const std::stop_token&)> openTunnel;
    Security tested; ///< As a test of the connection found it.

    /// `user@host:port`, never with the password.
    std::string display() const;
    bool usesSocket() const;
    /// Whether it is reached without leaving this machine.
    bool isLocal() const;
};

} // namespace lockscope
