#include "tests/gui/window_fixture.h"
#include "ui/fix/changes_page.h"
#include "ui/scan/scan_page.h"

#include <QAction>
#include <QTest>

namespace lockscope::test {
namespace {

TEST_F(Window, ReplaysALogUnderLoadAndShowsItsKinds)
{
    const auto workload = QString::fromStdString(casePath("workloads/parcels/"));
    withDialog([&] { click("scanTile"); },
               [&](QWidget* dialog) {
                   QTest::keyClicks(find("scanLogs", dialog), workload + "calm.log");
                   QTest::keyClicks(find("scanDump", dialog), workload + "dump.sql");
                   click("startScan", dialog);
               });
    ASSERT_TRUE(until([&] { return !find<ui::ScanPage>("scanPage")->running(); }));
    click("raceLog");
    EXPECT_TRUE(shows("kinds", "foreign key"));
    photograph("under-load");
}

TEST_F(Window, TellsWhichKindsAreGoneAndWhichAreNew)
{
    openApplication("shop");
    withDialog(
        [&] { window->findChild<QAction*>("earlierLog")->trigger(); },
        [&](QWidget* dialog) { saveTo(dialog, QString::fromStdString(casePath("apps/helpdesk/error.log.gz"))); });
    EXPECT_TRUE(shows("triageSummary", "remaining: 0"));
    EXPECT_TRUE(shows("goneKinds", "ticket"));
    photograph("did-it-work");
}

TEST_F(Window, GivesOneListOfChangesForAnErrorLog)
{
    openApplication("helpdesk");
    window->findChild<QAction*>("fixAll")->trigger();
    const auto* page = find<ui::ChangesPage>("changesPage");
    ASSERT_TRUE(until([&] { return !page->running(); }));
    EXPECT_GT(page->list().causes.at(0).countIn(changes::Kind::Source::Reported), 0U);
    EXPECT_FALSE(page->list().changes.empty());
    photograph("changes-of-a-log");
    openFile(casePath("reports/delayed_task.mysql-8.4.txt"));
    EXPECT_TRUE(until([&] { return page->list().changes.empty(); })) << "The list is the earlier case's.";
}

} // namespace
} // namespace lockscope::test
