#pragma once

#include "core/server/endpoint.h"

#include <memory>
#include <stop_token>

namespace lockscope {

class Sandbox;

/// A server to run scenarios on. Copies keep a sandbox alive.
struct Server {
    Endpoint observer; ///< Reads locks, and ends statements.
    Endpoint worker;   ///< Runs the user's SQL.
    std::shared_ptr<const Sandbox> sandbox;

    static Server startSandbox(std::string_view choice, const std::stop_token& stop = {}, const Strings& options = {});
    static Server at(const Endpoint& endpoint) { return {endpoint, endpoint}; }
};

} // namespace lockscope
