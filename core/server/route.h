#pragma once

#include "core/server/endpoint.h"

namespace lockscope {

/// How the client library has to be called so that it does what an endpoint's TLS mode promises. On its own it either
/// checks everything, or goes on without TLS in silence and may then send the password in clear. So the certificate is
/// checked first, in a handshake without credentials, and the library is held to that very certificate.
struct Route {
    std::string connectionString;
    int port = 0;
    std::string socket;
    Security security;
    bool remembered = false; ///< It rests on the handshake for an earlier connection.
    std::string address;
    std::string fingerprint; ///< Of the certificate that has been checked; empty without TLS.
};

/// Opens the tunnel, if there is one. Throws Error.
Route routeTo(const Endpoint& endpoint, const std::stop_token& stop);
/// After a connection has failed: the server may have another certificate now.
void forgetRoute(const Endpoint& endpoint);

} // namespace lockscope
