#include "core/replay/replayer.h"
#include "tests/gui/window_fixture.h"
#include "ui/capture/capture_panel.h"

#include <QApplication>
#include <QTest>

namespace lockscope::test {
namespace {

/// Its statement would run for a quarter of an hour, so a job on it ends only by being cancelled.
const QString endless = "-- setup\nCREATE TABLE t (id INT PRIMARY KEY);\nINSERT INTO t VALUES (1);\n-- steps\n"
                        "A: UPDATE t SET id = 2 WHERE SLEEP(1000);\nB: SELECT * FROM t;\n";

std::size_t rowsOf(const std::string& sql)
{
    return Connection(sharedServer().observer).attempt(sql).set.value().rows.size();
}

std::size_t sleepers()
{
    return rowsOf("SELECT id FROM information_schema.processlist WHERE info LIKE 'UPDATE t %'");
}

class Closing : public Window, public testing::WithParamInterface<Qt::Key> {};

TEST_P(Closing, DuringAJobLeavesNothingOnTheServer)
{
    const auto schemas = rowsOf("SHOW DATABASES");
    launch(Server::at(sharedServer().observer));
    withDialog([&] { openText(endless); }, [&](QWidget* dialog) { click("runThere", dialog); });
    QApplication::setActiveWindow(window.get());
    QTest::keyClick(window.get(), GetParam());
    ASSERT_TRUE(until([] { return sleepers() > 0; }));
    window.reset();
    EXPECT_TRUE(until([] { return sleepers() == 0; }));
    EXPECT_EQ(rowsOf("SHOW DATABASES"), schemas);
}

INSTANTIATE_TEST_SUITE_P(ContinueIntoExploreFix, Closing,
                         testing::Values(Qt::Key_F5, Qt::Key_F11, Qt::Key_F6, Qt::Key_F7));

TEST_F(Window, CancelsASearchAndClosesWhileReading)
{
    openText(endless);
    press(Qt::Key_F6);
    click("cancel", find("exploreDock"));
    EXPECT_TRUE(shows("exploreDock", "Cancelled"));
    press(Qt::Key_M, Qt::ControlModifier);
    click("runMatrix");
    window->open(QStringList(200, QString::fromStdString(casePath("logs/mysql-5.7.log"))));
    window.reset();
    // Results that were on their way must find that their window has gone.
    QCoreApplication::processEvents();
    EXPECT_FALSE(QApplication::activeWindow());
}

TEST_F(Window, CapturesAWaitAndKeepsItWhenClosed)
{
    Workbench bench(sharedServer(), {});
    Replayer replayer(
        bench,
        parseScenario("-- setup\nCREATE TABLE t (id INT PRIMARY KEY, v INT);\nINSERT INTO t VALUES (7, 0);\n-- steps\n"
                      "A: BEGIN;\nA: UPDATE t SET v = 1 WHERE id = 7;\nB: UPDATE t SET v = 2 WHERE id = 7;\n"));
    while (replayer.nextStep() > 0)
        replayer.step();
    const auto path = folder.filePath("live.lockscope").toStdString();
    window->findChild<ui::CapturePanel*>()->start(sharedServer().observer, path);
    EXPECT_TRUE(shows("holders", "waits for X record lock on t.PRIMARY (id=7)"));
    photograph("capture");
    launch();
    openFile(path);
    EXPECT_TRUE(std::ranges::any_of(document().recording().moments, &Moment::waiters));
}

} // namespace
} // namespace lockscope::test
