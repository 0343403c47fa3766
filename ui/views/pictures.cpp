#include "ui/views/pictures.h"

#include "core/run/replay/pause.h"
#include "ui/views/picture_view.h"
#include "ui/widgets/parts.h"

#include <QSettings>
#include <QSlider>
#include <QSplitter>
#include <QTabBar>
#include <QToolButton>

namespace lockscope::ui {
namespace {

/// With this width, each of two pictures has the room that one has on a laptop.
constexpr int roomForTwo = 2100;

QToolButton* makeIconButton(const QString& iconName, const QString& name, const QString& tip)
{
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setIconSize({15, 15});
    button->setAccessibleName(name);
    button->setToolTip(tip);
    return button;
}

} // namespace

Pictures::Pictures(Document& document, Debugger& debugger, Choice first)
    : m_document(document), m_debugger(debugger), m_first(first), m_bar(new QWidget),
      m_tabs(named(new QTabBar, "pictureTabs")),
      m_beside(
          named(makeIconButton("split", tr("Two pictures side by side"), tr("Two pictures side by side")), "beside")),
      m_hint(makeLabel({}, "hint")), m_slider(new QSlider(Qt::Horizontal)),
      m_views{named(new PictureView(document, PictureView::Kind::Lanes), "lanes"),
              named(new PictureView(document, PictureView::Kind::LockGraph), "lockGraph"),
              named(new PictureView(document, PictureView::Kind::IndexMap), "indexMap")}
{
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    auto* fit = makeIconButton("fit", tr("Fit to the view"),
                               tr("Fit to the view (0). Ctrl and the wheel zoom; dragging pans."));
    const QStringList titles{tr("Lanes"), tr("Lock graph"), tr("Index map")};
    for (auto* view : m_views) {
        view->setAccessibleName(titles[m_tabs->addTab(titles[m_tabs->count()])]);
        splitter->addWidget(view);
        connect(fit, &QToolButton::clicked, view, &PictureView::fit);
    }
    splitter->setSizes({1000, 1000, 1000});
    m_tabs->setAccessibleName(tr("Picture"));
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setCurrentIndex(first);
    m_beside->setCheckable(true);
    m_hint->setWordWrap(false);
    m_slider->setAccessibleName(tr("Moment"));
    m_slider->setFixedWidth(200);
    m_bar->setLayout(makeRow({m_tabs, nullptr, m_hint, m_slider, m_beside, fit}));
    m_bar->layout()->setContentsMargins(6, 0, 8, 0);
    auto* column = makeColumn(this, 0, 0);
    column->addWidget(m_bar);
    column->addWidget(splitter, 1);

    connect(m_tabs, &QTabBar::currentChanged, this, &Pictures::arrange);
    connect(m_beside, &QToolButton::clicked, this, [this](bool both) {
        QSettings().setValue("twoPictures", both);
        arrange();
    });
    connect(m_slider, &QSlider::valueChanged, &document, &Document::moveTo);
    connect(m_views[ShowLanes], &PictureView::statementClicked, this, &Pictures::statementClicked);
    connect(m_views[ShowIndexMap], &PictureView::recordClicked, this, &Pictures::toggleBreakpoint);
    connect(&debugger, &Debugger::stateChanged, this, &Pictures::showMoment);
    document.follow(this, Document::Position | Document::Breakpoints, [this] { showMoment(); });
    arrange();
}

void Pictures::choose(Choice choice)
{
    m_tabs->setCurrentIndex(choice);
}

void Pictures::reset()
{
    QSettings().remove("twoPictures");
    choose(m_first);
    arrange();
}

/// The lanes stand beside either of the others, and the graph beside the lanes.
void Pictures::arrange()
{
    m_beside->setChecked(QSettings().value("twoPictures", width() >= roomForTwo).toBool());
    const int chosen = m_tabs->currentIndex();
    // A class sees when a lock was taken and where it stands at once.
    const int second = m_presenting && chosen == ShowLanes ? ShowIndexMap
                       : !m_beside->isChecked()            ? chosen
                       : chosen == ShowLanes               ? ShowGraph
                                                           : ShowLanes;
    for (int i = 0; i < std::ssize(m_views); ++i)
        m_views.at(static_cast<std::size_t>(i))->setVisible(i == chosen || i == second);
    setFocusProxy(m_views.at(static_cast<std::size_t>(chosen)));
    showMoment();
}

void Pictures::resizeEvent(QResizeEvent*)
{
    arrange();
}

void Pictures::setPresenting(bool presenting)
{
    m_bar->setHidden(presenting);
    for (auto* view : m_views)
        view->setPresenting(presenting);
    m_presenting = presenting;
    arrange();
    // An index is a long row, so on a projector it gets the whole width, under the lanes.
    auto* splitter = findChild<QSplitter*>();
    splitter->setOrientation(presenting ? Qt::Vertical : Qt::Horizontal);
    splitter->setSizes({presenting ? 1700 : 1000, 1000, 1000});
}

void Pictures::showMoment()
{
    const QSignalBlocker quiet(m_slider);
    m_slider->setRange(0, std::max(0, m_document.recording().size() - 1));
    m_slider->setValue(m_document.position());
    m_slider->setVisible(m_document.recording().size() > 1);
    const auto breakpoints = static_cast<int>(m_document.breakpoints().size());
    m_hint->setText(m_tabs->currentIndex() == ShowLanes
                        ? tr("A bar holds, a dashed line waits. X is exclusive, S shared, + an insert")
                    : m_tabs->currentIndex() == ShowGraph ? tr("Solid arrows hold, dashed arrows wait")
                    : !m_debugger.live()                  ? QString()
                    : breakpoints == 0                    ? tr("Click a record to set a breakpoint")
                    : breakpoints == 1                    ? tr("1 breakpoint")
                                                          : tr("%1 breakpoints").arg(breakpoints));
    constexpr int roomForHint = 930;
    m_hint->setVisible(width() >= roomForHint);
}

void Pictures::toggleBreakpoint(const Lock& record)
{
    if (m_debugger.live() && pausePointOf(record, *m_document.recording().catalog))
        m_document.toggleBreakpoint(record);
}

} // namespace lockscope::ui
