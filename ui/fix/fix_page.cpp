#include "ui/fix/fix_page.h"

#include "core/case/casefile/answers.h"
#include "ui/fix/before_after.h"
#include "ui/fix/fix_list.h"
#include "ui/fix/fix_sheet.h"
#include "ui/fix/question_dialog.h"
#include "ui/render/account.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/parts.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace lockscope::ui {

FixPage::FixPage(Case& open)
    : m_case(open), m_search(open), m_cause(named(makeLabel({}, "heading"), "cause")), m_brief(makeLabel({}, "muted")),
      m_status(named(makeLabel({}, "muted"), "status")), m_progress(new ProgressRow),
      m_start(named(makeButton({}, this, [this] { Q_EMIT startRequested(); }), "start")),
      m_replayOriginal(
          named(makeButton(tr("Replay the original"), this,
                           [this] { Q_EMIT replayRequested(Scenario(m_case.currentFinding()->scenario)); }),
                "replayOriginal")),
      m_tryOwn(named(makeButton(tr("Try my own fix…"), this, [this] { askForOwnFix(); }), "tryOwn")),
      m_list(new FixList), m_verdict(named(new Chip, "fixVerdict")),
      m_title(named(makeLabel({}, "heading"), "fixTitle")),
      m_whole(named(new QCheckBox(tr("Whole statements")), "wholeSql")), m_tabs(new QTabWidget),
      m_sheet(named(new TextPane, "fixSheet")), m_beforeAfter(new BeforeAfter(open.servers))
{
    setObjectName("fixPage");
    auto* banner = withRole(new QFrame, "banner");
    auto* words = makeColumn(banner, 0, 1);
    words->setContentsMargins(14, 7, 12, 7);
    words->addLayout(m_heading = makeRow({m_cause}));
    words->addWidget(m_brief);
    auto* side = new QWidget;
    auto* list = makeColumn(side, 8, 6);
    for (auto* each :
         std::initializer_list<QWidget*>{m_progress, m_status, m_list, m_replayOriginal, m_tryOwn, m_start})
        list->addWidget(each);
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* main = new QWidget;
    makeColumn(main, 0, 0)->addWidget(m_details = makeDetails());
    auto* splitter = new QSplitter;
    splitter->addWidget(side);
    splitter->addWidget(main);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({220, 1000});
    auto* column = makeColumn(this, 0, 0);
    column->addWidget(banner);
    column->addWidget(splitter, 1);
    column->addWidget(makeQuestionBar());
    setFocusProxy(m_list);

    connect(m_list, &FixList::picked, this, [this](const std::string& id) {
        m_picked = id;
        showFix();
    });
    connect(m_progress, &ProgressRow::cancelled, this, [this] {
        m_search.cancel();
        m_status->setText(tr("Cancelled. The search is incomplete."));
        m_status->show();
    });
    connect(&m_search, &FixSearch::progressed, this, [this](const QString& doing, double fraction) {
        m_progress->report(doing, fraction);
        refresh();
    });
    connect(&m_search, &FixSearch::ended, this, [this] {
        m_progress->hide();
        refresh();
    });
    connect(&m_search, &FixSearch::failed, this, [this](const QString& message) {
        m_status->setText(message);
        m_status->show();
    });
    connect(&open, &Case::findingsChanged, this, &FixPage::refresh);
    open.incidents.follow(this, Document::Position | Document::Colours, [this] { refresh(); });
}

