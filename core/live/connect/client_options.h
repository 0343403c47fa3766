#pragma once

#include "core/server/endpoint.h"

#include <array>
#include <map>

namespace lockscope {

/// Options of the `mysql` client by their long names, such as `host` or `ssl-ca`, and our own `ssh`.
using ClientOptions = std::map<std::string, std::string>;

/// Sets one option, however the client lets it be spelled: `loose-`, `skip-`, `_` and `pass` are understood.
void setOption(ClientOptions& options, std::string_view name, std::string value);

/// Lays `later` over `options`, as the command line goes over an option file.
void overlay(ClientOptions& options, const ClientOptions& later);

/// Reads `mysql://user:password@host:port?socket=...&ssl-mode=...&ssh=...`. Throws Error, which never quotes it.
ClientOptions optionsOfUri(const std::string& uri);

bool isOn(const ClientOptions& options, const std::string& name);

/// In the order of TlsMode.
inline constexpr std::array<std::string_view, 5> tlsModeNames{"DISABLED", "PREFERRED", "REQUIRED", "VERIFY_CA",
                                                              "VERIFY_IDENTITY"};

/// Without `ssl-mode`, naming a certificate asks for the strictest mode. Throws Error for an unknown one.
TlsMode tlsModeFor(const ClientOptions& options);

/// Connects to nothing yet: a tunnel opens with the first connection. Throws Error for what cannot be honoured.
Endpoint endpointFor(const ClientOptions& options);

} // namespace lockscope
