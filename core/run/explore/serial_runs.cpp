#include "core/run/explore/serial_runs.h"

#include "core/run/replay/in_turn.h"

namespace lockscope {
namespace {

/// Every order of six sessions, and the three runs that learn what is generated.
constexpr int mostSerialRuns = 723;

} // namespace

SerialRuns::SerialRuns(Workbench& bench, Scenario scenario, std::int64_t timestamp)
    : m_bench(bench), m_scenario(std::move(scenario)), m_timestamp(timestamp), m_nextOrder(m_scenario.sessions())
{
    m_catalog = bench.catalogOf(m_scenario.setup, timestamp);
    m_changes = reachOf(m_scenario, *m_catalog);
    std::ranges::sort(m_nextOrder);
}

SerialRun SerialRuns::run(const Strings& sessions)
{
    ++m_runs;
    auto ran = runInTurn(m_bench, m_scenario, sessions, m_timestamp);
    SerialRun result;
    for (std::size_t i = 0; i < ran.steps.size(); ++i) {
        m_errors.insert(ran.steps[i].error);
        if (!m_scenario.steps[i].isResume())
            result.steps[m_scenario.steps[i].line] = std::move(ran.steps[i]);
    }
    if (!ran.stuck)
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
    while (!m_generated.same(serial, other))
        if (!learnMore())
            return false;
    return true;
}

bool SerialRuns::sameRows(const ResultSet& serial, const ResultSet& other, bool ordered)
{
    const auto rowsOf = [&](ResultSet result) {
        m_generated.blank(result);
        if (!ordered)
            std::ranges::sort(result.rows);
        return result.rows;
    };
    while (rowsOf(serial) != rowsOf(other))
        if (!learnMore())
            return false;
    return true;
}

bool SerialRuns::learnMore()
{
    const auto* first = findIf(m_byOrder, [](const auto& entry) { return entry.second.data.has_value(); });
    if (!first || m_learned == Learned::References)
        return false;
    const auto& once = *first->second.data;
    if (m_learned == Learned::Nothing) {
        m_learned = Learned::GeneratedValues;
        const auto again = run(first->first).data.value_or(once);
        ++m_runs;
        m_bench.prepare(m_scenario.setup, m_timestamp, &m_changes);
        m_generated = GeneratedValues(m_scenario, *m_catalog, readFinalData(m_bench), once, again);
        return true;
    }
    m_learned = Learned::References;
    auto shifted = m_scenario;
    for (auto& statement : m_generated.shiftOfIds(once))
        shifted.setup.push_back({std::move(statement)});
    if (shifted.setup.size() == m_scenario.setup.size())
        return false;
    ++m_runs;
    try {
        if (!runInTurn(m_bench, shifted, first->first, m_timestamp).stuck)
            m_generated.learnReferences(once, readFinalData(m_bench));
    } catch (const ScenarioError&) {
        // A counter that cannot be shifted leaves its ids to be compared as they are.
        return false;
    }
    return true;
}

std::optional<bool> SerialRuns::gives(const FinalData& data, Deadline deadline)
{
    const auto matches = [&](const FinalData& serial) { return m_generated.same(serial, data); };
    if (std::ranges::any_of(m_results, matches))
        return true;
    constexpr int cheapRuns = 6;
    while ((m_runs < cheapRuns || std::chrono::steady_clock::now() < deadline) && runNextOrder()) {
        if (!m_results.empty() && matches(m_results.back()))
            return true;
        // With few sessions the next order is the cheaper thing to try.
        if (m_learned == Learned::Nothing && !m_results.empty() && (m_exhausted || m_runs >= cheapRuns))
            break;
    }
    if (learnMore())
        return gives(data, deadline);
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
