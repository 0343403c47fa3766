#pragma once

#include <QWidget>

class QHBoxLayout;
class QSplitter;
class QStackedWidget;
class QToolButton;

namespace lockscope::ui {

/// A main picture over a row of buttons, each of which opens one page under the picture, or closes it again.
class Drawer : public QWidget {
    Q_OBJECT

public:
    /// Under its name it remembers which page is open, and how high.
    Drawer(const QString& name, QWidget* main);

    void add(QWidget* page, const QString& title);
    /// A page for which there is no use has no button.
    void offer(QWidget* page, bool useful);
    /// Null closes it.
    void open(QWidget* page);
    void reset();
    /// Leaves only the main picture, for a presentation.
    void setBare(bool bare);

private:
    void arrange();

    QSplitter* m_splitter;
    QStackedWidget* m_pages;
    QWidget* m_bar;
    QHBoxLayout* m_row;
    std::vector<QToolButton*> m_buttons;
    int m_open = -1;
};

} // namespace lockscope::ui
