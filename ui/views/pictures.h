#pragma once

#include "ui/state/debugger.h"

#include <QWidget>

class QLabel;
class QSlider;
class QSplitter;

namespace lockscope::ui {

class Chip;
class PictureView;

/// The middle of the window: what has just happened, the lock graph and the index map.
class Pictures : public QWidget {
    Q_OBJECT

public:
    Pictures(Document& document, Debugger& debugger);

    /// Puts a bar between the headline and the pictures.
    void addBar(QWidget* bar);
    /// Large type, for a projector.
    void setPresenting(bool presenting);

private:
    void showMoment();
    void toggleBreakpoint(const Lock& record);

    Document& m_document;
    Debugger& m_debugger;
    Chip* m_kind;
    QLabel* m_headline;
    QLabel* m_note;
    QLabel* m_hint;
    QSlider* m_slider;
    bool m_presenting = false;
};

} // namespace lockscope::ui
