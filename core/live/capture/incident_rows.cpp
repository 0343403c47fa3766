#include "core/live/capture/incident_rows.h"

#include "core/copy/builder/rows.h"
#include "core/live/capture/live_tables.h"
#include "core/sql/literal.h"

#include <set>

namespace lockscope {
namespace {

using building::Values;
using RowsAround = std::function<std::vector<Row>(const Table&, const Lock&, std::size_t)>;

class RowReader {
public:
    RowReader(Catalog& catalog, RowsAround rowsAround) : m_catalog(catalog), m_rowsAround(std::move(rowsAround)) {}

    void readAround(const Lock& place, std::size_t each, int generation = 0)
    {
        constexpr std::size_t mostReads = 200;
        auto* table = findIf(m_catalog.tables, [&](const Table& other) { return sameName(other.name, place.table); });
        if (!table || m_places.size() == mostReads || !m_places.insert(place.resource()).second)
            return;
        for (const auto& row : m_rowsAround(*table, place, each)) {
            Values values;
            for (std::size_t i = 0; i < row.size(); ++i)
                if (const auto& column = table->columns[i]; !column.generated)
                    values[column.name] = sql::writeLiteral(row[i], &column);
            addOnce(table->rows, "INSERT " + building::intoClause(*table, values));
            if (generation == 0)
                readParents(*table, values);
        }
    }

    /// Through the first index whose leading column is among the values.
    void readMatching(const Table& table, const Values& values, int generation = 0)
    {
        for (const auto& index : table.indexes) {
            Lock place{.schema = table.schema, .table = table.name, .index = index.name};
            for (const auto& part : index.parts) {
                if (!values.contains(part.column) || !sql::isConstant(values.at(part.column)))
                    break;
                place.key.fields.emplace_back(sql::constantValue(values.at(part.column)));
            }
            if (place.key.known())
                return readAround(place, 1, generation);
        }
    }

    void readParents(const Table& child, const Values& row)
    {
        for (const auto& key : child.foreignKeys) {
            Values wanted;
            for (std::size_t i = 0; i < key.columns.size(); ++i)
                if (row.contains(key.columns[i]))
                    wanted[key.parentColumns[i]] = row.at(key.columns[i]);
            if (const auto* parent = m_catalog.table(key.parent))
                readMatching(*parent, wanted, 1);
        }
    }

private:
    Catalog& m_catalog;
    RowsAround m_rowsAround;
    std::set<std::string> m_places;
};

} // namespace

void readIncidentRows(Catalog& tables, const Locks& locks, const Strings& statements, const Endpoint& source,
                      const std::stop_token& stop)
{
    constexpr std::size_t mostLocks = 60;
    Connection connection(source, stop);
    connection.setPatience(std::chrono::seconds(15));
    const auto capabilities = readCapabilities(connection);
    prepareObserver(connection, capabilities);
    const auto list = readSessions(connection, capabilities);
    IndexReader index(connection, false, capabilities.version.mariaDb);
    RowReader reader(tables, [&](const Table& table, const Lock& place, std::size_t each) {
        if (mayQueueOn(table.schema, table.name, list, connection, capabilities))
            throw Error(say("The rows of {} cannot be read now without queueing behind a metadata lock. Try again "
                            "later, or save without rows.",
                            table.name));
        return canReadAround(table, place.index) ? index.rowsAround(table, place, each) : std::vector<Row>();
    });
    for (std::size_t i = 0; i < std::min(locks.size(), mostLocks); ++i)
        if (locks[i].key.known() && !locks[i].key.guessed)
            reader.readAround(locks[i], 3);
    for (const auto& text : statements) {
        const auto statement = sql::analyze(text);
        for (const auto& table : tables.tables) {
            for (const auto& values : building::rowsNamedBy(statement, table)) {
                reader.readMatching(table, values);
                reader.readParents(table, values);
            }
        }
    }
}

} // namespace lockscope
