#include "core/search/attach/victims.h"

#include "core/sql/statement.h"

namespace lockscope::attach {

Scenario withVictimsCommitting(Scenario scenario, const std::vector<StepRecord>& steps)
{
    const auto note =
        fmt::format("{}: {}", guessedMark, say("never sent, since the server rolled this transaction back."));
    for (const auto& session : scenario.sessions()) {
        const auto lastWork = std::find_if(steps.rbegin(), steps.rend(), [&](const StepRecord& step) {
            return step.session == session && sql::analyze(step.sql).verb != sql::Verb::Rollback;
        });
        if (lastWork == steps.rend() || !isDeadlockError(lastWork->error))
            continue;
        const auto last = std::find_if(scenario.steps.rbegin(), scenario.steps.rend(),
                                       [&](const Step& step) { return step.session == session; });
        auto& ending = sql::analyze(last->sql).verb == sql::Verb::Rollback ? *last : scenario.steps.emplace_back();
        ending = {.session = session, .sql = "COMMIT", .note = note};
    }
    return scenario;
}

} // namespace lockscope::attach