QWidget* FixPage::makeDetails()
{
    const auto button = [this](const char* name, const QString& text, const std::function<void(const Fix&)>& use) {
        // A copy, since replaying can change the report.
        return named(makeButton(text, this, [this, use] { use(Fix(*shownFix())); }), name);
    };
    m_replayBreak = button("replayBreak", tr("Replay the interleaving that breaks it"),
                           [this](const Fix& fix) { Q_EMIT replayRequested(*fix.counterexample); });
    m_replayChange = button("replayChange", tr("Replay the change"),
                            [this](const Fix& fix) { Q_EMIT replayRequested(*fix.scenario); });
    m_copy = button("copy", tr("Copy SQL"), [](const Fix& fix) { QApplication::clipboard()->setText(qs(fix.sql)); });
    m_sheet->setAccessibleName(tr("The change"));

    m_tabs->tabBar()->setExpanding(false);
    m_tabs->tabBar()->setAccessibleName(tr("Picture"));
    m_tabs->addTab(m_sheet, tr("The change"));
    m_tabs->addTab(m_beforeAfter, tr("Before and after"));
    m_tabs->setCornerWidget(m_whole);
    connect(m_whole, &QCheckBox::toggled, this, &FixPage::showFix);
    connect(m_tabs, &QTabWidget::currentChanged, this, [this](int tab) { m_whole->setVisible(tab == 0); });
    auto* heading = makeRow({m_verdict, m_title, m_replayBreak, m_replayChange, m_copy});
    heading->setContentsMargins(12, 8, 12, 0);
    auto* details = new QWidget;
    auto* column = makeColumn(details, 0, 0);
    column->addLayout(heading);
    column->addWidget(m_tabs, 1);
    return details;
}

QWidget* FixPage::makeQuestionBar()
{
    auto* bar = withRole(new QFrame, "notice");
    m_question = named(makeLabel({}, "strong"), "openQuestion");
    bar->setLayout(makeRow({m_question, named(makeButton(tr("Answer…"), this, [this] { askQuestion(); }), "answer")}));
    bar->layout()->setContentsMargins(14, 5, 12, 5);
    return bar;
}

void FixPage::askQuestion()
{
    const auto finding = *m_case.currentFinding();
    const auto incidents = m_case.incidents.shared();
    const auto& moment = incidents->moment(momentOfIncident(*incidents, finding.incident).value_or(0));
    QuestionDialog dialog(finding, incidents->deadlocks.at(static_cast<std::size_t>(moment.deadlock)), window());
    connect(&dialog, &QuestionDialog::replayWanted, this, &FixPage::replayRequested);
    connect(&dialog, &QuestionDialog::pasted, this, &FixPage::answered);
    connect(&dialog, &QuestionDialog::picked, this,
            [&](const Scenario& scenario) { m_search.prove(confirmed(finding, scenario)); });
    dialog.exec();
}

void FixPage::addButton(QWidget* button)
{
    m_heading->addWidget(button);
}

void FixPage::askForOwnFix()
{
    const auto finding = *m_case.currentFinding();
    TextDialog dialog(
        window(), tr("Try my own fix"),
        tr("Change the scenario as you would change your code. It gets the same tests as LockScope's own fixes."),
        tr("Test it"));
    auto* text = named(dialog.addText(tr("The scenario with your change"), {}), "ownFix");
    text->setPlainText(
        qs(writeScenario(shownFix() ? shownFix()->scenario.value_or(finding.scenario) : finding.scenario)));
    while (dialog.exec() == QDialog::Accepted) {
        try {
            m_search.tryOwn(finding, parseScenario(text->toPlainText().toStdString()));
            m_picked = "own";
            return;
        } catch (const ScenarioError& mistake) {
            dialog.setWindowTitle(oneLine(mistake.what()));
        }
    }
}

void FixPage::race()
{
    if (const auto* finding = m_case.currentFinding())
        m_search.race(*finding, shownFix() ? shownFix()->id : "");
}

void FixPage::showEvent(QShowEvent*)
{
    refresh();
}

void FixPage::refresh()
{
    if (const auto* finding = m_case.currentFinding()) {
        m_advising.cancel();
        return present(finding->report);
    }
    present({});
    if (!isVisible() || m_case.document().empty())
        return;
    m_advising.start([this, recording = m_case.document().shared(),
                      position = m_case.document().position()](const Job::Context& job) {
        if (const auto found = diagnosisAt(*recording, position))
            job.deliver([this, advice = FixReport{*found, adviceFor(*found)}] { present(advice); });
    });
}

