#pragma once

#include "ui/state/debugger.h"
#include "ui/views/pictures.h"

class QSplitter;
class QTabWidget;

namespace lockscope::ui {

class Banner;
class Drawer;
class Story;
class Timeline;

/// How it happens: one sentence, one picture, the steps or moments beside it, and all else in a drawer.
class DebugPage : public QWidget {
    Q_OBJECT

public:
    DebugPage(const QString& name, Document& document, Debugger& debugger, Pictures::Choice first);

    Banner* banner() const { return m_banner; }
    Pictures* pictures() const { return m_pictures; }
    virtual void setPresenting(bool presenting);
    void setSideShown(bool shown);
    void resetLayout();

protected:
    /// Puts a bar between the banner and the picture.
    void addBar(QWidget* bar);
    void widenSide(int width);

    Document& m_document;
    Debugger& m_debugger;
    Banner* m_banner;
    Pictures* m_pictures;
    Timeline* m_timeline;
    Story* m_story;
    QTabWidget* m_side;
    Drawer* m_drawer;

private:
    void arrangeSide();

    QSplitter* m_splitter;
    bool m_sideShown = true;
    bool m_presenting = false;
};

} // namespace lockscope::ui
