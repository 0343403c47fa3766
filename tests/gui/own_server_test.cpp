#include "tests/capture/live_server.h"
#include "tests/gui/window_fixture.h"
#include "tests/support/stock_server.h"
#include "ui/capture/capture_panel.h"
#include <QDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTest>
#include <QTimer>

namespace lockscope::test {
namespace {

TEST_F(Window, TwoTransactionsFetchTheirTablesWithTheirParents)
{
    const auto& server = stockServer("mysql-8.4");
    const Shop shop(server.root());
    QTimer namesDatabase;
    QObject::connect(&namesDatabase, &QTimer::timeout, [&] {
        if (auto* question = qobject_cast<QInputDialog*>(QApplication::activeModalWidget())) {
            question->setTextValue(QString::fromStdString(shop.schema));
            question->accept();
        }
    });
    namesDatabase.start(10);
    const auto connect = [&](QWidget* dialog) {
        find<QLineEdit>("host", dialog)->setText("127.0.0.1");
        find<QLineEdit>("port", dialog)->setText(QString::number(server.root().port));
        find<QLineEdit>("user", dialog)->setText("root");
        qobject_cast<QDialog*>(dialog)->accept();
    };
    withDialog([&] { press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier); },
               [&](QWidget* dialog) {
                   const auto texts = dialog->findChildren<QPlainTextEdit*>();
                   texts.at(1)->setPlainText("BEGIN; INSERT INTO entry VALUES (1, 10); COMMIT;");
                   texts.at(2)->setPlainText("BEGIN; INSERT INTO entry VALUES (2, 10); COMMIT;");
                   withDialog([&] { click("fetchTables", dialog); }, connect);
                   EXPECT_TRUE(until([&] { return texts.at(0)->toPlainText().contains("CREATE TABLE `wallet`"); }));
                   photograph("fetch-tables", dialog);
                   click("accept", dialog);
               });
    awaitRecording();
    press(Qt::Key_F5);
    EXPECT_FALSE(document().recording().wentWrong());
    EXPECT_EQ(document().recording().steps.at(2).affected, 1U);
}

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
