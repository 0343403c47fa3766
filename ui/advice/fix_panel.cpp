#include "ui/advice/fix_panel.h"

#include <QApplication>
#include <QClipboard>
#include <QToolButton>

namespace lockscope::ui {
namespace {

/// A row that a click anywhere on it folds or unfolds.
class CardHeader : public QWidget {
public:
    CardHeader(Chip* chip, QLabel* title, QToolButton* toggle) : m_toggle(toggle)
    {
        setLayout(makeRow({chip, title, toggle}));
        layout()->setContentsMargins(0, 0, 0, 0);
        setCursor(Qt::PointingHandCursor);
    }

protected:
    void mousePressEvent(QMouseEvent*) override { m_toggle->toggle(); }

private:
    QToolButton* m_toggle;
};

Chip* verdictChip(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Proven: return new Chip(FixPanel::tr("✓ proven"), Tone::Good);
    case Verdict::Refuted: return new Chip(FixPanel::tr("✗ refuted"), Tone::Danger);
    case Verdict::Pending: return new Chip(FixPanel::tr("testing…"), Tone::Accent);
    case Verdict::Untested: break;
    }
    return new Chip(FixPanel::tr("untested"));
}

QLabel* makeDiff(const Strings& lines)
{
    QString content;
    for (const auto& line : lines) {
        if (line.starts_with(' '))
            continue;
        const auto tone = line.starts_with('+') ? Tone::Good : Tone::Danger;
        content += "<tr><td style='padding:2px 5px' bgcolor='" + theme().tint(theme().of(tone), 0.1).name() + "'>" +
                   codeHtml(coloured(html(elide(line, 1000)), theme().of(tone))) + "</td></tr>";
    }
    auto* label = named(makeLabel(), "diff");
    label->setTextFormat(Qt::RichText);
    label->setText("<table width='100%' cellspacing='0'>" + content + "</table>");
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

} // namespace

FixPanel::FixPanel(Servers& servers)
    : SearchPanel(servers, tr("Suggest fix"),
                  tr("Proposes changes to the schema and the SQL, and tests each of them in every order of the "
                     "sessions, on a real server."))
{
}

void FixPanel::prove(const Scenario& scenario)
{
    search(tr("Replaying, to find the cause…"),
           [this, scenario, source = m_servers.forSearch()](const Job::Context& job) {
               const auto deliver = [&](const FixReport& latest) {
                   job.deliver([this, latest] {
                       m_report = latest;
                       present();
                   });
               };
               Workbench bench(source(job.stop()), job.stop());
               deliver(proveFixes(bench, scenario, {.progress = deliver}));
           });
    m_report = {};
    m_original = scenario;
    m_unfolded.clear();
}

void FixPanel::advise(const std::optional<Diagnosis>& diagnosis)
{
    // The same advice for another moment leaves the cards as the user has them.
    if (diagnosis && !m_original && m_results->count() > 0 && diagnosis->pattern == m_report.diagnosis.pattern)
        return;
    reset();
    m_report = diagnosis ? FixReport{*diagnosis, adviceFor(*diagnosis)} : FixReport();
    m_original.reset();
    m_unfolded.clear();
    present();
}

void FixPanel::stopped()
{
    bool changed = false;
    for (auto& fix : m_report.fixes) {
        if (fix.verdict == Verdict::Pending) {
            fix.verdict = Verdict::Untested;
            fix.reason = tr("The search stopped before it was tested.").toStdString();
            changed = true;
        }
    }
    if (changed)
        present();
}

void FixPanel::present()
{
    const auto& fixes = m_report.fixes;
    const auto pending = std::ranges::count(fixes, Verdict::Pending, &Fix::verdict);
    if (running())
        m_progress->report(tr("Tested %1 of %2 changes").arg(std::ssize(fixes) - pending).arg(fixes.size()),
                           1 - static_cast<double>(pending) / std::max(1.0, static_cast<double>(fixes.size())));
    setStatus(fixes.empty() ? tr("There is nothing to suggest. %1").arg(oneLine(m_report.diagnosis.title))
              : m_original  ? tr("Best first. Click a change for its SQL, its cost and its proof.")
                            : tr("This is general advice. Changes can be tested only on a scenario."));
    clearLayout(m_results);
    for (const auto& fix : fixes)
        m_results->addWidget(makeCard(fix));
    if (m_original)
        m_results->addWidget(makeReplayButton(tr("Replay the original"), *m_original), 0, Qt::AlignLeft);
}

QWidget* FixPanel::makeCard(const Fix& fix)
{
    auto* card = named(withRole(new QFrame, "card"), "fix:" + qs(fix.id));
    auto* details = makeDetails(fix);
    auto* toggle = named(new QToolButton, "unfold");
    toggle->setIcon(icon("down"));
    toggle->setIconSize({13, 13});
    toggle->setCheckable(true);
    toggle->setAccessibleName(tr("Details of %1").arg(oneLine(fix.title)));
    auto* column = makeColumn(card, 6, 6);
    column->addWidget(new CardHeader(verdictChip(fix.verdict), makeLabel(oneLine(fix.title), "strong"), toggle));
    column->addWidget(details);
    toggle->setChecked(m_unfolded[fix.title]);
    details->setVisible(toggle->isChecked());
    connect(toggle, &QToolButton::toggled, details, [this, details, title = fix.title](bool open) {
        m_unfolded[title] = open;
        details->setVisible(open);
    });
    return card;
}

QWidget* FixPanel::makeDetails(const Fix& fix)
{
    auto* details = new QWidget;
    auto* column = makeColumn(details, 2, 7);
    column->addWidget(makeLabel(printable(fix.explanation)));
    if (!fix.diff.empty())
        column->addWidget(makeDiff(mapped(fix.diff, &DiffLine::written)));
    if (!fix.cost.empty())
        column->addWidget(makeLabel(tr("Cost: %1").arg(printable(fix.cost)), "muted"));
    if (!fix.reason.empty())
        column->addWidget(makeLabel(printable(fix.reason), "muted"));
    auto* buttons = makeRow({nullptr});
    if (!fix.sql.empty())
        buttons->insertWidget(
            0, named(makeButton(tr("Copy SQL"), this, [sql = qs(fix.sql)] { QApplication::clipboard()->setText(sql); }),
                     "copy"));
    if (fix.scenario)
        buttons->insertWidget(0, named(makeReplayButton(tr("Replay the change"), *fix.scenario), "replayChange"));
    column->addLayout(buttons);
    if (fix.counterexample)
        column->addWidget(
            named(makeReplayButton(tr("Replay the order that breaks it"), *fix.counterexample), "replayBreak"), 0,
            Qt::AlignLeft);
    return details;
}

} // namespace lockscope::ui
