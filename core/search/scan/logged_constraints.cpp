#include "core/search/scan/logged_constraints.h"

#include <set>

namespace lockscope::scan {
namespace {

/// Fewer runs than this can agree by chance.
constexpr std::size_t runsForConstant = 4;
constexpr std::size_t valuesForEcho = 3;

/// For each slot's name, in how many runs it has each value.
using ValueCounts = std::map<std::string, std::map<std::string, std::size_t>>;

ValueCounts countValues(std::vector<Request>& runs)
{
    ValueCounts counts;
    for (auto& run : runs) {
        std::set<std::pair<std::string, std::string>> seen;
        run.forEachSlot([&](const Slot& slot) {
            if (seen.emplace(slot.name, slot.entity.value).second)
                ++counts[slot.name][slot.entity.value];
        });
    }
    return counts;
}

/// Most of its values come in one run only.
bool rarelyRepeats(const ValueCounts& counts, const Slot& slot)
{
    const auto& values = counts.at(slot.name);
    return std::ranges::count_if(values, [](const auto& each) { return each.second > 1; }) * 10 <= std::ssize(values);
}

bool isPlainInsert(const Line& line)
{
    const auto& logged = *line.logged;
    return logged.plainInsert() && !line.tables.empty();
}

bool isUniqueAlone(const Slot& slot)
{
    return slot.column && slot.table->uniqueKeyAmong({slot.column->name});
}

/// The column whose value the server chooses for this INSERT, if any.
const Column* generatedBy(const Line& line)
{
    if (!line.logged->inserts() || line.tables.empty())
        return nullptr;
    const auto* column = findIf(line.tables.front()->columns, [](const Column& each) { return each.autoIncrement; });
    const auto given = [&](const Slot& slot) { return slot.column == column && slot.entity.value != "0"; };
    return column && !findIf(line.slots, given) ? column : nullptr;
}

/// A key that first comes after an INSERT which generates such keys is taken for that one's, unless it recurs.
void constrainGeneratedIds(Request& run, const Domains& domains, const ValueCounts& counts)
{
    struct Unclaimed {
        Line* line;
        std::string domain;
        std::size_t row;
    };
    std::vector<Unclaimed> unclaimed;
    std::map<Entity, std::string> variables;
    std::map<std::string, int> numbers;
    for (auto& line : run.lines) {
        for (auto& slot : line.slots) {
            const bool isNew = !variables.contains(slot.entity);
            auto& variable = variables[slot.entity];
            const auto claim = std::ranges::find_if(unclaimed, [&](const Unclaimed& each) {
                if (!isNew || each.domain != slot.entity.domain)
                    return false;
                if (each.line->insertId != 0)
                    return toNumber<std::uint64_t>(slot.entity.value) == each.line->insertId + each.row;
                return rarelyRepeats(counts, slot) || (slot.literal.use == Use::Inserted && &line != each.line);
            });
            if (claim != unclaimed.end()) {
                auto& name = claim->line->keepsIdIn;
                if (name.empty()) {
                    auto stem = claim->domain;
                    std::ranges::replace_if(
                        stem, [](char c) { return !isLetter(c) && !isDigit(c); }, '_');
                    const int number = ++numbers[stem];
                    name = fmt::format("@{}{}", stem.substr(0, 50), number > 1 ? std::to_string(number) : "");
                }
                variable = claim->row == 0 ? name : fmt::format("{} + {}", name, claim->row);
                unclaimed.erase(claim);
            }
            if (!variable.empty()) {
                slot.text = variable;
                slot.entity.domain.clear();
            }
        }
        if (const auto* column = isPlainInsert(line) ? generatedBy(line) : nullptr)
            for (std::size_t row = 0; row < std::max<std::size_t>(line.logged->insertRows.size(), 1); ++row)
                unclaimed.push_back({&line, domains.of(column), row});
    }
}

/// A general log does not say that an INSERT failed. What the application does next does.
void markDuplicates(Request& run, const ValueCounts& counts)
{
    for (std::size_t i = 0; i + 1 < run.lines.size(); ++i) {
        auto& line = run.lines[i];
        const auto& next = run.lines[i + 1];
        if (!isPlainInsert(line) || line.logged->insertRows.size() > 1)
            continue;
        const auto looksUp = [&](const std::string& column) {
            const auto* inserted = findIf(
                line.slots, [&](const Slot& slot) { return slot.column && sameName(slot.column->name, column); });
            return inserted && !inserted->isVariable() && findIf(next.slots, [&](const Slot& slot) {
                       return slot.column == inserted->column && slot.entity == inserted->entity;
                   });
        };
        const bool comesAgain = std::ranges::any_of(run.lines[i].tables.front()->indexes, [&](const Index& index) {
            return index.unique && std::ranges::all_of(index.columns(), looksUp) &&
                   std::ranges::all_of(line.slots, [&](const Slot& slot) {
                       return !slot.column || !containsName(index.columns(), slot.column->name) ||
                              !rarelyRepeats(counts, slot);
                   });
        });
        const bool lookedFirst =
            std::any_of(run.lines.begin(), run.lines.begin() + static_cast<std::ptrdiff_t>(i), [&](const Line& each) {
                return each.logged->verb == sql::Verb::Delete && has(each.tables, line.tables.front());
            });
        line.meetsDuplicate |=
            next.logged->rollsBack() || (comesAgain && next.locks && !next.logged->inserts() && !lookedFirst);
    }
}

void constrainFreshAndConstant(Request& run, std::size_t runs, const Domains& domains, const ValueCounts& counts)
{
    std::map<Entity, bool> fresh;
    for (auto& line : run.lines) {
        for (auto& slot : line.slots) {
            if (!slot.isKey())
                continue;
            const auto* owner = domains.owner(slot.entity.domain);
            // Such as the id of a row that another statement has just made, where nothing names its table.
            const bool numbered = domains.isInUniqueKey(slot.entity.domain) && slot.column &&
                                  slot.column->isNumeric() && counts.at(slot.name).size() >= runsForConstant;
            const bool madeUp = isPlainInsert(line) && !line.meetsDuplicate && slot.literal.use == Use::Inserted &&
                                (isUniqueAlone(slot) || numbered) && (!owner || owner == slot.table) &&
                                rarelyRepeats(counts, slot);
            const auto runsWithIt = counts.at(slot.name).at(slot.entity.value);
            if (fresh.try_emplace(slot.entity, madeUp).first->second)
                slot.freedom = ValueFreedom::Fresh;
            else if (runsWithIt == runs && runs >= runsForConstant)
                slot.freedom = ValueFreedom::Constant;
        }
    }
}

const Mention* echoedBy(const Slot& slot, const std::vector<Mention>& keys, const std::string& domain)
{
    return findIf(keys, [&](const Mention& key) {
        return key.entity.domain == domain &&
               (slot.entity.value == key.entity.value ||
                (!toNumber<double>(slot.entity.value) &&
                 findDelimited(slot.entity.value, key.entity.value) != std::string::npos));
    });
}

void constrainEchoes(std::vector<Request>& runs, const Domains& domains, const ValueCounts& counts)
{
    const auto keys = mapped(runs, &Request::mentions);
    std::set<std::string> present;
    for (const auto& ofRun : keys)
        for (const auto& key : ofRun)
            present.insert(key.entity.domain);
    std::map<std::string, std::set<std::string>> possible;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        runs[i].forEachSlot([&](const Slot& slot) {
            const bool named = slot.literal.use == Use::LockName || slot.literal.use == Use::Argument;
            std::erase_if(possible.try_emplace(slot.name, present).first->second, [&](const std::string& domain) {
                // Tests make their rows in step, so the ids of two tables agree by chance.
                const bool inStep = domains.isGenerated(domain) && domains.isGenerated(slot.entity.domain);
                return slot.isVariable() || domain == slot.entity.domain || domain == namedLockDomain || inStep ||
                       (!named && counts.at(slot.name).size() < valuesForEcho) || !echoedBy(slot, keys[i], domain);
            });
        });
    }
    for (std::size_t i = 0; i < runs.size(); ++i) {
        bool hiddenGuard = false;
        runs[i].forEachSlot([&](Slot& slot) {
            if (const auto& echoed = possible[slot.name]; !echoed.empty())
                slot.echoes = echoedBy(slot, keys[i], *echoed.begin())->entity;
            if (slot.echoes && slot.echoes->value != slot.entity.value)
                slot.freedom = std::max(slot.freedom, ValueFreedom::Fixed);
            hiddenGuard |= slot.literal.use == Use::LockName && !slot.echoes && counts.at(slot.name).size() > 1;
        });
        // A lock whose name is a digest of some key would not follow that key.
        if (hiddenGuard)
            runs[i].forEachSlot([](Slot& slot) { slot.freedom = std::max(slot.freedom, ValueFreedom::Fixed); });
    }
}

void constrainOrders(std::vector<Request>& runs)
{
    std::map<std::string, std::set<Direction>> seen;
    for (const auto& run : runs)
        for (const auto& [domain, direction] : run.directions())
            seen[domain].insert(direction);
    for (auto& run : runs)
        for (const auto& [domain, directions] : seen)
            if (directions.size() == 1 && !directions.contains(Direction::Mixed))
                run.sorted[domain] = *directions.begin();
}

} // namespace

void constrainByLog(std::vector<Request>& runs, const Domains& domains)
{
    const auto counts = countValues(runs);
    for (auto& run : runs) {
        constrainGeneratedIds(run, domains, counts);
        markDuplicates(run, counts);
        constrainFreshAndConstant(run, runs.size(), domains, counts);
    }
    constrainEchoes(runs, domains, counts);
    constrainOrders(runs);
}

} // namespace lockscope::scan
