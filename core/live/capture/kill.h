#pragma once

#include "core/live/capture/sessions.h"

namespace lockscope {

enum class KillScope { Query, Connection };

/// What would be rolled back or freed, in sentences.
Strings killConsequences(const LiveSession& session, KillScope scope);

/// The statement that lets the account kill the sessions of others.
std::string grantToKill(const Capabilities& capabilities);

/// Kills only after checking that the session is still in the transaction, or the statement, in which it was `seen`.
/// Throws Error otherwise. This is the only part of a capture that changes anything on the server.
void killSession(const Endpoint& endpoint, const LiveSession& seen, KillScope scope, const std::stop_token& stop = {});

} // namespace lockscope
