#include "core/server/route.h"

#include "core/base/platform/files.h"
#include "core/server/connection.h"
#include "core/server/tls_probe.h"

#include <map>
#include <mutex>

namespace lockscope {
namespace {

/// A server counts each handshake without a login against the client's host, so there is one for many connections.
class Fingerprints {
public:
    std::optional<std::string> find(const Endpoint& endpoint)
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = m_known.find(keyOf(endpoint));
        return found == m_known.end() ? std::nullopt : std::optional(found->second);
    }
    void set(const Endpoint& endpoint, const std::optional<std::string>& fingerprint)
    {
        const std::scoped_lock lock(m_mutex);
        if (fingerprint)
            m_known[keyOf(endpoint)] = *fingerprint;
        else
            m_known.erase(keyOf(endpoint));
    }

private:
    static Strings keyOf(const Endpoint& endpoint)
    {
        return {endpoint.display(), std::to_string(static_cast<int>(endpoint.tls)), endpoint.tlsCa,
                endpoint.tlsCaFolder};
    }

    std::mutex m_mutex;
    std::map<Strings, std::string> m_known;
};

Fingerprints& fingerprints()
{
    static Fingerprints known;
    return known;
}

void requirePlainNames(const Endpoint& endpoint)
{
    for (const auto* part : {&endpoint.host, &endpoint.socket, &endpoint.tlsCa, &endpoint.tlsCaFolder,
                             &endpoint.tlsCertificate, &endpoint.tlsKey})
        if (part->find_first_of(part == &endpoint.host ? ";={},/" : ";={}") != std::string::npos)
            throw ConnectionError(0, say("'{}' has a character, such as ';' or '=', that the client library would read "
                                         "as an option. Use a name without it",
                                         *part));
}

std::string allowedPlugins(const Endpoint& endpoint)
{
    // These never send the password as it is, unless inside TLS or over a local socket.
    const std::string safe = "mysql_native_password,caching_sha2_password,sha256_password,client_ed25519,parsec,"
                             "auth_gssapi_client,mysql_old_password,dummy_fallback_auth";
    return endpoint.sendsClearPassword ? safe + ",mysql_clear_password,dialog" : safe;
}

std::string tlsOptions(const Endpoint& endpoint, const std::string& fingerprint)
{
    const bool verifies = endpoint.tls >= TlsMode::VerifyCa;
    // At the near end of a tunnel, the library would look for the wrong name.
    const bool checksName = endpoint.tls == TlsMode::VerifyIdentity && !endpoint.openTunnel;
    auto options = fmt::format(";ssl_enforce=1;ssl_verify_server_cert={:d}", checksName);
    for (const auto& [name, path] : {std::pair<const char*, std::string>("ssl_ca", verifies ? endpoint.tlsCa : ""),
                                     {"ssl_cert", endpoint.tlsCertificate},
                                     {"ssl_key", endpoint.tlsKey}}) {
        if (path.empty())
            continue;
        platform::requireReadable(path);
        options += fmt::format(";{}={}", name, path);
    }
    if (verifies && !endpoint.tlsCaFolder.empty())
        options += ";ssl_capath=" + endpoint.tlsCaFolder;
    return fingerprint.empty() ? options : options + ";ssl_fp=" + fingerprint;
}

} // namespace

Route routeTo(const Endpoint& endpoint, const std::stop_token& stop)
{
    using Level = Security::Level;
    requirePlainNames(endpoint);
    const bool tunnelled = endpoint.openTunnel != nullptr;
    const bool bySocket = !tunnelled && endpoint.usesSocket();
    Route route{.port = tunnelled ? endpoint.openTunnel(stop) : endpoint.port,
                .socket = bySocket ? endpoint.socket : "",
                .security = {bySocket ? Level::Socket : Level::Plain, tunnelled, endpoint.tls != TlsMode::Disabled}};
    const bool byName = endpoint.host != "localhost" || endpoint.tls == TlsMode::VerifyIdentity;
    const auto address = bySocket ? "localhost" : tunnelled || !byName ? "127.0.0.1" : endpoint.host;

    std::string fingerprint;
    if (endpoint.tls != TlsMode::Disabled && !bySocket) {
        const auto known = fingerprints().find(endpoint);
        route.remembered = known.has_value();
        fingerprint = known ? *known : probeTls(endpoint, address, route.port);
        fingerprints().set(endpoint, fingerprint);
    }
    route.address = address;
    route.fingerprint = fingerprint;
    const bool encrypts = !fingerprint.empty() || endpoint.tls >= TlsMode::Required;
    if (encrypts)
        route.security.level = endpoint.tls == TlsMode::VerifyIdentity ? Level::IdentityVerified
                               : endpoint.tls == TlsMode::VerifyCa     ? Level::AuthorityVerified
                                                                       : Level::Encrypted;
    route.connectionString =
        fmt::format("host={};port={}{};restricted_auth={}{}", address, route.port, bySocket ? "" : ";protocol=1",
                    allowedPlugins(endpoint),
                    encrypts ? tlsOptions(endpoint, fingerprint) : ";ssl_verify_server_cert=0;ssl_enforce=0");
    return route;
}

void forgetRoute(const Endpoint& endpoint)
{
    fingerprints().set(endpoint, std::nullopt);
}

} // namespace lockscope
