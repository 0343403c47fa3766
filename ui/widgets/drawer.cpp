#include "ui/widgets/drawer.h"

#include "ui/widgets/parts.h"

#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>

namespace lockscope::ui {

Drawer::Drawer(const QString& name, QWidget* main)
    : m_splitter(new QSplitter(Qt::Vertical)), m_pages(new QStackedWidget), m_bar(withRole(new QFrame, "drawerBar")),
      m_row(makeRow({nullptr})), m_open(QSettings().value(name + "/open", -1).toInt())
{
    setObjectName(name);
    m_splitter->addWidget(main);
    m_splitter->addWidget(m_pages);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setSizes({6600, 3400});
    m_splitter->restoreState(QSettings().value(name + "/sizes").toByteArray());
    connect(m_splitter, &QSplitter::splitterMoved, this,
            [this] { QSettings().setValue(objectName() + "/sizes", m_splitter->saveState()); });
    // The tallest page must not decide how low the window can be.
    m_pages->setMinimumHeight(90);
    m_row->setContentsMargins(8, 2, 8, 2);
    m_row->setSpacing(2);
    m_bar->setLayout(m_row);
    auto* column = makeColumn(this, 0, 0);
    column->addWidget(m_splitter, 1);
    column->addWidget(m_bar);
    arrange();
}

void Drawer::add(QWidget* page, const QString& title)
{
    auto* button = withRole(new QToolButton, "drawer");
    button->setText(title);
    button->setCheckable(true);
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QToolButton::clicked, this, [this, page](bool checked) { open(checked ? page : nullptr); });
    if (page->accessibleName().isEmpty())
        page->setAccessibleName(title);
    m_row->insertWidget(m_pages->addWidget(page), button);
    m_buttons.push_back(button);
    arrange();
}

void Drawer::offer(QWidget* page, bool useful)
{
    auto* button = m_buttons.at(static_cast<std::size_t>(m_pages->indexOf(page)));
    if (button->isEnabled() == useful)
        return;
    button->setEnabled(useful);
    button->setVisible(useful);
    arrange();
}

void Drawer::open(QWidget* page)
{
    m_open = m_pages->indexOf(page);
    QSettings().setValue(objectName() + "/open", m_open);
    arrange();
}

void Drawer::reset()
{
    QSettings().remove(objectName());
    m_open = -1;
    arrange();
    m_splitter->setSizes({6600, 3400});
}

void Drawer::setBare(bool bare)
{
    m_bar->setProperty("bare", bare);
    m_bar->setHidden(bare);
    arrange();
}

void Drawer::arrange()
{
    bool shown = false;
    for (int i = 0; i < std::ssize(m_buttons); ++i) {
        auto* button = m_buttons[static_cast<std::size_t>(i)];
        button->setChecked(i == m_open);
        shown = shown || (i == m_open && button->isEnabled());
    }
    if (shown)
        m_pages->setCurrentIndex(m_open);
    m_pages->setVisible(shown && !m_bar->property("bare").toBool());
}

} // namespace lockscope::ui
