#pragma once

#include "core/input/report/input_file.h"
#include "core/present/resources/tracks.h"
#include "ui/state/case.h"

#include <QMainWindow>

namespace lockscope {
struct SavedCase;
}

namespace lockscope::ui {

class AttachPanel;
class CapturePanel;
class PreflightPage;
class WaitsPage;
class DebugPage;
class ExplorePanel;
class Files;
class FixPage;
class KindsPage;
class Navigator;
class NoticeBar;
class ReplayPage;
class ReproducePanel;
class ChangesPage;
class ScanPage;
class StartPage;

/// One open case, and the pages that look at it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Scenarios run on `own` if there is one, and otherwise in the sandbox that `sandbox` picks.
    explicit MainWindow(const std::string& sandbox = {}, const std::optional<Server>& own = std::nullopt);
    ~MainWindow() override;

    void open(const QStringList& paths, const std::string& encoding = {});
    void openFiles(const InputFiles& files);
    /// Brings back the case that was open when the window last closed.
    void resume();

    Case& openCase() { return m_case; }
    /// Of the replay or of the incidents, whichever the user last looked at.
    Document& document() { return m_case.document(); }
    Debugger& debugger() { return m_case.debugger(); }
    const Servers& servers() const { return m_case.servers; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    using Condition = std::function<bool()>;

    // actions.cpp, and the files of the menus
    /// An action that is enabled only while `possible` holds.
    QAction* add(QMenu* menu, const QString& name, const QString& text, const QKeySequence& key,
                 const std::function<void()>& triggered, Condition possible = {});
    QAction* action(const QString& name) const;
    void addFileMenu();
    void addRunMenu();
    void addViewMenu();
    void addTeachMenu();
    void addHelpMenu();

    void addTools();

    // pages.cpp
    void addPages();
    void addButtons();
    void connectParts();
    void connectCapture();
    /// `files` are query logs, and perhaps their dump.
    void askToScan(const InputFiles& files);
    void offerPages();
    void showRecording(const Recording& recording);
    /// Without running it. `incident` is the one that it came from, if any.
    void setScenario(const QString& text, const QString& path = {}, const std::string& incident = {});
    void openScenario(const QString& text, const QString& path);
    /// For a scenario that exists nowhere else, and so is kept as a draft.
    void openUnsaved(const QString& text);
    /// For a scenario that was made from somebody's SQL: it runs in a sandbox, of this version if that is installed.
    void openInSandbox(const QString& text, const std::string& serverId);

    /// Asks once whether to fetch MySQL, if SQL from `wanted` would otherwise run on MariaDB.
    void offerMySqlFor(const std::string& wanted);

    // attaching.cpp
    void connectAttach();
    void askToAttach();
    void makeRoomForAttached();
    /// Whether the next step is a held statement of an attached application.
    bool stepsApplication() const;
    void advance(Debugger::Move how);

    // courses.cpp
    void openTrack(const QString& path);
    void askForTrack();
    void openLesson(std::size_t position);
    std::optional<std::size_t> placeInTrack() const;
    /// By 1 for the next, and by -1 for the one before.
    void changeLesson(int direction);
    void exportHandout();

    // searches.cpp
    void fixAll();
    void forgetChanges();
    void takeAnswer(const Deadlock& answered);
    void connectSearches();
    void explore();
    /// Shows what has been found for the deadlock or the scenario in sight, and searches if that is nothing yet.
    void suggestFix();
    void testFixes();
    void reproduce(bool thenFix);
    void takeReproduction(const Finding& reproduced, bool fix);
    /// Or else the one that is cut down to the statements that matter.
    void showWholeScenario(bool whole);
    void compare();

    // main_window.cpp
    SavedCase savedCase() const;
    void showCase(const SavedCase& saved);
    void showState();
    bool working() const;
    bool hasScenario() const;
    DebugPage* debugPage() const;
    void setPresenting(bool presenting);

    Case m_case;
    QString m_lastPath; ///< Of the last file or lesson that was asked for.
    std::optional<Track> m_track;
    bool m_offeredMySql = false;
    bool m_showsAttached = false; ///< The replay's document is the attached application's.
    bool m_wantsAttached = false; ///< It is to be, from its next step on.
    bool m_narrow = false;
    bool m_caseKept = false;
    NoticeBar* m_notice = nullptr;
    Files* m_files = nullptr;
    Navigator* m_navigator = nullptr;
    StartPage* m_start = nullptr;
    KindsPage* m_kinds = nullptr;
    CapturePanel* m_capture = nullptr;
    WaitsPage* m_waits = nullptr;
    PreflightPage* m_preflight = nullptr;
    AttachPanel* m_attach = nullptr;
    ScanPage* m_scan = nullptr;
    ChangesPage* m_changes = nullptr;
    DebugPage* m_report = nullptr;
    ReplayPage* m_replay = nullptr;
    FixPage* m_fixes = nullptr;
    ExplorePanel* m_explorer = nullptr;
    ReproducePanel* m_reproducer = nullptr;
    std::vector<std::pair<QAction*, Condition>> m_conditions;
};

} // namespace lockscope::ui
