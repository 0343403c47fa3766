#include "core/run/compare/comparison.h"

#include "core/base/model/describe.h"
#include "core/run/replay/replayer.h"

namespace lockscope {
namespace {

std::string outcomeOf(const Recording& recording)
{
    Strings parts;
    const auto note = [&](auto test, const std::string& words) {
        if (std::ranges::any_of(recording.steps, test))
            parts.push_back(words);
    };
    note([](const StepRecord& step) { return isDeadlockError(step.error); }, say("deadlock"));
    note([](const StepRecord& step) { return step.error == lockTimeoutError; }, say("timeout"));
    note([](const StepRecord& step) { return step.status == StepStatus::Waiting; }, say("stuck"));
    if (parts.empty())
        note([](const StepRecord& step) { return step.blocked; }, say("waits"));
    for (const auto& step : recording.steps)
        if (step.error != 0 && step.error != lockTimeoutError && !isDeadlockError(step.error))
            addOnce(parts, say("error {}", step.error));
    if (!std::ranges::all_of(recording.checks, &CheckResult::passed))
        parts.push_back(say("a check fails"));
    return parts.empty() ? say("no wait") : join(parts, ", ");
}

RunSummary::Line lineOf(const StepRecord& step, const Recording& recording)
{
    // Servers word one error differently.
    const auto result = isDeadlockError(step.error) ? say("deadlock victim")
                        : step.error != 0           ? say("error {}", step.error)
                                                    : describeResult(step);
    RunSummary::Line line{fmt::format("{}: {}", step.session, step.isResume() ? "resume" : squeeze(step.sql)),
                          step.blocked && step.status == StepStatus::Done ? say("waits, then {}", result) : result};
    if (step.result)
        line.rows =
            join(mapped(step.result->rows,
                        [](const Row& row) {
                            return "(" +
                                   join(mapped(row, [](const Value& value) { return value.value_or("NULL"); }), ", ") +
                                   ")";
                        }),
                 " ");
    if (step.settledAt >= 0)
        line.held = summarizeHeld(*recording.frame(step.settledAt), step.session, *recording.catalog, false);
    std::ranges::sort(line.held);
    return line;
}

} // namespace

const Strings& isolationLevels()
{
    static const Strings levels{"READ UNCOMMITTED", "READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"};
    return levels;
}

RunSummary summarizeRun(Workbench& bench, const Scenario& scenario, const std::string& isolation)
{
    auto changed = scenario;
    if (!isolation.empty())
        for (const auto& session : scenario.sessions())
            changed.steps.insert(changed.steps.begin(),
                                 {session, "SET SESSION TRANSACTION ISOLATION LEVEL " + isolation});
    const auto recording = replayOf(bench, changed);
    RunSummary summary{recording.server, outcomeOf(recording), recording.wentWrong(),
                       std::ranges::any_of(recording.steps, &StepRecord::blocked), isolation};
    for (auto i = changed.steps.size() - scenario.steps.size(); i < recording.steps.size(); ++i)
        summary.lines.push_back(lineOf(recording.steps[i], recording));
    return summary;
}

std::vector<ComparedStep> compareRuns(const RunSummary& left, const RunSummary& right)
{
    const auto& a = left.lines;
    const auto& b = right.lines;
    // The longest common subsequence of the statements.
    std::vector common(a.size() + 1, std::vector<int>(b.size() + 1));
    for (auto i = a.size(); i-- > 0;)
        for (auto j = b.size(); j-- > 0;)
            common[i][j] = a[i].statement == b[j].statement ? common[i + 1][j + 1] + 1
                                                            : std::max(common[i + 1][j], common[i][j + 1]);
    std::vector<ComparedStep> steps;
    for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
        if (i < a.size() && j < b.size() && a[i].statement == b[j].statement) {
            const bool differs = a[i].result != b[j].result || a[i].rows != b[j].rows || a[i].held != b[j].held;
            steps.push_back({static_cast<int>(i++), static_cast<int>(j++), differs});
        } else if (j == b.size() || (i < a.size() && common[i + 1][j] >= common[i][j + 1])) {
            steps.push_back({static_cast<int>(i++), -1});
        } else {
            steps.push_back({-1, static_cast<int>(j++)});
        }
    }
    return steps;
}

} // namespace lockscope
