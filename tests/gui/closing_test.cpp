#include "core/base/platform/private_folder.h"
#include "core/base/store/recording_file.h"
#include "core/input/report/text_file.h"
#include "core/run/replay/replayer.h"
#include "tests/gui/window_fixture.h"
#include "ui/capture/capture_panel.h"
#include "ui/state/recent_files.h"

#include <QAction>
#include <QApplication>
#include <QTest>
#include <QThread>

#include <future>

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
    withDialog([&] { openText(endless); }, [&](QWidget* dialog) { click("confirm", dialog); });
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
    click("cancel", find("explorePage"));
    EXPECT_TRUE(shows("explorePage", "Cancelled"));
    press(Qt::Key_M, Qt::ControlModifier);
    click("runMatrix");
    window->open(QStringList(200, QString::fromStdString(casePath("logs/mysql-5.7.log"))));
    window.reset();
    // Results that were on their way must find that their window has gone.
    QCoreApplication::processEvents();
    EXPECT_FALSE(QApplication::activeWindow());
}

class ClosingOnAReport : public Window {
protected:
    /// Its file is written only as fast as the test lets its frames through.
    void openGated()
    {
        Recording recording{.source = Source::Report,
                            .moments = {{MomentKind::Waits}, {MomentKind::Waits}},
                            .frames = {std::make_shared<Frame>(), nullptr}};
        recording.loadFrame = [open = gate.get_future().share()](const Recording&, int) {
            if (QThread::currentThread() != QCoreApplication::instance()->thread())
                open.wait();
            return std::make_shared<const Frame>();
        };
        openFile(casePath("reports/delayed_task.mysql-8.4.txt"));
        document().open(recording);
    }
    void startWriting(const char* action, const QString& name)
    {
        withDialog([&] { window->findChild<QAction*>(action)->trigger(); },
                   [&](QWidget* dialog) { saveTo(dialog, folder.filePath(name)); });
    }

    std::promise<void> gate;
};

TEST_F(ClosingOnAReport, WaitsForASaveAndAnExport)
{
    openGated();
    startWriting("save", "kept.lockscope");
    startWriting("export", "kept.md");
    EXPECT_FALSE(window->close());
    gate.set_value();
    EXPECT_TRUE(until([&] { return !window->isVisible(); }));
    EXPECT_EQ(openRecording(folder.filePath("kept.lockscope").toStdString()).size(), 2);
    EXPECT_GT(QFileInfo(folder.filePath("kept.md")).size(), 0);
}

TEST_F(ClosingOnAReport, StaysOpenWhenTheSaveFails)
{
    openGated();
    startWriting("save", "kept.lockscope");
    EXPECT_FALSE(window->close());
    EXPECT_TRUE(until([&] { return !QDir(folder.path()).isEmpty(QDir::Files | QDir::Hidden); }));
    QDir(folder.path()).mkdir("kept.lockscope");
    gate.set_value();
    EXPECT_TRUE(shows("noticeText", "Cannot write"));
    EXPECT_TRUE(window->isVisible());
}

TEST_F(ClosingOnAReport, EndsTheReadingOfDefinitionsAndAReproductionWithTheirSandbox)
{
    const auto sandboxes = [] {
        const platform::PrivateFolder own;
        return QDir(own.path().parent_path()).entryList({"lockscope-run-*"}).size();
    };
    const platform::PrivateFolder temporary;
    const auto usual = qgetenv("TMPDIR");
    window.reset();
    qputenv("TMPDIR", temporary.path().c_str());
    for (const bool reproducing : {false, true}) {
        launch();
        openFile(casePath("reports/delayed_task.mysql-8.4.txt"));
        withDialog([&] { press(Qt::Key_D, Qt::ControlModifier); },
                   [](QWidget* dialog) { pasteInto(dialog, readCase("incidents/delayed_task.sql")); });
        if (reproducing) {
            EXPECT_TRUE(shows("noticeText", "table definition"));
            press(Qt::Key_F8);
            find("cancel", find("reproducePage"));
        }
        EXPECT_TRUE(until([&] { return sandboxes() > 1; }));
        window.reset();
        EXPECT_EQ(sandboxes(), 1);
    }
    usual.isEmpty() ? qunsetenv("TMPDIR") : qputenv("TMPDIR", usual);
}

TEST_F(Window, KeepsAScenarioThatHasNoFileAsADraft)
{
    withDialog([&] { click("transactionsTile"); },
               [](QWidget* dialog) { pasteInto(dialog, "CREATE TABLE only_here (a INT);"); });
    launch();
    EXPECT_TRUE(contains(readWholeFile(ui::recentFiles().value(0).toStdString(), 1000), "only_here"));
}

TEST_F(Window, AsksBeforeSavingOverAnotherProgramsChange)
{
    openText(endless);
    QFile file(folder.filePath("scenario.sql"));
    ASSERT_TRUE(file.open(QIODevice::ReadWrite) && file.resize(3) &&
                file.setFileTime(QDateTime::currentDateTime().addDays(1), QFile::FileModificationTime));
    withDialog([&] { press(Qt::Key_S, Qt::ControlModifier); }, [](QWidget* dialog) { dialog->close(); });
    EXPECT_EQ(QFileInfo(file).size(), 3);
    withDialog([&] { press(Qt::Key_S, Qt::ControlModifier); }, [&](QWidget* dialog) { click("confirm", dialog); });
    EXPECT_EQ(QFileInfo(file.fileName()).size(), endless.size());
}

TEST_F(Window, CancelsASlowSetup)
{
    QFile file(folder.filePath("slow.sql"));
    ASSERT_TRUE(file.open(QIODevice::WriteOnly) && file.write("-- setup\nDO SLEEP(1000);\n-- steps\nA: DO 1;") > 0 &&
                file.flush());
    window->open({file.fileName()});
    ASSERT_TRUE(until([&] { return window->debugger().busy(); }));
    press(Qt::Key_F5, Qt::ShiftModifier);
    EXPECT_TRUE(shows("noticeText", "Cancelled before"));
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
    awaitRecording();
    // Debug stays at the moment that it was opened on.
    ASSERT_TRUE(until([&] { return !document().frame().waits.empty(); }));
    press(Qt::Key_2, Qt::ControlModifier);
    EXPECT_TRUE(drawerShows("Who holds what", "holders", "waits for X record lock on t.PRIMARY (id=7)"));
    photograph("capture");
    launch();
    openFile(path);
    EXPECT_TRUE(std::ranges::any_of(document().recording().moments, &Moment::waiters));
}

} // namespace
} // namespace lockscope::test
