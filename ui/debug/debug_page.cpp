#include "ui/debug/debug_page.h"

#include "ui/views/banner.h"
#include "ui/views/details.h"
#include "ui/views/holders.h"
#include "ui/views/statement_pane.h"
#include "ui/views/story.h"
#include "ui/views/timeline.h"
#include "ui/widgets/drawer.h"

#include <QSettings>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace lockscope::ui {
namespace {

constexpr int usualSideWidth = 290;

} // namespace

DebugPage::DebugPage(const QString& name, Document& document, Debugger& debugger, Pictures::Choice first)
    : m_document(document), m_debugger(debugger), m_banner(new Banner(document, debugger)),
      m_pictures(new Pictures(document, debugger, first)),
      m_timeline(named(new Timeline(document, debugger), "timeline")), m_story(named(new Story(document), "story")),
      m_side(new QTabWidget), m_drawer(nullptr), m_splitter(new QSplitter)
{
    setObjectName(name);
    m_side->setDocumentMode(true);
    m_side->tabBar()->setExpanding(false);
    m_side->tabBar()->setAccessibleName(tr("Beside the picture"));
    m_side->addTab(m_timeline, tr("Timeline"));
    m_splitter->addWidget(m_side);
    m_splitter->addWidget(m_pictures);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setSizes({QSettings().value("sideWidth", usualSideWidth).toInt(), 1000});
    connect(m_splitter, &QSplitter::splitterMoved, this, [this](int width) {
        if (m_side->currentWidget() == m_timeline)
            QSettings().setValue("sideWidth", width);
    });
    connect(m_side, &QTabWidget::currentChanged, this, [this] {
        constexpr int roomToWrite = 480;
        widenSide(m_side->currentWidget() == m_timeline ? QSettings().value("sideWidth", usualSideWidth).toInt()
                                                        : std::max(roomToWrite, m_side->width()));
    });

    m_drawer = new Drawer(name + "Drawer", m_splitter);
    auto* statement = named(new StatementPane(document), "statement");
    m_drawer->add(m_story, tr("Why"));
    m_drawer->add(statement, tr("Statement"));
    m_drawer->add(new Holders(document), tr("Who holds what"));
    new Details(document, m_drawer);
    const auto showStatement = [this, statement] { m_drawer->open(statement); };
    connect(m_pictures, &Pictures::statementClicked, this, showStatement);
    connect(m_timeline, &Timeline::statementOpened, this, showStatement);

    auto* column = makeColumn(this, 0, 0);
    column->addWidget(m_banner);
    column->addWidget(m_drawer, 1);
    setFocusProxy(m_pictures);
    document.follow(this, Document::Content, [this] { arrangeSide(); });
}

void DebugPage::addBar(QWidget* bar)
{
    static_cast<QBoxLayout*>(layout())->insertWidget(1, bar);
}

void DebugPage::widenSide(int width)
{
    m_splitter->setSizes({width, std::max(1, m_splitter->width() - width)});
}

/// A single report has no other moment to list.
void DebugPage::arrangeSide()
{
    const auto& recording = m_document.recording();
    m_side->setVisible(m_sideShown && !m_presenting && (recording.source == Source::Replay || recording.size() > 1));
}

void DebugPage::setSideShown(bool shown)
{
    m_sideShown = shown;
    arrangeSide();
}

void DebugPage::setPresenting(bool presenting)
{
    m_presenting = presenting;
    m_banner->setPresenting(presenting);
    m_pictures->setPresenting(presenting);
    m_drawer->setBare(presenting);
    arrangeSide();
}

void DebugPage::resetLayout()
{
    QSettings().remove("sideWidth");
    m_drawer->reset();
    m_pictures->reset();
    setSideShown(true);
    widenSide(usualSideWidth);
}

} // namespace lockscope::ui
