#pragma once

#include "ui/state/case.h"

#include <QListView>

namespace lockscope::ui {

/// A card for each kind of deadlock, the most frequent first: its count, its cause, its statements and its trend.
class KindList : public QListView {
    Q_OBJECT

public:
    explicit KindList(Case& open);

    void refresh(const Strings& periods);

Q_SIGNALS:
    /// By the mouse or the keyboard, never by the program.
    void kindPicked(int kind);
    void kindOpened();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Model;
    class Painter;

    Model* m_model;
};

} // namespace lockscope::ui
