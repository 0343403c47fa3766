#include "core/server/login.h"

#include "core/base/platform/system.h"
#include "core/server/connection.h"
#include "core/server/route.h"

#include <QSqlDatabase>
#include <QSqlDriver>
#include <QSqlError>
#include <QVariant>
#include <errmsg.h>
#include <future>
#include <mysql.h>
#include <mysqld_error.h>

Q_DECLARE_METATYPE(MYSQL*)

namespace lockscope {
namespace {

/// Loading the driver and counting its users is not safe from two threads at once.
std::mutex driverMutex;

constexpr int insecureTransportError = 3159;
constexpr int accountLockedError = 3118;

std::string cureFor(int code, const Endpoint& endpoint)
{
    switch (code) {
    case 0:
    case CR_SSL_CONNECTION_ERROR: return "";
    case ER_ACCESS_DENIED_ERROR:
    case ER_ACCESS_DENIED_NO_PASSWORD_ERROR:
        return endpoint.usesSocket() ? say("Check the user's name and password.")
               : endpoint.tls == TlsMode::Disabled
                   ? say("Check the user's name and password, and whether the account or the server requires TLS.")
                   : say("Check the user's name and password, and whether the account requires a client certificate.");
    case insecureTransportError: return say("The server requires TLS. Use ssl-mode REQUIRED or stricter.");
    case CR_PLUGIN_NOT_ALLOWED:
        return say("The server asks for the password in cleartext, which was not sent. If it needs that, as for an IAM "
                   "token or PAM, use --enable-cleartext-plugin, with ssl-mode VERIFY_IDENTITY.");
    case ER_CON_COUNT_ERROR:
    case ER_TOO_MANY_USER_CONNECTIONS: return say("Close some connections, or raise the server's limit.");
    case CR_UNKNOWN_HOST: return say("Check the host's name.");
    default: return say("Check that the server is running, and its host, port or socket.");
    }
}

std::string failureToConnect(const Endpoint& endpoint, const SqlError& error)
{
    const std::string_view reason = error.what();
    return std::string(trim(say("Cannot connect to {}: {}. {}", endpoint.display(),
                                reason.substr(0, reason.find_last_not_of('.') + 1), cureFor(error.code, endpoint))));
}

Security openDatabase(QSqlDatabase& database, const Endpoint& endpoint, const std::stop_token& stop)
{
    const auto route = routeTo(endpoint, stop);
    database.setHostName(QString::fromStdString(route.connectionString));
    database.setPort(route.port);
    database.setConnectOptions(QString::fromStdString("MYSQL_OPT_CONNECT_TIMEOUT=10" +
                                                      (route.socket.empty() ? "" : ";UNIX_SOCKET=" + route.socket)));
    if (database.open(QString::fromStdString(endpoint.user), QString::fromUtf8(endpoint.password.c_str())))
        return route.security;
    const int code = database.lastError().nativeErrorCode().toInt();
    forgetRoute(endpoint);
    if (route.remembered && (code == CR_SSL_CONNECTION_ERROR || code == insecureTransportError))
        return openDatabase(database, endpoint, stop);
    throw ConnectionError(code, database.lastError().databaseText().toStdString());
}

/// Qt closes the databases that have a name when the application ends, even one that is still logging in.
struct UnnamedDatabase : QSqlDatabase {
    UnnamedDatabase() : QSqlDatabase(QStringLiteral("QMYSQL")) {}
};

std::shared_ptr<UnnamedDatabase> newDatabase()
{
    const std::scoped_lock lock(driverMutex);
    return {new UnnamedDatabase, [](const UnnamedDatabase* database) {
                const std::scoped_lock closing(driverMutex);
                delete database;
            }};
}

Login logInAndBlock(const Endpoint& endpoint, const std::stop_token& stop)
{
    const auto database = newDatabase();
    if (!database->isValid())
        throw ConnectionError(0, say("Qt's QMYSQL driver is missing. Install the package libqt6sql6-mysql."));
    // Another thread closes it.
    database->driver()->moveToThread(nullptr);
    Security security;
    try {
        security = openDatabase(*database, endpoint, stop);
    } catch (const CertificateError& error) {
        throw CertificateError(error.code, failureToConnect(endpoint, error));
    } catch (const ConnectionError& error) {
        throw ConnectionError(error.code, failureToConnect(endpoint, error));
    }

    auto* const handle = database->driver()->handle().value<MYSQL*>();
    const unsigned off = 0;
    if (!handle || mysql_optionsv(handle, MYSQL_OPT_LOCAL_INFILE, &off) != 0 ||
        mysql_optionsv(handle, MYSQL_OPT_NONBLOCK, nullptr) != 0 ||
        mysql_set_server_option(handle, MYSQL_OPTION_MULTI_STATEMENTS_OFF) != 0)
        throw ConnectionError(
            0, say("Cannot set up the connection to {}. Qt's QMYSQL driver has to be built on libmariadb.",
                   endpoint.display()));
    // Over a socket there was no handshake beforehand.
    if (security.level >= Security::Level::Encrypted && !mysql_get_ssl_cipher(handle))
        throw CertificateError(
            CR_SSL_CONNECTION_ERROR,
            failureToConnect(endpoint, {0, say("The server has no TLS, which this ssl-mode requires")}));
    // Over TLS the library reads the socket as it is, so its non-blocking calls would block. No blocking call may
    // follow.
    platform::makeNonBlocking(mysql_get_socket(handle));
    return {{database, handle}, security};
}

} // namespace

Login logIn(const Endpoint& endpoint, const std::stop_token& stop)
{
    using namespace std::chrono_literals;
    constexpr auto longestLogin = 30s;
    // Nothing can interrupt QMYSQL or the name lookup, so they get a thread that can be left behind.
    std::packaged_task<Login()> task([endpoint, stop] { return logInAndBlock(endpoint, stop); });
    auto login = task.get_future();
    std::thread(std::move(task)).detach();
    const auto limit = std::chrono::steady_clock::now() + longestLogin;
    while (login.wait_for(20ms) != std::future_status::ready) {
        throwIfStopped(stop);
        if (std::chrono::steady_clock::now() > limit)
            throw ConnectionError(CR_SERVER_LOST,
                                  say("{} has not answered for {} s.", endpoint.display(), longestLogin / 1s));
    }
    return login.get();
}

bool isRefusedLogin(const std::exception& error)
{
    const auto* failure = dynamic_cast<const ConnectionError*>(&error);
    return dynamic_cast<const CertificateError*>(&error) ||
           (failure && has(std::array{ER_ACCESS_DENIED_ERROR, ER_ACCESS_DENIED_NO_PASSWORD_ERROR, accountLockedError,
                                      CR_PLUGIN_NOT_ALLOWED},
                           failure->code));
}

} // namespace lockscope
