#include "ui/scan/scan_page.h"

#include "core/input/trace/query_log.h"
#include "core/search/scan/scanner.h"
#include "ui/scan/clash_map.h"
#include "ui/scan/finding_list.h"
#include "ui/widgets/drawer.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/text_table.h"

#include <QFileInfo>
#include <QSplitter>

namespace lockscope::ui {

ScanPage::ScanPage()
    : m_headline(named(makeLabel({}, "heading"), "scanHeadline")),
      m_detail(named(makeLabel({}, "muted"), "scanDetail")), m_fixAll(named(makeButton(
                                                                                tr("Fix all"), this,
                                                                                [this] {
                                                                                    m_stop.request_stop();
                                                                                    Q_EMIT changesWanted(m_input);
                                                                                },
                                                                                "primary"),
                                                                            "fixAll")),
      m_progress(named(new ProgressRow, "scanProgress")), m_findings(named(new FindingList, "findings")),
      m_map(named(new ClashMap, "clashMap")), m_undecided(named(new TextTable, "undecided")),
      m_templates(named(new TextTable, "scanTemplates")), m_races(named(new TextTable, "scanRaces"))
{
    auto* banner = withRole(new QFrame, "banner");
    auto* words = makeColumn(banner, 0, 1);
    words->setContentsMargins(14, 7, 12, 7);
    auto* heading =
        makeRow({m_headline, makeButton(tr("Scan again…"), this, [this] { askAndStart(); }),
                 named(makeButton(tr("Replay under load"), this, [this] { Q_EMIT loadWanted(m_input); }), "raceLog"),
                 m_fixAll});
    heading->setStretch(0, 1);
    words->addLayout(heading);
    words->addWidget(m_detail);
    words->addWidget(m_progress);
    auto* mapPane = new QWidget;
    makeScrollingColumn(mapPane, m_map->accessibleName(), 0, 0)->addWidget(m_map);
    auto* both = new QSplitter;
    both->addWidget(m_findings);
    both->addWidget(mapPane);
    both->setSizes({1000, 900});
    m_undecided->setAccessibleName(tr("Undecided"));
    m_undecided->setPlaceholder(tr("Nothing is undecided."));
    m_templates->setAccessibleName(tr("Transactions"));
    m_drawer = new Drawer("scanDrawer", both);
    m_drawer->add(m_undecided, tr("Undecided"));
    m_drawer->add(m_templates, tr("Transactions"));
    m_races->setAccessibleName(tr("Races"));
    m_races->setPlaceholder(tr("No race was found."));
    m_drawer->add(m_races, tr("Races"));
    auto* column = makeColumn(this, 0, 0);
    column->addWidget(banner);
    column->addWidget(m_drawer, 1);
    setFocusProxy(m_findings);

    const auto open = [this](int finding) {
        Q_EMIT opened(qs(writeScenario(m_report->findings.at(static_cast<std::size_t>(finding)).scenario)),
                      qs(m_report->server));
    };
    connect(m_findings, &FindingList::opened, this, open);
    connect(m_map, &ClashMap::opened, this, open);
    connect(m_findings, &QListWidget::currentRowChanged, m_map, &ClashMap::highlight);
    connect(m_map, &ClashMap::pointedAt, this, [this](int finding) { m_findings->setCurrentRow(finding); });
    connect(m_map, &ClashMap::failed, this, &ScanPage::failed);
    connect(m_progress, &ProgressRow::cancelled, this, [this] { m_stop.request_stop(); });
    connect(&m_job, &Job::failed, this, &ScanPage::failed);
    connect(&m_job, &Job::ended, this, &ScanPage::summarize);
}

bool ScanPage::askAndStart(const InputFiles& files)
{
    auto last = files.empty() ? m_input : ScanInput{.dump = m_input.dump};
    for (const auto& file : files) {
        if (trace::formatOfLog(file))
            last.logs.push_back(file);
        else
            last.dump = file;
    }
    const auto input = ScanDialog::ask(window(), last);
    if (input)
        start(*input);
    return input.has_value();
}

void ScanPage::start(const ScanInput& input)
{
    m_input = input;
    m_stop = {};
    m_job.start([this, input, source = m_stop](const Job::Context& context) {
        auto stop = source;
        const std::stop_callback whenCancelled(context.stop(), [&] { stop.request_stop(); });
        std::size_t clashesShown = 0;
        const auto progress = [&](const std::string& activity, const scan::Report& sofar) {
            std::size_t clashes = 0;
            for (const auto& finding : sofar.findings)
                clashes += finding.clashes.size();
            const auto news =
                std::exchange(clashesShown, clashes) == clashes ? nullptr : std::make_shared<const scan::Report>(sofar);
            const double share =
                sofar.tried == 0 ? -1
                                 : static_cast<double>(sofar.tried) / static_cast<double>(sofar.pairs + sofar.rings);
            context.deliver([this, activity, share, news] {
                m_progress->report(qs(activity), share);
                if (news)
                    present(news);
            });
        };
        const auto report = scan::scanLogs(input.logs, Dump::read(input.dump, stop.get_token()),
                                           {.isolation = input.isolation.toStdString(),
                                            .fromTests = input.fromTests,
                                            .progress = progress,
                                            .stop = stop.get_token()});
        context.deliver([this, shown = std::make_shared<const scan::Report>(report)] {
            present(shown);
            if (shown->findings.empty())
                m_drawer->open(shown->complete() ? m_templates : m_undecided);
        });
    });
    m_progress->report(tr("Reading the dump"));
    present(std::make_shared<const scan::Report>());
}

std::optional<SavedScan> ScanPage::saved() const
{
    if (m_report->transactions == 0)
        return std::nullopt;
    return SavedScan{mapped(m_input.logs, &InputFile::path), m_input.dump.path, m_input.isolation.toStdString(),
                     m_input.fromTests, *m_report};
}

void ScanPage::restore(const std::optional<SavedScan>& saved)
{
    m_job.cancel();
    const auto kept = saved.value_or(SavedScan());
    m_input = {inputFiles(kept.logs), kept.dump, qs(kept.isolation), kept.fromTests};
    present(std::make_shared<const scan::Report>(kept.report));
}

void ScanPage::present(std::shared_ptr<const scan::Report> report)
{
    m_report = std::move(report);
    m_findings->present(*m_report);
    m_map->present(m_report);
    const auto tipOf = [](const Strings& statements) { return [text = join(statements, "\n")] { return text; }; };
    m_undecided->present({tr("Reason"), tr("Statements")}, static_cast<int>(m_report->coverage.gaps.size()),
                         [shown = m_report, tipOf](int row) {
                             const auto& each = shown->coverage.gaps.at(static_cast<std::size_t>(row));
                             return TextTable::Line{
                                 .cells = {oneLine(each.reason), oneLine(join(each.statements, "; "))},
                                 .tip = tipOf({each.reason, join(each.statements, "\n")})};
                         });
    m_races->present({tr("Table"), tr("What goes wrong"), tr("Statements")}, static_cast<int>(m_report->races.size()),
                     [shown = m_report, tipOf](int row) {
                         const auto& each = shown->races.at(static_cast<std::size_t>(row));
                         return TextTable::Line{.cells = {oneLine(each.tables.front()), oneLine(each.cause.title),
                                                          oneLine(join(each.statements, "; "))},
                                                .tip = tipOf(each.cause.explanation)};
                     });
    m_templates->present({tr("Runs"), tr("Transaction"), tr("Statements")},
                         static_cast<int>(m_report->templates.size()), [shown = m_report, tipOf](int row) {
                             const auto& each = shown->templates.at(static_cast<std::size_t>(row));
                             return TextTable::Line{.cells = {QString::number(each.count), oneLine(each.name, 60),
                                                              oneLine(join(each.statements, "; "))},
                                                    .tip = tipOf(each.statements)};
                         });
    summarize();
}

void ScanPage::summarize()
{
    const auto& report = *m_report;
    const auto found = report.findings.size();
    m_progress->setVisible(running());
    m_fixAll->setVisible(found > 0);
    m_headline->setText(
        found > 0   ? tr("Deadlocks that these transactions can have: %1. Click one to step through it.").arg(found)
        : running() ? tr("Scanning…")
        : report.complete()       ? tr("No deadlock was found.")
        : report.transactions > 0 ? tr("No deadlock was found, but the scan is incomplete.")
                                  : tr("Nothing was scanned."));
    QStringList parts{printable(
        QFileInfo(m_input.logs.empty() ? QString() : qs(m_input.logs.front().path)).fileName().toStdString())};
    if (report.transactions > 0)
        parts << tr("transactions: %1").arg(report.transactions) << tr("templates: %1").arg(report.allTemplates)
              << tr("combinations tried on %1: %2").arg(qs(report.server)).arg(report.tried);
    if (!report.races.empty())
        parts << tr("races: %1").arg(report.races.size());
    if (!report.coverage.gaps.empty())
        parts << tr("incomplete, with %1 undecided").arg(report.coverage.gaps.size());
    for (std::size_t i = 0; i < std::min<std::size_t>(report.warnings.size(), 3); ++i)
        parts << oneLine(report.warnings[i], 200);
    m_detail->setText(parts.join("  ·  "));
}

} // namespace lockscope::ui
