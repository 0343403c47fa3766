#include "tests/gui/window_fixture.h"
#include "ui/fix/changes_page.h"
#include "ui/scan/clash_map.h"
#include "ui/scan/finding_list.h"
#include "ui/scan/scan_page.h"

#include <QApplication>
#include <QClipboard>
#include <QTest>

namespace lockscope::test {
namespace {

TEST_F(Window, ScansALogAndStepsIntoAFinding)
{
    startScan("query.log");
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

TEST_F(Window, ScansALogAndGivesOneListOfChanges)
{
    startScan("query.log");
    ASSERT_TRUE(until([&] { return !find<ui::ScanPage>("scanPage")->running(); }));
    click("fixAll");
    const auto* page = find<ui::ChangesPage>("changesPage");
    photograph("changes-running");
    ASSERT_TRUE(until([&] { return !page->running(); }));
    ASSERT_FALSE(page->list().changes.empty());
    photograph("changes");
    click("copyChanges");
    EXPECT_PRED2(contains, QApplication::clipboard()->text().toStdString(), page->list().changes.front().fix.title);
}

TEST_F(Window, SaysWhyNothingWasScanned)
{
    startScan("missing.log");
    EXPECT_TRUE(shows("scanHeadline", "Nothing was scanned."));
    EXPECT_TRUE(shows("noticeText", "missing.log"));
}

} // namespace
} // namespace lockscope::test
