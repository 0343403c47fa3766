#include "app/server_options.h"

#include "core/base/model/error.h"
#include "core/base/platform/system.h"
#include "core/live/connect/option_files.h"
#include "core/live/connect/profiles.h"
#include "core/server/connection.h"
#include "core/server/installed.h"

#include <array>
#include <cstring>

namespace lockscope::app {
namespace {

constexpr std::array clientFlags{
    "host",     "port",   "socket",   "protocol", "user", "password",   "ask-password",
    "ssl-mode", "ssl-ca", "ssl-cert", "ssl-key",  "ssh",  "ssl-capath", "enable-cleartext-plugin"};
constexpr std::array namingFlags{"server",
                                 "profile",
                                 "host",
                                 "port",
                                 "socket",
                                 "ssh",
                                 "login-path",
                                 "defaults-file",
                                 "defaults-extra-file",
                                 "defaults-group-suffix"};

ClientOptions typedOptions(const Invocation& invocation)
{
    ClientOptions typed;
    for (const auto* name : clientFlags)
        if (invocation.has(name))
            typed[name] = invocation.value(name);
    if (typed.contains("port") && !typed.contains("socket"))
        typed.emplace("protocol", "TCP");
    auto options = invocation.has("server") ? optionsOfUri(invocation.value("server")) : ClientOptions();
    overlay(options, typed);
    return options;
}

ClientOptions savedOptions(const Invocation& invocation, bool wantsPassword)
{
    if (!invocation.has("profile")) {
        Strings warnings;
        auto options = readDefaults({invocation.has("no-defaults"), invocation.value("defaults-file"),
                                     invocation.value("defaults-extra-file"), invocation.value("defaults-group-suffix"),
                                     invocation.value("login-path")},
                                    warnings);
        std::ranges::for_each(warnings, report);
        return options;
    }
    auto options = profiles::load(invocation.value("profile"));
    if (wantsPassword && options.contains(profiles::inKeychain)) {
        try {
            options["password"] = profiles::readPassword(invocation.value("profile"));
        } catch (const Error& error) {
            report(error.what());
            options[profiles::askPassword] = "1";
        }
    }
    return options;
}

} // namespace

std::vector<Option> serverOptions()
{
    auto options = connectionOptions();
    options.push_back({"--sandbox", "Which installed server the sandbox runs, such as 8.4 or mariadb"});
    return options;
}

std::vector<Option> connectionOptions()
{
    return {{"--server", "Your own server, as mysql://user@host:port"},
            {"--profile", "A connection that was saved in the window"},
            {"-h,--host", "The server's host"},
            {"-P,--port", "Its port"},
            {"-S,--socket", "Its socket"},
            {"--protocol", "TCP or SOCKET"},
            {"-u,--user", "The account"},
            {"--password", "Its password, attached as --password=SECRET or -pSECRET"},
            {"-p,--ask-password", "Ask for the password, or read it from standard input", Option::Takes::Nothing},
            {"--ssl-mode", "DISABLED, PREFERRED (the default), REQUIRED, VERIFY_CA or VERIFY_IDENTITY"},
            {"--ssl-ca", "The authority's certificate; without --ssl-mode, it turns all verification on"},
            {"--ssl-capath", "A folder of authorities' certificates"},
            {"--ssl-cert", "The client's certificate"},
            {"--ssl-key", "The client's key"},
            {"--enable-cleartext-plugin", "Send the password as it is if the server asks, as IAM tokens and PAM need",
             Option::Takes::Nothing},
            {"--ssh", "Tunnel through this machine, as user@host:port"},
            {"--login-path", "A login path of mysql_config_editor"},
            {"--defaults-file", "Read only this option file"},
            {"--defaults-extra-file", "Read this option file too"},
            {"--defaults-group-suffix", "Read the groups with this suffix too"},
            {"--no-defaults", "Read no option files", Option::Takes::Nothing}};
}

Strings takeArguments(int argc, char** argv)
{
    Strings arguments;
    bool options = true;
    for (int i = 1; i < argc; ++i) {
        const std::string word = argv[i];
        options = options && word != "--";
        const std::size_t secret = word.starts_with("--password=")          ? word.find('=') + 1
                                   : word.starts_with("-p") && word != "-p" ? 2
                                                                            : 0;
        if (options && secret > 0) {
            arguments.insert(arguments.end(), {"--password", word.substr(secret)});
            std::memset(argv[i] + secret, 'x', word.size() - secret);
            continue;
        }
        arguments.push_back(options && word == "--password" ? "--ask-password" : word);
        const auto scheme = word.find("://");
        const auto colon = scheme == std::string::npos ? scheme : word.find(':', scheme + 1);
        if (const auto at = word.rfind('@'); at != std::string::npos && colon < at)
            std::memset(argv[i] + colon + 1, 'x', at - colon - 1);
        constexpr std::string_view parameter = "password=";
        if (const auto at = word.find(parameter, scheme); at != std::string::npos)
            std::memset(argv[i] + at + parameter.size(), 'x', word.size() - at - parameter.size());
    }
    return arguments;
}

Endpoint ownServer(const Invocation& invocation)
{
    const auto typed = typedOptions(invocation);
    const bool asks = typed.contains(profiles::askPassword);
    auto options = savedOptions(invocation, !asks && !typed.contains("password"));
    // A socket in this machine's option files says nothing about the machine behind a tunnel.
    if (typed.contains("ssh") && !invocation.has("profile"))
        options.erase("socket");
    overlay(options, typed);
    auto endpoint = endpointFor(options);
    if (asks || (options.contains(profiles::askPassword) && !options.contains("password")))
        endpoint.password = platform::readSecret(say("Enter password: "), invocation.stop);
    return endpoint;
}

std::optional<Server> namedServer(const Invocation& invocation)
{
    const auto given = [&](const char* name) { return invocation.has(name); };
    if (const auto* naming = findIf(namingFlags, given)) {
        if (invocation.has("sandbox"))
            throw Error(say("--sandbox and --{} name two different servers. Give only one.", *naming));
        const auto endpoint = ownServer(invocation);
        if (const auto security = Connection(endpoint, invocation.stop).security();
            security.level == Security::Level::Plain && security.tlsWanted)
            report(security.description());
        return Server::at(endpoint);
    }
    if (const auto* stray = findIf(clientFlags, given))
        throw Error(say("--{} does not say which server to use. Add --host, --socket or --server, or leave it out to "
                        "use the sandbox.",
                        *stray));
    return std::nullopt;
}

Server serverFor(const Invocation& invocation, std::string_view wanted)
{
    if (auto named = namedServer(invocation))
        return std::move(*named);
    return Server::startSandbox(invocation.has("sandbox") ? invocation.value("sandbox") : nearestServer(wanted),
                                invocation.stop);
}

} // namespace lockscope::app
