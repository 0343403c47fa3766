#include "ui/views/pictures.h"

#include "core/replay/pause.h"
#include "ui/views/picture_view.h"
#include "ui/widgets/parts.h"

#include <QSlider>
#include <QSplitter>
#include <QToolButton>

namespace lockscope::ui {
namespace {

QWidget* framed(PictureView* view, const QString& title, QLabel* hint)
{
    auto* panel = withRole(new QFrame, "panel");
    auto* fit = new QToolButton;
    fit->setIcon(icon("fit"));
    fit->setIconSize({14, 14});
    fit->setToolTip(Pictures::tr("Fit to the view (0). Ctrl and the wheel zoom; dragging pans."));
    fit->setAccessibleName(Pictures::tr("Fit to the view"));
    QObject::connect(fit, &QToolButton::clicked, view, &PictureView::fit);
    view->setAccessibleName(title);
    auto* caption = new QLabel(title);
    hint->setWordWrap(false);
    auto* header = makeRow({withRole(caption, "caption"), nullptr, hint, fit});
    header->setContentsMargins(14, 3, 6, 0);
    auto* column = makeColumn(panel, 0, 0);
    column->addLayout(header);
    column->addWidget(view, 1);
    return panel;
}

std::pair<QString, Tone> kindOf(const Moment& moment)
{
    switch (moment.kind) {
    case MomentKind::Start: return {Pictures::tr("Start"), Tone::Neutral};
    case MomentKind::Step: return {Pictures::tr("Step %1").arg(moment.step), Tone::Accent};
    case MomentKind::InsideStep: return {Pictures::tr("Inside step %1").arg(moment.step), Tone::Accent};
    case MomentKind::Deadlock: return {Pictures::tr("Deadlock"), Tone::Danger};
    case MomentKind::Timeout: return {Pictures::tr("Timeout"), Tone::Danger};
    case MomentKind::End: return {Pictures::tr("End"), Tone::Neutral};
    case MomentKind::Waits: return {Pictures::tr("Waits"), Tone::Warning};
    case MomentKind::Gap: break;
    }
    return {Pictures::tr("Not recorded"), Tone::Neutral};
}

} // namespace

Pictures::Pictures(Document& document, Debugger& debugger)
    : m_document(document), m_debugger(debugger), m_kind(new Chip),
      m_headline(named(makeLabel({}, "heading"), "headline")), m_note(makeLabel({}, "muted")),
      m_hint(makeLabel({}, "muted")), m_slider(new QSlider(Qt::Horizontal))
{
    auto* top = withRole(new QFrame, "panel");
    auto* words = makeColumn(top, 0, 2);
    words->setContentsMargins(14, 6, 14, 4);
    // Room for two lines, so that the pictures do not jump from step to step.
    m_headline->setMinimumHeight(40);
    words->addLayout(makeRow({m_kind, m_headline}));
    words->addWidget(m_note);
    words->addWidget(m_slider);
    m_slider->setAccessibleName(tr("Moment"));
    connect(m_slider, &QSlider::valueChanged, &document, &Document::moveTo);

    auto* map = named(new PictureView(document, PictureView::Kind::IndexMap), "indexMap");
    connect(map, &PictureView::recordClicked, this, &Pictures::toggleBreakpoint);
    auto* splitter = named(new QSplitter(Qt::Vertical), "picturesSplitter");
    splitter->addWidget(framed(named(new PictureView(document, PictureView::Kind::LockGraph), "lockGraph"),
                               tr("Lock graph"), makeLabel(tr("Solid arrows hold, dashed arrows wait"), "muted")));
    splitter->addWidget(framed(map, tr("Index map"), m_hint));
    splitter->setSizes({1100, 900});
    auto* column = makeColumn(this, 0, 0);
    column->addWidget(top);
    column->addWidget(splitter, 1);
    document.follow(this, Document::Position | Document::Breakpoints, [this] { showMoment(); });
    connect(&debugger, &Debugger::stateChanged, this, &Pictures::showMoment);
}

void Pictures::addBar(QWidget* bar)
{
    static_cast<QBoxLayout*>(layout())->insertWidget(1, bar);
}

void Pictures::setPresenting(bool presenting)
{
    m_presenting = presenting;
    m_headline->setStyleSheet(presenting ? "font-size: 26px" : "");
    m_note->setStyleSheet(presenting ? "font-size: 20px" : "");
    showMoment();
}

void Pictures::showMoment()
{
    const auto& moment = m_document.moment();
    const auto [kind, tone] = kindOf(moment);
    m_kind->set(m_document.empty() ? QString() : kind, tone);
    m_headline->setText(m_document.empty() && m_debugger.busy() ? tr("Starting the server and setting up the tables…")
                                                                : oneLine(moment.headline, 260));
    const auto* step = m_presenting ? m_document.recording().step(moment.step) : nullptr;
    m_note->setText(step ? (oneLine(step->sql) + '\n' + oneLine(step->note)).trimmed() : QString());
    m_note->setVisible(m_presenting);
    const QSignalBlocker quiet(m_slider);
    m_slider->setRange(0, std::max(0, m_document.recording().size() - 1));
    m_slider->setValue(m_document.position());
    m_slider->setEnabled(m_document.recording().size() > 1);
    const auto breakpoints = static_cast<int>(m_document.breakpoints().size());
    m_hint->setText(!m_debugger.live() ? QString()
                    : breakpoints == 0 ? tr("Click a record to set a breakpoint")
                    : breakpoints == 1 ? tr("1 breakpoint")
                                       : tr("%1 breakpoints").arg(breakpoints));
}

void Pictures::toggleBreakpoint(const Lock& record)
{
    if (m_debugger.live() && pausePointOf(record, *m_document.recording().catalog))
        m_document.toggleBreakpoint(record);
}

} // namespace lockscope::ui
