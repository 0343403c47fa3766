#pragma once

#include "core/server/endpoint.h"

#include <memory>

struct st_mysql;

namespace lockscope {

/// A QMYSQL connection that has logged in, and whose native handle is ready for calls that do not block.
struct Login {
    std::shared_ptr<st_mysql> handle; ///< The connection closes with its last copy.
    Security security;
};

/// Throws ConnectionError, and Cancelled as soon as a stop is requested.
Login logIn(const Endpoint& endpoint, const std::stop_token& stop);

/// Whether trying again is of no use, and could get the account or the host locked out.
bool isRefusedLogin(const std::exception& error);

} // namespace lockscope
