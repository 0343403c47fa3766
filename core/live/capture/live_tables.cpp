#include "core/live/capture/live_tables.h"

#include "core/input/trace/inner_statements.h"
#include "core/server/catalog_reader.h"
#include "core/sql/control.h"
#include "core/sql/program.h"
#include "core/sql/statement.h"

namespace lockscope {

using namespace std::chrono_literals;

namespace {

constexpr int tableDeniedError = 1142;
constexpr int columnDeniedError = 1143;
constexpr int noSuchTableError = 1146;

/// No server says in which order such a table stores its columns, and MariaDB not even which tables those are.
bool mayBeAlteredInstantly(const std::string& schema, const std::string& table, Connection& connection,
                           const ServerVersion& version)
{
    if (version.mariaDb)
        return std::pair(version.first, version.second) >= std::pair(10, 4);
    if (!version.hasDataLocks())
        return false;
    // The column is there from 8.0.29 on. Before that, columns could only be added at the end.
    const auto versions =
        connection.attempt("SELECT 1 FROM information_schema.INNODB_TABLES WHERE TOTAL_ROW_VERSIONS > 0 AND NAME = " +
                           sql::quoteString(schema + "/" + table));
    return versions.set && !versions.set->rows.empty();
}

} // namespace

bool mayQueueOn(const std::string& schema, const std::string& table, const SessionList& list, Connection& connection,
                const Capabilities& capabilities)
{
    for (const auto& session : list.sessions) {
        const bool takesWholeTables = sql::opensWith(
            session.sql, {"ALTER", "DROP", "RENAME", "TRUNCATE", "CREATE", "OPTIMIZE", "REPAIR", "LOCK"});
        if (sql::opensWith(session.sql, {"FLUSH"}) ||
            ((takesWholeTables || (session.waitsOutsideInnoDb() && session.state != "User lock")) &&
             contains(lower(session.sql), lower(table))))
            return true;
    }
    return capabilities.listsMetadataLocks &&
           !connection
                .query(fmt::format("SELECT 1 FROM performance_schema.metadata_locks WHERE OBJECT_TYPE = 'TABLE' AND "
                                   "OBJECT_SCHEMA = {} AND OBJECT_NAME = {} AND (LOCK_STATUS = 'PENDING' OR LOCK_TYPE "
                                   "IN ('EXCLUSIVE', 'SHARED_NO_READ_WRITE')) LIMIT 1",
                                   sql::quoteString(schema), sql::quoteString(table)))
                .empty();
}

bool canReadAround(const Table& table, const std::string& index)
{
    return IndexReader::canRead(table, index) &&
           std::ranges::none_of(table.recordFields(index), [](const RecordField& field) {
               return field.prefix > 0 || field.column->type == ColumnType::Enum ||
                      field.column->type == ColumnType::Set;
           });
}

LiveTables::LiveTables(Endpoint endpoint, const Capabilities& capabilities, std::shared_ptr<const Catalog> known,
                       std::stop_token stop)
    : m_endpoint(std::move(endpoint)), m_capabilities(capabilities), m_stop(std::move(stop)),
      m_catalog(std::move(known))
{
}

Connection& LiveTables::connection()
{
    if (!m_reader) {
        m_connection.emplace(m_endpoint, m_stop);
        m_connection->setPatience(10s);
        m_connection->query("SET autocommit = 1");
        m_reader.emplace(*m_connection, true, m_capabilities.version.mariaDb);
    }
    return *m_connection;
}

std::string LiveTables::connectionName() const
{
    return m_connection ? sessionName(std::to_string(m_connection->id())) : "";
}

const LiveTables::LastRead& LiveTables::attempt(const std::string& key, const Lock& place, const SessionList& list,
                                                std::chrono::seconds lifetime,
                                                const std::function<void(LastRead&)>& read)
{
    const auto now = Clock::now();
    std::erase_if(m_attempts, [&](const auto& entry) { return entry.second.validUntil < now; });
    const auto [entry, isNew] = m_attempts.try_emplace(key, LastRead{now + lifetime});
    auto& made = entry->second;
    if (!isNew)
        return made;
    try {
        if (mayQueueOn(place.schema, place.table, list, connection(), m_capabilities))
            made = {now + 1s, say("{} is not read, since the read would queue behind a metadata lock.", place.table)};
        else
            read(made);
    } catch (const ConnectionError& error) {
        m_reader.reset();
        m_connection.reset();
        made = {now + 1s, say("{} is not read: {}", place.table, error.what())};
    } catch (const SqlError& error) {
        made = {now + 30s, say("{} is not read: {}", place.table, error.what())};
        if (error.code == tableDeniedError || error.code == columnDeniedError)
            made.note =
                say("The definition of {} and the keys next to locked ones are not shown. To show them: GRANT SELECT "
                    "ON {}.{} TO {};",
                    place.table, sql::quoteName(place.schema), sql::quoteName(place.table), m_capabilities.account);
    }
    return made;
}

Catalog LiveTables::add(const std::string& schema, const std::string& name, Catalog read)
{
    const auto kinds = !read.tables.empty()  ? std::vector<ProgramKind>()
                       : !read.views.empty() ? std::vector{ProgramKind::View}
                                             : std::vector{ProgramKind::Procedure, ProgramKind::Function};
    for (const auto kind : kinds)
        if (const auto definition = readProgramDefinition(connection(), schema, kind, name); !definition.empty())
            read.programs.push_back({.kind = kind, .name = name, .definition = definition});
    if (read.tables.empty() && read.programs.empty())
        return read;
    auto catalog = *m_catalog;
    for (const auto& table : read.tables) {
        std::erase_if(catalog.tables, [&](const Table& each) { return each.schema == schema && each.name == name; });
        catalog.tables.emplace_back(table).schema = schema;
    }
    std::erase_if(catalog.programs, [&](const StoredProgram& each) {
        return (each.kind == ProgramKind::Trigger ? each.table : each.name) == name;
    });
    for (const auto& program : read.programs) {
        if (program.kind != ProgramKind::Trigger)
            addOnce(program.kind == ProgramKind::View ? catalog.views : catalog.routines, name);
        catalog.programs.push_back(program);
    }
    m_catalog = std::make_shared<const Catalog>(std::move(catalog));
    return read;
}

void LiveTables::define(const std::string& schema, const std::string& table, const SessionList& list, Strings& notes)
{
    if (schema.empty() || table.empty())
        return;
    Catalog added;
    const Lock place{.schema = schema, .table = table};
    const auto note =
        attempt(place.container(), place, list, 60s, [&](LastRead&) {
            // information_schema would hide the table without a word, where this names the missing privilege.
            const auto probe = connection().attempt(
                fmt::format("SELECT 1 FROM {}.{} LIMIT 0", sql::quoteName(schema), sql::quoteName(table)));
            if (probe.error != 0 && probe.error != noSuchTableError)
                throw SqlError(probe.error, probe.message);
            auto read = readCatalog(connection(), schema, table);
            for (auto& each : read.tables)
                each.storedOrderUnknown = mayBeAlteredInstantly(schema, table, connection(), m_capabilities.version);
            added = add(schema, table, std::move(read));
        }).note;
    if (!note.empty())
        addOnce(notes, note);
    for (const auto& each : added.tables)
        for (const auto& key : each.foreignKeys)
            define(schema, key.parent, list, notes);
    for (const auto& program : added.programs) {
        for (const auto& reached : sql::tablesNamedBy(program))
            define(schema, reached, list, notes);
        defineRoutines(schema, program.definition, list, notes);
    }
}

void LiveTables::defineRoutines(const std::string& schema, std::string_view code, const SessionList& list,
                                Strings& notes)
{
    const auto called = sql::routinesCalledBy(code);
    if (schema.empty() || called.empty())
        return;
    // Only the server can tell a stored function from a built-in one.
    const auto routines = attempt(schema, {.schema = "mysql", .table = "routines"}, list, 60s, [&](LastRead& result) {
                              for (const auto& row : connection().query(
                                       "SELECT ROUTINE_NAME FROM information_schema.ROUTINES WHERE ROUTINE_SCHEMA = " +
                                       sql::quoteString(schema)))
                                  result.routines.push_back(textAt(row, 0));
                          }).routines;
    for (const auto& name : routines)
        if (containsName(called, name))
            define(schema, name, list, notes);
}

IndexStrip LiveTables::readStrip(const Table& table, const Locks& locks)
{
    constexpr std::size_t mostStretches = 4;
    constexpr std::size_t neighbours = 3;
    IndexStrip strip{table.name, locks.front().partition, locks.front().index, {}, false};
    Strings anchors;
    for (const auto& lock : locks) {
        if (!lock.key.known() || lock.key.guessed || anchors.size() == mostStretches || has(anchors, lock.resource()))
            continue;
        anchors.push_back(lock.resource());
        mergeStretch(strip, m_reader->around(table, lock, neighbours));
    }
    addLockedKeys(strip, locks, false);
    m_reader->sort(strip.records, table.recordFields(strip.index));
    return strip;
}

void LiveTables::addStrips(Frame& frame, const SessionList& list)
{
    constexpr std::size_t mostStrips = 6;
    std::map<std::string, Locks> byIndex;
    for (const bool granted : {false, true})
        for (const auto& lock : frame.locks)
            if (lock.onRecord() && lock.granted == granted &&
                (byIndex.size() < mostStrips || byIndex.contains(lock.container())))
                byIndex[lock.container()].push_back(lock);
    for (const auto& entry : byIndex) {
        const auto& locks = entry.second;
        const auto* table = m_catalog->table(locks.front().table, locks.front().schema);
        if (!table || !canReadAround(*table, locks.front().index))
            continue;
        auto keys = mapped(locks, &Lock::resource);
        std::ranges::sort(keys);
        keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
        const auto& made = attempt(join(keys, ""), locks.front(), list, 5s, [&](LastRead& result) {
            result.strip = std::make_shared<const IndexStrip>(readStrip(*table, locks));
        });
        if (made.strip)
            frame.strips.push_back(made.strip);
        else
            addOnce(frame.notes, made.note);
    }
}

} // namespace lockscope
