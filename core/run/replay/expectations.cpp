#include "core/run/replay/expectations.h"

#include "core/base/model/describe.h"

namespace lockscope {
namespace {

Expectation expectationOn(const Step& step, const ServerVersion& server)
{
    const auto* own = findIf(step.expectations, [&](const Expectation& each) {
        return !each.servers.empty() && std::ranges::any_of(split(each.servers, ' '), [&](std::string_view name) {
            return server.matches(name);
        });
    });
    const auto* general = findIf(step.expectations, [](const Expectation& each) { return each.servers.empty(); });
    return own ? *own : general ? *general : Expectation{};
}

bool isMet(const Expectation& expected, const StepRecord& step)
{
    const bool skipped = step.status == StepStatus::Skipped;
    const bool needsResult = expected.error || expected.rows;
    return skipped == expected.skipped.value_or(false) && step.status != StepStatus::Unsent &&
           step.blocked == expected.waits.value_or(step.blocked) &&
           (!needsResult || (step.status == StepStatus::Done && step.error == expected.error.value_or(0))) &&
           (!expected.rows || step.affected == expected.rows);
}

} // namespace

bool expectationMet(const Step& step, const StepRecord& record, const ServerVersion& server)
{
    const auto expected = expectationOn(step, server);
    if (record.status == StepStatus::Waiting)
        return record.settledAt < 0 || record.blocked == expected.waits.value_or(record.blocked);
    return expected.text.empty() || record.status == StepStatus::Unsent || isMet(expected, record);
}

Strings failuresOf(const Scenario& scenario, const Recording& replay, const ServerVersion& server)
{
    Strings failures;
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        const auto& step = replay.steps.at(i);
        const auto expected = expectationOn(scenario.steps[i], server);
        const auto result =
            (step.blocked && step.status == StepStatus::Done ? say("it waited, then ") : "") + describeResult(step);
        const bool aborted = isDeadlockError(step.error) || step.error == lockTimeoutError;
        if (!expected.text.empty() && !isMet(expected, step))
            failures.push_back(say("step {} ({}): {}", step.number, expected.text, result));
        else if ((aborted && !expected.error) || (step.status == StepStatus::Waiting && expected.waits != true))
            failures.push_back(say("step {}: {}", step.number, result));
    }
    for (const auto& check : replay.checks)
        if (!check.passed)
            failures.push_back(fmt::format("{}: {}", check.name, check.detail));
    return failures;
}

} // namespace lockscope
