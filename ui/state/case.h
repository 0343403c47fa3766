#pragma once

#include "core/case/casefile/finding.h"
#include "ui/state/debugger.h"

namespace lockscope::ui {

/// All that is open. The workspaces only look at it, so moving between them loses nothing.
class Case : public QObject {
    Q_OBJECT

public:
    Case(const std::string& sandbox, const std::optional<Server>& own) : servers(sandbox, own) {}

    /// Whether the user last looked at the replay, and not at the incidents.
    bool onReplay() const { return m_onReplay; }
    void setOnReplay(bool on);
    Document& document() { return m_onReplay ? replay : incidents; }
    Debugger& debugger() { return m_onReplay ? replayDebugger : incidentDebugger; }

    const Findings& findings() const { return m_findings; }
    const Finding* finding(const std::string& incident) const;
    /// The one for what the user last looked at.
    const Finding* currentFinding() const;
    /// Takes the place of any other for the same incident.
    void keep(Finding finding);
    void forget(const std::string& incident);
    void setFindings(Findings findings);

    /// Where the finding's scenarios may run without asking.
    ServerSource serverFor(const Finding& finding) const;

    Servers servers;
    Document incidents; ///< Reports, a log or a capture, with their definitions.
    Document replay;    ///< Of the scenario in the editor.
    Debugger incidentDebugger{incidents, servers};
    Debugger replayDebugger{replay, servers};
    std::string replayedIncident; ///< The incidentKey of the deadlock that the scenario came from, if any.

Q_SIGNALS:
    /// The findings have changed, or which of them is the current one.
    void findingsChanged();

private:
    bool m_onReplay = false;
    Findings m_findings;
};

} // namespace lockscope::ui
