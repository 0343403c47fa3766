#include "core/fix/verify/row_locks.h"

#include "core/fix/verify/round.h"
#include "core/fix/verify/table_filler.h"
#include "core/sql/settings.h"

namespace lockscope {

std::uint64_t countRowLocks(Workbench& bench, const std::vector<Step>& steps)
{
    const Scenario all{.steps = steps};
    std::uint64_t count = 0;
    for (const auto& session : all.sessions()) {
        Recording recording{.catalog = bench.catalog()};
        SessionDriver driver(bench, recording, all.usesResultVariables(), {});
        auto& connection = *driver.player(session).connection;
        connection.query("SET autocommit = 0");
        for (const auto& step : steps) {
            const auto statement = sql::analyze(step.sql);
            const bool commits = statement.kind == sql::StatementClass::Transaction ||
                                 statement.kind == sql::StatementClass::Global ||
                                 sql::changeMadeBy(step.sql).autocommit;
            if (step.session != session || step.isResume() || commits)
                continue;
            recording.steps.push_back({static_cast<int>(recording.steps.size()) + 1});
            driver.send({.session = session, .sql = step.sql, .condition = step.condition},
                        recording.steps.back().number, {});
            while (driver.player(session).busy())
                driver.awaitEnd();
        }
        count += static_cast<std::uint64_t>(
            countedTransaction(bench.observer(), connection).value_or(Transaction()).rowLocks);
        driver.close({});
    }
    return count;
}

RowLockCounter::RowLockCounter(Workbench& bench, const Scenario& original, const Dump* dump)
    : m_bench(bench), m_original(original), m_dump(dump)
{
}

bool RowLockCounter::canCount(const Scenario& scenario) const
{
    const auto reach = reachOf(scenario, *m_bench.catalog());
    return !reach.everything && !reach.endsTransactions && !scenario.namesAnyOf({"SLEEP", "XA"});
}

void RowLockCounter::setUp(const std::vector<SetupStatement>& setup)
{
    constexpr std::uint64_t madeUpRows = 1000;
    auto texts = mapped(setup, &SetupStatement::sql);
    if (texts == m_standingSetup)
        return;
    m_standingSetup = std::move(texts);
    m_bench.prepare(setup);
    const auto catalog = m_bench.catalog();
    const auto tables = mapped(reachOf(m_original, *catalog).tables, [](const auto& each) { return each.first; });
    const auto whole = m_dump ? fillFromDump(m_bench, *m_dump, tables, setup) : Strings();
    m_size = {.realSize = !whole.empty()};
    for (const auto& name : tables) {
        if (whole.empty())
            padTable(m_bench, *catalog->table(name), madeUpRows);
        m_size.tableRows =
            std::max(m_size.tableRows,
                     numberAt(m_bench.connect()->query("SELECT COUNT(*) FROM " + sql::quoteName(name)).at(0), 0));
    }
}

std::optional<RowLocks> RowLockCounter::compare(const Scenario& changed)
{
    if (m_standingSetup.empty()) {
        setUp(m_original.setup);
        if (canCount(m_original)) {
            m_asItIs = m_size;
            m_asItIs->before = countRowLocks(m_bench, m_original.steps);
        }
    }
    if (!m_asItIs || !canCount(changed))
        return std::nullopt;
    setUp(changed.setup);
    auto counts = *m_asItIs;
    counts.after = countRowLocks(m_bench, changed.steps);
    return counts;
}

} // namespace lockscope
