#pragma once

#include "core/server/endpoint.h"

namespace lockscope {

/// One thing that LockScope needs of a server and an account.
struct Ability {
    enum class Result { Works, Limited, Fails, NotTried };

    Result result = Result::Works;
    std::string subject;
    std::string detail; ///< What was found, and the statement that would mend it.
};

std::string resultName(Ability::Result result);

struct Checkup {
    std::string server;
    Security security;
    std::vector<Ability> abilities;
    bool canCapture = false;
};

/// Connects and tries what a capture and a replay need, without changing anything. Throws Error if it cannot connect.
Checkup checkConnection(const Endpoint& endpoint, const std::stop_token& stop = {});

} // namespace lockscope
