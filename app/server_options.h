#pragma once

#include "app/command.h"

namespace lockscope::app {

/// The options that name a server of the user's.
std::vector<Option> connectionOptions();
/// Those, and the choice of a sandbox.
std::vector<Option> serverOptions();

/// The program's arguments, with the mysql client's `-pSECRET` and bare `--password` in a form that the parser takes.
/// Passwords are wiped from `argv`, where `ps` would show them.
Strings takeArguments(int argc, char** argv);

/// The server that the mysql client would reach with these options, its option files included.
Endpoint ownServer(const Invocation& invocation);

/// The user's own server, if the options name one.
std::optional<Server> namedServer(const Invocation& invocation);

/// The user's own server, or else a new sandbox: the one that the options name, or the one most like `wanted`.
Server serverFor(const Invocation& invocation, std::string_view wanted = {});

} // namespace lockscope::app
