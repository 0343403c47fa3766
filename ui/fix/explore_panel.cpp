#include "ui/fix/explore_panel.h"

#include "ui/widgets/chart.h"

#include <QElapsedTimer>

namespace lockscope::ui {
namespace {

Tone toneOfOutcome(const Outcome& outcome)
{
    return outcome.clean() ? Tone::Good : outcome.deadlock ? Tone::Danger : Tone::Warning;
}

} // namespace

ExplorePanel::ExplorePanel(Servers& servers)
    : SearchPanel(
          servers, tr("Explore"),
          tr("Runs the sessions in every interleaving that can differ, with pauses inside statements, and lists the "
             "ways in which they end."))
{
}

void ExplorePanel::explore(const Scenario& scenario)
{
    search(tr("Running the first interleaving…"), [this, scenario,
                                                   source = m_servers.forSearch()](const Job::Context& job) {
        constexpr int millisecondsPerUpdate = 300;
        QElapsedTimer sinceUpdate;
        const auto deliver = [&](const Exploration& latest) {
            sinceUpdate.start();
            job.deliver([this, latest] {
                m_exploration = latest;
                present();
            });
        };
        Workbench bench(source(job.stop()), job.stop());
        const auto result =
            lockscope::explore(bench, scenario, {.progress = [&](const Exploration& latest) {
                                   if (!sinceUpdate.isValid() || sinceUpdate.hasExpired(millisecondsPerUpdate))
                                       deliver(latest);
                               }});
        deliver(result);
        const auto orders = qs(counted(static_cast<std::size_t>(result.orders), "interleaving", "interleavings"));
        auto said = result.coverage.complete()
                        ? tr("The search is complete: %1 ran, and no other can differ.").arg(orders)
                        : tr("The search is incomplete after %1. %2")
                              .arg(orders, printable(join(result.coverage.reasons(), " ")));
        if (result.unfinished() > 0)
            said += ' ' + qs(say("{} of them were stopped early, since they could only repeat another's result.",
                                 result.unfinished()));
        for (const auto& assumed : result.coverage.assumed())
            said += '\n' + printable(say("Assumed: {}", assumed));
        job.deliver([this, said] { setStatus(said); });
    });
    m_exploration = {};
    m_explored = scenario;
}

void ExplorePanel::present()
{
    const auto& outcomes = m_exploration.outcomes;
    if (running())
        m_progress->report(
            tr("%1 so far")
                .arg(qs(counted(static_cast<std::size_t>(m_exploration.orders), "interleaving", "interleavings"))));
    clearLayout(m_results);
    auto* chart = named(new BarChart(Qt::Horizontal), "outcomeChart");
    chart->setFixedHeight(80 + 34 * static_cast<int>(std::min<std::size_t>(outcomes.size(), 10)));
    m_results->addWidget(chart);
    BarChart::Data content{.title = tr("Interleavings by outcome"), .legend = false};
    for (const auto& outcome : outcomes) {
        const auto number = QString::number(content.series.size() + 1);
        const auto orders = qs(counted(static_cast<std::size_t>(outcome.orders), "interleaving", "interleavings"));
        // The first category is drawn at the bottom.
        content.categories.prepend(number);
        QList<double> values(std::ssize(outcomes), 0);
        values[values.size() - content.categories.size()] = outcome.orders;
        content.series.push_back({oneLine(outcome.summary()), theme().of(toneOfOutcome(outcome)), values});
        auto* card = withRole(new QFrame, "card");
        makeColumn(card, 8, 0)
            ->addLayout(makeRow({new Chip(orders, toneOfOutcome(outcome)),
                                 makeLabel(number + ". " + oneLine(outcome.summary()), "strong"),
                                 named(makeReplayButton(tr("Replay"), outcome.scenario), "outcome" + number)}));
        m_results->addWidget(card);
    }
    chart->present(content);
    connect(chart, &BarChart::barClicked, this, [this](int outcome) {
        if (outcome < std::ssize(m_exploration.outcomes))
            Q_EMIT replayRequested(m_exploration.outcomes[static_cast<std::size_t>(outcome)].scenario);
    });
}

} // namespace lockscope::ui
