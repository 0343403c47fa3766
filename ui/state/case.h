#pragma once

#include "core/case/casefile/finding.h"
#include "core/fix/advice/wait_kinds.h"
#include "ui/state/debugger.h"

namespace lockscope::ui {

/// All that is open. The workspaces only look at it, so moving between them loses nothing.
class Case : public QObject {
    Q_OBJECT

public:
    Case(const std::string& sandbox, const std::optional<Server>& own);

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

    /// Of the incidents, the costliest first. They are sorted in the background, so they can lag behind a capture.
    const std::vector<WaitKind>& waitKinds() const { return m_waitKinds; }
    /// The recording that their moments are positions in.
    const std::shared_ptr<const Recording>& sortedRecording() const { return m_sorted; }
    /// Moves the incidents to the moment that shows this kind best.
    void pickWait(const std::string& key);
    /// Picks the kind of the waits in sight or, with none in sight, the costliest. Says whether there is any.
    bool pickWaitInSight();
    /// Null once the user has moved on from it.
    const WaitKind* pickedWait() const;

    /// The kinds of an earlier log that the incidents are compared with.
    const std::optional<std::vector<DeadlockGroup>>& earlierKinds() const { return m_earlierKinds; }
    void compareWith(std::vector<DeadlockGroup> earlier);

    Servers servers;
    Document incidents; ///< Reports, a log or a capture, with their definitions.
    Document replay;    ///< Of the scenario in the editor.
    Debugger incidentDebugger{incidents, servers};
    Debugger replayDebugger{replay, servers};
    std::string replayedIncident; ///< The incidentKey of the deadlock that the scenario came from, if any.

Q_SIGNALS:
    /// The findings have changed, or which of them is the current one.
    void findingsChanged();
    void waitsChanged();
    void comparisonChanged();

private:
    void sortWaits();

    bool m_onReplay = false;
    bool m_replayWasEdited = false; ///< Since its finding was made, which then says nothing about it.
    std::string m_replayedText;
    Findings m_findings;
    std::vector<WaitKind> m_waitKinds;
    std::shared_ptr<const Recording> m_sorted;
    std::shared_ptr<const Recording> m_lastTried; ///< So that one which cannot be read is not tried for ever.
    std::string m_pickedWait;
    std::int64_t m_pickedTime = 0;
    std::optional<std::vector<DeadlockGroup>> m_earlierKinds;
    Job m_sorting;
};

} // namespace lockscope::ui
