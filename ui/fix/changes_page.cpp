#include "ui/fix/changes_page.h"

#include "core/case/casefile/use_cases.h"
#include "ui/fix/fix_list.h"
#include "ui/fix/fix_sheet.h"
#include "ui/render/changes_ticket.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/parts.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>

namespace lockscope::ui {

ChangesPage::ChangesPage()
    : m_headline(named(makeLabel({}, "heading"), "changesHeadline")),
      m_summary(named(makeLabel({}, "muted"), "changesSummary")), m_title(makeLabel({}, "heading")),
      m_copy(named(makeButton(
                       tr("Copy for a ticket"), this,
                       [this] { QApplication::clipboard()->setText(changesAsMarkdown(*m_list)); }, "primary"),
                   "copyChanges")),
      m_progress(new ProgressRow), m_changes(named(new FixList, "changeList")),
      m_sheet(named(new TextPane, "changeSheet"))
{
    setObjectName("changesPage");
    auto* banner = withRole(new QFrame, "banner");
    auto* words = makeColumn(banner, 0, 1);
    words->setContentsMargins(14, 7, 12, 7);
    auto* heading = makeRow({m_headline, m_copy});
    heading->setStretch(0, 1);
    words->addLayout(heading);
    words->addWidget(m_summary);
    words->addWidget(m_progress);

    m_sheet->setAccessibleName(tr("The change"));
    m_title->setContentsMargins(12, 8, 12, 0);
    auto* side = new QWidget;
    makeColumn(side, 8, 6)->addWidget(m_changes);
    auto* details = new QWidget;
    auto* sheet = makeColumn(details, 0, 0);
    sheet->addWidget(m_title);
    sheet->addWidget(m_sheet, 1);
    auto* splitter = new QSplitter;
    splitter->addWidget(side);
    splitter->addWidget(details);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({240, 1000});
    auto* column = makeColumn(this, 0, 0);
    column->addWidget(banner);
    column->addWidget(splitter, 1);
    setFocusProxy(m_changes);

    connect(m_changes, &FixList::picked, this, [this](const std::string& id) { showChange(std::stoul(id)); });
    connect(m_progress, &ProgressRow::cancelled, &m_job, &Job::cancel);
    connect(&m_job, &Job::failed, this, &ChangesPage::failed);
    connect(&m_job, &Job::ended, this, [this] { present(m_list); });
}

void ChangesPage::start(const InputFiles& logs, const std::function<Dump(const std::stop_token&)>& readDump,
                        const changes::PlanOptions& options)
{
    m_job.start([this, logs, readDump, options](const Job::Context& job) {
        auto planning = options;
        planning.scanning.stop = job.stop();
        planning.scanning.budget = changes::usualBudget;
        planning.progress = [&](const std::string& activity) {
            job.deliver([this, activity] { m_progress->report(oneLine(activity)); });
        };
        job.deliver([this, list = std::make_shared<const changes::ChangeList>(
                               fixApplication({}, logs, readDump(job.stop()), planning))] { present(list); });
    });
    m_progress->report(tr("Reading the dump"));
    present(std::make_shared<const changes::ChangeList>());
}

void ChangesPage::reset()
{
    m_job.cancel();
    present(std::make_shared<const changes::ChangeList>());
}

void ChangesPage::present(std::shared_ptr<const changes::ChangeList> list)
{
    m_list = std::move(list);
    const bool tested = m_list->before.rounds > 0;
    m_progress->setVisible(running());
    m_copy->setVisible(tested);
    m_headline->setText(!tested                   ? running() ? tr("Testing changes on the whole application…")
                                                              : tr("No change has been tested.")
                                          : m_list->changes.empty() ? tr("There is no change to recommend.")
                                                  : tr("With these changes: %1 deadlocks under load, down from %2")
                                                        .arg(m_list->after.deadlocks)
                                                        .arg(m_list->before.deadlocks));
    m_summary->setText(tested ? printable(join(m_list->summary(), "\n")) : QString());
    std::vector<Fix> fixes;
    for (const auto* part : {&m_list->changes, &m_list->rejected})
        for (const auto& change : *part) {
            fixes.push_back(change.fix);
            fixes.back().id = std::to_string(fixes.size() - 1);
        }
    m_changes->present(fixes, "0", true);
    showChange(0);
}

void ChangesPage::showChange(std::size_t position)
{
    const auto& [made, rejected] = std::tie(m_list->changes, m_list->rejected);
    if (position >= made.size() + rejected.size()) {
        m_title->clear();
        return m_sheet->present({});
    }
    const auto& change = position < made.size() ? made[position] : rejected[position - made.size()];
    Strings evidence{say("For: {}", change.cause), change.fix.reason};
    for (const auto& assumed : change.fix.assumes)
        evidence.push_back(say("It holds if: {}", assumed));
    m_title->setText(oneLine(change.fix.title));
    m_sheet->present(fixSheet(change.fix, evidence, false));
}

} // namespace lockscope::ui
