#pragma once

#include "ui/state/debugger.h"

#include <QListView>

namespace lockscope::ui {

/// A card for each step of a replay, in its session's lane; for a report or a capture, one for each moment.
class Timeline : public QListView {
    Q_OBJECT

public:
    /// A card's status chip, as text.
    static constexpr int StatusRole = Qt::UserRole;

    Timeline(Document& document, Debugger& debugger);

Q_SIGNALS:
    /// A card was dragged, or moved with Alt and an arrow key. Steps count from 1.
    void stepMoved(int from, int to);
    /// The user wants to see the whole of the picked step's statement.
    void statementOpened();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    class Model;
    class Painter;

    void refresh();
    void findQuietRuns();
    void foldRuns();
    void pick(int row);

    Document& m_document;
    Model* m_model;
    std::vector<std::pair<int, int>> m_runs; ///< The first and last steps of those that take no contended lock.
    Job m_job;
};

} // namespace lockscope::ui
