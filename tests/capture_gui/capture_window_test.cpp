#include "core/live/connect/profiles.h"
#include "tests/capture/live_server.h"
#include "tests/connect/own_home.h"
#include "ui/capture/capture_panel.h"
#include "ui/capture/session_views.h"
#include "ui/capture/time_chart.h"
#include "ui/connect/connection_dialog.h"
#include "ui/widgets/drawer.h"
#include "ui/widgets/parts.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QTest>
#include <QTimer>

namespace lockscope::test {
namespace {

bool comesTrue(const std::function<bool()>& condition)
{
    return QTest::qWaitFor(condition, 120'000);
}

void keepPicture(QWidget& widget, const QString& name)
{
    if (const auto folder = qEnvironmentVariable("LOCKSCOPE_SCREENSHOTS"); !folder.isEmpty())
        widget.grab().save(folder + '/' + name + ".png");
}

TEST(TimeChart, LooksTheSameHoweverItGotThere)
{
    Recording recording;
    for (const int waiters : {0, 5, 0})
        recording.append(
            {.kind = MomentKind::Waits, .time = 1'700'000'000'000 + 4000LL * recording.size(), .waiters = waiters}, {});
    const auto last = recording.moments.back().time;
    ui::TimeChart watched;
    ui::TimeChart fresh;
    for (auto* chart : {&watched, &fresh}) {
        chart->resize(400, 200);
        chart->show();
        chart->present(recording, last + (chart == &fresh ? 30'000 : 3000));
    }
    EXPECT_TRUE(comesTrue([&] { return watched.grab().toImage() != fresh.grab().toImage(); }));
    watched.present(recording, last + 30'000);
    EXPECT_TRUE(comesTrue([&] { return watched.grab().toImage() == fresh.grab().toImage(); }));
    watched.mark(last);
    EXPECT_NE(watched.grab().toImage(), fresh.grab().toImage());
}

class CaptureWindow : public testing::Test {
protected:
    void SetUp() override
    {
        QObject::connect(&panel, &ui::CapturePanel::openRequested,
                         [this](const Recording& recording) { document.open(recording); });
        QObject::connect(&panel, &ui::CapturePanel::scenarioReady,
                         [this](const QString& text) { scenario = text.toStdString(); });
        QObject::connect(&panel, &ui::CapturePanel::failed,
                         [this](const QString& text) { failure = text.toStdString(); });
        panel.resize(1366, 700);
        panel.start(shop.server, home.path("capture.lockscope"));
        ASSERT_TRUE(comesTrue([&] { return !document.empty(); })) << failure;
    }

    QPushButton* button(const QString& name) const { return panel.findChild<QPushButton*>(name); }
    std::string details() const
    {
        return panel.findChild<QTextBrowser*>("captureDetails")->toPlainText().toStdString();
    }

    static void click(QTreeWidget* rows, const QTreeWidgetItem* item)
    {
        rows->scrollToItem(item);
        QTest::mouseClick(rows->viewport(), Qt::LeftButton, {}, rows->visualItemRect(item).center());
    }

    /// Presses the button, and confirms its dialog after `meanwhile`.
    void confirm(const QString& name, const std::function<void(QWidget*)>& meanwhile)
    {
        ASSERT_TRUE(comesTrue([&] { return button(name)->isEnabled(); }));
        QTimer::singleShot(0, [&] {
            auto* dialog = QApplication::activeModalWidget();
            meanwhile(dialog);
            dialog->findChild<QPushButton*>("confirm")->click();
        });
        button(name)->click();
    }

    Shop shop{sharedServer().observer};
    OwnHome home;
    ui::Document document;
    ui::CapturePanel panel{document};
    ui::BlockingTree* tree = panel.findChild<ui::BlockingTree*>();
    std::string scenario;
    std::string failure;
};

TEST_F(CaptureWindow, AQueueIsFoldedUnderItsBlockerWhichCanBeKilled)
{
    auto& holder = shop.client({"BEGIN", Shop::pay(10), "SELECT '<b>idle</b>'"});
    for (int i = 0; i < 6; ++i)
        shop.block(shop.client(), Shop::pay(10));
    const auto folded = [&] {
        return tree->topLevelItemCount() == 1 && tree->topLevelItem(0)->child(0)->text(0) == "6 sessions";
    };
    ASSERT_TRUE(comesTrue(folded));
    EXPECT_EQ(tree->topLevelItem(0)->text(0).toStdString(), nameOf(holder));
    EXPECT_FALSE(tree->topLevelItem(0)->child(0)->isExpanded());
    click(tree, tree->topLevelItem(0));
    EXPECT_PRED2(contains, details(), "<b>idle</b>");
    EXPECT_PRED2(contains, details(), "Most likely took the lock");
    keepPicture(panel, "capture-queue");

    confirm("killConnection", [&](QWidget*) { holder.query(Shop::pay(20)); });
    ASSERT_TRUE(comesTrue([&] { return !failure.empty(); }));
    EXPECT_PRED2(contains, failure, "Nothing was killed");
    ASSERT_TRUE(comesTrue([&] { return contains(details(), Shop::pay(20)); }));
    confirm("killConnection", [](QWidget* dialog) { keepPicture(*dialog, "capture-kill"); });
    EXPECT_TRUE(comesTrue([&] { return tree->topLevelItemCount() == 0; }));
    EXPECT_THROW(holder.query("SELECT 1"), ConnectionError);
}

TEST_F(CaptureWindow, ScrubbingBackStaysPutWhileItRecordsAndSavesAScenario)
{
    shop.deadlock(shop.client(), shop.client());
    ASSERT_TRUE(comesTrue([&] { return document.recording().deadlocks.size() == 1; }));
    const int first = document.recording().size();
    document.moveTo(0);
    shop.deadlock(shop.client(), shop.client());
    ASSERT_TRUE(comesTrue([&] { return document.recording().deadlocks.size() == 2; }));
    EXPECT_EQ(document.position(), 0);
    ASSERT_TRUE(comesTrue([&] { return button("backToLive")->isVisible(); }));
    button("backToLive")->click();
    EXPECT_GE(document.position(), first);
    confirm("saveAsScenario", [](QWidget* dialog) { dialog->findChild<QCheckBox*>("withRows")->click(); });
    ASSERT_TRUE(comesTrue([&] { return !scenario.empty() || !failure.empty(); }));
    EXPECT_PRED2(contains, scenario, "水獭");

    document.open({.title = "Something else"});
    button("stopCapture")->click();
    ASSERT_TRUE(comesTrue([&] { return panel.isHidden(); }));
    EXPECT_EQ(document.recording().title, "Something else");
    EXPECT_TRUE(openRecording(home.path("capture.lockscope")).finished);
}

TEST_F(CaptureWindow, CountsDeadlocksByKindAndAsksForTheFixOfOneWhileItGoesOn)
{
    std::string asked;
    QObject::connect(&panel, &ui::CapturePanel::fixRequested, [&](const QString& text) { asked = text.toStdString(); });
    const auto recorded = [&](std::size_t count) {
        return comesTrue([&] { return document.recording().deadlocks.size() == count; });
    };
    auto& a = shop.client({"BEGIN", "SELECT * FROM entry WHERE id = 1 FOR UPDATE"});
    auto& b = shop.client({"BEGIN", "SELECT * FROM entry WHERE id = 2 FOR UPDATE"});
    shop.block(a, "INSERT INTO entry VALUES (1, 10)");
    EXPECT_EQ(b.attempt("INSERT INTO entry VALUES (2, 10)").error + Shop::resultOf(a).error, deadlockError);
    a.query("ROLLBACK");
    b.query("ROLLBACK");
    ASSERT_TRUE(recorded(1));
    for (const std::size_t count : {2U, 3U}) {
        shop.deadlock(a, b);
        ASSERT_TRUE(recorded(count));
    }
    const auto groups = document.recording().groups;
    EXPECT_EQ(mapped(groups, &DeadlockGroup::pattern), (Strings{"opposite-order", "gap-lock-then-insert"}));
    EXPECT_EQ(groups.at(0).examples, (std::vector{1, 2}));
    EXPECT_TRUE(panel.findChildren<QLabel*>("kindCount").at(0)->text().startsWith("2 "));
    EXPECT_EQ(static_cast<ui::Chip*>(panel.findChild<QWidget*>("captureSecurity"))->text(), "Local socket");
    keepPicture(panel, "capture-kinds");

    panel.findChildren<QPushButton*>("fixKind").at(1)->click();
    shop.deadlock(a, b);
    ASSERT_TRUE(recorded(4));
    ASSERT_TRUE(comesTrue([&] { return !asked.empty() || !failure.empty(); }));
    EXPECT_EQ(failure, "");
    EXPECT_PRED2(contains, asked, "INSERT INTO entry VALUES (2, 10)");
    Workbench bench(sharedServer(), {});
    EXPECT_EQ(replayed(bench, asked).deadlocks.size(), 1U);
}

TEST_F(CaptureWindow, ATickedSessionIsFollowed)
{
    auto& client = shop.client({"BEGIN", Shop::pay(30)});
    auto* sessions = panel.findChild<ui::SessionTable*>();
    panel.findChild<ui::Drawer*>()->open(sessions);
    const auto rows = [&] { return sessions->findItems(ui::qs(nameOf(client)), Qt::MatchExactly); };
    ASSERT_TRUE(comesTrue([&] { return !rows().isEmpty(); }));
    click(sessions, rows().front());
    QTest::keyClick(sessions, Qt::Key_Space);
    ASSERT_TRUE(comesTrue([&] { return document.recording().steps.size() == 2; }));
    EXPECT_EQ(document.recording().steps[1].sql, Shop::pay(30));
    keepPicture(panel, "capture-sessions");
}

TEST(ConnectionWindow, NamesWhatTheAccountLacksAndSavesAProfile)
{
    Shop shop(sharedServer().observer);
    const OwnHome home;
    shop.root.query(fmt::format("CREATE USER {}@localhost IDENTIFIED BY 'hunter2'", shop.schema));
    ui::ConnectionDialog dialog;
    dialog.show();
    const auto says = [&](const QString& words) {
        return comesTrue([&] { return dialog.findChild<QTextBrowser*>("message")->toPlainText().contains(words); });
    };
    dialog.findChild<QLineEdit*>("host")->setText(
        ui::qs(fmt::format("mysql://{}@localhost?socket={}", shop.schema, shop.server.socket)));
    dialog.accept();
    ASSERT_TRUE(says("Access denied"));
    QTest::keyClicks(dialog.findChild<QLineEdit*>("password"), "hunter2");
    dialog.accept();
    ASSERT_TRUE(says("GRANT PROCESS"));
    shop.root.query(fmt::format("GRANT PROCESS ON *.* TO {}@localhost", shop.schema));
    dialog.accept();
    ASSERT_TRUE(says("limited"));
    EXPECT_TRUE(dialog.isVisible());
    QTest::keyClicks(dialog.findChild<QLineEdit*>("profile"), "shop");
    keepPicture(dialog, "connect");
    dialog.accept();
    EXPECT_EQ(dialog.result(), QDialog::Accepted);
    EXPECT_EQ(dialog.endpoint().password, "hunter2");
    EXPECT_FALSE(profiles::load("shop").contains("password"));

    ui::ConnectionDialog again;
    QTest::keyClick(again.findChild<QComboBox*>("saved"), Qt::Key_Down);
    EXPECT_EQ(again.findChild<QLineEdit*>("socket")->text().toStdString(), shop.server.socket);
}

} // namespace
} // namespace lockscope::test

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    lockscope::ui::applyTheme(lockscope::ui::lightTheme());
    return lockscope::test::runAllTests(argc, argv);
}
