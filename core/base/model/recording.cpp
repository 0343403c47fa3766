#include "core/base/model/recording.h"

#include <array>

namespace lockscope {

std::string_view statusName(StepStatus status)
{
    constexpr std::array names{"unsent", "waiting", "done", "skipped"};
    return names.at(static_cast<std::size_t>(status));
}

std::shared_ptr<const Frame> Recording::frame(int position) const
{
    const auto& kept = frames.at(static_cast<std::size_t>(position));
    return kept ? kept : loadFrame(*this, position);
}

void Moment::countHeld(const Frame& frame)
{
    for (const auto& lock : frame.locks)
        if (lock.granted && lock.onRecord())
            ++held[lock.session];
}

void Recording::append(Moment moment, Frame frame)
{
    moment.countHeld(frame);
    moments.push_back(std::move(moment));
    frames.push_back(std::make_shared<const Frame>(std::move(frame)));
}

const StepRecord* Recording::step(int number) const
{
    return number >= 1 && number <= std::ssize(steps) ? &steps[static_cast<std::size_t>(number) - 1] : nullptr;
}

bool Recording::wentWrong() const
{
    return !deadlocks.empty() || !std::ranges::all_of(checks, &CheckResult::passed) ||
           std::ranges::any_of(steps, [](const StepRecord& each) {
               return each.error == lockTimeoutError || each.status == StepStatus::Waiting;
           });
}

std::vector<RecordField> fieldsOf(const Lock& lock, const Catalog& catalog)
{
    const auto* table = catalog.table(lock.table, lock.schema);
    return table ? table->recordFields(lock.index) : std::vector<RecordField>();
}

} // namespace lockscope
