#include "core/search/scan/needs.h"

namespace lockscope::scan {
namespace {

constexpr std::size_t mostRowsOfALine = 200;

/// The rows that a line names in one table: one for each tuple, and for each item of an IN list.
std::vector<Cells> rowsNamed(const Line& line, const Table& table, Use use)
{
    std::map<int, std::map<std::string, Strings>> tuples;
    for (const auto& slot : line.slots)
        if (slot.table == &table && slot.literal.use == use)
            addOnce(tuples[slot.literal.row][slot.column->name], line.expressionOf(slot));
    std::vector<Cells> rows;
    for (const auto& [number, columns] : tuples) {
        std::size_t longest = 1;
        for (const auto& [column, values] : columns)
            longest = std::max(longest, table.isIndexed(column) ? values.size() : 1);
        for (std::size_t i = 0; i < longest && rows.size() < mostRowsOfALine; ++i) {
            auto& row = rows.emplace_back();
            for (const auto& [column, values] : columns)
                row[column] = values[std::min(i, values.size() - 1)];
        }
    }
    return rows;
}

/// Empty unless the row has them all, and none is generated during the run.
Cells pick(const Cells& row, const Strings& columns)
{
    Cells picked;
    for (const auto& column : columns) {
        const auto cell = row.find(column);
        if (cell == row.end() || cell->second.starts_with('@'))
            return {};
        picked.insert(*cell);
    }
    return picked;
}

bool agrees(const Cells& part, const Cells& whole)
{
    return std::ranges::all_of(part, [&](const auto& cell) {
        return whole.contains(cell.first) &&
               sql::constantValue(whole.at(cell.first)) == sql::constantValue(cell.second);
    });
}

bool inserts(const Request& request, const Table& table, const Cells& key)
{
    return std::ranges::any_of(request.lines, [&](const Line& line) {
        return line.logged->inserts() && !line.meetsDuplicate &&
               std::ranges::any_of(rowsNamed(line, table, Use::Inserted), std::bind_front(agrees, key));
    });
}

bool toleratesDuplicates(const sql::Statement& statement)
{
    return statement.verb == sql::Verb::Replace || (statement.inserts() && (statement.ignore || statement.upsert));
}

class NeedFinder {
public:
    NeedFinder(const Request& request, const Catalog& catalog, const Domains& domains, OptionalRows optional)
        : m_request(request), m_catalog(catalog), m_domains(domains), m_optional(optional)
    {
    }

    std::vector<Need> run()
    {
        for (const auto& line : m_request.lines) {
            for (const auto* table : line.tables) {
                for (const auto& row : rowsNamed(line, *table, Use::Lookup))
                    addLookup(line, *table, row);
                for (const auto& row : rowsNamed(line, *table, Use::Inserted)) {
                    addInsert(line, *table, row);
                    addParents(*table, row);
                }
                for (const auto& row : rowsNamed(line, *table, Use::Assigned))
                    addParents(*table, row);
            }
            addClaimedRows(line);
            if (line.logged->changes() && !line.tables.empty())
                addOnce(m_changed, line.tables.front());
        }
        return std::move(m_needs);
    }

private:
    void addRow(const Table& table, const Cells& key, Cells state = {})
    {
        if (key.empty() || inserts(m_request, table, key))
            return;
        std::erase_if(state,
                      [&](const auto& cell) { return key.contains(cell.first) || cell.second.starts_with('@'); });
        Need need{Need::Kind::Row, &table, key, std::move(state)};
        const auto* own = soleKeyOf(table);
        for (const auto& [child, column, parent] : m_request.links)
            if (own && key.contains(own->name) && table.column(column->name) == column &&
                child == Entity{m_domains.of(own), sql::constantValue(key.at(own->name))})
                need.links[column->name] = column->isNumeric() ? parent.value : sql::quoteString(parent.value);
        m_needs.push_back(std::move(need));
    }

