#include "tests/gui/window_fixture.h"
#include "ui/fix/explore_panel.h"
#include "ui/fix/fix_page.h"
#include "ui/window/start_page.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QTest>

namespace lockscope::test {
namespace {

const QString twoAccounts = "-- setup\nCREATE TABLE account (id INT PRIMARY KEY, balance INT);\n"
                            "INSERT INTO account VALUES (10, 0), (20, 0), (30, 0);\n-- steps\n";

TEST_F(Window, StepsThroughTheDelayedTask)
{
    photograph("start");
    click("incident:delayed-task");
    awaitRecording();
    EXPECT_EQ(stepStatuses().join(','), "next,,,,,");
    photograph("delayed-start");
    for (int step = 1; step <= 5; ++step)
        press(Qt::Key_F10);
    EXPECT_EQ(stepStatuses().join(',').toStdString(), "1 row,1 row,waiting,paused,done,next");
    photograph("delayed-waiting");

    press(Qt::Key_F10);
    ASSERT_EQ(document().moment().kind, MomentKind::Deadlock);
    EXPECT_TRUE(stepStatuses().contains("victim"));
    EXPECT_TRUE(drawerShows("Why", "story", "different indexes"));
    EXPECT_TRUE(drawerShows("Who holds what", "holders", "waits for X record lock on timed_task.PRIMARY (id=619364)"));
    photograph("delayed-deadlock");

    clickTab("Lock graph");
    clickPart("lockGraph", "B waits for");
    EXPECT_TRUE(drawerShows("Why", "story", "Step 4 asked for it"));
    EXPECT_EQ(document().selection().step, 4);
    clickTab("Plan");
    EXPECT_TRUE(shows("planTable", "index_merge"));
    photograph("delayed-plan");
    clickTab("Data");
    EXPECT_TRUE(shows("dataTable", "619364"));
    photograph("delayed-data");
    clickTab("Chart");
    photograph("delayed-chart");

    press(Qt::Key_F10, Qt::ShiftModifier);
    EXPECT_FALSE(stepStatuses().contains("victim"));
    press(Qt::Key_F5);
    EXPECT_EQ(document().moment().kind, MomentKind::Deadlock);
    press(Qt::Key_F5);
    EXPECT_EQ(document().moment().kind, MomentKind::End);
    clickRow("timeline", 0);
    EXPECT_TRUE(shows("headline", "A runs step 1"));
    press(Qt::Key_F5, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(document().recording().size(), 1);
}

TEST_F(Window, ProvesAFixForTheDuplicateInsertAndReplaysIt)
{
    click("incident:duplicate-insert");
    awaitRecording();
    press(Qt::Key_F5);
    EXPECT_EQ(stepStatuses().join(',').toStdString(), "1 row,1 row,1 row,1 row,skipped,skipped");
    EXPECT_TRUE(drawerShows("Why", "story", "✗ one row per task"));

    press(Qt::Key_F7);
    const auto fixes = awaitFixes().fixes;
    ASSERT_EQ(fixes.at(0).verdict, Verdict::Proven);
    photograph("duplicate-fix");
    click("copy");
    EXPECT_EQ(QGuiApplication::clipboard()->text().toStdString(), fixes.front().sql);
    click("replayChange");
    awaitRecording();
    press(Qt::Key_F5);
    EXPECT_TRUE(shows("headline", "Every check passes"));

    const auto* refuted = findIf(fixes, [](const Fix& fix) { return fix.counterexample.has_value(); });
    ASSERT_TRUE(refuted);
    click("goBackButton");
    pickFix(refuted->id);
    click("replayBreak");
    awaitRecording();
    press(Qt::Key_F5);
    EXPECT_TRUE(document().recording().wentWrong());
    photograph("duplicate-refuted");
}

TEST_F(Window, ExploresAndReplaysAnOutcome)
{
    openText(twoAccounts + "A: BEGIN;\nA: UPDATE account SET balance = 1 WHERE id = 10;\nA: UPDATE account SET balance "
                           "= 1 WHERE id = 20;\nA: COMMIT;\n"
                           "B: BEGIN;\nB: UPDATE account SET balance = 2 WHERE id = 20;\nB: UPDATE account SET balance "
                           "= 2 WHERE id = 10;\nB: COMMIT;\n");
    press(Qt::Key_F6);
    EXPECT_TRUE(shows("explorePage", "The search is complete"));
    const auto outcomes = window->findChild<ui::ExplorePanel*>()->exploration().outcomes;
    const auto* deadlock = findIf(outcomes, [](const Outcome& outcome) { return outcome.deadlock; });
    ASSERT_TRUE(deadlock);
    click(QString("outcome%1").arg(deadlock - outcomes.data() + 1));
    awaitRecording();
    press(Qt::Key_F5);
    EXPECT_EQ(document().moment().kind, MomentKind::Deadlock);
    photograph("explore");
}

TEST_F(Window, StepsIntoAStatementAndRestsAtARecord)
{
    openText(twoAccounts + "A: BEGIN;\nA: UPDATE account SET balance = 1 WHERE id >= 10;\n");
    press(Qt::Key_F10);
    press(Qt::Key_F11);
    EXPECT_TRUE(shows("headline", "(id=10)"));
    press(Qt::Key_F11);
    EXPECT_TRUE(shows("headline", "(id=20)"));
    photograph("step-into");

    press(Qt::Key_F5, Qt::ControlModifier | Qt::ShiftModifier);
    clickTab("Index map");
    clickPart("indexMap", "30");
    press(Qt::Key_F5);
    EXPECT_EQ(document().moment().kind, MomentKind::InsideStep);
    EXPECT_TRUE(shows("headline", "(id=30)"));
    photograph("breakpoint");
}

TEST_F(Window, ShowsGapsAndHidesSharedLocks)
{
    openText(twoAccounts +
             "A: BEGIN;\nA: SELECT * FROM account WHERE id > 15 FOR UPDATE;\nC: BEGIN;\n"
             "C: SELECT * FROM account WHERE id = 10 LOCK IN SHARE MODE;\nB: INSERT INTO account VALUES (25, 0);\n");
    for (int step = 1; step <= 5; ++step)
        press(Qt::Key_F10);
    clickTab("Index map");
    clickPart("indexMap", "B waits for the insert intention");
    EXPECT_TRUE(drawerShows("Why", "story", "A holds X next-key there"));
    EXPECT_TRUE(drawerShows("Who holds what", "holders", "S record"));
    photograph("gaps");
    QTest::keyClick(find("exclusiveOnly"), Qt::Key_Space);
    EXPECT_TRUE(drawerShows("Who holds what", "holders", "holds no exclusive lock"));
    clickRow("timeline", 1);
    clickTab("Result");
    EXPECT_TRUE(shows("resultTable", "20|0|30|0|"));
}

TEST_F(Window, CancelsASlowStatementAndClosesDuringOne)
{
    openText(twoAccounts +
             "A: SELECT id FROM account WHERE SLEEP(1000);\nA: SELECT id FROM account WHERE SLEEP(1000);\n");
    for (const int step : {0, 1}) {
        QTest::keyClick(window.get(), Qt::Key_F10);
        ASSERT_TRUE(until([&] { return stepStatuses().at(step) == "running"; }));
        if (step == 0)
            press(Qt::Key_F5, Qt::ShiftModifier);
    }
    EXPECT_EQ(document().recording().step(1)->status, StepStatus::Done);
    window.reset();
}

TEST_F(Window, AsksBeforeTheFirstWriteToTheUsersServer)
{
    launch(Server::at(sharedServer().observer));
    withDialog([&] { click("incident:duplicate-insert"); },
               [](QWidget* dialog) { QTest::keyClick(dialog, Qt::Key_Escape); });
    EXPECT_TRUE(shows("noticeText", "Nothing was run"));
    EXPECT_FALSE(window->debugger().live());
    withDialog([&] { press(Qt::Key_F5, Qt::ControlModifier | Qt::ShiftModifier); },
               [&](QWidget* dialog) { click("confirm", dialog); });
    awaitRecording();
    press(Qt::Key_F10);
    EXPECT_TRUE(shows("headline", "A runs step 1"));
}

TEST_F(Window, WritesAScenarioAndKeepsItAsADraft)
{
    press(Qt::Key_N, Qt::ControlModifier);
    awaitRecording();
    auto* text = find("scenarioText");
    text->setFocus();
    QTest::keyClick(text, Qt::Key_End, Qt::ControlModifier);
    QTest::keyClicks(text, "A SELECT 41 + 1;");
    click("runScenario");
    EXPECT_TRUE(shows("scenarioProblem", "line 12"));
    photograph("editor-error");
    QTest::keyClick(text, Qt::Key_Home);
    QTest::keyClick(text, Qt::Key_Right);
    QTest::keyClicks(text, ":");
    click("runScenario");
    awaitRecording();
    press(Qt::Key_F5);
    EXPECT_EQ(document().recording().step(7)->result->rows.at(0).at(0), "42");

    ASSERT_TRUE(until([] { return !ui::recentFiles().isEmpty(); }));
    launch();
    click(ui::recentFiles().front());
    awaitRecording();
    EXPECT_EQ(document().recording().steps.size(), 7U);
}

TEST_F(Window, RemembersItsThemeAndItsDrawer)
{
    openFile(casePath("reports/delayed_task.mysql-8.4.txt"));
    press(Qt::Key_T, Qt::ControlModifier);
    clickTab("Who holds what");
    ui::applyTheme(ui::lightTheme());
    launch();
    openFile(casePath("reports/delayed_task.mysql-8.4.txt"));
    EXPECT_TRUE(ui::theme().dark);
    auto* holders = find("holders");
    window->findChild<QAction*>("resetLayout")->trigger();
    EXPECT_FALSE(holders->isVisible());
}

} // namespace
} // namespace lockscope::test
