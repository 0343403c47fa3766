#include "ui/fix/search_panel.h"

namespace lockscope::ui {

SearchPanel::SearchPanel(Servers& servers, const QString& action, const QString& introduction)
    : m_servers(servers), m_progress(new ProgressRow), m_results(new QVBoxLayout), m_introduction(introduction),
      m_status(named(makeLabel(introduction, "muted"), "status")),
      m_start(named(makeButton(
                        action, this, [this] { Q_EMIT startRequested(); }, "primary"),
                    "start")),
      m_job(servers.searchWorker())
{
    auto* page = new QWidget;
    page->setMaximumWidth(1060);
    makeScrollingColumn(this, action, 0, 0)->addLayout(makeRow({page}));
    auto* column = makeColumn(page, 20, 10);
    column->addWidget(makeLabel(action, "heading"));
    column->addWidget(m_progress);
    column->addWidget(m_status);
    column->addLayout(m_results);
    column->addWidget(m_start, 0, Qt::AlignLeft);
    column->addStretch(1);
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    connect(m_progress, &ProgressRow::cancelled, this, [this] {
        m_job.cancel();
        setStatus(tr("Cancelled. The search is incomplete."));
    });
    connect(&m_job, &Job::failed, this, &SearchPanel::setStatus);
    connect(&m_job, &Job::ended, this, [this] {
        m_progress->hide();
        m_start->show();
    });
}

void SearchPanel::changeEvent(QEvent*)
{
    if (std::exchange(m_theme, &theme()) != &theme() && m_results->count() > 0)
        QMetaObject::invokeMethod(
            this,
            [this] {
                const auto status = m_status->text();
                recolour();
                setStatus(status);
            },
            Qt::QueuedConnection);
}

void SearchPanel::reset()
{
    m_job.cancel();
    clearLayout(m_results);
    setStatus(m_introduction);
}

void SearchPanel::search(const QString& doing, std::function<void(const Job::Context&)> work)
{
    reset();
    setStatus({});
    m_start->hide();
    m_progress->report(tr("Waiting for the server…"));
    m_job.start([this, doing, work = std::move(work)](const Job::Context& job) {
        job.deliver([this, doing] { m_progress->report(doing); });
        work(job);
    });
}

QPushButton* SearchPanel::makeReplayButton(const QString& text, const Scenario& scenario)
{
    auto* button = makeButton(text, this, [this, scenario] { Q_EMIT replayRequested(scenario); });
    button->setIcon(icon("step", Tone::Accent));
    return button;
}

void SearchPanel::setStatus(const QString& text)
{
    m_status->setText(text);
    m_status->setHidden(text.isEmpty());
}

} // namespace lockscope::ui
