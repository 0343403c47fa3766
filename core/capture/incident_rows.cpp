#include "core/capture/incident_rows.h"

#include "core/capture/live_tables.h"
#include "core/sql/insert_columns.h"
#include "core/sql/literal.h"

namespace lockscope {
namespace {

/// Some or all columns of a row, by name.
using PartialRow = std::map<std::string, Value>;

/// Whether both have the same values in all of these columns.
bool agreeOn(const PartialRow& a, const PartialRow& b, const Strings& columns)
{
    return !columns.empty() && std::ranges::all_of(columns, [&](const std::string& name) {
        return a.contains(name) && b.contains(name) && a.at(name) == b.at(name);
    });
}

Strings columnsOf(const PartialRow& row)
{
    return mapped(row, &PartialRow::value_type::first);
}

/// A place in an index at which the incident needs a row.
struct Anchor {
    Lock place;
    PartialRow row;
};

class RowPicker {
public:
    explicit RowPicker(const IncidentClues& clues) : m_clues(clues) {}

    /// Children come first, since their rows say which parents are needed.
    void pick(const std::function<std::vector<Row>(const Table&, const Lock&, std::size_t)>& read)
    {
        for (auto left = m_clues.tables.size(); left > 0; --left) {
            const auto& table = *m_clues.tables[left - 1];
            const auto anchors = anchorsIn(table);
            for (const auto& anchor : anchors) {
                for (const auto& values : read(table, anchor.place, anchor.place.session.empty() ? 1 : 3)) {
                    PartialRow row;
                    for (std::size_t i = 0; i < values.size(); ++i)
                        row[table.columns[i].name] = values[i];
                    add(table, row);
                }
            }
            for (const auto& anchor : anchors)
                madeUp += add(table, anchor.row) ? 1U : 0U;
        }
    }

    Strings statements() const
    {
        Strings inserts;
        for (const auto* table : m_clues.tables) {
            const auto rows = m_rows.find(table);
            for (std::size_t i = 0; rows != m_rows.end() && i < rows->second.size(); ++i)
                inserts.push_back(insertOf(*table, rows->second[i], i));
        }
        return inserts;
    }

    std::size_t madeUp = 0;

private:
    static void addAnchor(std::vector<Anchor>& anchors, const Table& table, const PartialRow& row)
    {
        for (const auto& index : table.indexes) {
            Anchor anchor{{.schema = table.schema, .table = table.name, .index = index.name}, row};
            for (const auto& part : index.parts) {
                if (!row.contains(part.column))
                    break;
                anchor.place.key.fields.push_back(row.at(part.column));
            }
            if (anchor.place.key.known()) {
                anchors.push_back(std::move(anchor));
                return;
            }
        }
    }

    static std::vector<PartialRow> insertedBy(const sql::Statement& insert, const Table& table)
    {
        std::vector<PartialRow> rows;
        const auto names = sql::columnsFilledBy(insert, table);
        for (const auto& values : sameName(insert.table(), table.name) ? insert.insertRows : std::vector<Strings>()) {
            auto& row = rows.emplace_back();
            for (std::size_t i = 0; i < std::min(names.size(), values.size()); ++i)
                if (const auto* column = table.column(names[i]); column && sql::isConstant(values[i]))
                    row[column->name] = sql::constantValue(values[i]);
        }
        return rows;
    }

    std::vector<Anchor> anchorsIn(const Table& table) const
    {
        constexpr std::size_t mostLocks = 60;
        std::vector<Anchor> anchors;
        for (const auto& lock : m_clues.locks) {
            if (!sameName(lock.table, table.name) || !lock.key.known() || lock.key.guessed ||
                anchors.size() == mostLocks ||
                findIf(anchors, [&](const Anchor& each) { return each.place.resource() == lock.resource(); }))
                continue;
            auto& anchor = anchors.emplace_back(Anchor{lock});
            const auto fields = table.recordFields(lock.index);
            for (std::size_t i = 0; i < std::min(fields.size(), lock.key.fields.size()); ++i)
                if (fields[i].column)
                    anchor.row[fields[i].name] = lock.key.fields[i];
        }
        for (const auto& statement : m_clues.statements) {
            PartialRow named;
            for (const auto& column : table.columns)
                if (const auto value = statement.uses(table.name) ? statement.equality(column.name) : std::nullopt;
                    value && sql::isConstant(*value))
                    named[column.name] = sql::constantValue(*value);
            // A search that found nothing leaves a gap lock, so whether the row was there is for the server to say.
            const auto before = anchors.size();
            addAnchor(anchors, table, named);
            const bool lockedGap = findIf(m_clues.locks, [&](const Lock& lock) {
                                       return sameName(lock.table, table.name) &&
                                              (lock.kind == LockKind::Gap || lock.kind == LockKind::InsertIntention);
                                   }) != nullptr;
            if (anchors.size() > before && lockedGap)
                anchors.back().row.clear();
        }
        addParentAnchors(anchors, table);
        return anchors;
    }

