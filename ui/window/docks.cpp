#include "ui/window/docks.h"

#include "ui/widgets/parts.h"

#include <QAction>
#include <QDockWidget>
#include <QSettings>

namespace lockscope::ui {
namespace {

QDockWidget* dockOf(const QWidget* content)
{
    return static_cast<QDockWidget*>(content->parentWidget());
}

} // namespace

Docks::Docks()
{
    setWindowFlags(Qt::Widget);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

QDockWidget* Docks::makeDock(const QString& name, const QString& title, QWidget* content)
{
    auto* dock = named(new QDockWidget(title, this), name);
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    dock->setWidget(content);
    dock->setTitleBarWidget(withRole(new QLabel, "dockTitle"));
    connect(dock, &QDockWidget::visibilityChanged, this, &Docks::tidy, Qt::QueuedConnection);
    return dock;
}

void Docks::addDock(Qt::DockWidgetArea area, const QString& name, const QString& title, QWidget* content, double across,
                    double down)
{
    m_shares.emplace_back(makeDock(name, title, content), QSizeF(across, down));
    addDockWidget(area, dockOf(content));
}

void Docks::addTab(QWidget* beside, const QString& name, const QString& title, QWidget* content)
{
    tabifyDockWidget(dockOf(beside), makeDock(name, title, content));
    dockOf(beside)->raise();
}

/// Where tabs name the content already, a dock's title shrinks to a grip.
void Docks::tidy()
{
    for (auto* dock : findChildren<QDockWidget*>()) {
        const bool hasTabs = qobject_cast<QTabWidget*>(dock->widget()) ||
                             !std::ranges::all_of(tabifiedDockWidgets(dock), &QWidget::isHidden);
        auto* caption = static_cast<QLabel*>(dock->titleBarWidget());
        caption->setText(hasTabs ? QString() : dock->windowTitle());
        caption->setFixedHeight(hasTabs ? 4 : 30);
        if (!dock->toggleViewAction()->isEnabled())
            dock->hide();
    }
}

QList<QAction*> Docks::dockSwitches() const
{
    QList<QAction*> switches;
    for (const auto* dock : findChildren<QDockWidget*>())
        switches << dock->toggleViewAction();
    return switches;
}

void Docks::setShare(QDockWidget* dock, QSizeF share)
{
    if (share.width() > 0)
        resizeDocks({dock}, {qRound(share.width() * width())}, Qt::Horizontal);
    if (share.height() > 0)
        resizeDocks({dock}, {qRound(share.height() * height())}, Qt::Vertical);
}

void Docks::sizeDocks()
{
    for (const auto& [dock, share] : m_shares)
        setShare(dock, share);
}

void Docks::showEvent(QShowEvent* event)
{
    QMainWindow::showEvent(event);
    if (std::exchange(m_placed, true))
        return;
    m_firstPlaces = saveState();
    // Sizes mean nothing before the window has its own.
    layout()->activate();
    if (!restoreState(QSettings().value("docks").toByteArray()))
        sizeDocks();
    tidy();
}

void Docks::rememberPlaces() const
{
    if (m_placed)
        QSettings().setValue("docks", m_beforeHiding.isEmpty() ? saveState() : m_beforeHiding);
}

void Docks::resetPlaces()
{
    restoreState(m_firstPlaces);
    sizeDocks();
    tidy();
}

void Docks::setDocksHidden(bool hidden)
{
    if (!hidden) {
        restoreState(std::exchange(m_beforeHiding, {}));
        return;
    }
    m_beforeHiding = saveState();
    for (auto* dock : findChildren<QDockWidget*>())
        dock->hide();
}

void Docks::reveal(QWidget* content, double across, double down)
{
    if (!m_beforeHiding.isEmpty())
        return;
    auto* dock = dockOf(content);
    dock->show();
    dock->raise();
    layout()->activate();
    setShare(dock, {dock->width() < across * width() ? across : 0, dock->height() < down * height() ? down : 0});
}

void Docks::offer(QWidget* content, bool useful)
{
    auto* dock = dockOf(content);
    // A dock's being hidden may date from an earlier run, which had no use for it.
    if (dock->property("useful") != useful)
        dock->setVisible(useful && m_beforeHiding.isEmpty());
    dock->setProperty("useful", useful);
    dock->toggleViewAction()->setEnabled(useful);
}

} // namespace lockscope::ui
