#include "ui/training/compare_dialog.h"

#include "ui/widgets/parts.h"

#include <QComboBox>
#include <QEvent>

namespace lockscope::ui {
namespace {

QString compareCell(const QString& content, const QColor& background, int percent)
{
    return QString("<td width='%1%' bgcolor='%2'>").arg(percent).arg(background.name()) + content + "</td>";
}

QString compareTable(const QString& rows)
{
    return "<table width='100%' cellspacing='2' cellpadding='6'>" + rows + "</table>";
}

QString outcomeHtml(const RunSummary& run)
{
    return coloured("<b>" + html(run.outcome) + "</b>", run.wentWrong ? theme().danger
                                                        : run.waited  ? theme().warning
                                                                      : theme().good);
}

QString stepHtml(const RunSummary& run, int position)
{
    if (position < 0)
        return coloured(CompareDialog::tr("not in this run"), theme().muted);
    const auto& line = run.lines.at(static_cast<std::size_t>(position));
    auto content = "<b>" + html(line.result) + "</b> " + codeHtml(html(elide(line.rows, 200)));
    for (const auto& held : line.held)
        content += "<br>" + coloured(html(held), theme().muted);
    return content;
}

} // namespace

CompareDialog::CompareDialog(Servers& servers, const Scenario& current, const std::optional<Scenario>& original,
                             QWidget* parent)
    : QDialog(parent), m_servers(servers),
      m_scenarios(original ? std::vector{current, *original} : std::vector{current}), m_left(makeSide("left")),
      m_right(makeSide("right")), m_progress(new ProgressRow),
      m_summary(named(makeLabel(tr("Choose two ways to run the scenario."), "heading"), "compareSummary")),
      m_result(named(new TextPane, "compareResult")), m_job(servers.searchWorker())
{
    setWindowTitle(tr("Compare"));
    if (original)
        m_left.scenario->setCurrentIndex(1);
    else
        m_right.isolation->setCurrentText("READ COMMITTED");
    auto* column = makeColumn(this, 16, 8);
    column->addLayout(
        makeRow({withRole(new QLabel(tr("Left")), "caption"), m_left.scenario, m_left.server, m_left.isolation, nullptr,
                 withRole(new QLabel(tr("Right")), "caption"), m_right.scenario, m_right.server, m_right.isolation}));
    column->addLayout(
        makeRow({m_summary, named(makeButton(tr("All servers and levels"), this, [this] { runMatrix(); }), "runMatrix"),
                 named(makeButton(
                           tr("Compare"), this, [this] { compare(); }, "primary"),
                       "runCompare")}));
    column->addWidget(m_progress);
    column->addWidget(m_result, 1);
    connect(m_progress, &ProgressRow::cancelled, &m_job, &Job::cancel);
    connect(&m_job, &Job::ended, m_progress, &QWidget::hide);
    connect(&m_job, &Job::failed, m_summary, &QLabel::setText);
    resize(1080, 660);
    compare();
}

void CompareDialog::changeEvent(QEvent* event)
{
    QDialog::changeEvent(event);
    if (event->type() == QEvent::StyleChange)
        m_showResult();
}

CompareDialog::Side CompareDialog::makeSide(const QString& name) const
{
    const Side side{named(new QComboBox, name + "Scenario"), named(new QComboBox, name + "Server"),
                    named(new QComboBox, name + "Isolation")};
    side.scenario->setAccessibleName(tr("Scenario"));
    side.server->setAccessibleName(tr("Server"));
    side.isolation->setAccessibleName(tr("Isolation level"));
    side.scenario->addItem(tr("This scenario"));
    if (m_scenarios.size() > 1)
        side.scenario->addItem(tr("The original"));
    for (const auto& server : m_servers.installed())
        side.server->addItem(qs(server.version.name()), qs(server.version.id()));
    if (m_servers.version())
        side.server->setCurrentText(qs(m_servers.version()->name()));
    side.isolation->addItem(tr("Default level"));
    for (const auto& level : isolationLevels())
        side.isolation->addItem(qs(level), qs(level));
    return side;
}

const Scenario& CompareDialog::scenarioOf(const Side& side) const
{
    return m_scenarios.at(static_cast<std::size_t>(side.scenario->currentIndex()));
}

void CompareDialog::compare()
{
    const auto runner = [this](const Side& side) {
        return [scenario = scenarioOf(side), level = side.isolation->currentData().toString().toStdString(),
                source = m_servers.searchSandbox(side.server->currentData().toString().toStdString())](
                   const std::stop_token& stop) {
            Workbench bench(source(stop), stop);
            return summarizeRun(bench, scenario, level);
        };
    };
    m_progress->report(tr("Running both…"));
    m_job.start([this, runLeft = runner(m_left), runRight = runner(m_right)](const Job::Context& job) {
        const auto left = runLeft(job.stop());
        job.deliver([this, left, right = runRight(job.stop())] {
            m_showResult = [this, left, right] { showComparison(left, right); };
            m_showResult();
        });
    });
}

void CompareDialog::showComparison(const RunSummary& left, const RunSummary& right)
{
    const auto steps = compareRuns(left, right);
    const auto header = [](const RunSummary& run) {
        return compareCell(html(run.server) + ", " +
                               (run.isolation.empty() ? tr("default level") : html(run.isolation)) + "<br>" +
                               outcomeHtml(run),
                           theme().raised, 30);
    };
    auto rows = "<tr>" + compareCell({}, theme().raised, 40) + header(left) + header(right) + "</tr>";
    for (const auto& step : steps) {
        const auto& line = step.left >= 0 ? left.lines.at(static_cast<std::size_t>(step.left))
                                          : right.lines.at(static_cast<std::size_t>(step.right));
        const auto background = step.differs ? theme().tint(theme().warning, 0.12) : theme().surface;
        rows += "<tr>" +
                compareCell((step.differs ? coloured("<b>≠ </b>", theme().warning) : QString()) +
                                codeHtml(html(elide(line.statement, 400))),
                            background, 40) +
                compareCell(stepHtml(left, step.left), background, 30) +
                compareCell(stepHtml(right, step.right), background, 30) + "</tr>";
    }
    m_result->present(compareTable(rows));
    m_summary->setText(tr("Steps that differ: %1 of %2")
                           .arg(std::ranges::count(steps, true, &ComparedStep::differs))
                           .arg(steps.size()));
}

void CompareDialog::runMatrix()
{
    m_matrix.clear();
    m_showResult = [this] { showMatrix(); };
    m_progress->report(tr("Running on every server…"));
    const auto sources = mapped(m_servers.installed(), [this](const InstalledServer& server) {
        return m_servers.searchSandbox(server.version.id());
    });
    m_job.start([this, sources, scenario = scenarioOf(m_right)](const Job::Context& job) {
        for (const auto& source : sources) {
            Workbench bench(source(job.stop()), job.stop());
            for (const auto& level : isolationLevels()) {
                RunSummary run;
                try {
                    run = summarizeRun(bench, scenario, level);
                } catch (const ScenarioError& error) {
                    // A server that lacks some syntax is one of the answers.
                    run = {bench.capabilities().version.name(), error.what(), true};
                }
                job.deliver([this, run] {
                    m_matrix.push_back(run);
                    showMatrix();
                });
            }
        }
    });
}

void CompareDialog::showMatrix()
{
    const auto levels = isolationLevels().size();
    const auto all = levels * m_servers.installed().size();
    if (m_job.running())
        m_progress->report(tr("Running on every server…"),
                           static_cast<double>(m_matrix.size()) / static_cast<double>(all));
    m_summary->setText(tr("%1 of %2 runs, with the steps as written").arg(m_matrix.size()).arg(all));
    auto rows = "<tr>" + compareCell({}, theme().raised, 20);
    for (const auto& level : isolationLevels())
        rows += compareCell("<b>" + html(level) + "</b>", theme().raised, 20);
    for (std::size_t i = 0; i < m_matrix.size(); ++i) {
        const auto& run = m_matrix[i];
        const auto& first = m_matrix[i % levels];
        if (i % levels == 0)
            rows += "</tr><tr>" + compareCell("<b>" + html(run.server) + "</b>", theme().raised, 20);
        const auto differing = std::ranges::count(compareRuns(first, run), true, &ComparedStep::differs);
        const auto remark = tr("Steps unlike %1: %2").arg(html(first.server)).arg(differing);
        rows += compareCell(outcomeHtml(run) + (differing > 0 ? "<br>" + coloured(remark, theme().muted) : QString()),
                            run.outcome == first.outcome ? theme().surface : theme().tint(theme().warning, 0.12), 20);
    }
    m_result->present(compareTable(rows + "</tr>"));
}

} // namespace lockscope::ui
