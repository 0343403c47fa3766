#pragma once

#include "core/live/capture/recorder.h"

#include <QTreeWidget>

#include <QCache>
#include <set>

namespace lockscope {
struct BlockingNode;
}

namespace lockscope::ui {

/// Rows that each stand for a session. They keep their selection while they are refreshed.
class SessionRows : public QTreeWidget {
    Q_OBJECT

public:
    explicit SessionRows(const QList<std::pair<QString, int>>& columns);

    /// What to say while there are no rows.
    void setPlaceholder(const QString& text);

Q_SIGNALS:
    void sessionPicked(const std::string& name);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    /// A session mostly has the same statement from one poll to the next.
    QString shortened(const std::string& statement);
    static std::string sessionOf(const QTreeWidgetItem* item);
    static void fill(QTreeWidgetItem* item, const std::string& session, const QStringList& cells);

private:
    QString m_placeholder;
    QList<int> m_widths; ///< Of the columns, where there is room.
    int m_fittedWidth = 0;
    QCache<QByteArray, QString> m_shortened{qsizetype{16} << 20U}; ///< It counts bytes.
};

/// Who blocks whom, with the root blockers on top.
class BlockingTree : public SessionRows {
    Q_OBJECT

public:
    BlockingTree();

    void present(const Frame& frame, const Catalog& catalog, const Strings& colourOrder, const std::string& picked);

private:
    void add(QTreeWidgetItem* parent, const BlockingNode& node,
             const std::function<void(QTreeWidgetItem*, const BlockingNode&)>& describe);

    std::set<QString> m_toggled; ///< Rows that the user has opened or closed.
};

/// Every connection, each with a box to follow it.
class SessionTable : public SessionRows {
    Q_OBJECT

public:
    SessionTable();

    void present(const CaptureStatus& status);
    void forget();

Q_SIGNALS:
    void followChanged(const Strings& sessions);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::map<std::string, QTreeWidgetItem*> m_rows;
    Strings m_followed;
    Strings m_confirmed; ///< As the recorder last had them.
};

/// All that is known of a session, as rich text. `frame` tells what it waits for and whom it blocks.
QString sessionDetails(const SessionState& session, const Frame& frame, const Catalog& catalog);

} // namespace lockscope::ui
