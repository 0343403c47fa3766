#include "core/capture/journal.h"

#include <set>

namespace lockscope {

std::int64_t captureTime()
{
    using namespace std::chrono;
    return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

Journal::Journal(const std::string& path, std::uint64_t sizeLimit, Recording summary)
    : m_summary(std::move(summary)), m_writer(path, m_summary, sizeLimit)
{
}

int Journal::putStep(const std::string& session, SeenStatement& statement)
{
    if (statement.step != 0 && (statement.running || !statement.stepIsOpen))
        return statement.step;
    const bool blocked = statement.running || statement.stepIsOpen;
    const auto open = m_openSteps.extract(statement.step);
    const int sentAt = open ? open.mapped() : nextMoment();
    statement.step = statement.step != 0 ? statement.step : ++m_lastStep;
    statement.stepIsOpen = statement.running;
    if (statement.running)
        m_openSteps[statement.step] = sentAt;
    // A session can end inside a statement, whose end is then never seen.
    constexpr std::size_t mostOpen = 10'000;
    if (m_openSteps.size() > mostOpen)
        m_openSteps.erase(m_openSteps.begin());
    m_steps.push_back(
        {.number = statement.step,
         .session = session,
         .sql = statement.sql,
         .note = statement.afterGap ? say("Statements of {} may have been missed before this one.", session) : "",
         .status = statement.running ? StepStatus::Waiting : StepStatus::Done,
         .blocked = blocked,
         .error = statement.error,
         .errorMessage = statement.message,
         .affected = statement.affected,
         .sentAt = sentAt,
         .settledAt = sentAt,
         .endedAt = statement.running ? -1 : nextMoment()});
    return statement.step;
}

void Journal::add(Moment moment, Frame frame, std::optional<Deadlock> deadlock)
{
    moment.time = captureTime();
    std::set<std::string> waiters;
    for (const auto& wait : frame.waits)
        waiters.insert(wait.waiter);
    moment.waiters = static_cast<int>(waiters.size());
    for (const auto& session : frame.sessions)
        moment.longestWaitSeconds = std::max(moment.longestWaitSeconds, session.waitSeconds);
    moment.countHeld(frame);
    m_entries.push_back({std::move(moment), std::move(frame), std::move(deadlock)});
}

void Journal::addGap(const std::string& headline)
{
    add({.kind = MomentKind::Gap, .headline = headline}, {.notes = {headline}});
}

void Journal::setCatalog(const std::shared_ptr<const Catalog>& catalog)
{
    m_catalogChanged |= std::exchange(m_summary.catalog, catalog) != catalog;
}

void Journal::addColumn(const std::string& session)
{
    m_summaryChanged |= !has(m_summary.sessions, session);
    addOnce(m_summary.sessions, session);
}

void Journal::warn(const std::string& warning)
{
    m_summaryChanged |= !has(m_summary.warnings, warning);
    addOnce(m_summary.warnings, warning);
}

void Journal::finish()
{
    m_summary.finished = m_summaryChanged = true;
    add({.kind = MomentKind::End, .headline = say("The capture ended.")}, {});
    flush();
}

bool Journal::flush()
{
    if (m_entries.empty() && m_steps.empty() && !m_summaryChanged)
        return false;
    auto summary = m_summary;
    if (totals.unseenDeadlocks > 0)
        summary.warnings.push_back(
            say("{} happened between polls. The server keeps only its latest report, so only their number is known.",
                counted(totals.unseenDeadlocks, "more deadlock", "more deadlocks")));
    m_writer.commit([&] {
        m_writer.setSummary(summary);
        if (m_catalogChanged)
            m_writer.setCatalog(*summary.catalog);
        for (auto& step : m_steps) {
            for (auto* position : {&step.sentAt, &step.settledAt, &step.endedAt})
                *position = std::min(*position, nextMoment() - 1);
            m_writer.setStep(step);
        }
        for (auto& entry : m_entries) {
            if (entry.deadlock)
                entry.moment.deadlock = m_writer.addDeadlock(*entry.deadlock);
            m_writer.addMoment(entry.moment, entry.frame);
        }
    });
    m_entries.clear();
    m_steps.clear();
    m_catalogChanged = m_summaryChanged = false;
    return true;
}

} // namespace lockscope
