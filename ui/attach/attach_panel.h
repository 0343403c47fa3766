#pragma once

#include "ui/attach/attach_dialog.h"
#include "ui/attach/live_attach.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;
class QListWidget;

namespace lockscope::ui {

class Chip;
class TextTable;

/// The controls of an attached application: its address, its breakpoints, and the statements that are held.
class AttachPanel : public QWidget {
    Q_OBJECT

public:
    AttachPanel();

    void start(const AttachInput& input);
    LiveAttach& live() { return m_live; }
    /// Every statement as it is sent. The caller gives it a place.
    QWidget* traffic() const;

    bool holdsAny() const { return !m_live.status().held.empty(); }
    /// Sends the picked session's statement.
    void step();
    void resume();

private:
    void refresh();
    void showTraffic();
    void sendBreakpoints();
    void toggleTemplate(int row);

    LiveAttach m_live;
    Chip* m_state;
    QLineEdit* m_url;
    QCheckBox* m_everywhere;
    QCheckBox* m_atStart;
    QCheckBox* m_atCommit;
    QLineEdit* m_tables;
    QLabel* m_templateCount;
    QListWidget* m_held;
    QWidget* m_buttons;
    TextTable* m_traffic;
    Strings m_templates;
    std::uint64_t m_picked = 0; ///< A connection.
};

} // namespace lockscope::ui
