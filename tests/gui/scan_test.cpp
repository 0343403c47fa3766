#include "tests/gui/window_fixture.h"
#include "ui/scan/clash_map.h"
#include "ui/scan/finding_list.h"
#include "ui/scan/scan_page.h"

#include <QLineEdit>
#include <QTest>

namespace lockscope::test {
namespace {

const QString example = LOCKSCOPE_CASES "/../../docs/examples/bank/";

void fillInScan(QWidget* dialog, const QString& log, const QString& dump)
{
    QTest::keyClicks(dialog->findChild<QLineEdit*>("scanLogs"), log);
    QTest::keyClicks(dialog->findChild<QLineEdit*>("scanDump"), dump);
}

TEST_F(Window, ScansALogAndStepsIntoAFinding)
{
    withDialog([&] { click("scanTile"); },
               [&](QWidget* dialog) {
                   fillInScan(dialog, example + "query.log", example + "dump.sql");
                   photograph("scan-dialog", dialog);
                   click("startScan", dialog);
               });
    const auto* page = find<ui::ScanPage>("scanPage");
    auto* map = find<ui::ClashMap>("clashMap");
    ASSERT_TRUE(until([&] { return !page->running() && !map->drawing(); }));
    ASSERT_EQ(find<ui::FindingList>("findings")->count(), 3);
    photograph("scan");

    clickRow("findings", 0);
    find("replayPage");
    ASSERT_TRUE(until([&] { return contains(document().recording().scenario, "balance - "); }));
    press(Qt::Key_Left, Qt::AltModifier);
    find("scanPage");
    QTest::mouseClick(map, Qt::LeftButton, {}, map->boxOfFinding(1).center().toPoint());
    find("replayPage");
    EXPECT_TRUE(until([&] { return contains(document().recording().scenario, "tickets + 1"); }));

    press(Qt::Key_Left, Qt::AltModifier);
    window->close();
    ASSERT_TRUE(until([&] { return !window->isVisible(); }));
    launch();
    window->resume();
    EXPECT_TRUE(shows("scanHeadline", "can have: 3")) << "the scan comes back with its case";
    clickRow("findings", 0);
    EXPECT_TRUE(until([&] { return contains(document().recording().scenario, "balance - "); }));
    press(Qt::Key_W, Qt::ControlModifier);
    EXPECT_FALSE(window->findChild<ui::ScanPage*>()->saved());
}

TEST_F(Window, SaysWhyNothingWasScanned)
{
    withDialog([&] { click("scanTile"); },
               [&](QWidget* dialog) {
                   fillInScan(dialog, example + "missing.log", example + "dump.sql");
                   click("startScan", dialog);
               });
    EXPECT_TRUE(shows("scanHeadline", "Nothing was scanned."));
    EXPECT_TRUE(shows("noticeText", "missing.log"));
}

} // namespace
} // namespace lockscope::test
