#pragma once

#include "core/base/model/error.h"
#include "core/base/model/frame.h"
#include "core/server/login.h"

#include <chrono>

namespace lockscope {

class SqlError : public Error {
public:
    SqlError(int errorCode, const std::string& message) : Error(message), code(errorCode) {}
    int code;
};

/// The server cannot be reached, or went away.
class ConnectionError : public SqlError {
public:
    using SqlError::SqlError;
};

/// The server's certificate, or its lack of one, does not meet the TLS mode.
class CertificateError : public ConnectionError {
public:
    using ConnectionError::ConnectionError;
};

struct QueryResult {
    int error = 0;
    std::string message;
    std::uint64_t affected = 0; ///< Rows changed or returned.
    std::optional<ResultSet> set;
    std::vector<bool> numeric; ///< For each column.
    std::uint64_t insertId = 0;
};

/// A QMYSQL connection, used through its native handle: Qt's own queries damage values and cannot be left running.
/// It belongs to the thread that opened it.
class Connection {
public:
    /// Throws ConnectionError. Once `stop` is requested, waiting for the server throws Cancelled.
    explicit Connection(const Endpoint& endpoint, std::stop_token stop = {});
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// On the server, even where a proxy has given it another.
    std::uint64_t id() const;
    bool throughProxy() const;
    const Security& security() const;
    bool inTransaction() const;
    bool autocommits() const;

    /// Throws SqlError when the statement fails.
    std::vector<Row> query(const std::string& sql);
    /// The first value of the first row; empty for NULL or no row.
    std::string value(const std::string& sql);
    /// Gives the statement's failure as a result. Still throws when the connection is lost.
    QueryResult attempt(const std::string& sql);

    /// Starts a statement. `poll` then gives its result once that has arrived.
    void send(std::string sql);
    std::optional<QueryResult> poll();
    bool busy() const;
    /// Waits until any of the busy connections has something to read, and says whether one has.
    static bool awaitAny(const std::vector<Connection*>& connections, std::chrono::microseconds limit);

    /// Gives up on an answer after this long, as if the connection were lost.
    void setPatience(std::chrono::milliseconds patience);
    /// No statement waits longer than this for a lock, nor for ever for its answer.
    void boundWaits(std::chrono::seconds forLocks);
    /// Every statement goes through this before it is sent.
    void setRewriter(std::function<std::string(std::string)> rewriter);
    /// Ends the session's transaction, locks and variables, as a new connection would. Gives false if it is unusable,
    /// or if a stop is requested first.
    bool reset();

private:
    struct Native;
    std::unique_ptr<Native> m_native;
};

/// A field of a row; empty for NULL.
inline const std::string& textAt(const Row& row, std::size_t column)
{
    static const std::string empty;
    const auto& value = row.at(column);
    return value ? *value : empty;
}

template <typename Number = std::uint64_t>
Number numberAt(const Row& row, std::size_t column)
{
    return toNumber<Number>(textAt(row, column)).value_or(0);
}

} // namespace lockscope
