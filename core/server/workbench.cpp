#include "core/server/workbench.h"

#include "core/base/platform/system.h"
#include "core/server/catalog_reader.h"
#include "core/sql/containment.h"
#include "core/sql/control.h"
#include "core/sql/quoting.h"
#include "core/sql/script.h"

#include <thread>

namespace lockscope {
namespace {

constexpr std::size_t ownerDigits = 8;

/// After Ctrl+C or Cancel, everything has to end within two seconds.
constexpr std::chrono::milliseconds cleanUpAfterStop(1200);
constexpr std::chrono::seconds longestLockWait(20);

Connection& withBoundedWaits(Connection& connection)
{
    connection.boundWaits(longestLockWait);
    return connection;
}

std::string namePrefixOf(const std::string& owner)
{
    return fmt::format("ls{}:", owner.substr(owner.size() - ownerDigits));
}

/// MySQL 8 lists prepared transactions only to an account with XA_RECOVER_ADMIN.
void rollBackAbandoned(Connection& connection, const std::string& prefix)
{
    const auto listed = connection.attempt("XA RECOVER");
    for (const auto& row : listed.set ? listed.set->rows : std::vector<Row>())
        if (const std::string_view id = textAt(row, 3); id.starts_with(prefix))
            connection.attempt(fmt::format("XA ROLLBACK x'{}', x'{}', {}", toHex(id.substr(0, numberAt(row, 1))),
                                           toHex(id.substr(numberAt(row, 1))), textAt(row, 0)));
}

/// Kills the sessions that meet the condition on the process list, and waits until they are gone.
void endSessions(Connection& connection, const std::string& condition)
{
    const auto list = "SELECT ID FROM information_schema.PROCESSLIST WHERE " + condition;
    const auto limit = std::chrono::steady_clock::now() + longestLockWait;
    for (auto rows = connection.query(list); !rows.empty() && std::chrono::steady_clock::now() < limit;
         rows = connection.query(list)) {
        for (const auto& row : rows)
            connection.attempt("KILL " + textAt(row, 0));
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

/// A prepared XA transaction can be rolled back from outside only once its session is gone.
void closeAndAwaitEnd(std::unique_ptr<Connection> session, Connection& observer) noexcept
{
    const auto id = session->id();
    session.reset();
    try {
        endSessions(observer, fmt::format("ID = {}", id));
    } catch (const std::exception&) {
        // The run is cancelled or its server lost. The final clean-up ends every session of the schema.
        return;
    }
}

std::string schemaPrefix()
{
    static const auto prefix = fmt::format("lockscope_{}", platform::machineMark());
    return prefix;
}

} // namespace

Workbench::Workbench(Server server, std::stop_token stop)
    : m_server(std::move(server)), m_stop(std::move(stop)), m_timeToCleanUp(cleanUpAfterStop, m_stop),
      m_owner(schemaPrefix() + platform::randomHex(ownerDigits)),
      m_names(m_server.sandbox ? "" : namePrefixOf(m_owner)), m_observer(m_server.observer, m_stop),
      m_capabilities(readCapabilities(withBoundedWaits(m_observer))),
      m_locks(m_observer, m_capabilities, m_names.prefix())
{
    m_capabilities.requireLockAccess();
    m_observer.query("SET wait_timeout = 604800");
    m_observer.query(fmt::format("DO GET_LOCK('{}', 0)", m_owner));
    if (!m_server.sandbox)
        dropAbandonedSchemas();
}

Workbench::~Workbench()
{
    m_idle.clear();
    m_copies.reset();
    if (m_schema.empty())
        return;
    try {
        // The observer may be cancelled or lost.
        Connection cleaner(m_server.observer, m_timeToCleanUp.stop());
        dropSchema(withBoundedWaits(cleaner), true);
    } catch (const std::exception&) {
        // The server is gone or frozen. The next connection to it drops the schema.
        return;
    }
}

void Workbench::endSessionsIn(const std::string& schema, Connection& connection) const
{
    endSessions(connection, fmt::format("DB = '{}' AND USER = {}", schema, sql::quoteString(m_server.worker.user)));
}

void Workbench::rollBackPrepared(Connection& connection)
{
    for (const auto& id : m_names.takePrepared())
        connection.attempt("XA ROLLBACK " + id);
}

void Workbench::dropSchema(Connection& connection, bool endSessions)
{
    if (endSessions)
        endSessionsIn(m_schema, connection);
    rollBackPrepared(connection);
    connection.query("DROP DATABASE IF EXISTS " + m_schema);
}

void Workbench::dropAbandonedSchemas()
{
    for (const auto& row : m_observer.query("SHOW DATABASES")) {
        const auto& name = textAt(row, 0);
        const auto owner = name.substr(0, m_owner.size());
        const bool ours =
            name.starts_with(schemaPrefix()) && name.size() > owner.size() && std::ranges::all_of(name, isWordByte);
        if (ours && m_observer.value(fmt::format("SELECT IS_FREE_LOCK('{}')", owner)) == "1") {
            endSessionsIn(name, m_observer);
            rollBackAbandoned(m_observer, namePrefixOf(owner));
            // What cannot be dropped now must not keep this run from starting.
            m_observer.boundWaits(std::chrono::seconds(1));
            m_observer.attempt("DROP DATABASE IF EXISTS " + name);
            m_observer.boundWaits(longestLockWait);
        } else if (!sameName(name, "information_schema")) {
            m_otherSchemas.push_back(name);
        }
    }
}

std::string Workbench::asWritten(std::string_view text) const
{
    return replaceAll(replaceAll(text, m_schema + ".", ""), m_names.prefix(), "");
}

void Workbench::requireContained(const std::string& statement, int line)
{
    if (!m_server.sandbox)
        sql::requireContained(statement, m_otherSchemas, line);
}

void Workbench::requireContained(const Scenario& scenario)
{
    for (const auto& step : scenario.steps) {
        requireContained(step.sql, step.line);
        requireContained("DO " + step.condition, step.line);
    }
    for (const auto& check : scenario.checks)
        requireContained(check.sql, check.line);
}

void Workbench::prepare(const std::vector<SetupStatement>& setup, std::int64_t timestamp, const sql::Reach* changes)
{
    // InnoDB works out a changed table's statistics again after ten seconds, and plans would change with them.
    constexpr std::chrono::seconds longestUse(5);
    rollBackPrepared();
    const bool restored = changes && m_copies && timestamp == m_timestamp && !m_abandonedConnection &&
                          std::chrono::steady_clock::now() - m_builtAt < longestUse &&
                          std::ranges::equal(setup, m_catalogSetup, {}, &SetupStatement::sql) && m_copies->restore();
    if (!restored) {
        m_copies.reset();
        m_timestamp = timestamp;
        rebuild(setup);
        const auto analyzes = [](const std::string& statement) { return sql::opensWith(statement, {"ANALYZE"}); };
        if (changes && !changes->everything && TableCopies::isRepeatable(m_catalogSetup))
            m_copies.emplace(m_server.worker, m_schema, catalog(), std::ranges::any_of(m_catalogSetup, analyzes),
                             m_stop);
    }
    if (m_copies && !m_copies->expect(*changes))
        m_copies.reset();
}

std::shared_ptr<const Catalog> Workbench::catalogOf(const std::vector<SetupStatement>& setup, std::int64_t timestamp)
{
    if (const sql::Reach nothing; !m_catalog || !std::ranges::equal(setup, m_catalogSetup, {}, &SetupStatement::sql))
        prepare(setup, timestamp, &nothing);
    return catalog();
}

Coverage Workbench::standInFor(const std::string& wanted)
{
    const auto& own = m_capabilities.version;
    const auto real = ServerVersion::named(wanted);
    const bool hasSwitch = !m_capabilities.variable("innodb_snapshot_isolation").empty();
    m_checksSnapshots.reset();

    if (real.mariaDb && real.first > 0 && hasSwitch && real.checksSnapshots() != own.checksSnapshots())
        m_checksSnapshots = real.checksSnapshots();
    Coverage coverage;
    const bool otherFamily = real.mariaDb != own.mariaDb || (real.first > 0 && real.dialect() != own.dialect());
    if (!wanted.empty() && (otherFamily || (real.checksSnapshots() && !hasSwitch)))
        coverage.add(Assumption::Kind::Server,
                     say("Your server, {}, locks here as {} does, on which this ran.", wanted, own.name()));
    return coverage;
}

bool Workbench::checksSnapshots() const
{
    return m_checksSnapshots.value_or(m_capabilities.variable("innodb_snapshot_isolation") == "ON");
}

void Workbench::rebuild(const std::vector<SetupStatement>& setup)
{
    for (const auto& statement : setup)
        requireContained(statement.sql, statement.line);
    if (std::exchange(m_abandonedConnection, false) && !m_schema.empty()) {
        m_idle.clear();
        dropSchema(m_observer, true);
    } else if (!m_schema.empty()) {
        dropSchema(m_observer, false);
    }
    // A new name each time, so that an old deadlock report is never taken for this run's.
    m_schema = fmt::format("{}_{}", m_owner, ++m_generation);
    m_visited.clear();
    m_builtAt = std::chrono::steady_clock::now();
    m_additions.clear();
    if (const auto result = m_observer.attempt(fmt::format("CREATE DATABASE {} CHARACTER SET utf8mb4", m_schema));
        result.error != 0)
        throw Error(say("Cannot create a scratch schema: {}. Use a server that is not read-only, and have an "
                        "administrator run: GRANT ALL ON `lockscope\\_%`.* TO {};",
                        result.message, m_capabilities.account));
    const auto connection = connect();
    for (const auto& statement : setup)
        if (const auto result = connection->attempt(sql::withoutDefiner(statement.sql)); result.error != 0)
            throw ScenarioError(statement.line, 1,
                                say("this setup statement failed on {}: {} (error {})", m_capabilities.version.name(),
                                    asWritten(result.message), result.error));
    if (connection->inTransaction())
        connection->query("COMMIT");
    if (auto texts = mapped(setup, &SetupStatement::sql); texts != m_catalogSetup) {
        m_catalogSetup = std::move(texts);
        m_catalog.reset();
    }
}

Workbench::Lease Workbench::connect()
{
    std::unique_ptr<Connection> connection;
    if (m_idle.empty()) {
        connection = std::make_unique<Connection>(m_server.worker, m_stop);
        connection->setRewriter(std::bind_front(&sql::SharedNames::withPrefix, &m_names));
    } else {
        connection = std::move(m_idle.back());
        m_idle.pop_back();
    }
    connection->query("USE " + sql::quoteName(schema()));
    // Time spent looking at a frame must not run into a timeout.
    connection->query(fmt::format("SET NAMES utf8mb4, autocommit = 1, innodb_lock_wait_timeout = 1000000, "
                                  "lock_wait_timeout = 1000000, wait_timeout = 604800{}",
                                  m_timestamp == 0 ? "" : fmt::format(", timestamp = {}", m_timestamp)));
    if (m_checksSnapshots)
        connection->query(fmt::format("SET innodb_snapshot_isolation = {:d}", *m_checksSnapshots));
    return {connection.release(), [this](Connection* returned) {
                std::unique_ptr<Connection> owned(returned);
                if (!m_names.hasPrepared() && owned->reset())
                    return m_idle.push_back(std::move(owned));
                m_abandonedConnection = true;
                if (m_names.hasPrepared())
                    closeAndAwaitEnd(std::move(owned), m_observer);
            }};
}

void Workbench::interrupt(const Connection& connection)
{
    m_observer.attempt(fmt::format("KILL QUERY {}", connection.id()));
}

std::shared_ptr<const Catalog> Workbench::catalog(bool refresh)
{
    if (m_catalog && !refresh)
        return m_catalog;
    auto read = std::make_shared<Catalog>(readCatalog(m_observer, m_schema));
    std::erase_if(read->programs, [](const StoredProgram& each) { return each.name.starts_with(hiddenTriggerPrefix); });
    for (auto& program : read->programs)
        program.definition = m_names.withoutPrefix(program.definition);
    // After DDL the schema is no longer what the setup made.
    if (!refresh)
        m_catalog = read;
    return read;
}

} // namespace lockscope
