#include "core/server/connection.h"

#include "core/platform/system.h"
#include "core/server/route.h"

#include <QSqlDatabase>
#include <QSqlDriver>
#include <QSqlError>
#include <QVariant>

#include <array>
#include <atomic>
#include <errmsg.h>
#include <mutex>
#include <mysql.h>
#include <mysqld_error.h>

Q_DECLARE_METATYPE(MYSQL*)

namespace lockscope {
namespace {

using namespace std::chrono_literals;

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
        return say("The server asks for the password as it is, which was not sent. If it needs that, as for an IAM "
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

bool meansLost(int code)
{
    constexpr int idleDisconnect = 4031;
    return (code >= CR_MIN_ERROR && code <= CR_MAX_ERROR) || code == ER_SERVER_SHUTDOWN ||
           code == ER_CONNECTION_KILLED || code == idleDisconnect;
}

} // namespace

bool isRefusedLogin(const Error& error)
{
    const auto* failure = dynamic_cast<const ConnectionError*>(&error);
    return dynamic_cast<const CertificateError*>(&error) ||
           (failure && has(std::array{ER_ACCESS_DENIED_ERROR, ER_ACCESS_DENIED_NO_PASSWORD_ERROR, accountLockedError,
                                      CR_PLUGIN_NOT_ALLOWED},
                           failure->code));
}

struct Connection::Native {
    enum class Phase { Idle, Query, Store, NextResult, Reset };

    QString name;
    std::string display;
    MYSQL* handle = nullptr;
    std::uint64_t id = 0;
    Security security;
    std::stop_token stop;
    std::optional<std::chrono::milliseconds> patience;
    std::string sql;
    Phase phase = Phase::Idle;
    int waitingFor = 0;
    int failed = 0;
    MYSQL_RES* stored = nullptr;
    QueryResult result;

    Native() = default;
    Native(const Native&) = delete;
    Native& operator=(const Native&) = delete;

    ~Native()
    {
        if (handle && phase != Phase::Idle) {
            // Cutting the socket lets the suspended call end, and free what it holds.
            mariadb_cancel(handle);
            while (phase != Phase::Idle)
                advance(true);
        }
        const std::scoped_lock lock(driverMutex);
        QSqlDatabase::removeDatabase(name);
    }

    platform::SocketWait wait() const { return {mysql_get_socket(handle), (waitingFor & MYSQL_WAIT_WRITE) != 0}; }

    void keepRows()
    {
        const auto columns = mysql_num_fields(stored);
        const auto* fields = mysql_fetch_fields(stored);
        auto& set = result.set.emplace();
        result.numeric.clear();
        for (unsigned i = 0; i < columns; ++i) {
            set.columns.emplace_back(fields[i].name);
            result.numeric.push_back(IS_NUM(fields[i].type));
        }
        set.rows.reserve(mysql_num_rows(stored));
        while (auto* const values = mysql_fetch_row(stored)) {
            const auto* lengths = mysql_fetch_lengths(stored);
            auto& row = set.rows.emplace_back(columns);
            for (unsigned i = 0; i < columns; ++i)
                if (values[i])
                    row[i].emplace(values[i], lengths[i]);
        }
        result.affected = set.rows.size();
        mysql_free_result(std::exchange(stored, nullptr));
    }

