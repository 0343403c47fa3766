#include "core/base/store/recording_file.h"
#include "tests/gui/window_fixture.h"
#include "ui/debug/replay_page.h"
#include "ui/fix/fix_page.h"
#include "ui/render/qt_text.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QMimeData>
#include <QTest>

namespace lockscope::test {
namespace {

QString reportWithDefinitions()
{
    return ui::qs(readCase("reports/opposite_order_updates.mysql-8.4.txt") + "\n" +
                  parseScenario(readCase("scenarios/opposite_order_updates.sql")).setup.at(0).sql + ";\n");
}

TEST_F(Window, GoesFromALogToAFixAndBackAndKeepsItAllForTheNextStart)
{
    openApplication("shop");
    clickRow("kinds", 2);
    const auto& incidents = window->openCase().incidents;
    const auto log = incidents.shared();
    const int position = incidents.position();
    click("showLocksButton");
    press(Qt::Key_1, Qt::AltModifier);
    photograph("shop-lanes");
    press(Qt::Key_2, Qt::AltModifier);
    clickPart("lockGraph", "waits for");
    const auto selection = incidents.selection();
    click("fixButton");
    const auto title = awaitFixes().fixes.at(0).title;
    ASSERT_EQ(awaitFixes().fixes.at(0).verdict, Verdict::Proven);
    click("raceButton");
    EXPECT_TRUE(shows("fixSheet", "with the change: 0 of"));
    photograph("shop-fix");
    clickTab("Before and after");
    EXPECT_TRUE(shows("outcomeBefore", "deadlock"));
    EXPECT_TRUE(shows("outcomeAfter", "runs through"));
    photograph("shop-before-and-after");
    click("replayChange");
    awaitRecording();
    press(Qt::Key_F5);
    EXPECT_FALSE(document().recording().wentWrong());

    for (const auto* page : {"fixPage", "reportPage", "kindsPage"}) {
        press(Qt::Key_Left, Qt::AltModifier);
        EXPECT_TRUE(window->findChild<QWidget*>(page)->isVisible()) << page;
    }
    EXPECT_EQ(incidents.shared(), log) << "the very same log, with its definitions";
    EXPECT_EQ(incidents.position(), position);
    EXPECT_EQ(incidents.selection(), selection);
    EXPECT_TRUE(shows("kinds", "✓ proven fix"));

    photograph("shop-kinds");

    withDialog([&] { press(Qt::Key_S, Qt::ControlModifier | Qt::AltModifier); },
               [&](QWidget* dialog) { saveTo(dialog, folder.filePath("case")); });
    ASSERT_TRUE(shows("noticeText", "Saved"));
    EXPECT_EQ(openRecording(folder.filePath("case.lockscope").toStdString()).deadlocks.size(), log->deadlocks.size())
        << "a case is also a recording";
    window->close();
    ASSERT_TRUE(until([&] { return !window->isVisible(); }));
    launch();
    window->resume();
    EXPECT_TRUE(shows("kinds", "✓ proven fix"));
    EXPECT_EQ(document().position(), position);
    EXPECT_EQ(document().recording().catalog->tables.size(), log->catalog->tables.size());
    EXPECT_EQ(
        document().deadlock()->transactions.at(0).earlierStatements,
        log->deadlocks.at(static_cast<std::size_t>(document().moment().deadlock)).transactions.at(0).earlierStatements);
    EXPECT_TRUE(window->openCase().replay.recording().finished);
    click("fixButton");
    EXPECT_TRUE(shows("fixTitle", ui::qs(title)));
    EXPECT_FALSE(find<ui::FixPage>("fixPage")->search().running());
}

TEST_F(Window, TakesFourClicksFromAPastedReportToATicketWithATestedFix)
{
    QApplication::clipboard()->setText(reportWithDefinitions());
    withDialog([&] { click("pasteTile"); }, [&](QWidget* dialog) { click("accept", dialog); });
    click("fixButton");
    ASSERT_TRUE(awaitFixes().provedAny());
    click("ticketButton");
    ASSERT_TRUE(shows("noticeText", "on the clipboard"));
    const auto* copied = QApplication::clipboard()->mimeData();
    for (const auto* part : {"# Deadlock: ", "## The fix, on conditions", "```diff", "That is a guess", "-- steps"})
        EXPECT_TRUE(copied->text().contains(part)) << part;
    EXPECT_FALSE(copied->text().contains("proven"));
    EXPECT_TRUE(copied->html().contains("data:image/png"));
}

TEST_F(Window, ShowsNoProofOfAScenarioThatHasBeenEditedSince)
{
    openFile(casePath("scenarios/opposite_order_updates.sql"));
    press(Qt::Key_F7);
    ASSERT_TRUE(awaitFixes().provedAny());
    auto* page = window->findChild<ui::ReplayPage*>();
    page->restart();
    awaitRecording();
    EXPECT_TRUE(window->openCase().currentFinding());
    page->setScenario(page->scenarioText().replace("COMMIT", "ROLLBACK"));
    page->restart();
    EXPECT_TRUE(until([&] { return !window->openCase().currentFinding(); }));
}

TEST_F(Window, DoesTheSameFromTheKeyboardWhileAwayFromThePage)
{
    QApplication::clipboard()->setText(reportWithDefinitions());
    press(Qt::Key_V, Qt::ControlModifier);
    awaitRecording();
    press(Qt::Key_F7);
    press(Qt::Key_1, Qt::ControlModifier);
    EXPECT_TRUE(shows("kinds", "✓ conditional fix"));
    press(Qt::Key_3, Qt::ControlModifier);
    awaitFixes();
    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    ASSERT_TRUE(shows("noticeText", "on the clipboard"));
    EXPECT_TRUE(QApplication::clipboard()->text().contains("The fix, on conditions"));
}

TEST_F(Window, AddsADroppedQueryLogToTheOpenReport)
{
    openFile(casePath("apps/shop/error.log.gz"));
    window->open({ui::qs(casePath("apps/shop/busy.log.gz"))});
    ASSERT_TRUE(shows("noticeText", "The logs have transactions"));
    clickRow("kinds", 2);
    press(Qt::Key_1, Qt::AltModifier);
    clickPart("lanes", "SELECT");
    EXPECT_TRUE(shows("statement", "\nWHERE `shop_"));
    EXPECT_TRUE(drawerShows("Why", "story", "took its lock with"));
}

TEST_F(Window, ShowsHostileNamesAsTextAndCopiesNoFormula)
{
    const std::string name = "=cmd|<b>x</b><img src=a>&lt;";
    QApplication::clipboard()->setText(
        ui::qs(replaceAll(readCase("reports/delayed_task.mysql-8.4.txt"), "timed_task", name)));
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_TRUE(shows("bannerDetail", ui::qs(name)));
    EXPECT_TRUE(drawerShows("Why", "story", ui::qs(name)));
    EXPECT_TRUE(drawerShows("Statement", "statement", ui::qs(name)));
    EXPECT_TRUE(drawerShows("Who holds what", "holders", ui::qs(name)));
    clickTab("Locks");
    clickRow("lockTable", 0);
    QTest::keyClick(find("lockTable"), Qt::Key_C, Qt::ControlModifier);
    EXPECT_TRUE(QApplication::clipboard()->text().contains("\t'" + ui::qs(name) + '\t'));
    EXPECT_EQ(ui::spreadsheetRow({"-5", " +A1", "@x", "a\t=1\n=2", "\"=1\""}).toStdString(),
              "-5\t' +A1\t'@x\ta =1 =2\t'\"=1\"");
    press(Qt::Key_1, Qt::ControlModifier);
    EXPECT_TRUE(shows("kinds", ui::qs(name)));
    for (const auto* label : window->findChildren<QLabel*>())
        EXPECT_TRUE(label->textFormat() == Qt::PlainText || !label->text().contains("<img"));
}

} // namespace
} // namespace lockscope::test