    void addParentAnchors(std::vector<Anchor>& anchors, const Table& parent) const
    {
        for (const auto* child : m_clues.tables) {
            auto rows = m_rows.contains(child) ? m_rows.at(child) : std::vector<PartialRow>();
            for (const auto& statement : m_clues.statements)
                std::ranges::copy(insertedBy(statement, *child), std::back_inserter(rows));
            for (const auto& key : child->foreignKeys) {
                for (const auto& row : sameName(key.parent, parent.name) ? rows : std::vector<PartialRow>()) {
                    PartialRow wanted;
                    for (std::size_t i = 0; i < key.columns.size(); ++i)
                        if (row.contains(key.columns[i]) && row.at(key.columns[i]))
                            wanted[key.parentColumns[i]] = row.at(key.columns[i]);
                    addAnchor(anchors, parent, wanted);
                }
            }
        }
    }

    static bool isSameRow(const Table& table, const PartialRow& a, const PartialRow& b)
    {
        return agreeOn(a, b, columnsOf(b)) || std::ranges::any_of(table.indexes, [&](const Index& index) {
                   return index.unique && agreeOn(a, b, index.columns());
               });
    }

    /// Says whether the row is new.
    bool add(const Table& table, const PartialRow& row)
    {
        if (row.empty())
            return false;
        for (const auto& insert : m_clues.inserts)
            for (const auto& inserted : insertedBy(insert, table))
                if (isSameRow(table, row, inserted))
                    return false;
        auto& rows = m_rows[&table];
        if (auto* known = findIf(rows, [&](const PartialRow& each) { return isSameRow(table, each, row); })) {
            known->insert(row.begin(), row.end());
            return false;
        }
        rows.push_back(row);
        return true;
    }

    /// IGNORE gives the other columns their types' defaults. Unique ones have to differ from row to row.
    static std::string insertOf(const Table& table, PartialRow row, std::size_t number)
    {
        constexpr std::size_t firstFiller = 101;
        Strings names;
        Strings values;
        bool partial = false;
        for (const auto& column : table.columns) {
            const bool unique = std::ranges::any_of(
                table.indexes, [&](const Index& index) { return index.unique && has(index.columns(), column.name); });
            if (unique && !column.autoIncrement && !column.nullable)
                row.emplace(column.name, std::to_string(firstFiller + number));
            partial |= !row.contains(column.name);
            if (column.generated || !row.contains(column.name))
                continue;
            names.push_back(sql::writeName(column.name));
            values.push_back(sql::writeLiteral(row.at(column.name), &column));
        }
        return fmt::format("INSERT {}INTO {} ({}) VALUES ({})", partial ? "IGNORE " : "", sql::writeName(table.name),
                           join(names, ", "), join(values, ", "));
    }

    const IncidentClues& m_clues;
    std::map<const Table*, std::vector<PartialRow>> m_rows;
};

} // namespace

Strings rowsOfIncident(const IncidentClues& clues, const Endpoint* source, Strings& remarks,
                       const std::stop_token& stop)
{
    RowPicker picker(clues);
    if (!source) {
        picker.pick([](const Table&, const Lock&, std::size_t) { return std::vector<Row>(); });
        remarks.push_back(
            say("No rows were read from the server. These are made up from the locked keys and the statements."));
        return picker.statements();
    }
    Connection connection(*source, stop);
    connection.setPatience(std::chrono::seconds(15));
    const auto capabilities = readCapabilities(connection);
    prepareObserver(connection, capabilities);
    const auto list = readSessions(connection, capabilities);
    IndexReader reader(connection, false, capabilities.version.mariaDb);
    picker.pick([&](const Table& table, const Lock& place, std::size_t each) {
        if (mayQueueOn(table.schema, table.name, list, connection, capabilities))
            throw Error(say("The rows of {} cannot be read now without queueing behind a metadata lock. Try again "
                            "later, or save without rows.",
                            table.name));
        return canReadAround(table, place.index) ? reader.rowsAround(table, place, each) : std::vector<Row>();
    });
    remarks.push_back(say("The rows were read after the incident, without those that it inserted."));
    if (picker.madeUp > 0)
        remarks.push_back(say("Not found there, and so made up from keys: {}.", counted(picker.madeUp, "row", "rows")));
    return picker.statements();
}

} // namespace lockscope
