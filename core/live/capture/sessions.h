#pragma once

#include "core/server/capabilities.h"

namespace lockscope {

/// A session's open InnoDB transaction.
struct LiveTransaction {
    std::string id;
    std::string started; ///< To the second, on the server's clock.
    int ageSeconds = 0;
    std::string isolation;
    std::uint64_t rowsLocked = 0;
    std::uint64_t rowsChanged = 0;
    std::uint64_t lockStructs = 0;
    std::string requestedLock; ///< The id of the lock that it waits for.
    int waitSeconds = 0;

    /// A transaction gets an id of its own only with its first write.
    bool hasOwnId() const;
    /// Whether this can be `earlier`, later on.
    bool continues(const LiveTransaction& earlier) const;
};

/// A client's connection, as one poll saw it.
struct LiveSession {
    std::string id;
    std::string user;
    std::string host; ///< With the client's port, where the server gives it.
    std::string schema;
    bool running = false;
    int seconds = 0; ///< For how long it has been running, or idle.
    std::string state;
    std::string sql; ///< Empty unless it is running.
    std::optional<LiveTransaction> transaction;
    std::string explanation; ///< What it is, if it is no client.

    std::string name() const;
    /// A transaction without a connection goes by its own id, such as `trx1234`.
    bool connected() const { return !id.starts_with("trx"); }
    std::string account() const { return host.empty() ? user : user + "@" + host; }
    bool waitsInInnoDb() const { return transaction && !transaction->requestedLock.empty(); }
    /// For a metadata lock, a named lock or the like.
    bool waitsOutsideInnoDb() const;
    bool waits() const { return waitsInInnoDb() || waitsOutsideInnoDb(); }
};

/// What a capture calls the connection of this id: `#12`.
std::string sessionName(std::string_view id);

/// Ends the text with three dots if it has the length at which the server cuts one.
std::string markedIfCut(const std::string& statement, std::size_t limit = 1024);

struct SessionList {
    std::vector<LiveSession> sessions; ///< By rising id, without the connection that asked.
    /// The server refreshes its list of transactions only when nobody has read it for 100 ms.
    bool fresh = true;

    const LiveSession* find(std::string_view name) const;
};

/// Makes a new connection fit for `readSessions`, and unwilling to wait.
void prepareObserver(Connection& connection, const Capabilities& capabilities);

SessionList readSessions(Connection& connection, const Capabilities& capabilities);

} // namespace lockscope
