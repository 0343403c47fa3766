#include "core/run/replay/headline.h"

#include "core/base/model/describe.h"

namespace lockscope {

std::string blockersOf(const std::string& session, const std::vector<Wait>& waits)
{
    Strings blockers;
    for (const auto& wait : waits)
        if (wait.waiter == session)
            addOnce(blockers, wait.blocker.empty() ? say("a lock") : wait.blocker);
    return listInWords(blockers);
}

std::string headlineOf(int number, const std::vector<int>& ended, const Snapshot& snapshot, const Recording& recording,
                       const SessionDriver& driver)
{
    Strings sentences;
    const auto* sent = recording.step(number);
    const auto sayEnded = [&](const StepRecord& step) {
        if (step.status == StepStatus::Skipped)
            return say("{} skips step {}: its condition is false.", step.session, step.number);
        if (isDeadlockError(step.error))
            return say("Step {} of {} fails as the deadlock's victim.", step.number, step.session);
        const auto result = describeResult(step);
        return &step == sent ? say("{} runs step {}: {}.", step.session, step.number, result)
                             : say("Step {} of {} ends: {}.", step.number, step.session, result);
    };
    if (sent && sent->isResume())
        sentences.push_back(say("{} resumes.", sent->session));
    else if (has(ended, number))
        sentences.push_back(sayEnded(*sent));
    for (const int each : ended)
        if (each != number)
            sentences.push_back(sayEnded(*recording.step(each)));
    for (const auto& player : driver.players()) {
        if (const auto* pause = player.restingAt(); player.moved && pause && pause->point.count > 0)
            sentences.push_back(pause->point.counted == Counted::Statements
                                    ? say("{} is paused in step {}, just before its inner statement {}.", player.name,
                                          player.number, pause->point.count)
                                    : say("{} is paused in step {}, just before it writes row {}.", player.name,
                                          player.number, pause->point.count));
        else if (player.moved && player.paused())
            sentences.push_back(say("{} is paused in step {}, just before it takes the {}.", player.name, player.number,
                                    lockName(*player.awaited, *recording.catalog)));
        else if (player.moved && player.blocked())
            sentences.push_back(say("{} waits for {} in step {}.", player.name, blockersOf(player.name, snapshot.waits),
                                    player.number));
        if (const auto* barrier = player.moved && player.paused() ? findIf(snapshot.locks,
                                                                           [&](const Lock& lock) {
                                                                               return lock.session == player.name &&
                                                                                      lock.granted &&
                                                                                      lock.mode == "SHARED_NO_WRITE";
                                                                           })
                                                                  : nullptr)
            sentences.push_back(say("It holds a lock under which no session can write to {}, as it does for all the "
                                    "time that it copies a table.",
                                    barrier->table));
    }
    return join(sentences, " ");
}

} // namespace lockscope
