#include "core/present/resources/scenario_file.h"
#include "tests/gui/window_fixture.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QTest>

namespace lockscope::test {
namespace {

const QString gapScenario = "-- setup\nCREATE TABLE t (id INT PRIMARY KEY);\nINSERT INTO t VALUES (10);\n-- steps\n"
                            "A: BEGIN;\nA: DELETE FROM t WHERE id = 5;\nB: INSERT INTO t VALUES (6);\nA: COMMIT;\n";

TEST_F(Window, TypesInConsolesAndBranches)
{
    const auto type = [&](const QString& session, const QString& sql) {
        auto* line = find("console:" + session);
        line->setFocus();
        QTest::keyClicks(line, sql);
        press(Qt::Key_Return);
    };
    click("emptyConsolesTile");
    awaitRecording();
    for (const auto* sql : {"CREATE TABLE t (id INT PRIMARY KEY)", "BEGIN", "INSERT INTO t VALUES (1);"})
        type("A", sql);
    type("B", "INSERT INTO t VALUES (1)");
    EXPECT_TRUE(shows("headline", "B waits for A"));
    photograph("consoles");
    type("B", "SELECT 1");
    EXPECT_TRUE(shows("consoleAnswer", "B waits for a lock"));

    press(Qt::Key_F10, Qt::ShiftModifier);
    click("addSession");
    type("C", "SELECT COUNT(*) + 41 FROM t");
    EXPECT_TRUE(shows("consoleAnswer", "(41)"));
    press(Qt::Key_F5, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(mapped(document().recording().steps, &StepRecord::session), (Strings{"A", "A", "A", "C"}));
}

TEST_F(Window, GoesOnAfterAStatementThatMayNotRunOnTheUsersServer)
{
    launch(Server::at(sharedServer().observer));
    withDialog([&] { click("emptyConsolesTile"); }, [&](QWidget* dialog) { click("confirm", dialog); });
    awaitRecording();
    for (const auto* sql : {"FLUSH LOGS", "SELECT 6 * 7"}) {
        auto* line = find("console:A");
        line->setFocus();
        QTest::keyClick(line, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(line, sql);
        press(Qt::Key_Return);
    }
    EXPECT_TRUE(shows("consoleAnswer", "(42)"));
    EXPECT_EQ(document().recording().steps.size(), 1U);
}

TEST_F(Window, TakesALessonInPredictMode)
{
    click("lesson:delayed-task");
    awaitRecording();
    press(Qt::Key_F4);
    for (const auto* guess : {"runs", "runs", "runs", "runs", "runs"}) {
        click(guess);
        awaitRecording();
    }
    EXPECT_EQ(find("verdict")->accessibleName().toStdString(), "✗ Wrong: 4 of 5");
    EXPECT_TRUE(shows("reason", "A waits for the X record lock on timed_task.idx_task_id"));
    photograph("predict");
    click("deadlocks");
    EXPECT_TRUE(shows("reason", "completes a cycle"));

    press(Qt::Key_F1);
    EXPECT_TRUE(shows("compatibility", "waits now"));
    photograph("legend", find("compatibility")->window());
    find("compatibility")->window()->close();
    press(Qt::Key_F9);
    EXPECT_FALSE(find("replayPage")->findChild<QWidget*>("timeline")->isVisible());
    EXPECT_TRUE(shows("presentedStatement", "timed_task"));
    photograph("presentation");
    const int shown = document().position();
    press(Qt::Key_PageUp);
    EXPECT_EQ(document().position(), shown - 1);
    press(Qt::Key_Escape);
    EXPECT_TRUE(find("timeline")->isVisible());
}

TEST_F(Window, GoesOnToTheNextLesson)
{
    click("lesson:" + QString::fromStdString(lessons().at(0).name));
    awaitRecording();
    EXPECT_TRUE(drawerShows("Why", "story", "Goal:"));
    EXPECT_FALSE(find<QTextEdit>("story")->toPlainText().contains("Takeaway:"));
    press(Qt::Key_F5);
    EXPECT_TRUE(drawerShows("Why", "story", "Takeaway:"));
    press(Qt::Key_F3);
    EXPECT_TRUE(drawerShows("Why", "story", QString::fromStdString(lessons().at(1).title)));
}

TEST_F(Window, WithholdsANoteThatTheServerContradicts)
{
    openText(
        "-- steps\n-- True note.\n-- expect: runs\nA: SELECT 1;\n-- False note.\n-- expect: waits\nA: SELECT 2;\n");
    press(Qt::Key_F10);
    EXPECT_TRUE(drawerShows("Why", "story", "True note."));
    press(Qt::Key_F10);
    EXPECT_TRUE(drawerShows("Why", "story", "its note does not apply"));
}

TEST_F(Window, ComparesTwoIsolationLevels)
{
    openText(gapScenario);
    press(Qt::Key_M, Qt::ControlModifier);

    EXPECT_TRUE(shows("compareSummary", "2 of 4"));
    EXPECT_TRUE(shows("compareResult", "waits, then 1 row"));
    photograph("compare", find("compareResult")->window());
    click("runMatrix");
    EXPECT_TRUE(shows("compareResult", "SERIALIZABLE"));
    const auto runs = 4 * find<QComboBox>("leftServer")->count();
    EXPECT_TRUE(shows("compareSummary", QString("%1 of %1 runs").arg(runs)));
    photograph("matrix", find("compareResult")->window());
}

TEST_F(Window, StartsFromTwoTransactionsAndReordersThem)
{
    withDialog([&] { click("transactionsTile"); },
               [&](QWidget* dialog) {
                   const auto texts = dialog->findChildren<QPlainTextEdit*>();
                   QTest::keyClicks(texts.at(0), "CREATE TABLE t (id INT PRIMARY KEY);");
                   QTest::keyClicks(texts.at(1), "BEGIN; INSERT INTO t VALUES (1); COMMIT;");
                   QTest::keyClicks(texts.at(2), "BEGIN; INSERT INTO t VALUES (1)");
                   click("accept", dialog);
               });
    awaitRecording();
    const auto sessions = [&] { return join(mapped(document().recording().steps, &StepRecord::session), ""); };
    EXPECT_EQ(sessions(), "ABABA");
    clickRow("timeline", 4);
    press(Qt::Key_Up, Qt::AltModifier);
    EXPECT_EQ(sessions(), "ABAAB");
}

} // namespace
} // namespace lockscope::test
