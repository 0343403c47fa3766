#pragma once

#include "ui/debug/debug_page.h"

namespace lockscope::ui {

class PredictBar;
class ScenarioEditor;

/// The debugger of a scenario, with its editor and its consoles.
class ReplayPage : public DebugPage {
    Q_OBJECT

public:
    ReplayPage(Document& document, Servers& servers, Debugger& debugger);

    /// Ends the replay, and puts the text in the editor without running it. `path` is empty if it has no file.
    void setScenario(const QString& text, const QString& path = {});
    /// For a scenario that exists nowhere else, and so is kept as a draft.
    void markAsOnlyCopy();
    bool hasScenario() const { return m_opened; }
    QString scenarioText() const;
    /// The editor's scenario, if it has no mistake.
    std::optional<Scenario> writtenScenario();
    /// The same, if it may also run on the chosen server.
    std::optional<Scenario> runnableScenario();

    /// Replays the editor's text from its start.
    void restart();
    /// Starts from no tables and no steps, with a prompt for each session.
    void openConsoles();
    void showConsoles();
    void edit();
    void saveScenario();
    void saveScenarioAs();
    /// Asks first if closing would lose unsaved work.
    bool mayClose();
    void setPredicting(bool predicting);
    void setPresenting(bool presenting) override;

    /// Shows what an attached application has done so far, and puts its scenario in the editor.
    void showAttached(const Recording& recording);
    /// Adds a page beside the picture and one to the drawer, unless it has them, and opens both.
    void showControls(QWidget* beside, const QString& title, QWidget* below, const QString& belowTitle);

Q_SIGNALS:
    void informed(const QString& message);
    void failed(const QString& message);
    /// The editor has something to show, so this page should come to the front.
    void wanted();

private:
    void connectEditor();
    void writeScenarioTo(const QString& path);
    /// Before the first write to the user's own server, this asks.
    bool mayWrite();
    void replay(const Scenario& scenario);
    void moveStep(int from, int to);

    Servers& m_servers;
    PredictBar* m_predictions;
    QWidget* m_consoles;
    ScenarioEditor* m_editor;
    bool m_opened = false;
};

} // namespace lockscope::ui
