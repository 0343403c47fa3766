#include "core/server/endpoint.h"

namespace lockscope {

std::string Endpoint::display() const
{
    const auto place = socket.empty() ? fmt::format("{}@{}:{}", user, host, port) : fmt::format("{}@{}", user, socket);
    return gateway.empty() ? place : say("{} through {}", place, gateway);
}

bool Endpoint::usesSocket() const
{
    return !socket.empty() || (host == "localhost" && !tcp && port == Endpoint().port && tls < TlsMode::Required);
}

bool Endpoint::isLocal() const
{
    return gateway.empty() && (!socket.empty() || has(Strings{"localhost", "127.0.0.1", "::1"}, host));
}

std::string Security::label() const
{
    switch (level) {
    case Level::Unknown: return "";
    case Level::Socket: return say("Local socket");
    case Level::Plain: return tunnelled ? say("SSH tunnel, no TLS") : say("Not encrypted");
    case Level::Encrypted: return say("TLS, not verified");
    case Level::AuthorityVerified: return say("TLS, authority verified");
    case Level::IdentityVerified: return say("TLS, verified");
    }
    return "";
}

std::string Security::description() const
{
    switch (level) {
    case Level::Unknown: return "";
    case Level::Socket: return say("The connection does not leave this machine.");
    case Level::Plain:
        return (tlsWanted ? say("The server has no TLS.") : say("TLS is turned off.")) + " " +
               (tunnelled ? say("The way to the gateway is encrypted, and the rest is not.")
                          : say("Statements and keys can be read on their way."));
    case Level::Encrypted:
        return say("The connection is encrypted, but nothing proves that it reaches the right server. ssl-mode "
                   "VERIFY_IDENTITY would.");
    case Level::AuthorityVerified:
        return say(
            "The connection is encrypted, and the authority has signed the server's certificate. The host's name "
            "is not checked.");
    case Level::IdentityVerified:
        return say("The connection is encrypted, and the server's certificate is signed and names its host.");
    }
    return "";
}

} // namespace lockscope
