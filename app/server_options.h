#pragma once

#include "app/command.h"

namespace lockscope::app {

std::vector<Option> serverOptions();

/// The user's own server, if the options name one.
std::optional<Server> namedServer(const Invocation& invocation);

/// The user's own server, or else a new sandbox.
Server serverFor(const Invocation& invocation);

} // namespace lockscope::app
