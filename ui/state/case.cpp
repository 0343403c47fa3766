#include "ui/state/case.h"

namespace lockscope::ui {

Case::Case(const std::string& sandbox, const std::optional<Server>& own) : servers(sandbox, own)
{
    connect(&incidents, &Document::opened, this, [this] {
        m_sorting.cancel();
        m_waitKinds.clear();
        m_pickedWait.clear();
        m_earlierKinds.reset();
        Q_EMIT waitsChanged();
    });
    connect(
        &m_sorting, &Job::ended, this, [this] { sortWaits(); }, Qt::QueuedConnection);
    connect(&incidents, &Document::changed, this, [this](int changes) {
        if ((changes & Document::Content) != 0)
            sortWaits();
    });
    connect(&replay, &Document::changed, this, [this](int changes) {
        const auto& text = replay.recording().scenario;
        if ((changes & Document::Content) == 0 || std::exchange(m_replayedText, text) == text)
            return;
        const auto* found = finding(replayedIncident);
        const bool edited = found && !text.empty() && !found->hasScenario(text);
        if (std::exchange(m_replayWasEdited, edited) != edited)
            Q_EMIT findingsChanged();
    });
}

/// It reads every frame, so a running capture has it done once a second at most.
void Case::sortWaits()
{
    if (m_sorting.running() || std::exchange(m_lastTried, incidents.shared()) == incidents.shared())
        return;

    m_sorting.start([this, recording = incidents.shared()](const Job::Context& job) {
        job.deliver([this, recording, kinds = waitKindsOf(*recording)] {
            m_sorted = recording;
            m_waitKinds = kinds;
            Q_EMIT waitsChanged();
        });
        std::mutex mutex;
        std::unique_lock lock(mutex);
        if (recording->source == Source::Capture && !recording->finished)
            std::condition_variable_any().wait_for(lock, job.stop(), std::chrono::seconds(1), [] { return false; });
    });
}

void Case::pickWait(const std::string& key)
{
    const auto* kind = findIf(m_waitKinds, [&](const WaitKind& each) { return each.key() == key; });
    if (!kind)
        return;
    m_pickedWait = key;
    const auto& wanted = m_sorted->moment(kind->moment);
    // A running capture drops its oldest moments, so positions shift.
    const auto& moments = incidents.recording().moments;
    const auto* same =
        findIf(moments, [&](const Moment& each) { return each.time == wanted.time && each.kind == wanted.kind; });
    incidents.moveTo(m_sorted == incidents.shared() || !same ? kind->moment : static_cast<int>(same - moments.data()));
    m_pickedTime = incidents.moment().time;
    Q_EMIT findingsChanged();
}

bool Case::pickWaitInSight()
{
    if (pickedWait() || m_waitKinds.empty())
        return !m_waitKinds.empty();
    const auto* shown = findIf(m_sorted->moments, [this](const Moment& each) {
        return each.time == incidents.moment().time && each.kind == incidents.moment().kind;
    });
    const auto* kind =
        shown ? waitKindAt(m_waitKinds, *m_sorted, static_cast<int>(shown - m_sorted->moments.data())) : nullptr;
    pickWait((kind ? *kind : m_waitKinds.front()).key());
    return true;
}

const WaitKind* Case::pickedWait() const
{
    return m_onReplay || incidents.deadlock() || incidents.moment().time != m_pickedTime
               ? nullptr
               : findIf(m_waitKinds, [this](const WaitKind& each) { return each.key() == m_pickedWait; });
}

void Case::compareWith(std::vector<DeadlockGroup> earlier)
{
    m_earlierKinds = std::move(earlier);
    Q_EMIT comparisonChanged();
}

void Case::setOnReplay(bool on)
{
    if (std::exchange(m_onReplay, on) != on)
        Q_EMIT findingsChanged();
}

const Finding* Case::finding(const std::string& incident) const
{
    return findIf(m_findings, [&](const Finding& each) { return each.incident == incident; });
}

const Finding* Case::currentFinding() const
{
    if (const auto* wait = pickedWait())
        return finding(wait->key());
    if (m_onReplay && m_replayWasEdited)
        return nullptr;
    return m_onReplay ? finding(replayedIncident)
                      : findingFor(m_findings, incidents.recording(), incidents.moment().deadlock);
}

ServerSource Case::serverFor(const Finding& finding) const
{
    if (finding.sandbox.empty())
        return servers.writable() ? servers.forSearch() : servers.searchSandbox();
    // The case may come from a machine with other servers.
    return [sandboxes = servers.searchSandboxes(), wanted = replaceAll(finding.sandbox, "-", " ")](
               const std::stop_token& stop) { return sandboxes(nearestServer(wanted), stop); };
}

void Case::keep(Finding finding)
{
    m_replayWasEdited &= finding.incident != replayedIncident;
    std::erase_if(m_findings, [&](const Finding& each) { return each.incident == finding.incident; });
    m_findings.push_back(std::move(finding));
    Q_EMIT findingsChanged();
}

void Case::forget(const std::string& incident)
{
    std::erase_if(m_findings, [&](const Finding& each) { return each.incident == incident; });
    Q_EMIT findingsChanged();
}

void Case::setFindings(Findings findings)
{
    m_findings = std::move(findings);
    m_replayWasEdited = false;
    Q_EMIT findingsChanged();
}

} // namespace lockscope::ui