    void addLookup(const Line& line, const Table& table, const Cells& row)
    {
        Cells key;
        for (const auto& index : table.indexes)
            if (index.unique && key.empty())
                key = pick(row, index.columns());
        const bool unique = !key.empty();
        if (!unique && line.plainConditions)
            key = pick(row, mapped(row, &Cells::value_type::first));
        const bool refilled = line.logged->verb == sql::Verb::Delete && inserts(m_request, table, key);
        if (key.empty() || (line.findsNothing && !unique))
            return;
        if ((refilled && m_optional == OptionalRows::Missing) ||
            (line.findsNothing && line.locks && line.tables.size() == 1 && row.size() == key.size()))
            m_needs.push_back({Need::Kind::Absent, &table, key});
        else if (unique && !line.findsNothing && !refilled)
            addRow(table, key, line.locks && line.plainConditions && !has(m_changed, &table) ? row : Cells{});
        else if (refilled ? m_optional == OptionalRows::Present
                          : !unique && line.locks && !has(m_changed, &table) && !inserts(m_request, table, key))
            m_needs.push_back({Need::Kind::SomeRow, &table, key});
    }

    void addInsert(const Line& line, const Table& table, const Cells& row)
    {
        const auto& logged = *line.logged;
        const bool deletedBefore = findIf(m_request.lines, [&](const Line& each) {
            return &each < &line && each.logged->verb == sql::Verb::Delete && has(each.tables, &table);
        });
        if (deletedBefore || (toleratesDuplicates(logged) && m_optional == OptionalRows::AsDumped))
            return;
        const bool present = toleratesDuplicates(logged) ? m_optional == OptionalRows::Present : line.meetsDuplicate;
        for (const auto& index : table.indexes) {
            if (const auto key = index.unique ? pick(row, index.columns()) : Cells{}; !key.empty()) {
                m_needs.push_back({present ? Need::Kind::Row : Need::Kind::Absent, &table, key});
                if (present)
                    return;
            }
        }
    }

    void addParents(const Table& table, const Cells& row)
    {
        for (const auto& reference : table.foreignKeys) {
            const auto* parent = m_catalog.table(reference.parent);
            if (!parent || pick(row, reference.columns).empty())
                continue;
            Cells key;
            for (std::size_t i = 0; i < reference.columns.size(); ++i)
                key[reference.parentColumns[i]] = row.at(reference.columns[i]);
            addRow(*parent, key);
        }
    }

    /// Rows that a statement returned had met its conditions.
    void addClaimedRows(const Line& line)
    {
        for (const auto& source : line.sources) {
            const auto* table = m_domains.owner(source.domain);
            if (!source.claims || !table)
                continue;
            const auto conditions = rowsNamed(line, *table, Use::Lookup);
            for (const auto& value : source.values)
                addRow(*table, {{soleKeyOf(*table)->name, sql::quoteString(value)}},
                       conditions.empty() ? Cells{} : conditions.front());
        }
    }

    const Request& m_request;
    const Catalog& m_catalog;
    const Domains& m_domains;
    OptionalRows m_optional;
    std::vector<const Table*> m_changed;
    std::vector<Need> m_needs;
};

} // namespace

std::vector<Need> needsOf(const Request& request, const Catalog& catalog, const Domains& domains, OptionalRows optional)
{
    return NeedFinder(request, catalog, domains, optional).run();
}

bool hasOptionalRows(const Request& request)
{
    return std::ranges::any_of(request.lines, [&](const Line& line) {
        if (toleratesDuplicates(*line.logged))
            return true;
        return line.logged->verb == sql::Verb::Delete && !line.tables.empty() &&
               std::ranges::any_of(rowsNamed(line, *line.tables.front(), Use::Lookup),
                                   [&](const Cells& key) { return inserts(request, *line.tables.front(), key); });
    });
}

bool contradict(const std::vector<Need>& needs)
{
    for (const auto& a : needs) {
        for (const auto& b : needs) {
            if (a.table != b.table || b.kind != Need::Kind::Row || !agrees(a.key, b.key))
                continue;
            const auto differs = [&](const auto& link) {
                return b.links.contains(link.first) && b.links.at(link.first) != link.second;
            };
            if (a.kind == Need::Kind::Absent || std::ranges::any_of(a.links, differs))
                return true;
        }
    }
    return false;
}

} // namespace lockscope::scan
