#pragma once

#include "core/server/endpoint.h"

#include <map>

namespace lockscope {

/// Options of the `mysql` client by their long names, such as `host` or `ssl-ca`, and our own `ssh`.
using ClientOptions = std::map<std::string, std::string>;

/// Sets one option, however the client lets it be spelled: `loose-`, `skip-` and `_` are understood.
void setOption(ClientOptions& options, std::string_view name, std::string value);

/// Lays `later` over `options`, as the command line goes over an option file.
void overlay(ClientOptions& options, const ClientOptions& later);

/// Reads `mysql://user:password@host:port?socket=...&ssl-mode=...&ssh=...`. Throws Error, which never quotes it.
ClientOptions optionsOfUri(const std::string& uri);

/// Connects to nothing yet: a tunnel opens with the first connection. Throws Error for what cannot be honoured.
Endpoint endpointFor(const ClientOptions& options);

} // namespace lockscope
