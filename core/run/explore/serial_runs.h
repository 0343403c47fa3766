#pragma once

#include "core/base/model/recording.h"
#include "core/run/explore/generated_values.h"
#include "core/server/workbench.h"

#include <set>

namespace lockscope {

struct SerialRun {
    std::map<int, StepRecord> steps; ///< By their lines.
    std::optional<FinalData> data;   ///< Nothing if a session was left waiting.
};

/// What a scenario gives when its sessions run one after another: the measure of correct data.
/// Its runs are made only as they are needed, on the bench, so no replay may be under way there.
class SerialRuns {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    SerialRuns(Workbench& bench, Scenario scenario, std::int64_t timestamp);

    const Scenario& scenario() const { return m_scenario; }
    const Catalog& catalog() const { return *m_catalog; }
    /// The moment that NOW() stands still at, in every run that is to be compared.
    std::int64_t timestamp() const { return m_timestamp; }
    /// Whether some order of the sessions gives this data. Nothing when there are too many orders to tell in time.
    std::optional<bool> gives(const FinalData& data, Deadline deadline);
    /// Whether some order of the sessions meets this error too.
    bool meets(int error);
    const SerialRun& inOrder(const Strings& sessions);
    /// Whether they are equal but for generated values, such as ids.
    bool sameData(const FinalData& serial, const FinalData& other);
    bool sameRows(const ResultSet& serial, const ResultSet& other, bool ordered);
    /// Known once some run has differed from another.
    const GeneratedValues& generated() const { return m_generated; }
    int runs() const { return m_runs; }

private:
    bool runNextOrder();
    SerialRun run(const Strings& sessions);
    /// Each stage costs further runs, so it is made only when data differs without it. Gives false after the last.
    bool learnMore();

    Workbench& m_bench;
    Scenario m_scenario;
    std::int64_t m_timestamp;
    std::shared_ptr<const Catalog> m_catalog;
    sql::Reach m_changes;
    Strings m_nextOrder;
    bool m_exhausted = false;
    int m_runs = 0;
    std::map<Strings, SerialRun> m_byOrder;
    std::vector<FinalData> m_results;
    std::set<int> m_errors;
    enum class Learned { Nothing, GeneratedValues, References } m_learned = Learned::Nothing;
    GeneratedValues m_generated;
};

} // namespace lockscope
