#include "core/live/capture/checkup.h"

#include "core/base/platform/system.h"
#include "core/live/capture/deadlock_watch.h"
#include "core/live/capture/kill.h"

namespace lockscope {
namespace {

Ability checkOf(std::string subject, const Strings& limits, const std::string& otherwise = "")
{
    return {limits.empty() ? Ability::Result::Works : Ability::Result::Limited, std::move(subject),
            limits.empty() ? otherwise : join(limits, "\n")};
}

Ability checkSecurity(const Security& security)
{
    const bool exposed = security.level == Security::Level::Plain && !security.tunnelled;
    return {exposed ? Ability::Result::Limited : Ability::Result::Works, security.label(), security.description()};
}

Ability checkTables(Connection& connection, const Capabilities& capabilities)
{
    const auto subject = say("Definitions, to decode keys");
    auto schemas = mapped(connection.query("SHOW DATABASES"), [](const Row& row) { return textAt(row, 0); });
    std::erase_if(schemas, [](const std::string& schema) {
        return containsName({"mysql", "sys", "information_schema", "performance_schema"}, schema);
    });
    const auto cure = say("For each schema: GRANT SELECT ON `schema`.* TO {};", capabilities.account);
    if (schemas.empty())
        return {Ability::Result::Limited, subject, say("This account sees no application's schema. {}", cure)};
    return {Ability::Result::NotTried, subject,
            say("This account sees {}. No table was read. {}", counted(schemas.size(), "schema", "schemas"), cure)};
}

/// A schema that is not there is unknown to an account with rights on it, and forbidden to any other.
Ability checkScratchSchemas(Connection& connection, const Capabilities& capabilities)
{
    constexpr int unknownSchemaError = 1049;
    const auto subject = say("Running scenarios on this server");
    if (connection.attempt("USE lockscope_" + platform::randomHex(16)).error != unknownSchemaError)
        return {Ability::Result::Fails, subject,
                say("The sandbox runs them instead. To run them here: GRANT ALL ON `lockscope\\_%`.* TO {};",
                    capabilities.account)};
    return {Ability::Result::NotTried, subject,
            capabilities.variable("read_only") == "ON"
                ? say("The server is read-only, so most accounts cannot create a scratch schema.")
                : say("This account has some rights on scratch schemas. None was created.")};
}

} // namespace

std::string resultName(Ability::Result result)
{
    return result == Ability::Result::Works     ? say("works")
           : result == Ability::Result::Limited ? say("limited")
           : result == Ability::Result::Fails   ? say("does not work")
                                                : say("not tried");
}

Checkup checkConnection(const Endpoint& endpoint, const std::stop_token& stop)
{
    Connection connection(endpoint, stop);
    connection.setPatience(std::chrono::seconds(20));
    const auto capabilities = readCapabilities(connection);
    Checkup checkup{capabilities.version.name(), connection.security(), {checkSecurity(connection.security())}};
    auto& abilities = checkup.abilities;
    const auto sessions = say("Sessions and their waits");
    try {
        capabilities.requireLockAccess();
        readSessions(connection, capabilities);
        abilities.push_back(checkOf(sessions, capabilities.sessionLimits()));
        abilities.push_back(checkOf(say("Held row locks and metadata locks"), capabilities.lockLimits()));
        auto limits = capabilities.deadlockLimits();
        std::ranges::copy(DeadlockWatch(connection, capabilities, "").limits(), std::back_inserter(limits));
        abilities.push_back(checkOf(say("Deadlocks"), limits));
        abilities.push_back(
            checkOf(say("A transaction's earlier statements"), History(connection, capabilities).limits()));
        checkup.canCapture = true;
    } catch (const ConnectionError&) {
        throw;
    } catch (const Error& error) {
        abilities.push_back({Ability::Result::Fails, sessions, error.what()});
    }
    abilities.push_back(checkTables(connection, capabilities));
    abilities.push_back({Ability::Result::NotTried, say("Killing another account's session"),
                         say("It takes: {}", grantToKill(capabilities))});
    abilities.push_back(checkScratchSchemas(connection, capabilities));
    return checkup;
}

} // namespace lockscope
