#pragma once

#include "core/live/capture/kill.h"
#include "ui/capture/live_capture.h"
#include "ui/state/document.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace lockscope::ui {

class BlockingTree;
class Chip;
class CostTables;
class Drawer;
class KindCards;
class ProgressRow;
class SessionTable;
class TextPane;
class TimeChart;

/// Watches a live server, and lets the user follow, kill and save what goes on there. It keeps the document up to date
/// for as long as that shows its recording. It is visible only while it records, or the document is a capture.
class CapturePanel : public QWidget {
    Q_OBJECT

public:
    explicit CapturePanel(Document& document);

    /// Without a path, it records to a new file in the user's data folder.
    void start(const Endpoint& endpoint, std::string path = {});
    /// For the kinds of wait, which another layer knows.
    void addBesideTree(QWidget* widget);
    bool running() const { return m_live.running(); }

Q_SIGNALS:
    /// The receiver has to open the recording in the document before it returns.
    void openRequested(const lockscope::Recording& recording);
    /// `server`, such as `mysql-8.4`, is the watched server's version. The scenario belongs in a sandbox.
    void scenarioReady(const QString& text, const QString& server);
    /// The same, for a scenario that has been seen to give the deadlock of which the user wants the fixes.
    void fixRequested(const QString& text, const QString& server);
    void recordingTo(const QString& path);
    void informed(const QString& message);
    void failed(const QString& message);

protected:
    void hideEvent(QHideEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void layOut();
    void connectParts();
    void showLive();
    void takeGrowth(int dropped);
    void refresh();
    void showHeading();
    void showSession();
    void pickTime(qint64 time);
    void kill(KillScope scope);
    void saveScenario();
    /// Builds the moment's scenario, and checks it in a sandbox.
    void makeScenario(std::shared_ptr<const Recording> recording, int position, bool withRows, bool thenFix);

    /// Whether what is shown is the server as it is now, and not a recorded moment.
    bool showsPresent() const;
    bool showsCapture() const { return m_document.recording().source == Source::Capture; }
    const Frame& shownFrame() const { return showsPresent() ? *m_live.status().frame : m_document.frame(); }
    const Catalog& shownCatalog() const
    {
        return showsPresent() ? *m_live.status().catalog : *m_document.recording().catalog;
    }
    const LiveSession* pickedSession() const;

    Document& m_document;
    LiveCapture m_live;
    Job m_killing;
    Job m_building;
    QString m_path;
    std::string m_picked;
    bool m_awaitingFirst = false;
    bool m_opening = false;
    bool m_leftLive = false; ///< It showed the present when the user went to another page.
    bool m_attached = false; ///< The document shows our recording.
    Chip* m_state;
    QLabel* m_summary;
    Chip* m_security;
    Drawer* m_drawer = nullptr;
    KindCards* m_kinds;
    CostTables* m_costs;
    ProgressRow* m_progress;
    BlockingTree* m_tree;
    SessionTable* m_sessions;
    TextPane* m_limits;
    TextPane* m_details;
    TimeChart* m_chart;
    QPushButton* m_present;
    QPushButton* m_killQuery;
    QPushButton* m_killConnection;
    QPushButton* m_save;
    QPushButton* m_stop;
};

} // namespace lockscope::ui