void FixPage::present(const FixReport& report)
{
    if (std::exchange(m_report, report).diagnosis.title != report.diagnosis.title)
        m_picked.clear();
    const auto* finding = m_case.currentFinding();
    const bool tested = finding && !finding->report.diagnosis.title.empty();
    const bool testable = m_case.onReplay() || m_case.incidents.deadlock() || !m_case.waitKinds().empty();
    const auto question =
        tested && momentOfIncident(m_case.incidents.recording(), finding->incident) ? questionOf(*finding) : "";
    m_question->setText(tr("These fixes depend on a guess. %1").arg(oneLine(question)));
    m_question->parentWidget()->setHidden(question.empty());
    m_cause->setText(!report.diagnosis.title.empty() ? oneLine(report.diagnosis.title)
                     : m_search.running()            ? tr("Looking for the cause…")
                                                     : tr("No fix has been tested yet"));
    m_brief->setText(!report.diagnosis.title.empty()
                         ? oneLine(causeInBrief(report.diagnosis, 380), 500) +
                               (report.diagnosis.otherCauses.empty() || !question.empty()
                                    ? QString()
                                    : "\n" + oneLine(report.diagnosis.paragraphs().back(), 500))
                         : tr("LockScope proposes changes to the schema and the SQL, and tests each of them in every "
                              "interleaving of the sessions, on a real server."));
    m_status->setText(m_search.running() || report.diagnosis.title.empty() ? QString()
                      : report.fixes.empty()                               ? tr("There is nothing to suggest.")
                      : tested                                             ? QString()
                               : tr("This is general advice. Changes can be tested only on a scenario."));
    m_status->setHidden(m_status->text().isEmpty());
    m_start->setText(tested                                                         ? tr("Test again")
                     : finding || m_case.onReplay() || !m_case.incidents.deadlock() ? tr("Suggest fix")
                                                                                    : tr("Reproduce, to test fixes"));
    setRole(m_start, tested ? "" : "primary");
    m_start->setVisible(testable && !m_search.running());
    m_replayOriginal->setVisible(finding && !finding->scenario.steps.empty());
    m_tryOwn->setVisible(tested && !finding->scenario.steps.empty() && !m_search.running());
    m_list->present(report.fixes, shownFix() ? shownFix()->id : "");
    showFix();
}

const Fix* FixPage::shownFix() const
{
    const auto& fixes = m_report.fixes;
    const auto* picked = findIf(fixes, [this](const Fix& fix) { return fix.id == m_picked; });
    const auto* best = findIf(fixes, [](const Fix& fix) { return fix.verdict != Verdict::Refuted; });
    return picked ? picked : best ? best : fixes.empty() ? nullptr : fixes.data();
}

void FixPage::showFix()
{
    const auto* fix = shownFix();
    m_details->setVisible(fix != nullptr);
    if (!fix)
        return;
    m_verdict->set(verdictLabel(fix->verdict), passed(fix->verdict)               ? Tone::Good
                                               : fix->verdict == Verdict::Refuted ? Tone::Danger
                                               : fix->verdict == Verdict::Pending ? Tone::Accent
                                                                                  : Tone::Neutral);
    m_title->setText(oneLine(fix->title));
    const auto* finding = m_case.currentFinding();
    m_sheet->present(fixSheet(*fix, evidenceOf(*fix, finding), m_whole->isChecked()));
    m_copy->setVisible(!fix->sql.empty());
    m_replayChange->setVisible(fix->scenario.has_value());
    m_replayBreak->setVisible(fix->counterexample.has_value());
    const auto& after = fix->counterexample ? fix->counterexample : fix->scenario;
    m_tabs->setTabEnabled(1, finding && after);
    if (finding && after)
        m_beforeAfter->compare(finding->scenario, *after, m_case.serverFor(*finding));
}

} // namespace lockscope::ui
