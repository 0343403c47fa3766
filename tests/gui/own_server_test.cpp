#include "tests/capture/live_server.h"
#include "tests/gui/window_fixture.h"
#include "tests/support/stock_server.h"
#include "ui/capture/capture_panel.h"

namespace lockscope::test {
namespace {

TEST_F(Window, StepsCapturesAndProvesFixesOnAStockServerOverTls)
{
    const auto& server = stockServer("mysql-8.4");
    launch(Server::at(server.ordinary()));
    withDialog([&] { click("incident:delayed-task"); }, [&](QWidget* dialog) { click("confirm", dialog); });
    awaitRecording();
    for (int step = 1; step <= 6; ++step)
        press(Qt::Key_F10);
    ASSERT_EQ(document().moment().kind, MomentKind::Deadlock);
    EXPECT_EQ(Connection(server.root()).query("SHOW DATABASES LIKE 'lockscope%'").size(), 1U);
    photograph("own-server-deadlock");
    press(Qt::Key_F7);
    const auto delayed = awaitFixes().fixes.at(0);
    EXPECT_EQ(std::pair(delayed.id, delayed.verdict), std::pair(std::string("update-by-primary-key"), Verdict::Proven));
    photograph("own-server-fix");

    Shop shop(server.root());
    auto watcher = server.ordinary();
    shop.root.query(fmt::format("GRANT SELECT ON {}.* TO dba@'127.0.0.1'", shop.schema));
    window->findChild<ui::CapturePanel*>()->start(watcher, folder.filePath("capture.lockscope").toStdString());
    const auto& incidents = window->openCase().incidents;
    ASSERT_TRUE(until([&] { return !incidents.empty(); }));
    shop.deadlock(shop.client(), shop.client());
    ASSERT_TRUE(until([&] { return !incidents.recording().deadlocks.empty(); }));
    photograph("own-server-capture");
    click("fixKind");
    find("fixPage");
    ASSERT_TRUE(until([&] { return awaitFixes().diagnosis.pattern == "opposite-order"; }));
    EXPECT_TRUE(awaitFixes().provedAny());
    photograph("own-server-captured-fix");
}

} // namespace
} // namespace lockscope::test