    /// Goes on as far as it can without waiting. A CALL has several results; the last one with rows is kept.
    void advance(bool resuming)
    {
        if (resuming) {
            const int event = waitingFor & (MYSQL_WAIT_READ | MYSQL_WAIT_WRITE);
            waitingFor = phase == Phase::Query   ? mysql_real_query_cont(&failed, handle, event)
                         : phase == Phase::Store ? mysql_store_result_cont(&stored, handle, event)
                         : phase == Phase::Reset ? mysql_reset_connection_cont(&failed, handle, event)
                                                 : mysql_next_result_cont(&failed, handle, event);
        }
        while (waitingFor == 0 && phase != Phase::Idle) {
            if (mysql_errno(handle) != 0) {
                result = {static_cast<int>(mysql_errno(handle)), mysql_error(handle)};
                phase = Phase::Idle;
            } else if (phase == Phase::Reset) {
                phase = Phase::Idle;
            } else if (phase != Phase::Store && mysql_field_count(handle) > 0) {
                phase = Phase::Store;
                waitingFor = mysql_store_result_start(&stored, handle);
            } else {
                if (stored)
                    keepRows();
                else if (!result.set)
                    result.affected = mysql_affected_rows(handle);
                phase = mysql_more_results(handle) ? Phase::NextResult : Phase::Idle;
                if (phase == Phase::NextResult)
                    waitingFor = mysql_next_result_start(&failed, handle);
            }
        }
    }
};

Connection::Connection(const Endpoint& endpoint, std::stop_token stop) : m_native(std::make_unique<Native>())
{
    static std::atomic<unsigned> serial = 0;
    auto& native = *m_native;
    native.name = QString("lockscope-%1").arg(++serial);
    native.display = endpoint.display();
    native.stop = std::move(stop);
    auto database = [&] {
        const std::scoped_lock lock(driverMutex);
        return QSqlDatabase::addDatabase("QMYSQL", native.name);
    }();
    if (!database.isValid())
        throw ConnectionError(0, say("Qt's QMYSQL driver is missing. Install the package libqt6sql6-mysql."));
    try {
        native.security = openDatabase(database, endpoint, native.stop);
    } catch (const CertificateError& error) {
        throw CertificateError(error.code, failureToConnect(endpoint, error));
    } catch (const ConnectionError& error) {
        throw ConnectionError(error.code, failureToConnect(endpoint, error));
    }
    native.handle = database.driver()->handle().value<MYSQL*>();
    const unsigned off = 0;
    if (!native.handle || mysql_optionsv(native.handle, MYSQL_OPT_LOCAL_INFILE, &off) != 0 ||
        mysql_optionsv(native.handle, MYSQL_OPT_NONBLOCK, nullptr) != 0 ||
        mysql_set_server_option(native.handle, MYSQL_OPTION_MULTI_STATEMENTS_OFF) != 0)
        throw ConnectionError(
            0, say("Cannot set up the connection to {}. Qt's QMYSQL driver has to be built on libmariadb.",
                   native.display));
    // Over a socket there was no handshake beforehand.
    if (native.security.level >= Security::Level::Encrypted && !mysql_get_ssl_cipher(native.handle))
        throw CertificateError(
            CR_SSL_CONNECTION_ERROR,
            failureToConnect(endpoint, {0, say("The server has no TLS, which this ssl-mode requires")}));
    native.id = mysql_thread_id(native.handle);
    if (native.security.level != Security::Level::Socket) {
        setPatience(10s);
        if (const auto asked = attempt("SELECT @@pseudo_thread_id"); asked.set && !asked.set->rows.empty())
            native.id = numberAt(asked.set->rows.front(), 0);
        native.patience.reset();
    }
}

Connection::~Connection() = default;

std::uint64_t Connection::id() const
{
    return m_native->id;
}

bool Connection::throughProxy() const
{
    return m_native->id != mysql_thread_id(m_native->handle);
}

const Security& Connection::security() const
{
    return m_native->security;
}

bool Connection::inTransaction() const
{
    return (m_native->handle->server_status & SERVER_STATUS_IN_TRANS) != 0;
}

bool Connection::autocommits() const
{
    return (m_native->handle->server_status & SERVER_STATUS_AUTOCOMMIT) != 0;
}

bool Connection::busy() const
{
    return m_native->phase != Native::Phase::Idle;
}

void Connection::setPatience(std::chrono::milliseconds patience)
{
    m_native->patience = patience;
}

void Connection::send(std::string sql)
{
    auto& native = *m_native;
    if (busy())
        throw ConnectionError(0,
                              say("The connection to {} is still busy with an abandoned statement.", native.display));
    native.sql = std::move(sql);
    native.result = {};
    native.phase = Native::Phase::Query;
    native.waitingFor = mysql_real_query_start(&native.failed, native.handle, native.sql.data(), native.sql.size());
}

std::optional<QueryResult> Connection::poll()
{
    auto& native = *m_native;
    native.advance(false);
    while (busy() && awaitAny({this}, 0us))
        native.advance(true);
    if (busy())
        return std::nullopt;
    if (meansLost(native.result.error))
        throw ConnectionError(
            native.result.error,
            say("The connection to {} was lost ({}). Check that the server is still running, and try again.",
                native.display, native.result.message));
    return std::move(native.result);
}

bool Connection::awaitAny(const std::vector<Connection*>& connections, std::chrono::microseconds limit)
{
    if (std::ranges::any_of(connections, [](const Connection* each) { return each->m_native->waitingFor == 0; }))
        return true;
    return platform::awaitSockets(mapped(connections, [](const Connection* each) { return each->m_native->wait(); }),
                                  limit);
}

QueryResult Connection::attempt(const std::string& sql)
{
    throwIfStopped(m_native->stop);
    send(sql);
    for (auto quiet = 0ms;;) {
        constexpr auto slice = 20ms;
        quiet = awaitAny({this}, slice) ? 0ms : quiet + slice;
        if (auto result = poll())
            return std::move(*result);
        throwIfStopped(m_native->stop);
        if (m_native->patience && quiet > *m_native->patience)
            throw ConnectionError(CR_SERVER_LOST, say("{} has not answered for {} s.", m_native->display, quiet / 1s));
    }
}

std::vector<Row> Connection::query(const std::string& sql)
{
    auto result = attempt(sql);
    if (result.error != 0)
        throw SqlError(result.error, say("{} (error {})", result.message, result.error));
    return result.set ? std::move(result.set->rows) : std::vector<Row>();
}

std::string Connection::value(const std::string& sql)
{
    const auto rows = query(sql);
    return rows.empty() ? "" : textAt(rows.front(), 0);
}

bool Connection::reset()
{
    if (busy())
        return false;
    auto& native = *m_native;
    native.result = {};
    native.phase = Native::Phase::Reset;
    native.waitingFor = mysql_reset_connection_start(&native.failed, native.handle);
    // This runs in destructors, which must not hang on a server that is frozen.
    constexpr auto longestRollback = 10s;
    native.advance(false);
    while (busy() && awaitAny({this}, longestRollback))
        native.advance(true);
    return !busy() && native.result.error == 0;
}

} // namespace lockscope
