#include "ui/state/case.h"

namespace lockscope::ui {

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
    Q_EMIT findingsChanged();
}

} // namespace lockscope::ui
