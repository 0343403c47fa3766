#include "core/server/endpoint.h"

#include "core/model/error.h"

#include <QUrl>
#include <QUrlQuery>

#include <map>

namespace lockscope {
namespace {

TlsMode tlsModeNamed(std::string_view name)
{
    const auto mode = replaceAll(upper(name), "-", "_");
    if (mode == "DISABLED")
        return TlsMode::Disabled;
    if (mode == "VERIFY_IDENTITY")
        return TlsMode::VerifyIdentity;
    throw Error(say("The TLS mode {} cannot be honoured: this client library either checks both the certificate and "
                    "the host name, or may fall back to plain text. Use VERIFY_IDENTITY with ssl-ca, or DISABLED.",
                    name));
}

} // namespace

std::string Endpoint::display() const
{
    return socket.empty() ? fmt::format("{}@{}:{}", user, host, port) : fmt::format("{}@{}", user, socket);
}

bool applyClientOption(Endpoint& endpoint, std::string_view name, const std::string& value)
{
    static const std::map<std::string, std::string Endpoint::*> texts{
        {"host", &Endpoint::host},         {"socket", &Endpoint::socket}, {"user", &Endpoint::user},
        {"password", &Endpoint::password}, {"ssl-ca", &Endpoint::tlsCa},  {"ssl-cert", &Endpoint::tlsCertificate},
        {"ssl-key", &Endpoint::tlsKey}};
    const auto option = replaceAll(lower(name), "_", "-");
    if (const auto text = texts.find(option); text != texts.end()) {
        endpoint.*text->second = value;
        if (option.starts_with("ssl-"))
            endpoint.tls = TlsMode::VerifyIdentity;
    } else if (option == "port") {
        constexpr int lastPort = 65535;
        endpoint.port = toNumber<int>(value).value_or(0);
        if (endpoint.port < 1 || endpoint.port > lastPort)
            throw Error(say("'{}' is not a port number.", value));
    } else if (option == "ssl-mode") {
        endpoint.tls = tlsModeNamed(value);
    } else if (option == "ssl" || option == "ssl-verify-server-cert") {
        if (value != "0" && !sameName(value, "off") && !sameName(value, "false"))
            endpoint.tls = TlsMode::VerifyIdentity;
    } else {
        return false;
    }
    return true;
}

void applyServerUri(Endpoint& endpoint, const std::string& uri)
{
    const QUrl url(QString::fromStdString(uri));
    if (!url.isValid() || (url.scheme() != "mysql" && url.scheme() != "mariadb"))
        throw Error(say("The server's address has to look like mysql://user@host:3306. Write special characters in a "
                        "password as %XX."));
    const auto apply = [&](std::string_view name, const QString& value) {
        if (!value.isEmpty() && !applyClientOption(endpoint, name, value.toStdString()))
            throw Error(say("The server's address has an unknown option, '{}'.", name));
    };
    apply("host", url.host());
    apply("user", url.userName());
    apply("password", url.password());
    if (url.port() != -1) {
        apply("port", QString::number(url.port()));
        endpoint.socket.clear();
    }
    for (const auto& [name, value] : QUrlQuery(url).queryItems(QUrl::FullyDecoded))
        apply(name.toStdString(), value);
}

} // namespace lockscope
