#pragma once

#include "core/server/endpoint.h"

namespace lockscope {

/// Shakes hands with the server at this address, sends it no credentials, and checks its certificate as the endpoint's
/// mode asks. Gives the certificate's SHA-1 fingerprint, or nothing if the server has no TLS and the mode can do
/// without. Throws ConnectionError.
std::string probeTls(const Endpoint& endpoint, const std::string& address, int port);

} // namespace lockscope
