#pragma once

#include "ui/state/debugger.h"
#include "ui/window/docks.h"

class QTabWidget;

namespace lockscope::ui {

class Details;
class ExplorePanel;
class FixPanel;
class Pictures;
class ReproducePanel;
class ScenarioEditor;
class Story;
class Timeline;

/// The pictures with the docks around them, and what goes on between those.
class Workspace : public Docks {
    Q_OBJECT

public:
    Workspace(Document& document, Servers& servers, Debugger& debugger);

    void openScenario(const QString& text, const QString& path);
    /// For a scenario that exists nowhere else, and so is kept as a draft.
    void openUnsaved(const QString& text);
    /// For a scenario that was made from somebody's SQL: it runs in a sandbox, of this version if that is installed.
    void openInSandbox(const QString& text, const std::string& serverId);
    /// Starts from no tables and no steps, with a prompt for each session.
    void openConsoles();
    void openRecording(const Recording& recording);
    bool hasScenario() const { return m_document.recording().source == Source::Replay && m_opened; }
    /// Whether anything has been opened in it.
    bool used() const { return m_opened || !m_document.empty(); }

    /// Replays the editor's text from its start.
    void restart();
    void explore();
    void suggestFix();
    void reproduce();
    void compare();
    void edit();
    void showConsoles();
    void saveScenario();
    void saveScenarioAs();
    /// Asks first if closing would lose unsaved work.
    bool mayClose();
    void setPredicting(bool predicting) { m_predictions->setVisible(predicting); }
    void setPresenting(bool presenting);

Q_SIGNALS:
    void informed(const QString& message);
    void failed(const QString& message);
    void definitionsRequested();

private:
    void connectEditor();
    void connectSearches();
    void startAfresh(const QString& text, const QString& path);
    void forgetSearches();
    void writeScenarioTo(const QString& path);
    /// Before the first write to the user's own server, this asks.
    bool mayWrite();
    /// The editor's scenario, if it has no mistake.
    std::optional<Scenario> writtenScenario();
    /// The same, if it may also run on the chosen server.
    std::optional<Scenario> runnableScenario();
    void replay(const Scenario& scenario);
    void moveStep(int from, int to);
    void fitToSource();
    void adviseOnMoment();

    Document& m_document;
    Servers& m_servers;
    Debugger& m_debugger;
    QTabWidget* m_centre;
    Pictures* m_pictures;
    QWidget* m_triage;
    QWidget* m_predictions;
    QWidget* m_consoles;
    Timeline* m_timeline;
    Details* m_details;
    Story* m_story;
    FixPanel* m_fixes;
    ExplorePanel* m_explorer;
    ReproducePanel* m_reproducer;
    ScenarioEditor* m_editor;
    std::optional<Scenario> m_original; ///< The one that was last explored or fixed.
    bool m_opened = false;
    Job m_advising;
};

} // namespace lockscope::ui
