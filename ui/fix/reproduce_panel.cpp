#include "ui/fix/reproduce_panel.h"

#include "core/case/casefile/use_cases.h"
#include "core/case/incidents/reading.h"

#include <QDialog>
#include <QPlainTextEdit>

namespace lockscope::ui {

ReproducePanel::ReproducePanel(Servers& servers)
    : SearchPanel(
          servers, tr("Reproduce"),
          tr("Searches a sandbox for rows and earlier statements that give this very deadlock, so that you can step "
             "through it and have fixes tested."))
{
}

void ReproducePanel::reproduce(const std::shared_ptr<const Recording>& incidents, int deadlock, bool thenFix)
{
    search(tr("Building the first attempt…"),
           [this, incidents, deadlock, thenFix, sandboxes = m_servers.searchSandboxes()](const Job::Context& job) {
               const auto& original = incidents->deadlocks.at(static_cast<std::size_t>(deadlock));
               const auto sandbox = nearestServer(original);
               Workbench bench(sandboxes(sandbox, job.stop()), job.stop());
               const auto progress = [&](ReproduceProgress latest) {
                   job.deliver([this, latest] {
                       m_progress->report(tr("Attempt %1…").arg(latest.attempts + 1), latest.fraction);
                   });
               };
               job.deliver([this, original, sandbox, thenFix,
                            result = reproduceIncident(bench, *incidents, original, {.progress = progress})] {
                   present(original, result, sandbox);
                   if (thenFix && result.reproduced)
                       Q_EMIT scenarioChosen(findingOf(original, sandbox, result), true);
               });
           });
}

void ReproducePanel::present(const Deadlock& original, const Reproduction& result, const std::string& sandbox)
{
    auto* card = named(withRole(new QFrame, "card"), "reproduction");
    auto* column = makeColumn(card, 10, 7);
    const auto attempts = qs(counted(static_cast<std::size_t>(result.attempts), "attempt", "attempts"));
    column->addLayout(makeRow(
        {result.reproduced ? new Chip(tr("✓ reproduced"), Tone::Good) : new Chip(tr("✗ not reproduced"), Tone::Danger),
         makeLabel(tr("%1, %2").arg(qs(result.server), attempts), "strong")}));
    if (result.reproduced && !result.asSeen)
        column->addWidget(makeLabel(tr("This is one way to get the deadlock; the application may have taken another. "
                                       "Every guessed step and row is marked.")));
    const auto opener = [&](bool fix) {
        return [this, finding = findingOf(original, sandbox, result), fix] { Q_EMIT scenarioChosen(finding, fix); };
    };
    auto* buttons = makeRow({nullptr});
    if (!result.scenario.steps.empty())
        buttons->insertWidget(
            0, named(makeButton(result.reproduced ? tr("Open the scenario") : tr("Edit the closest attempt"), this,
                                opener(false)),
                     "openReproduction"));
    if (result.reproduced)
        buttons->insertWidget(0,
                              named(makeButton(tr("Suggest fix"), this, opener(true), "primary"), "fixReproduction"));
    if (result.inferred || !result.reproduced)
        buttons->insertWidget(buttons->count() - 1, makeButton(tr("Add table definitions…"), this,
                                                               [this] { Q_EMIT definitionsRequested(); }));
    if (!result.asSeen)
        buttons->insertWidget(buttons->count() - 1,
                              makeButton(tr("Add query logs…"), this, [this] { Q_EMIT logsRequested(); }));
    column->addLayout(buttons);
    if (result.report)
        column->addWidget(named(makeButton(tr("Both reports side by side"), this,
                                           [this, original, found = *result.report] { showReports(original, found); }),
                                "bothReports"),
                          0, Qt::AlignLeft);
    for (const auto& missing : result.missing)
        column->addWidget(makeLabel(printable(missing)));
    for (const auto& note : result.notes)
        column->addWidget(makeLabel(printable(note), "muted"));
    m_results->addWidget(card);
}

void ReproducePanel::showReports(const Deadlock& original, const Deadlock& found)
{
    auto* dialog = new QDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Both reports"));
    auto* grid = new QGridLayout(dialog);
    int column = 0;
    for (const auto* report : {&original, &found}) {
        auto* text = named(withRole(new QPlainTextEdit(printable(report->raw)), "input"),
                           column == 0 ? "originalReport" : "newReport");
        text->setReadOnly(true);
        text->setAccessibleName(column == 0 ? tr("The original") : tr("The sandbox's"));
        text->setFont(codeFont(11));
        grid->addWidget(makeLabel(column == 0 ? tr("The original") : tr("The sandbox's"), "caption"), 0, column);
        grid->addWidget(text, 1, column++);
    }
    dialog->resize(1200, 680);
    dialog->show();
}

} // namespace lockscope::ui
