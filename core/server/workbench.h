#pragma once

#include "core/base/model/coverage.h"
#include "core/base/platform/deadline.h"
#include "core/scenario/scenario.h"
#include "core/server/lock_source.h"
#include "core/server/server.h"
#include "core/server/table_copies.h"
#include "core/sql/shared_names.h"

#include <set>

namespace lockscope {

/// A scratch schema on a server, with the connections to work in it. The schema is dropped when this ends.
/// It belongs to one thread.
class Workbench {
public:
    /// Goes back to the pool, with its transaction and locks ended, when it is dropped.
    using Lease = std::unique_ptr<Connection, std::function<void(Connection*)>>;

    /// Triggers that are named like this are LockScope's own, and are left out of the catalog.
    static constexpr std::string_view hiddenTriggerPrefix = "lockscope_count_";

    Workbench(Server server, std::stop_token stop);
    ~Workbench();
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;

    /// Replaces the scratch schema with a new one, and runs the setup in it. Throws ScenarioError for a statement that
    /// fails. `timestamp`, unless 0, is what NOW() gives there from then on.
    /// For one of many runs on the same setup, `changes` bounds what it will do, so that only that has to be undone.
    void prepare(const std::vector<SetupStatement>& setup, std::int64_t timestamp = 0,
                 const sql::Reach* changes = nullptr);
    /// The definitions that the setup gives. It is run only if the bench holds another.
    std::shared_ptr<const Catalog> catalogOf(const std::vector<SetupStatement>& setup, std::int64_t timestamp);
    /// Gives later sessions the settings in which a server such as `mariadb 11.8` locks otherwise than this one, and
    /// names any difference that is left. Empty is for this server as it is.
    Coverage standInFor(const std::string& wanted);
    bool checksSnapshots() const;
    /// On a user's server, throws ScenarioError for a statement that would reach outside the scratch schema.
    void requireContained(const std::string& statement, int line);
    void requireContained(const Scenario& scenario);

    /// From now on, connections and lock lists are those of a schema that is somebody else's. It is never changed or
    /// dropped.
    void visit(std::string schema) { m_visited = std::move(schema); }

    Lease connect();
    /// Ends the statement that the connection is running.
    void interrupt(const Connection& connection);

    /// Rolls back what the scenario left after XA PREPARE, which outlives its session. No session may be open.
    void rollBackPrepared() { rollBackPrepared(m_observer); }
    /// A text from the server, without the scratch schema's name and the prefix of shared names.
    std::string asWritten(std::string_view text) const;

    const Server& server() const { return m_server; }
    const std::string& schema() const { return m_visited.empty() ? m_schema : m_visited; }
    const Capabilities& capabilities() const { return m_capabilities; }
    const std::stop_token& stop() const { return m_stop; }
    LockReader& locks() { return m_locks; }
    Connection& observer() { return m_observer; }
    /// The names of what has been added to the scratch schema since it was made.
    std::set<std::string>& additions() { return m_additions; }
    /// Read from the server again only when `refresh` is set or the setup is new.
    std::shared_ptr<const Catalog> catalog(bool refresh = false);

private:
    void rebuild(const std::vector<SetupStatement>& setup);
    void rollBackPrepared(Connection& connection);
    void endSessionsIn(const std::string& schema, Connection& connection) const;
    void dropSchema(Connection& connection, bool endSessions);
    void dropAbandonedSchemas();

    Server m_server;
    std::stop_token m_stop;
    platform::GracePeriod m_timeToCleanUp;
    std::string m_owner; ///< The start of our schemas' names, and the named lock that shows that they are in use.
    sql::SharedNames m_names;
    Connection m_observer;
    Capabilities m_capabilities;
    LockReader m_locks;
    std::string m_schema;
    std::string m_visited;
    int m_generation = 0;
    std::int64_t m_timestamp = 0;
    std::optional<bool> m_checksSnapshots; ///< Where that is not the server's own setting.
    bool m_abandonedConnection = false;
    Strings m_otherSchemas;
    Strings m_catalogSetup;
    std::shared_ptr<const Catalog> m_catalog;
    std::chrono::steady_clock::time_point m_builtAt;
    std::optional<TableCopies> m_copies;
    std::set<std::string> m_additions;
    std::vector<std::unique_ptr<Connection>> m_idle;
};

} // namespace lockscope
