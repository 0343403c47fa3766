#include "ui/window/navigator.h"

#include <QTabBar>

namespace lockscope::ui {

Navigator::Navigator() : m_tabs(new QTabBar)
{
    m_tabs->setObjectName("pageTabs");
    m_tabs->setAccessibleName(tr("Page"));
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int tab) {
        const bool byKeyboard = m_tabs->hasFocus();
        go(widget(tab));
        if (byKeyboard)
            m_tabs->setFocus();
    });
}

void Navigator::add(Workspace workspace, QWidget* page, const QString& title)
{
    const QSignalBlocker quiet(m_tabs);
    m_pages.push_back({page, workspace, title});
    addWidget(page);
    m_tabs->setTabVisible(m_tabs->addTab(title), false);
}

Workspace Navigator::workspace() const
{
    return m_pages.empty() ? Workspace::None : m_pages.at(static_cast<std::size_t>(currentIndex())).workspace;
}

void Navigator::offer(QWidget* page, bool useful)
{
    if (std::exchange(pageOf(page).offered, useful) != useful)
        nameTabs();
}

void Navigator::prefer(QWidget* page)
{
    pageOf(page).visited = ++m_visits;
}

void Navigator::go(QWidget* page)
{
    if (m_place < 0 || page != currentWidget()) {
        m_history.resize(static_cast<std::size_t>(++m_place));
        m_history.push_back(indexOf(page));
    }
    present(page);
}

void Navigator::go(Workspace workspace)
{
    if (auto* page = lastPageOf(workspace))
        go(page);
}

void Navigator::replaceWith(QWidget* page)
{
    m_history.at(static_cast<std::size_t>(m_place)) = indexOf(page);
    present(page);
}

void Navigator::travel(int direction)
{
    if (!canTravel(direction))
        return;
    m_place = neighbour(direction);
    present(widget(m_history[static_cast<std::size_t>(m_place)]));
}

int Navigator::neighbour(int direction) const
{
    for (int place = m_place + direction; place >= 0 && place < std::ssize(m_history); place += direction)
        if (const int page = m_history[static_cast<std::size_t>(place)];
            page != currentIndex() && m_pages[static_cast<std::size_t>(page)].offered)
            return place;
    return -1;
}

QWidget* Navigator::lastPageOf(Workspace workspace) const
{
    const Page* last = nullptr;
    for (const auto& page : m_pages)
        if (page.workspace == workspace && page.offered && (!last || page.visited > last->visited))
            last = &page;
    return last ? last->widget : nullptr;
}

void Navigator::present(QWidget* page)
{
    pageOf(page).offered = true;
    prefer(page);
    setCurrentWidget(page);
    page->setFocus();
    nameTabs();
}

void Navigator::nameTabs()
{
    const auto listed = [this](const Page& page) { return page.workspace == workspace() && page.offered; };
    const bool several = std::ranges::count_if(m_pages, listed) > 1;
    {
        const QSignalBlocker quiet(m_tabs);
        // In Qt 6.4, a call that changes nothing cancels the layout that an earlier one asked for.
        for (int i = 0; i < count(); ++i)
            if (const bool shown = several && listed(m_pages[static_cast<std::size_t>(i)]);
                m_tabs->isTabVisible(i) != shown)
                m_tabs->setTabVisible(i, shown);
        m_tabs->setCurrentIndex(currentIndex());
    }
    m_tabs->setEnabled(several);
    m_tabs->updateGeometry();
    Q_EMIT changed();
}

} // namespace lockscope::ui
