#include "core/live/capture/journal.h"

#include <set>

namespace lockscope {

std::int64_t captureTime()
{
    using namespace std::chrono;
    return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

Journal::Journal(const std::string& path, std::uint64_t sizeLimit, Recording summary)
    : m_summary(std::move(summary)), m_path(path), m_sizeLimit(sizeLimit),
      m_writer(std::make_unique<RecordingWriter>(path, m_summary, sizeLimit))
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
    using Kind = CaptureEvent::Kind;
    const auto kind = moment.kind == MomentKind::Deadlock  ? Kind::Deadlock
                      : moment.kind == MomentKind::Timeout ? Kind::Timeout
                      : moment.kind == MomentKind::Waits   ? Kind::Waits
                      : moment.kind == MomentKind::Step    ? Kind::Step
                                                           : Kind::End;
    m_entries.push_back({kind, std::move(moment), std::make_shared<const Frame>(std::move(frame)),
                         deadlock ? std::make_shared<const Deadlock>(std::move(*deadlock)) : nullptr});
}

void Journal::addGap(const std::string& headline, CaptureEvent::Kind kind)
{
    add({.kind = MomentKind::Gap, .headline = headline}, {.notes = {headline}});
    m_entries.back().kind = kind;
}

void Journal::setServer(const std::string& name, const Settings& settings)
{
    std::tie(m_summary.server, m_summary.settings, m_summaryChanged) = std::tuple(name, settings, true);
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

void Journal::rotate(const std::function<std::string()>& setAside)
{
    m_summary.finished = m_summaryChanged = true;
    add({.kind = MomentKind::End, .headline = say("The capture goes on in the next file.")}, {});
    m_entries.back().kind = CaptureEvent::Kind::Rotated;
    flush();
    m_writer.reset();
    m_written.back().closedFile = setAside();
    m_summary.finished = false;
    m_summary.moments.front() = {.headline = say("The capture goes on from the file before."), .time = captureTime()};
    m_writer = std::make_unique<RecordingWriter>(m_path, m_summary, m_sizeLimit);
    m_unseenInEarlierFiles = totals.unseenDeadlocks;
    m_openSteps.clear();
    m_lastStep = 0;
    costs = {};
}

bool Journal::flush()
{
    if (m_entries.empty() && m_steps.empty() && !m_summaryChanged)
        return false;
    auto summary = m_summary;
    summary.costlyStatements = costs.statements();
    summary.costlyRanges = costs.ranges();
    if (const auto unseen = totals.unseenDeadlocks - m_unseenInEarlierFiles; unseen > 0)
        summary.warnings.push_back(
            say("{} happened between polls. The server keeps only its latest report, so only their number is known.",
                counted(unseen, "more deadlock", "more deadlocks")));
    m_writer->commit([&] {
        m_writer->setSummary(summary);
        if (m_catalogChanged)
            m_writer->setCatalog(*summary.catalog);
        for (auto& step : m_steps) {
            for (auto* position : {&step.sentAt, &step.settledAt, &step.endedAt})
                *position = std::min(*position, nextMoment() - 1);
            m_writer->setStep(step);
        }
        for (auto& entry : m_entries) {
            if (entry.deadlock)
                entry.moment.deadlock = m_writer->addDeadlock(*entry.deadlock);
            m_writer->addMoment(entry.moment, *entry.frame);
        }
    });
    std::ranges::move(std::exchange(m_entries, {}), std::back_inserter(m_written));
    m_steps.clear();
    m_catalogChanged = m_summaryChanged = false;
    return true;
}

} // namespace lockscope
