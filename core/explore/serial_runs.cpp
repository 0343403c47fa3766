#include "core/explore/serial_runs.h"

#include "core/replay/replayer.h"
#include "core/sql/insert_columns.h"

namespace lockscope {
namespace {

/// Every order of six sessions, and the two runs that learn what is generated.
constexpr int mostSerialRuns = 722;

std::multiset<Value> valuesOf(const FinalData& data, const std::string& table, const std::string& column)
{
    std::multiset<Value> values;
    if (const auto found = data.find(table); found != data.end()) {
        const auto& columns = found->second.columns;
        if (const auto at = static_cast<std::size_t>(std::ranges::find(columns, column) - columns.begin());
            at < columns.size())
            for (const auto& row : found->second.rows)
                values.insert(row[at]);
    }
    return values;
}

bool holdsGeneratedIds(const Table& table, const Column& column, const Catalog& catalog, const Scenario& scenario)
{
    const bool refersToOne = std::ranges::any_of(table.foreignKeys, [&](const ForeignKey& key) {
        const auto* parent = key.columns == Strings{column.name} ? catalog.table(key.parent) : nullptr;
        const auto* target = parent ? parent->column(key.parentColumns.front()) : nullptr;
        return target && target->autoIncrement;
    });
    const auto fedWithOne = [&](const Step& step) {
        const auto statement = sql::analyze(step.sql);
        const auto columns = sql::columnsFilledBy(statement, table);
        for (const auto& row : sameName(statement.table(), table.name) ? statement.insertRows : std::vector<Strings>())
            for (std::size_t i = 0; i < std::min(row.size(), columns.size()); ++i)
                if (sameName(columns[i], column.name) &&
                    (sql::mentions(row[i], {"LAST_INSERT_ID"}) || findIf(scenario.steps, [&](const Step& source) {
                         return row[i].starts_with('@') && sql::mentions(source.sql, {row[i]}) &&
                                sql::mentions(source.sql, {"LAST_INSERT_ID"});
                     })))
                    return true;
        return false;
    };
    return column.autoIncrement || refersToOne || std::ranges::any_of(scenario.steps, fedWithOne);
}

} // namespace

FinalData readFinalData(Workbench& bench)
{
    FinalData data;
    const auto connection = bench.connect();
    for (const auto& row : connection->query("SHOW FULL TABLES WHERE Table_type <> 'VIEW'")) {
        auto result = connection->attempt("SELECT * FROM " + sql::quoteName(textAt(row, 0)));
        if (!result.set)
            throw Error(say("The records of {} cannot be read: {}", textAt(row, 0), result.message));
        data[textAt(row, 0)] = std::move(*result.set);
    }
    return data;
}

SerialRuns::SerialRuns(Workbench& bench, Scenario scenario, std::int64_t timestamp)
    : m_bench(bench), m_scenario(std::move(scenario)), m_timestamp(timestamp), m_nextOrder(m_scenario.sessions())
{
    const sql::Reach nothing;
    bench.prepare(m_scenario.setup, timestamp, &nothing);
    m_catalog = bench.catalog();
    m_changes = reachOf(m_scenario, *m_catalog);
    std::ranges::sort(m_nextOrder);
}

SerialRun SerialRuns::run(const Strings& sessions)
{
    ++m_runs;
    Replayer replayer(m_bench, {.setup = m_scenario.setup},
                      {.frames = false,
                       .setsResultVariables = m_scenario.usesResultVariables(),
                       .timestamp = m_timestamp,
                       .changes = &m_changes});
    SerialRun result;
    bool stuck = false;
    for (const auto& session : sessions) {
        const auto play = [&](const std::string& statement, const std::string& condition) {
            if (!stuck)
                replayer.play({.session = session, .sql = statement, .condition = condition});
            stuck = stuck || replayer.driver().find(session)->busy();
        };
        for (const auto& step : m_scenario.steps) {
            if (step.session == session && !step.isResume()) {
                play(step.sql, step.condition);
                result.steps[step.line] = replayer.recording().steps.back();
            }
        }
        // As if its connection closed.
        for (const char* ending : {"ROLLBACK", "UNLOCK TABLES", "DO RELEASE_ALL_LOCKS()"})
            play(ending, "");
    }
    replayer.finish();
    for (const auto& step : replayer.recording().steps)
        m_errors.insert(step.error);
    if (!stuck)
        result.data = readFinalData(m_bench);
    return result;
}

const SerialRun& SerialRuns::inOrder(const Strings& sessions)
{
    if (!m_byOrder.contains(sessions))
        if (const auto& data = (m_byOrder[sessions] = run(sessions)).data)
            m_results.push_back(*data);
    return m_byOrder.at(sessions);
}

bool SerialRuns::runNextOrder()
{
    if (m_exhausted || m_runs >= mostSerialRuns)
        return false;
    inOrder(m_nextOrder);
    m_exhausted = !std::ranges::next_permutation(m_nextOrder).found;
    return true;
}

bool SerialRuns::sameData(const FinalData& serial, const FinalData& other)
{
    if (!m_learned && !same(serial, other))
        learnWhatIsGenerated();
    return same(serial, other);
}

bool SerialRuns::sameRows(ResultSet serial, ResultSet other, bool ordered)
{
    const auto equal = [&] {
        if (!ordered) {
            std::ranges::sort(serial.rows);
            std::ranges::sort(other.rows);
        }
        return serial.rows == other.rows;
    };
    if (equal())
        return true;
    if (!m_learned)
        learnWhatIsGenerated();
    // A result does not say which table a column is from, and ORMs put the table's name in front of it.
    for (auto* set : {&serial, &other})
        for (std::size_t i = 0; i < set->columns.size(); ++i)
            for (const auto& [place, kept] : m_generated)
                for (auto& row : set->rows)
                    if ((set->columns[i] == place.second || set->columns[i] == place.first + "_" + place.second) &&
                        !isSetUp(place.second, row[i]))
                        row[i] = "(generated)";
    return equal();
}

bool SerialRuns::isSetUp(const std::string& column, const Value& value) const
{
    return std::ranges::any_of(
        m_generated, [&](const auto& entry) { return entry.first.second == column && entry.second.contains(value); });
}

void SerialRuns::learnWhatIsGenerated()
{
    m_learned = true;
    const auto* first = findIf(m_byOrder, [](const auto& entry) { return entry.second.data.has_value(); });
    if (!first)
        return;
    const auto& once = *first->second.data;
    const auto again = run(first->first).data.value_or(once);
    ++m_runs;
    m_bench.prepare(m_scenario.setup, m_timestamp, &m_changes);
    const auto initial = readFinalData(m_bench);
    const auto catalog = m_bench.catalog();
    for (const auto& table : catalog->tables) {
        for (const auto& column : table.columns) {
            // What differs between two runs of one order, such as a UUID, comes from no order.
            const bool varies = valuesOf(again, table.name, column.name) != valuesOf(once, table.name, column.name);
            if (!varies && !holdsGeneratedIds(table, column, *catalog, m_scenario) &&
                !(column.isTemporal() && m_scenario.mentions({"SYSDATE"})))
                continue;
            auto& kept = m_generated[{table.name, column.name}] = {std::nullopt};
            const auto setUp = valuesOf(initial, table.name, column.name);
            const auto stable = valuesOf(again, table.name, column.name);
            std::ranges::copy_if(setUp, std::inserter(kept, kept.end()),
                                 [&](const Value& value) { return !varies || stable.contains(value); });
        }
    }
}

bool SerialRuns::same(const FinalData& serial, const FinalData& other) const
{
    return std::ranges::all_of(serial, [&](const auto& entry) {
        const auto found = other.find(entry.first);
        // Only the columns of the serial run count, since a fix may add one of its own.
        const auto rowsOf = [&](const ResultSet& set) {
            std::vector<Row> rows(set.rows.size());
            for (const auto& column : entry.second.columns) {
                const auto at = static_cast<std::size_t>(std::ranges::find(set.columns, column) - set.columns.begin());
                const auto generated = m_generated.find({entry.first, column});
                for (std::size_t i = 0; i < rows.size() && at < set.columns.size(); ++i)
                    rows[i].push_back(generated == m_generated.end() || generated->second.contains(set.rows[i][at])
                                          ? set.rows[i][at]
                                          : "(generated)");
            }
            std::ranges::sort(rows);
            return rows;
        };
        return found != other.end() && rowsOf(entry.second) == rowsOf(found->second);
    });
}

std::optional<bool> SerialRuns::gives(const FinalData& data, Deadline deadline)
{
    const auto matches = [&](const FinalData& serial) { return same(serial, data); };
    if (std::ranges::any_of(m_results, matches))
        return true;
    constexpr int cheapRuns = 6;
    while ((m_runs < cheapRuns || std::chrono::steady_clock::now() < deadline) && runNextOrder()) {
        if (!m_results.empty() && matches(m_results.back()))
            return true;
        // With few sessions the next order is the cheaper thing to try.
        if (!m_learned && !m_results.empty() && (m_exhausted || m_runs >= cheapRuns))
            break;
    }
    if (!m_learned && !m_results.empty()) {
        learnWhatIsGenerated();
        return gives(data, deadline);
    }
    return m_exhausted && !m_results.empty() ? std::optional(false) : std::nullopt;
}

bool SerialRuns::meets(int error)
{
    while (!m_errors.contains(error))
        if (!runNextOrder())
            return false;
    return true;
}

} // namespace lockscope
