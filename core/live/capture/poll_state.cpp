#include "core/live/capture/poll_state.h"

#include "core/sql/statement.h"

namespace lockscope {

void PollState::keep(const std::map<std::string, TransactionStatements>& bySession, Frame& frame) const
{
    std::vector<std::pair<std::string, SeenStatement*>> all;
    for (const auto& entry : bySession)
        for (auto* statement : entry.second.statements)
            if (!statement->deduced)
                all.emplace_back(entry.first, statement);
    std::ranges::stable_sort(all, {}, [](const auto& each) { return each.second->started; });
    for (const auto& each : all) {
        auto& statement = *each.second;
        if (statement.step == 0) {
            auto parsed = sql::analyze(statement.sql);
            if (parsed.verb == sql::Verb::Call)
                parsed.tables = {{.name = parsed.object()}};
            for (const auto& table : parsed.tables)
                tables.define(table.schema.empty() ? statement.schema : table.schema, table.name, list, frame.notes);
            tables.defineRoutines(statement.schema, statement.sql, list, frame.notes);
        }
        const int step = journal.putStep(each.first, statement);
        if (auto* state = findIf(frame.sessions, [&](const SessionState& one) { return one.name == each.first; }))
            state->step = step;
    }
}

std::shared_ptr<const Frame> withoutSteps(Frame frame)
{
    for (auto& session : frame.sessions)
        session.step = 0;
    return std::make_shared<const Frame>(std::move(frame));
}

} // namespace lockscope
