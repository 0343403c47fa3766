#include "ui/fix/before_after.h"

#include "core/run/replay/replayer.h"
#include "ui/views/picture_view.h"
#include "ui/widgets/parts.h"

#include <QSlider>

namespace lockscope::ui {
namespace {

QString outcomeOf(const Recording& replay)
{
    return !replay.deadlocks.empty() ? BeforeAfter::tr("✗ deadlock")
           : replay.wentWrong()      ? BeforeAfter::tr("✗ goes wrong")
                                     : BeforeAfter::tr("✓ runs through");
}

} // namespace

BeforeAfter::BeforeAfter(Servers& servers)
    : m_play(named(makeButton(tr("Play"), this, [this] { setPlaying(!m_timer.isActive()); }), "play")),
      m_slider(new QSlider(Qt::Horizontal)), m_job(servers.searchWorker())
{
    auto* grid = new QGridLayout;
    for (auto& side : m_sides) {
        const bool before = &side == m_sides.data();
        auto* lanes =
            named(new PictureView(side.document, PictureView::Kind::Lanes), before ? "lanesBefore" : "lanesAfter");
        lanes->setAccessibleName(before ? tr("Before") : tr("After"));
        side.caption = named(makeLabel({}, "strong"), before ? "outcomeBefore" : "outcomeAfter");
        side.caption->setIndent(12);
        grid->addWidget(side.caption, 0, before ? 0 : 1);
        grid->addWidget(lanes, 1, before ? 0 : 1);
        grid->setColumnStretch(before ? 0 : 1, 1);
        connect(m_slider, &QSlider::valueChanged, this, [&document = side.document](int position) {
            document.moveTo(std::min(position, document.recording().size() - 1));
        });
    }
    m_slider->setAccessibleName(tr("Moment"));
    auto* controls = makeRow({m_play, m_slider});
    controls->setContentsMargins(10, 0, 10, 0);
    auto* column = makeColumn(this, 4, 4);
    column->addLayout(grid, 1);
    column->addLayout(controls);
    m_timer.setInterval(700);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        m_slider->triggerAction(QSlider::SliderSingleStepAdd);
        setPlaying(m_slider->value() < m_slider->maximum());
    });
    connect(&m_job, &Job::failed, this, &BeforeAfter::describe);
}

void BeforeAfter::compare(const Scenario& before, const Scenario& after, const ServerSource& server)
{
    if (writeScenario(before) == writeScenario(m_sides[0].scenario) &&
        writeScenario(after) == writeScenario(m_sides[1].scenario))
        return;
    m_sides[0].scenario = before;
    m_sides[1].scenario = after;
    m_server = server;
    m_outdated = true;
    if (isVisible())
        replay();
}

void BeforeAfter::showEvent(QShowEvent*)
{
    if (m_outdated)
        replay();
}

void BeforeAfter::changeEvent(QEvent*)
{
    if (std::exchange(m_theme, &theme()) != &theme())
        for (auto& side : m_sides)
            side.document.recolour();
}

void BeforeAfter::describe(const QString& status)
{
    for (auto& side : m_sides)
        side.caption->setText((&side == m_sides.data() ? tr("Before: %1") : tr("After: %1"))
                                  .arg(side.document.empty() ? status : outcomeOf(side.document.recording())));
}

void BeforeAfter::replay()
{
    m_outdated = false;
    setPlaying(false);
    for (auto& side : m_sides)
        side.document.open({});
    m_slider->setMaximum(0);
    describe(tr("Waiting for the server…"));
    m_job.start([this, server = m_server, scenarios = mapped(m_sides, &Side::scenario)](const Job::Context& job) {
        Workbench bench(server(job.stop()), job.stop());
        for (std::size_t i = 0; i < scenarios.size(); ++i) {
            Replayer replayer(bench, scenarios[i]);
            replayer.run();
            job.deliver([this, i, recording = replayer.recording()] {
                m_sides.at(i).document.open(recording, recording.size() - 1);
                m_slider->setMaximum(std::max(m_slider->maximum(), recording.size() - 1));
                m_slider->setValue(m_slider->maximum());
                describe(tr("Replaying…"));
            });
        }
    });
}

void BeforeAfter::setPlaying(bool playing)
{
    if (playing && !m_timer.isActive() && m_slider->value() == m_slider->maximum())
        m_slider->setValue(0);
    playing ? m_timer.start() : m_timer.stop();
    m_play->setText(playing ? tr("Pause") : tr("Play"));
}

} // namespace lockscope::ui
