#pragma once

#include "core/live/connect/client_options.h"

/// Saved connections. Their file never holds a password; the system's keychain does. All of this throws Error.
namespace lockscope::profiles {

Strings names();
/// Without its password.
ClientOptions load(const std::string& name);
/// Leaves the password out.
void save(const std::string& name, ClientOptions options);
void remove(const std::string& name);

/// Whether the profile's password is in the keychain, or has to be asked for.
inline constexpr auto inKeychain = "keychain";
inline constexpr auto askPassword = "ask-password";

// These belong to the main thread, and run its event loop while the keychain answers.
std::string readPassword(const std::string& name);
void writePassword(const std::string& name, const std::string& password);

} // namespace lockscope::profiles
