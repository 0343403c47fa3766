#include "core/run/explore/generated_values.h"

#include "core/sql/binding.h"
#include "core/sql/statement.h"

#include <QRegularExpression>

namespace lockscope {
namespace {

constexpr std::string_view randomDomain = "(random)";
/// Far enough for the shifted ids of small tables not to overlap, and near enough for a TINYINT to have a few.
constexpr std::uint64_t idShift = 23;

std::size_t positionIn(const Strings& columns, const std::string& column)
{
    return static_cast<std::size_t>(std::ranges::find(columns, column) - columns.begin());
}

std::multiset<Value> valuesOf(const FinalData& data, const std::string& table, const std::string& column)
{
    std::multiset<Value> values;
    if (const auto found = data.find(table); found != data.end() && has(found->second.columns, column))
        for (const auto& row : found->second.rows)
            values.insert(row[positionIn(found->second.columns, column)]);
    return values;
}

/// The text around the UUIDs and hashes in a value.
std::string withoutRandomParts(const Value& value)
{
    static const QRegularExpression random("[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}|[[:xdigit:]]{12,}");
    return QString::fromStdString(value.value_or("")).replace(random, "#").toStdString();
}

Strings steadyPartsOf(const std::multiset<Value>& values)
{
    auto parts = mapped(values, withoutRandomParts);
    std::ranges::sort(parts);
    return parts;
}

/// Null if the table has no such column, or if every row that the scenario adds brings its own id.
const Column* counterOf(const Table& table, const Scenario& scenario, const Catalog& catalog)
{
    const auto* column = findIf(table.columns, [](const Column& each) { return each.autoIncrement; });
    const auto drawsOnIt = [&](const Step& step) {
        const auto reach = reachOf(step, catalog);
        if (!reach.everything && !(reach.tables.contains(table.name) && reach.tables.at(table.name).inserts))
            return false;
        const auto insert = sql::analyze(step.sql);
        bool given = sameName(insert.table(), table.name) && !insert.insertRows.empty() && !reach.runsPrograms();
        for (std::size_t row = 0; given && row < insert.insertRows.size(); ++row)
            given =
                !containsName({"NULL", "0", "DEFAULT"},
                              sql::constantValue(sql::insertedValue(insert, table, column->name, row).value_or("0")));
        return !given;
    };
    return column && std::ranges::any_of(scenario.steps, drawsOnIt) ? column : nullptr;
}

/// Calls `visit` with each run of digits and the text before it. Gives the text with each run replaced by the result.
std::string withNumbers(const std::string& text,
                        const std::function<std::string(const std::string& before, const std::string& digits)>& visit)
{
    std::string result;
    for (auto at = text.begin(); at != text.end();) {
        const auto digits = std::find_if(at, text.end(), isDigit);
        const std::string before(at, digits);
        at = std::find_if_not(digits, text.end(), isDigit);
        result += before + (digits == at ? "" : visit(before, {digits, at}));
    }
    return result;
}

/// Without the zeros that pad it.
Value idWritten(const std::string& digits)
{
    return std::to_string(toNumber<std::uint64_t>(digits).value_or(0));
}

std::set<Value> valuesOnlyIn(const FinalData& data, const FinalData& other, const std::string& table,
                             const std::string& column)
{
    std::set<Value> values;
    std::ranges::set_difference(valuesOf(data, table, column), valuesOf(other, table, column),
                                std::inserter(values, values.end()));
    return values;
}

} // namespace

GeneratedValues::GeneratedValues(const Scenario& scenario, const Catalog& catalog, const FinalData& initial,
                                 const FinalData& once, const FinalData& again)
{
    for (const auto& table : catalog.tables) {
        if (const auto* counter = counterOf(table, scenario, catalog)) {
            m_counters.emplace_back(table.name, counter->name);
            m_domains[{table.name, counter->name}] = table.name;
            std::ranges::copy(valuesOf(initial, table.name, counter->name),
                              std::inserter(m_setUp[table.name], m_setUp[table.name].end()));
        }
    }
    // A reference can go through another reference.
    for (std::size_t known = 0; std::exchange(known, m_domains.size()) != m_domains.size();)
        for (const auto& table : catalog.tables)
            for (const auto& key : table.foreignKeys)
                for (std::size_t i = 0; i < key.columns.size(); ++i)
                    if (const auto parent = m_domains.find({key.parent, key.parentColumns[i]});
                        parent != m_domains.end())
                        m_domains.emplace(Place(table.name, key.columns[i]), parent->second);

    for (const auto& table : catalog.tables) {
        for (const auto& column : table.columns) {
            // What differs between two runs of one order comes from no order.
            const auto first = valuesOf(once, table.name, column.name);
            const auto second = valuesOf(again, table.name, column.name);
            if (first == second && !(column.isTemporal() && scenario.namesAnyOf({"SYSDATE"})))
                continue;
            // Times and small numbers can be equal by chance.
            const std::string domain(column.isTemporal() || (column.isNumeric() && column.length < 8) ? ""
                                                                                                      : randomDomain);
            if (m_domains.emplace(Place(table.name, column.name), domain).second)
                m_random[{table.name, column.name}] =
                    !column.isTemporal() && !column.isNumeric() && steadyPartsOf(first) == steadyPartsOf(second);
            for (const auto& value : valuesOf(initial, table.name, column.name))
                if (second.contains(value))
                    m_setUp[domain].insert(value);
        }
    }
    for (const auto& [place, domain] : m_domains)
        m_setUp[domain].insert(std::nullopt);
}

std::uint64_t GeneratedValues::firstShiftedId(const FinalData& once, std::size_t counter) const
{
    std::uint64_t highest = 0;
    for (const auto& value : valuesOf(once, m_counters[counter].first, m_counters[counter].second))
        highest = std::max(highest, toNumber<std::uint64_t>(value.value_or("")).value_or(0));
    return highest + idShift * (counter + 1);
}

Strings GeneratedValues::shiftOfIds(const FinalData& once) const
{
    Strings statements;
    for (std::size_t i = 0; i < m_counters.size(); ++i)
        statements.push_back(fmt::format("ALTER TABLE {} AUTO_INCREMENT = {}", sql::quoteName(m_counters[i].first),
                                         firstShiftedId(once, i)));
    // A strict mode refuses to alter a table that has a zero date as a default.
    if (!statements.empty())
        statements.insert(statements.begin(), "SET sql_mode = ''");
    return statements;
}

void GeneratedValues::learnReferences(const FinalData& once, const FinalData& shifted)
{
    std::map<Place, std::set<Value>> idsByCounter;
    for (std::size_t i = 0; i < m_counters.size(); ++i) {
        auto& own = idsByCounter[m_counters[i]] =
            valuesOnlyIn(shifted, once, m_counters[i].first, m_counters[i].second);
        // A row may be gone by the end, and its id still stand elsewhere.
        for (auto first = firstShiftedId(once, i), id = first; id < first + idShift; ++id)
            own.insert(std::to_string(id));
    }
    for (const auto& [table, content] : once) {
        for (const auto& column : content.columns) {
            const Place place(table, column);
            const auto moved = valuesOnlyIn(shifted, once, table, column);
            const auto* source =
                findIf(idsByCounter, [&](const auto& each) { return std::ranges::includes(each.second, moved); });
            if (moved.empty() || (m_domains.contains(place) && !m_random.contains(place)))
                continue;
            if (source) {
                const auto& domain = source->first.first;
                const auto isOtherValue = [&](const Value& value) {
                    return !moved.contains(value) && !m_setUp.at(domain).contains(value);
                };
                if (m_domains.emplace(place, domain).second &&
                    std::ranges::any_of(valuesOf(shifted, table, column), isOtherValue))
                    m_partlyIds[place] = source->first;
                continue;
            }
            learnIdsInText(place, once, shifted, idsByCounter);
        }
    }
    m_setUp[""].insert(std::nullopt);
}

void GeneratedValues::learnIdsInText(const Place& place, const FinalData& once, const FinalData& shifted,
                                     const std::map<Place, std::set<Value>>& idsByCounter)
{
    std::map<std::string, std::set<Value>> numbersAfter;
    const auto note = [&](const std::string& before, const std::string& digits) {
        numbersAfter[before].insert(idWritten(digits));
        return digits;
    };
    for (const auto& value : valuesOnlyIn(shifted, once, place.first, place.second))
        withNumbers(withoutRandomParts(value), note);
    for (const auto& [before, numbers] : numbersAfter) {
        for (const auto& [counter, ids] : idsByCounter) {
            if (std::ranges::find_first_of(numbers, ids) == numbers.end())
                continue;
            const auto domain = std::ranges::includes(ids, numbers) ? counter.first : "";
            if (const auto [known, isNew] = m_textsBeforeIds[place].try_emplace(before, domain); !isNew)
                known->second.clear();
            m_domains.emplace(place, "");
        }
    }
}

std::string GeneratedValues::comparedPart(
    const Place& place, const Value& value,
    const std::function<std::string(const std::string& domain, const Value& id)>& nameOfId) const
{
    const auto random = m_random.find(place);
    const auto texts = m_textsBeforeIds.find(place);
    if (random != m_random.end() ? !random->second : texts == m_textsBeforeIds.end())
        return "";
    return withNumbers(withoutRandomParts(value), [&](const std::string& before, const std::string& digits) {
        if (texts == m_textsBeforeIds.end() || !texts->second.contains(before))
            return digits;
        const auto& domain = texts->second.at(before);
        if (!domain.empty() && m_setUp.at(domain).contains(idWritten(digits)))
            return digits;
        return "#" + (domain.empty() || !nameOfId ? "" : nameOfId(domain, idWritten(digits)));
    });
}

std::string GeneratedValues::caveat() const
{
    Strings columns;
    for (const auto& [place, compared] : m_random)
        if (!compared)
            columns.push_back(fmt::format("{}.{}", place.first, place.second));
    // Ids that stand in the same place as other numbers cannot be traced to their rows.
    for (const auto& [place, texts] : m_textsBeforeIds)
        if (findIf(texts, [](const auto& each) { return each.second.empty(); }))
            addOnce(columns, fmt::format("{}.{}", place.first, place.second));
    return columns.empty()
               ? ""
               : say("New values of {} are random or generated, so they were not compared.", listInWords(columns));
}

/// Each generated value is named after the rows in which it stands. Doing that again tells apart rows that differ only
/// in what they refer to, or in what refers to them.
GeneratedValues::Rows GeneratedValues::labelled(const FinalData& data, const FinalData& layout) const
{
    constexpr int rounds = 4;
    std::map<std::pair<std::string, Value>, std::size_t> labels;
    Rows result;
    std::map<Place, std::multiset<Value>> presentIds;
    for (const auto& [place, counter] : m_partlyIds)
        presentIds[place] = valuesOf(data, counter.first, counter.second);
    for (int round = 0; round < (m_domains.empty() ? 1 : rounds); ++round) {
        decltype(labels) next;
        result.clear();
        for (const auto& [table, shape] : layout) {
            const auto found = data.find(table);
            if (found == data.end())
                continue;
            std::vector<std::pair<std::size_t, const std::string*>> sources;
            for (const auto& column : shape.columns)
                if (const auto domain = m_domains.find({table, column}); has(found->second.columns, column))
                    sources.emplace_back(positionIn(found->second.columns, column),
                                         domain == m_domains.end() ? nullptr : &domain->second);
            auto& rows = result[table];
            const auto placeOf = [&](const auto& source) {
                return Place(found->first, found->second.columns[source.first]);
            };
            for (const auto& stored : found->second.rows) {
                const auto isGenerated = [&](const auto& source) {
                    const auto& value = stored[source.first];
                    if (!source.second || m_setUp.at(*source.second).contains(value))
                        return false;
                    const auto ids = presentIds.find(placeOf(source));
                    return ids == presentIds.end() || ids->second.contains(value);
                };
                std::vector<std::pair<std::string, Value>> idsInText;
                const auto nameOfId = [&](const std::string& domain, const Value& id) {
                    return std::to_string(labels[idsInText.emplace_back(domain, id)]);
                };
                const auto& row = rows.emplace_back(mapped(sources, [&](const auto& source) {
                    const auto& value = stored[source.first];
                    return isGenerated(source) ? Value(fmt::format("(generated {}){}", labels[{*source.second, value}],
                                                                   comparedPart(placeOf(source), value, nameOfId)))
                                               : value;
                }));
                for (std::size_t i = 0; i < sources.size(); ++i)
                    if (isGenerated(sources[i]) && !sources[i].second->empty())
                        next[{*sources[i].second, stored[sources[i].first]}] +=
                            std::hash<std::string>()(fmt::format("{} {} {}", table, i, Key{row}.identity()));
                for (std::size_t i = 0; i < idsInText.size(); ++i)
                    next[idsInText[i]] +=
                        std::hash<std::string>()(fmt::format("{} text {} {}", table, i, Key{row}.identity()));
            }
        }
        labels = std::move(next);
    }
    for (auto& [table, rows] : result)
        std::ranges::sort(rows);
    return result;
}

bool GeneratedValues::same(const FinalData& serial, const FinalData& other) const
{
    return labelled(serial, serial) == labelled(other, serial);
}

Strings GeneratedValues::differences(const FinalData& serial, const FinalData& other) const
{
    Strings found;
    for (const auto& [table, content] : serial) {
        if (!other.contains(table) || other.at(table).rows.size() != content.rows.size()) {
            found.push_back(table);
            continue;
        }
        for (const auto& column : content.columns)
            if (!m_domains.contains({table, column}) &&
                valuesOf(serial, table, column) != valuesOf(other, table, column))
                found.push_back(fmt::format("{}.{}", table, column));
    }
    return found;
}

void GeneratedValues::blank(ResultSet& result) const
{
    for (std::size_t i = 0; i < result.columns.size(); ++i) {
        // A result does not say which table a column is from, and ORMs put the table's name in front of it.
        std::vector<Place> places;
        for (const auto& [place, domain] : m_domains)
            if (result.columns[i] == place.second || result.columns[i] == place.first + "_" + place.second)
                places.push_back(place);
        for (auto& row : result.rows)
            if (!places.empty() && std::ranges::none_of(places, [&](const Place& place) {
                    return m_setUp.at(m_domains.at(place)).contains(row[i]);
                }))
                row[i] = "(generated)" + (places.size() == 1 ? comparedPart(places.front(), row[i]) : "");
    }
}

} // namespace lockscope
