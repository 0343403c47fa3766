#include "core/search/scan/data_constraints.h"

#include "core/sql/binding.h"

namespace lockscope::scan {
namespace {

constexpr std::size_t runsToCheck = 16;

struct FirstUse {
    std::size_t line = 0;
    const Slot* slot = nullptr;
};

std::vector<FirstUse> firstUses(const Request& run)
{
    std::vector<FirstUse> uses;
    std::set<Entity> seen;
    for (std::size_t i = 0; i < run.lines.size(); ++i)
        for (const auto& slot : run.lines[i].slots)
            if (slot.isKey() && seen.insert(slot.entity).second)
                uses.push_back({i, &slot});
    return uses;
}

void fix(Request& run, const std::function<bool(const Entity&)>& which)
{
    run.forEachSlot([&](Slot& slot) {
        slot.freedom = which(slot.entity) ? std::max(slot.freedom, ValueFreedom::Fixed) : slot.freedom;
    });
}

/// The parent is the last key of its kind before the child, or else the first after it.
std::vector<Link> possibleLinks(const Request& run, const Domains& domains)
{
    std::vector<Link> links;
    const auto uses = firstUses(run);
    for (const auto& child : uses) {
        const auto& entity = child.slot->entity;
        const auto* table = domains.owner(entity.domain);
        for (std::size_t i = 0; table && i < table->columns.size(); ++i) {
            const auto* column = &table->columns[i];
            const auto& domain = domains.of(column);
            const FirstUse* parent = nullptr;
            for (const auto& each : uses)
                if (each.slot->entity.domain == domain && each.slot->entity != entity && (!parent || &each < &child) &&
                    !(each.slot->column == column && each.slot->literal.use == Use::Assigned))
                    parent = &each;
            if (parent && column != soleKeyOf(*table) && domains.identifies(domain) &&
                domain != table->name + "." + column->name)
                links.push_back({entity, column, parent->slot->entity});
        }
    }
    return links;
}

/// The column in which each of the domain's values names one row, such as an id or an e-mail address.
sql::BoundColumn uniqueColumnOf(const Request& run, const std::string& domain, const Domains& domains)
{
    if (const auto* owner = domains.owner(domain))
        return {owner, soleKeyOf(*owner)};
    for (const auto& line : run.lines)
        for (const auto& slot : line.slots)
            if (slot.entity.domain == domain && slot.column && slot.table->uniqueKeyAmong({slot.column->name}))
                return {slot.table, slot.column};
    return {};
}

/// The columns that a result's column may show.
std::vector<const Column*> columnsBehind(const Line& line, const ResultSet& result, std::size_t position)
{
    auto name = result.columns[position];
    std::string qualifier;
    if (const auto& selected = line.logged->selected; selected.size() == result.columns.size()) {
        const auto* first = &line.logged->tree->scopes.front().selected[position];
        while (first->kind != sql::Expression::Kind::Column && first->kind != sql::Expression::Kind::Call &&
               !first->operands.empty())
            first = &first->operands.front();
        if (!first->name.empty())
            std::tie(name, qualifier) = std::pair(first->name, first->qualifier);
    }
    const auto* named = findIf(line.tables, [&](const Table* table) { return sameName(table->name, qualifier); });
    std::vector<const Column*> columns;
    for (const auto* table : line.tables)
        if (const auto* column = table->column(name); column && (!named || *named == table))
            columns.push_back(column);
    return columns;
}

/// A column of one statement's result, and the slot in which its values may first come again.
struct Flow {
    std::size_t place = 0;
    std::size_t column = 0;
    std::string slot;

