#include "tests/gui/window_fixture.h"

#include "ui/fix/fix_page.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTest>

namespace lockscope::test {
namespace {

TEST_F(Window, ReadsAPastedReportAndDecodesItsKeys)
{
    withDialog([&] { click("pasteTile"); },
               [](QWidget* dialog) { pasteInto(dialog, readCase("reports/delayed_task.mysql-8.4.txt")); });
    awaitRecording();
    EXPECT_TRUE(drawerShows("Why", "story", "different indexes"));
    EXPECT_TRUE(drawerShows("Locks", "lockTable", "(guess)"));
    click("fixesButton");
    EXPECT_TRUE(shows("fixPage", "general advice"));
    click("goBackButton");
    photograph("report");

    clickTab("Raw report");
    clickPart("lockGraph", "waits for");
    const auto marks = find<QPlainTextEdit>("rawReport")->extraSelections();
    ASSERT_EQ(marks.size(), 1);
    const auto* picked =
        findIf(document().frame().locks, [&](const Lock& lock) { return document().selection().lights(lock); });
    ASSERT_TRUE(picked);
    EXPECT_EQ(marks.front().cursor.blockNumber() + 1, picked->line);

    withDialog([&] { press(Qt::Key_D, Qt::ControlModifier); },
               [](QWidget* dialog) { pasteInto(dialog, readCase("incidents/delayed_task.sql")); });
    EXPECT_TRUE(drawerShows("Who holds what", "holders", "task_id='', id=619364"));
    photograph("report-decoded");
}

TEST_F(Window, ReproducesAReportAndProvesItsFix)
{
    const auto report = readCase("reports/opposite_order_updates.mysql-8.4.txt");
    QApplication::clipboard()->setText(QString::fromStdString(report));
    press(Qt::Key_V, Qt::ControlModifier);
    awaitRecording();

    QApplication::clipboard()->setText(
        QString::fromStdString(parseScenario(readCase("scenarios/opposite_order_updates.sql")).setup.at(0).sql));
    press(Qt::Key_V, Qt::ControlModifier);
    ASSERT_TRUE(shows("noticeText", "Read 1 table definition"));
    press(Qt::Key_F8);
    click("bothReports");
    EXPECT_TRUE(shows("newReport", "WAITING FOR THIS LOCK"));
    photograph("both-reports", find("newReport")->window());
    find("newReport")->window()->close();
    photograph("reproduced");
    click("fixReproduction");
    EXPECT_TRUE(awaitFixes().provedAny());
    click("debugButton");
    awaitRecording();
    EXPECT_EQ(document().recording().source, Source::Replay);
    EXPECT_EQ(document().moment().kind, MomentKind::Deadlock);
}

TEST_F(Window, SaysWhenAPasteHoldsNoDeadlock)
{
    QApplication::clipboard()->setText("<b>nothing</b> to see");
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_TRUE(shows("noticeText", "deadlock"));
    EXPECT_TRUE(document().empty());
}

TEST_F(Window, TriagesADroppedLog)
{
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(QString::fromStdString(casePath("logs/mysql-5.7.log")))});
    QDragEnterEvent enter({50, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QDropEvent drop({50, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QApplication::sendEvent(window.get(), &enter);
    QApplication::sendEvent(window.get(), &drop);
    awaitRecording();
    const auto groups = document().recording().groups;
    ASSERT_GT(groups.size(), 1U);
    EXPECT_TRUE(shows("triageSummary", QString("of %1 kinds").arg(groups.size())));
    clickRow("kinds", 1);
    photograph("triage");
    clickTab("Its deadlocks");
    clickRow("exampleTable", 0);
    EXPECT_EQ(document().moment().deadlock, groups[1].examples.front());
    EXPECT_TRUE(find("lockGraph")->isVisible());
    photograph("triage-drilled");
}

TEST_F(Window, SavesOpensAndExportsARecording)
{
    openFile(casePath("reports/three_way_cycle.mariadb-10.11.txt"));
    photograph("three-way");
    const auto locks = mapped(document().frame().locks, &Lock::identity);
    withDialog([&] { press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier); },
               [&](QWidget* dialog) { saveTo(dialog, folder.filePath("kept")); });
    ASSERT_TRUE(shows("noticeText", "Saved"));
    launch();
    click(folder.filePath("kept.lockscope"));
    awaitRecording();
    EXPECT_EQ(mapped(document().frame().locks, &Lock::identity), locks);

    withDialog([&] { press(Qt::Key_E, Qt::ControlModifier); },
               [&](QWidget* dialog) { saveTo(dialog, folder.filePath("picture.png")); });
    ASSERT_TRUE(shows("noticeText", "Exported"));
    EXPECT_FALSE(QImage(folder.filePath("picture.png")).isNull());
}

} // namespace
} // namespace lockscope::test
