#include "ui/window/actions.h"
#include "ui/window/main_window.h"
#include "ui/window/navigator.h"
#include "ui/window/server_button.h"

#include <QMenu>
#include <QTabBar>
#include <QToolBar>
#include <QToolButton>

namespace lockscope::ui {

void describe(QAction* action, const QString& tip)
{
    action->setStatusTip(tip);
    const auto key = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(key.isEmpty() ? tip : QString("%1 (%2)").arg(tip, key));
}

void decorate(QAction* action, const QString& iconName, const QString& shortText, const QString& tip, Tone tone)
{
    action->setIcon(icon(iconName, tone));
    action->setIconText(shortText);
    describe(action, tip);
}

QAction* MainWindow::add(QMenu* menu, const QString& name, const QString& text, const QKeySequence& key,
                         const std::function<void()>& triggered, Condition possible)
{
    auto* added = named(new QAction(text, this), name);
    added->setShortcut(key);
    connect(added, &QAction::triggered, this, triggered);
    if (menu)
        menu->addAction(added);
    // Its key must work in a presentation too, where the menus are hidden.
    addAction(added);
    if (possible)
        m_conditions.emplace_back(added, std::move(possible));
    return added;
}

QAction* MainWindow::action(const QString& name) const
{
    return findChild<QAction*>(name, Qt::FindDirectChildrenOnly);
}

void MainWindow::addTools()
{
    auto* tools = named(addToolBar(tr("Tools")), "tools");
    tools->setMovable(false);
    tools->toggleViewAction()->setVisible(false);
    tools->setFixedHeight(42);
    const auto makeButtons = [this](std::initializer_list<const char*> names, Qt::ToolButtonStyle style,
                                    const char* role = "") {
        auto* row = makeRow({});
        row->setSpacing(2);
        for (const auto* name : names) {
            auto* button = makeActionButton(action(name), role);
            button->setToolButtonStyle(style);
            button->setIconSize({17, 17});
            row->addWidget(button);
        }
        return row;
    };
    const auto addGroup = [tools](std::initializer_list<QLayout*> rows) {
        auto* group = new QWidget;
        auto* whole = new QHBoxLayout(group);
        whole->setContentsMargins(0, 0, 0, 0);
        for (auto* row : rows)
            whole->addLayout(row);
        return tools->addWidget(group);
    };
    addGroup({makeButtons({"home", "goBack", "goForward"}, Qt::ToolButtonIconOnly)});
    tools->addSeparator();
    addGroup({makeButtons({"incidents", "debug", "fixes"}, Qt::ToolButtonTextOnly, "workspace")});
    tools->addSeparator();
    tools->addWidget(m_navigator->pageTabs());
    // The group is hidden, and not its actions, whose keys go on working.
    named(addGroup({makeButtons({"restart", "back"}, Qt::ToolButtonIconOnly),
                    makeButtons({"step", "into", "continue"}, Qt::ToolButtonTextBesideIcon),
                    makeButtons({"stop"}, Qt::ToolButtonIconOnly)}),
          "stepping")
        ->setParent(this);
    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    tools->addWidget(spacer);
    named(addGroup({makeButtons({"open", "paste", "capture"}, Qt::ToolButtonIconOnly)}), "waysIn")->setParent(this);
    tools->addWidget(new ServerButton(m_case.servers));
}

} // namespace lockscope::ui