    bool operator<(const Flow& other) const
    {
        return std::tie(place, column, slot) < std::tie(other.place, other.column, other.slot);
    }
};

struct FlowEvidence {
    int uses = 0;
    int returned = 0;
    bool picksRows = false; ///< The column is the key of rows that the statement finds by something else.
    bool claims = false;
};

/// The latest line before this one at the place, or `before` if there is none.
std::size_t latestAt(const Request& run, std::size_t place, std::size_t before)
{
    for (auto i = before; i-- > 0;)
        if (run.lines[i].place == place)
            return i;
    return before;
}

void weighFlows(const Request& run, const SoloRun& solo, const Domains& domains, std::map<Flow, FlowEvidence>& flows)
{
    const auto uses = firstUses(run);
    std::set<const Table*> changed;
    for (std::size_t i = 0; i < run.lines.size(); ++i) {
        const auto& line = run.lines[i];
        if (line.logged->changes())
            changed.insert(line.tables.begin(), line.tables.end());
        const auto& result = solo.results[i];
        for (std::size_t position = 0; result && position < result->columns.size(); ++position) {
            for (const auto* column : columnsBehind(line, *result, position)) {
                const auto& domain = domains.of(column);
                const auto* owner = domains.owner(domain);
                const bool looksItUp = findIf(line.slots, [&](const Slot& slot) {
                    return slot.entity.domain == domain && slot.literal.use == Use::Lookup && slot.column == column;
                });
                for (const auto& use : uses) {
                    if (use.slot->entity.domain != domain || looksItUp || use.line <= i ||
                        latestAt(run, line.place, use.line) != i || use.slot->freedom == ValueFreedom::Fresh)
                        continue;
                    auto& flow = flows[{line.place, position, use.slot->name}];
                    ++flow.uses;
                    flow.returned +=
                        findIf(result->rows, [&](const Row& row) { return row[position] == use.slot->entity.value; })
                            ? 1
                            : 0;
                    flow.picksRows = owner && soleKeyOf(*owner) == column;
                    flow.claims = flow.picksRows && (line.locks || changed.contains(owner));
                }
            }
        }
    }
}

} // namespace

void constrainLinks(std::vector<Request>& runs, RowSupplier& rows, const Application& application)
{
    struct Agreement {
        int agreeing = 0;
        int differing = 0;
    };
    std::map<const Column*, Agreement> evidence;
    std::map<std::pair<const Column*, Entity>, Entity> parents;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        runs[i].links = possibleLinks(runs[i], application.domains);
        for (const auto& [child, column, parent] : runs[i].links) {
            const auto [known, isNew] = parents.try_emplace({column, child}, parent);
            const auto& table = *application.domains.owner(child.domain);
            const auto row = isNew && i < runsToCheck
                                 ? rows.rowOf(table, *soleKeyOf(table), sql::quoteString(child.value))
                                 : std::nullopt;
            if (row || !isNew) {
                const bool agrees =
                    row ? row->at(static_cast<std::size_t>(column - table.columns.data())) == parent.value
                        : known->second == parent;
                ++(agrees ? evidence[column].agreeing : evidence[column].differing);
            }
        }
    }
    // A row's parent may have changed now and then since the dump.
    for (auto& run : runs)
        std::erase_if(run.links, [&](const Link& link) {
            return evidence[link.column].differing * 4 > evidence[link.column].agreeing;
        });
}

void constrainHiddenOrders(std::vector<Request>& runs, RowSupplier& rows, const Application& application)
{
    constexpr int stepsAsEvidence = 5;
    constexpr int rowsOfEachOrder = 40;
    std::map<std::pair<std::string, Direction>, int> rowsRead;
    std::map<std::string, int> steps;
    std::map<std::string, std::map<std::size_t, std::set<Direction>>> directions;
    for (const auto& run : runs) {
        const auto several = run.directions();
        std::map<std::string, Row> last;
        for (const auto& mention : run.mentions()) {
            const auto& domain = mention.entity.domain;
            const auto [table, column] = uniqueColumnOf(run, domain, application.domains);
            if (!table || !several.contains(domain) || run.sorted.contains(domain) ||
                ++rowsRead[{domain, several.at(domain)}] > rowsOfEachOrder)
                continue;
            auto row = rows.rowOf(*table, *column, mention.text).value_or(Row{});
            const auto previous = std::exchange(last[domain], row);
            steps[domain] += row.empty() || previous.empty() ? 0 : 1;
            for (std::size_t i = 0; i < std::min(row.size(), previous.size()); ++i)
                directions[domain][i].insert(!row[i] || !previous[i] || row[i] == previous[i] ? Direction::Mixed
                                             : sortsBefore(*previous[i], *row[i])             ? Direction::Ascending
                                                                                              : Direction::Descending);
        }
    }
    const auto isOneWay = [](const auto& column) {
        return column.second.size() == 1 && !column.second.contains(Direction::Mixed);
    };
    for (auto& run : runs)
        fix(run, [&](const Entity& entity) {
            return steps[entity.domain] >= stepsAsEvidence && findIf(directions[entity.domain], isOneWay);
        });
}

void constrainSources(std::vector<Request>& runs, const std::vector<SoloRun>& solos, const Application& application)
{
    std::map<Flow, FlowEvidence> flows;
    for (std::size_t i = 0; i < solos.size(); ++i)
        weighFlows(runs[i], solos[i], application.domains, flows);
    for (auto& run : runs) {
        std::set<Entity> derived;
        for (const auto& use : firstUses(run)) {
            const auto& entity = use.slot->entity;
            for (const auto& [flow, evidence] : flows) {
                const auto line = latestAt(run, flow.place, use.line);
                const bool shown = evidence.claims || evidence.returned * 2 >= evidence.uses;
                if (flow.slot != use.slot->name || line == use.line || !(shown || evidence.picksRows))
                    continue;
                derived.insert(entity);
                if (!shown)
                    continue;
                auto& sources = run.lines[line].sources;
                auto* source =
                    findIf(sources, [column = flow.column](const Source& each) { return each.column == column; });
                (source ? *source : sources.emplace_back(Source{flow.column, entity.domain, {}, evidence.claims}))
                    .values.push_back(entity.value);
                break;
            }
        }
        fix(run, [&](const Entity& entity) { return derived.contains(entity); });
    }
}

} // namespace lockscope::scan
