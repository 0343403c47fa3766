#pragma once

#include <QStackedWidget>

class QTabBar;

namespace lockscope::ui {

/// The start page belongs to none of the three.
enum class Workspace { Incidents, Debug, Fix, None };

/// Shows one page at a time, and knows the way back. Each page belongs to a workspace.
class Navigator : public QStackedWidget {
    Q_OBJECT

public:
    Navigator();

    /// It cannot be reached until it is offered, or gone to.
    void add(Workspace workspace, QWidget* page, const QString& title);
    void offer(QWidget* page, bool useful);
    void go(QWidget* page);
    /// To the page of it that was shown last.
    void go(Workspace workspace);
    /// Going to its workspace next time shows this page.
    void prefer(QWidget* page);
    /// Goes to the page in place of the current one, which Back then skips.
    void replaceWith(QWidget* page);
    /// By -1 for Back, and by 1 for Forward.
    void travel(int direction);

    bool canTravel(int direction) const { return neighbour(direction) >= 0; }
    bool offers(Workspace workspace) const { return lastPageOf(workspace) != nullptr; }
    bool offers(QWidget* page) { return pageOf(page).offered; }
    Workspace workspace() const;
    /// Names the current workspace's pages, and is empty while there is only one. The caller gives it a place.
    QTabBar* pageTabs() const { return m_tabs; }

Q_SIGNALS:
    /// Another page is shown, or other pages are offered.
    void changed();

private:
    struct Page {
        QWidget* widget;
        Workspace workspace;
        QString title;
        bool offered = false;
        int visited = 0;
    };

    Page& pageOf(QWidget* widget) { return m_pages.at(static_cast<std::size_t>(indexOf(widget))); }
    QWidget* lastPageOf(Workspace workspace) const;
    int neighbour(int direction) const;
    void present(QWidget* page);
    void nameTabs();

    std::vector<Page> m_pages;
    std::vector<int> m_history; ///< Positions of pages.
    int m_place = -1;
    int m_visits = 0;
    QTabBar* m_tabs;
};

} // namespace lockscope::ui
