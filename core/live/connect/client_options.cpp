#include "core/live/connect/client_options.h"

#include "core/base/model/error.h"
#include "core/base/platform/system.h"
#include "core/live/connect/ssh_tunnel.h"

#include <QUrl>
#include <QUrlQuery>

namespace lockscope {
namespace {

std::string valueOf(const ClientOptions& options, const std::string& name)
{
    const auto found = options.find(name);
    return found == options.end() ? "" : found->second;
}

bool meansOff(std::string_view value)
{
    return containsName({"0", "off", "false"}, value);
}

int portFor(const std::string& text)
{
    constexpr int lastPort = 65535;
    const int port = text.empty() ? 0 : toNumber<int>(text).value_or(-1);
    if (port < 0 || port > lastPort)
        throw Error(say("'{}' is not a port number.", text));
    return port == 0 ? Endpoint().port : port;
}

} // namespace

bool isOn(const ClientOptions& options, const std::string& name)
{
    return options.contains(name) && !meansOff(options.at(name));
}

TlsMode tlsModeFor(const ClientOptions& options)
{
    const auto name = replaceAll(upper(valueOf(options, "ssl-mode")), "-", "_");
    if (name.empty())
        return (valueOf(options, "ssl-ca") + valueOf(options, "ssl-capath") + valueOf(options, "ssl-cert")).empty()
                   ? TlsMode::Preferred
                   : TlsMode::VerifyIdentity;
    if (!has(tlsModeNames, name))
        throw Error(say("There is no ssl-mode '{}', only {}.", valueOf(options, "ssl-mode"),
                        listInWords(Strings(tlsModeNames.begin(), tlsModeNames.end()))));
    return static_cast<TlsMode>(std::ranges::find(tlsModeNames, name) - tlsModeNames.begin());
}

void setOption(ClientOptions& options, std::string_view name, std::string value)
{
    auto option = replaceAll(lower(name), "_", "-");
    if (option.starts_with("loose-"))
        option.erase(0, option.find('-') + 1);
    if (option.starts_with("skip-") || option.starts_with("disable-")) {
        option.erase(0, option.find('-') + 1);
        value = option == "password" ? "" : "0";
    }
    if (option == "ssl" || (option == "ssl-verify-server-cert" && !meansOff(value)))
        options["ssl-mode"] = meansOff(value) ? "DISABLED" : "VERIFY_IDENTITY";
    // The clients take any start of a name that is unique, and `pass` is common in old files.
    else if (option.size() >= 3 && std::string_view("password").starts_with(option))
        options["password"] = std::move(value);
    else
        options[option] = std::move(value);
}

void overlay(ClientOptions& options, const ClientOptions& later)
{
    // An authority that is named later asks for verification, whatever an earlier source had said.
    if (later.contains("ssl-ca") && !upper(valueOf(options, "ssl-mode")).starts_with("VERIFY"))
        options.erase("ssl-mode");
    if (later.contains("socket"))
        options.erase("protocol");
    for (const auto& [name, value] : later)
        options[name] = value;
}

ClientOptions optionsOfUri(const std::string& uri)
{
    const QUrl url(QString::fromStdString(uri).trimmed());
    if (!url.isValid() || url.hasFragment() || url.path().contains('@') ||
        (url.scheme() != "mysql" && url.scheme() != "mariadb"))
        throw Error(say("The server's address has to look like mysql://user@host:3306. Write special characters in a "
                        "password as %XX."));
    ClientOptions options;
    for (const auto& [name, value] :
         {std::pair("host", url.host()), {"user", url.userName()}, {"password", url.password()}})
        if (!value.isEmpty())
            options[name] = value.toStdString();
    if (url.port() != -1)
        options["port"] = std::to_string(url.port());
    for (const auto& [name, value] : QUrlQuery(url).queryItems(QUrl::FullyDecoded))
        setOption(options, name.toStdString(), value.toStdString());
    const Strings known{"host",
                        "port",
                        "user",
                        "password",
                        "socket",
                        "protocol",
                        "ssl-mode",
                        "ssl-ca",
                        "ssl-cert",
                        "ssl-key",
                        "ssh",
                        "ssl-capath",
                        "enable-cleartext-plugin"};
    for (const auto& option : options)
        if (!has(known, option.first))
            throw Error(say("The server's address has an unknown option, '{}'. It can have {}.", option.first,
                            listInWords(known)));
    if (options.contains("port") && !options.contains("socket"))
        options.emplace("protocol", "TCP");
    return options;
}

Endpoint endpointFor(const ClientOptions& options)
{
    const auto value = [&](const std::string& name) { return valueOf(options, name); };
    Endpoint endpoint{.host = value("host").empty() ? "localhost" : value("host"),
                      .port = portFor(value("port")),
                      .user = value("user").empty() ? platform::userName() : value("user"),
                      .password = value("password"),
                      .tls = tlsModeFor(options),
                      .tlsCa = value("ssl-ca"),
                      .tlsCaFolder = value("ssl-capath"),
                      .tlsCertificate = value("ssl-cert"),
                      .tlsKey = value("ssl-key"),
                      .sendsClearPassword = isOn(options, "enable-cleartext-plugin")};
    for (const auto* name : {"ssl-crl", "ssl-crlpath", "ssl-fp", "ssl-fplist"})
        if (endpoint.tls != TlsMode::Disabled && !value(name).empty())
            throw Error(say("The option {} cannot be honoured. Name the authority's certificate with ssl-ca.", name));
    if (endpoint.tls == TlsMode::VerifyCa && (endpoint.tlsCa + endpoint.tlsCaFolder).empty())
        throw Error(say("ssl-mode VERIFY_CA needs the authority's certificate. Name it with ssl-ca."));
    const auto protocol = upper(value("protocol"));
    if (!has(Strings{"", "TCP", "SOCKET"}, protocol))
        throw Error(say("The protocol has to be TCP or SOCKET, not '{}'.", value("protocol")));
    if (protocol == "SOCKET" && endpoint.host != "localhost")
        throw Error(say("A socket reaches only localhost, not {}.", endpoint.host));
    if (endpoint.host == "localhost" && protocol != "TCP")
        endpoint.socket = value("socket");
    if (!value("ssh").empty())
        routeThroughSsh(endpoint, value("ssh"));
    else if (endpoint.host == "localhost" && endpoint.socket.empty())
        endpoint.tcp = protocol == "TCP";
    return endpoint;
}

} // namespace lockscope
