#include "core/search/scan/reach.h"

#include "core/sql/reach.h"

#include <set>

namespace lockscope::scan {
namespace {

bool namesOneRow(const Line& line)
{
    const auto& logged = *line.logged;
    if (line.tables.size() != 1 || !line.plainConditions)
        return line.tables.empty();
    if (logged.inserts())
        return logged.insertRows.size() <= 1 && !logged.upsert && logged.verb != sql::Verb::Replace;
    const auto* key = line.tables.front()->clustered();
    return key && std::ranges::all_of(key->columns(), [&](const std::string& column) {
               return std::ranges::count_if(line.slots, [&](const Slot& slot) {
                          return slot.literal.use == Use::Lookup && slot.column && sameName(slot.column->name, column);
                      }) == 1;
           });
}

bool mayWait(const std::string& name, Access a, Access b, const Catalog& catalog)
{
    if (a != b || a == Access::Exclusive)
        return true;
    const auto* table = catalog.table(name);
    return a == Access::Inserting && table && findIf(table->indexes, [&](const Index& index) {
               const auto* first = table->column(index.parts.front().column);
               return index.unique && !(first && first->autoIncrement);
           });
}

struct Edge {
    std::size_t owner;
    std::size_t heldAt;
    Access held;
    Access asked;
};

/// From a table that a template holds to one that it then asks for.
using Edges = std::map<std::string, std::map<std::string, std::vector<Edge>>>;

Edges edgesOf(const std::vector<const TemplateReach*>& templates)
{
    Edges edges;
    for (std::size_t owner = 0; owner < templates.size(); ++owner) {
        const auto& places = templates[owner]->places;
        std::set<std::tuple<std::string, std::string, Access, Access>> seen;
        for (std::size_t i = 0; i < places.size(); ++i)
            for (std::size_t j = i + 1; j < places.size(); ++j)
                for (const auto& [from, held] : places[i].tables)
                    for (const auto& [to, asked] : places[j].tables)
                        if (from != to && seen.emplace(from, to, held, asked).second)
                            edges[from][to].push_back({owner, i, held, asked});
    }
    return edges;
}

} // namespace

void LockedTables::add(const std::string& table, Access access)
{
    auto& known = tables.try_emplace(table, access).first->second;
    known = known == access ? access : Access::Exclusive;
}

Strings LockedTables::contested(const LockedTables& other, const Catalog& catalog) const
{
    Strings found;
    for (const auto& [name, access] : tables)
        if (const auto theirs = other.tables.find(name);
            theirs != other.tables.end() && mayWait(name, access, theirs->second, catalog))
            found.push_back(name);
    return found;
}

LockedTables lockedTablesOf(const Line& line, const Catalog& catalog)
{
    if (!line.locks)
        return {};
    const auto& logged = *line.logged;
    const auto reach = sql::reachOf(logged.text, catalog);
    const bool readsForUpdate =
        reach.runsPrograms() || logged.locksForWriting || logged.readLock == sql::ReadLock::Exclusive;
    LockedTables found{.manyRows = !namesOneRow(line) || !reach.programs.empty() ||
                                   (logged.verb == sql::Verb::Delete && reach.tables.size() > 1)};
    // Nothing bounds an opaque statement but the tables that it names, if it names any. Nothing bounds dynamic SQL.
    for (const auto& table : catalog.tables)
        if (reach.buildsStatements || (logged.opaque && (reach.tables.empty() || reach.tables.contains(table.name))))
            found.add(table.name, Access::Exclusive);
    for (const auto& [table, use] : reach.tables)
        found.add(table, use.updates || use.deletes || (use.inserts && use.searched) ? Access::Exclusive
                         : use.inserts                                               ? Access::Inserting
                         : readsForUpdate                                            ? Access::Exclusive
                                                                                     : Access::Shared);
    if (logged.verb != sql::Verb::LockTables)
        std::erase_if(found.tables, [&](const auto& entry) { return !catalog.table(entry.first)->hasRowLocks(); });
    found.manyRows |= logged.opaque;
    if (reach.namedLocks)
        found.add(namedLockDomain, Access::Exclusive);
    return found;
}

bool TemplateReach::holdsWhileAsking(std::size_t held, std::size_t asked) const
{
    return held < asked || (repeated[held] && repeated[asked]);
}

bool couldFormCycle(const TemplateReach& a, const TemplateReach& b, const Catalog& catalog)
{
    if (a.whole.contested(b.whole, catalog).empty())
        return false;
    std::vector<std::pair<std::size_t, std::size_t>> contacts;
    for (std::size_t i = 0; i < a.places.size(); ++i)
        for (std::size_t j = 0; j < b.places.size(); ++j)
            if (!a.places[i].contested(b.places[j], catalog).empty())
                contacts.emplace_back(i, j);
    for (const auto& [heldByA, askedByB] : contacts) {
        if (a.places[heldByA].manyRows || b.places[askedByB].manyRows)
            return true;
        for (const auto& [askedByA, heldByB] : contacts) {
            const bool aGoesOn = a.holdsWhileAsking(heldByA, askedByA);
            const bool bGoesOn = b.holdsWhileAsking(heldByB, askedByB);
            // One statement can close a cycle too: it has a foreign key to check, or a place in a queue.
            if ((aGoesOn && (bGoesOn || heldByB == askedByB)) || (bGoesOn && heldByA == askedByA))
                return true;
        }
    }
    return false;
}

std::vector<Ring> findRings(const std::vector<const TemplateReach*>& templates, const Catalog& catalog,
                            std::size_t most)
{
    const auto edges = edgesOf(templates);
    std::vector<Ring> rings;
    std::set<std::array<std::size_t, 6>> seen;
    const auto close = [&](const Strings& tables, const std::vector<Edge>& as, const std::vector<Edge>& bs,
                           const std::vector<Edge>& cs) {
        for (const auto& a : as)
            for (const auto& b : bs)
                for (std::size_t n = 0; n < cs.size() && a.owner != b.owner && rings.size() <= most; ++n)
                    if (const auto& c = cs[n];
                        c.owner != a.owner && c.owner != b.owner && mayWait(tables[1], a.asked, b.held, catalog) &&
                        mayWait(tables[2], b.asked, c.held, catalog) && mayWait(tables[0], c.asked, a.held, catalog) &&
                        seen.insert({a.owner, b.owner, c.owner, a.heldAt, b.heldAt, c.heldAt}).second)
                        rings.push_back({{a.owner, b.owner, c.owner}, {a.heldAt, b.heldAt, c.heldAt}, tables});
    };
    for (const auto& [first, fromFirst] : edges)
        for (const auto& [second, as] : fromFirst)
            if (first < second && edges.contains(second))
                for (const auto& [third, bs] : edges.at(second))
                    if (first < third && edges.contains(third) && edges.at(third).contains(first))
                        close({first, second, third}, as, bs, edges.at(third).at(first));
    return rings;
}

} // namespace lockscope::scan
