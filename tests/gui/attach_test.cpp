#include "tests/gui/window_fixture.h"

#include <QLineEdit>
#include <QListWidget>
#include <QProcess>
#include <QSpinBox>
#include <QTest>

namespace lockscope::test {
namespace {

TEST_F(Window, StepsTwoRequestsOfAnAttachedApplicationIntoTheirDeadlockAndFixesIt)
{
    withDialog([&] { click("attachTile"); },
               [&](QWidget* dialog) {
                   QTest::keyClicks(find("sourceDump", dialog), QString::fromStdString(casePath("requests/dump.sql")));
                   find<QSpinBox>("attachPort", dialog)->setValue(0);
                   photograph("attach-dialog", dialog);
                   click("startAttach", dialog);
               });
    click("breakAtStart");
    ASSERT_TRUE(until([&] { return !find<QLineEdit>("attachUrl")->text().isEmpty(); }));
    const QUrl url(find<QLineEdit>("attachUrl")->text());
    auto* held = find<QListWidget>("heldStatements");
    std::array<QProcess, 2> requests;
    for (const auto& [request, first, second] : {std::tuple(requests.data(), "1", "2"), {&requests[1], "2", "1"}}) {
        request->setEnvironment({"MYSQL_HOST=" + url.host(), QString("MYSQL_TCP_PORT=%1").arg(url.port()),
                                 "MYSQL_USER=" + url.userName(), "MYSQL_PWD=" + url.password(),
                                 "MYSQL_DATABASE=" + url.path().mid(1)});
        const int before = held->count();
        request->start("/usr/bin/python3",
                       {QString::fromStdString(casePath("requests/shop.py")), "move", first, second});
        ASSERT_TRUE(until([&] { return held->count() > before; }));
    }
    EXPECT_TRUE(shows("traffic", "held"));

    for (const QString session : {"A", "B", "A", "B"}) {
        ASSERT_TRUE(until([&] { return !held->findItems(session + ":", Qt::MatchStartsWith).isEmpty(); }));
        clickRow("heldStatements", held->row(held->findItems(session + ":", Qt::MatchStartsWith).front()));
        const auto steps = document().recording().steps.size();
        press(Qt::Key_F10);
        ASSERT_TRUE(until([&] { return document().recording().steps.size() > steps; }));
    }
    EXPECT_TRUE(shows("headline", "different orders"));
    photograph("attach");
    ASSERT_TRUE(until([&] {
        press(Qt::Key_F5);
        return std::ranges::all_of(requests, [](const QProcess& each) { return each.state() == QProcess::NotRunning; });
    }));
    EXPECT_EQ(requests[0].exitCode() + requests[1].exitCode(), 1);

    press(Qt::Key_F7);
    EXPECT_EQ(awaitFixes().diagnosis.pattern, "opposite-order");
    EXPECT_TRUE(awaitFixes().provedAny());
}

} // namespace
} // namespace lockscope::test
