#pragma once

#include "ui/state/debugger.h"

#include <QMainWindow>

class QTabWidget;

namespace lockscope::ui {

class ExplorePanel;
class FixPanel;
class Pictures;
class ScenarioEditor;
class Story;
class Triage;

/// The pictures with the docks around them, and what goes on between those.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    Workspace(Document& document, Servers& servers, Debugger& debugger);

    void openScenario(const QString& text, const QString& path);
    void openRecording(const Recording& recording);
    /// Replays the editor's text from its start.
    void restart();
    void explore();
    void suggestFix();
    void edit();
    void saveScenario();
    bool hasScenario() const { return m_document.recording().source == Source::Replay && m_opened; }

    /// Whether anything has been opened in it.
    bool used() const { return m_opened || !m_document.empty(); }

    void setPresenting(bool presenting);
    QList<QAction*> dockSwitches() const;
    void rememberPlaces() const;
    void resetPlaces();

Q_SIGNALS:
    void informed(const QString& message);
    void failed(const QString& message);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QDockWidget* addDock(const QString& name, const QString& title, QWidget* content);
    void sizeDocks();
    void connectEditor();
    void reveal(QWidget* content);
    void forgetSearches();
    /// The editor's scenario, if it has no mistake and may run on the chosen server.
    std::optional<Scenario> runnableScenario();
    void replayVariant(const Scenario& scenario);
    void fitToSource();
    void adviseOnMoment();

    Document& m_document;
    Servers& m_servers;
    Debugger& m_debugger;
    QTabWidget* m_centre;
    Pictures* m_pictures;
    Triage* m_triage;
    Story* m_story;
    FixPanel* m_fixes;
    ExplorePanel* m_explorer;
    ScenarioEditor* m_editor;
    QWidget* m_timeline;
    QByteArray m_firstPlaces;
    QByteArray m_beforePresenting;
    bool m_opened = false;
    bool m_placed = false;
    Job m_advising;
};

} // namespace lockscope::ui
