#pragma once

#include "core/model/text.h"

namespace lockscope {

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

    /// `user@host:port`, never with the password.
    std::string display() const;
};

/// Reads `mysql://user:password@host:port?socket=...&ssl-mode=...&ssl-ca=...` over `endpoint`. Throws Error.
void applyServerUri(Endpoint& endpoint, const std::string& uri);

/// Applies one option of the `mysql` client, such as `host` or `ssl-ca`. Gives false for one that has no effect here.
bool applyClientOption(Endpoint& endpoint, std::string_view name, const std::string& value);

} // namespace lockscope
