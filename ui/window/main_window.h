#pragma once

#include "ui/state/debugger.h"

#include <QMainWindow>

class QStackedWidget;

namespace lockscope::ui {

class CapturePanel;
class Files;
class NoticeBar;
class StartPage;
class Workspace;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Scenarios run on `own` if there is one, and otherwise in the sandbox that `sandbox` picks.
    explicit MainWindow(const std::string& sandbox = {}, const std::optional<Server>& own = std::nullopt);
    ~MainWindow() override;

    void open(const QStringList& paths);

    Document& document() { return m_document; }
    const Servers& servers() const { return m_servers; }
    Debugger& debugger() { return m_debugger; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    using Condition = std::function<bool()>;

    /// An action that is enabled only while `possible` holds.
    QAction* add(QMenu* menu, const QString& name, const QString& text, const QKeySequence& key,
                 const std::function<void()>& triggered, Condition possible = {});
    QAction* action(const QString& name) const;
    void addFileMenu();
    void addRunMenu();
    void addViewMenu();
    void addTeachMenu();
    void addHelpMenu();
    void askForTransactions();
    void addTools();
    void connectParts();
    void connectCapture();
    void showRecording(const Recording& recording);
    void showPage(QWidget* page);
    void showState();
    bool working() const;

    Document m_document;
    Servers m_servers;
    Debugger m_debugger{m_document, m_servers};
    QString m_lastPath; ///< Of the last file or lesson that was asked for.
    NoticeBar* m_notice = nullptr;
    Files* m_files = nullptr;
    Workspace* m_workspace = nullptr;
    CapturePanel* m_capture = nullptr;
    StartPage* m_start = nullptr;
    QStackedWidget* m_pages = nullptr;
    std::vector<std::pair<QAction*, Condition>> m_conditions;
};

} // namespace lockscope::ui
