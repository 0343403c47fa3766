#include "core/server/connection.h"

#include "core/base/platform/system.h"

#include <array>
#include <errmsg.h>
#include <mysql.h>
#include <mysqld_error.h>
#include <openssl/err.h>

namespace lockscope {
namespace {

using namespace std::chrono_literals;

constexpr auto stopCheckInterval = 20ms;

/// OpenSSL keeps one list of errors for a thread, and libmariadb never empties it. After one connection has failed, a
/// read that would merely block on another is then taken for a failure too.
void forgetTlsErrors()
{
    ERR_clear_error();
}

bool meansLost(int code)
{
    constexpr int idleDisconnect = 4031;
    return (code >= CR_MIN_ERROR && code <= CR_MAX_ERROR) || code == ER_SERVER_SHUTDOWN ||
           code == ER_CONNECTION_KILLED || code == idleDisconnect;
}

} // namespace

struct Connection::Native {
    enum class Phase { Idle, Query, Store, NextResult, Reset };

    Login login;
    std::string display;
    MYSQL* handle = nullptr;
    std::uint64_t id = 0;
    std::function<std::string(std::string)> rewriter;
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
        forgetTlsErrors();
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
                    std::tie(result.affected, result.insertId) =
                        std::pair(mysql_affected_rows(handle), mysql_insert_id(handle));
                phase = mysql_more_results(handle) ? Phase::NextResult : Phase::Idle;
                if (phase == Phase::NextResult)
                    waitingFor = mysql_next_result_start(&failed, handle);
            }
        }
    }
};

Connection::Connection(const Endpoint& endpoint, std::stop_token stop) : m_native(std::make_unique<Native>())
{
    auto& native = *m_native;
    native.display = endpoint.display();
    native.stop = std::move(stop);
    native.login = logIn(endpoint, native.stop);
    native.handle = native.login.handle.get();
    native.id = mysql_thread_id(native.handle);
    if (security().level != Security::Level::Socket) {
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
    return m_native->login.security;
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

void Connection::boundWaits(std::chrono::seconds forLocks)
{
    setPatience(forLocks + 40s);
    query(fmt::format("SET lock_wait_timeout = {0}, innodb_lock_wait_timeout = {0}", forLocks.count()));
}

void Connection::setPatience(std::chrono::milliseconds patience)
{
    m_native->patience = patience;
}

void Connection::setRewriter(std::function<std::string(std::string)> rewriter)
{
    m_native->rewriter = std::move(rewriter);
}

void Connection::send(std::string sql)
{
    auto& native = *m_native;
    if (busy())
        throw ConnectionError(0,
                              say("The connection to {} is still busy with an abandoned statement.", native.display));
    native.sql = native.rewriter ? native.rewriter(std::move(sql)) : std::move(sql);
    native.result = {};
    native.phase = Native::Phase::Query;
    forgetTlsErrors();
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
        quiet = awaitAny({this}, stopCheckInterval) ? 0ms : quiet + stopCheckInterval;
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
    forgetTlsErrors();
    native.waitingFor = mysql_reset_connection_start(&native.failed, native.handle);
    // This runs in destructors, which must not hang on a server that is frozen.
    const auto limit = std::chrono::steady_clock::now() + 10s;
    native.advance(false);
    while (busy() && !native.stop.stop_requested() && std::chrono::steady_clock::now() < limit)
        if (awaitAny({this}, stopCheckInterval))
            native.advance(true);
    return !busy() && native.result.error == 0;
}

} // namespace lockscope
