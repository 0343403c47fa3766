#include "core/present/outline/lanes.h"
#include "core/present/resources/tracks.h"
#include "tests/gui/window_fixture.h"

#include <QLabel>
#include <QTest>

namespace lockscope::test {
namespace {

class Course : public Window {
protected:
    void awaitLesson(std::size_t number)
    {
        ASSERT_TRUE(until([&] {
            return window->windowTitle().startsWith(QString("%1/").arg(number)) && !document().empty() &&
                   !document().recording().finished && !window->debugger().busy();
        }));
    }
};

TEST_F(Course, TheHourForDevelopersIsTaughtWithARemoteControlAndResumed)
{
    const auto track = readTrack("track:developers");
    EXPECT_EQ(track.minutes, 60);
    if (const int width = qEnvironmentVariableIntValue("LOCKSCOPE_SCREEN_WIDTH"); width > 0)
        window->resize(width, width * 9 / 16);
    photograph("start");
    click("track:developers");
    awaitLesson(1);
    press(Qt::Key_F9);
    press(Qt::Key_F4);
    for (std::size_t lesson = 1; lesson <= track.lessons.size(); ++lesson) {
        awaitLesson(lesson);
        while (!document().recording().finished || !document().atLast()) {
            press(Qt::Key_PageDown);
            if (const auto shots = qEnvironmentVariable("LOCKSCOPE_SCREENSHOTS"); !shots.isEmpty()) {
                QTest::qWait(120);
                window->grab().save(QString("%1/course-%2-%3.png")
                                        .arg(shots)
                                        .arg(lesson, 2, 10, QChar('0'))
                                        .arg(document().position(), 2, 10, QChar('0')));
            }
        }
        EXPECT_FALSE(find<QLabel>("headline")->text().isEmpty());
        if (lesson < track.lessons.size())
            press(Qt::Key_PageDown);
    }

    launch();
    EXPECT_EQ(find("track:developers")->findChildren<QWidget*>().front()->accessibleName().toStdString(),
              "Go on with lesson 12 of 12");
    click("track:developers");
    awaitLesson(12);
}

TEST_F(Course, LanesKeepTheColumnsThatWillMatterInTheirPlaces)
{
    click("incident:delayed-task");
    awaitRecording();
    std::set<Strings> layouts;
    for (int step = 1; step <= 6; ++step) {
        press(Qt::Key_F10);
        const auto& recording = document().recording();
        const auto columns = buildLanes(recording, document().position()).columns;
        layouts.insert(mapped(columns, [&](const Lanes::Column& each) {
            return fmt::format("{} {} {}", each.lock.index, columnName(each, *recording.catalog), each.tracks);
        }));
        EXPECT_EQ(std::ranges::any_of(columns, &Lanes::Column::onCycle), step == 6);
        if (step == 4)
            photograph("stable-lanes");
    }
    EXPECT_EQ(layouts.size(), 1U);
    EXPECT_PRED2(contains, join(*layouts.begin(), "|"), "619364");
}

TEST_F(Course, ADocumentHasEveryStepWhereverTheDebuggerStands)
{
    click("lesson:opposite-order");
    awaitRecording();
    const auto path = folder.filePath("lesson.md");
    withDialog([&] { press(Qt::Key_E, Qt::ControlModifier); }, [&](QWidget* dialog) { saveTo(dialog, path); });
    EXPECT_TRUE(shows("noticeText", "Exported"));
    QFile file(path);
    ASSERT_TRUE(file.open(QIODevice::ReadOnly));
    const auto text = file.readAll().toStdString();
    for (const auto* part : {"\nGoal: ", "The server rolls back", "\nTakeaway: "})
        EXPECT_PRED2(contains, text, part);
}

TEST_F(Course, AConsoleTakesSeveralStatementsOnALine)
{
    click("emptyConsolesTile");
    EXPECT_TRUE(shows("headline", "The database is empty"));
    find("console:A")->setFocus();
    QTest::keyClicks(find("console:A"), "begin; select ';'; select 6 * 7");
    press(Qt::Key_Return);
    EXPECT_TRUE(shows("consoleAnswer", "(42)"));
    EXPECT_EQ(document().recording().steps.size(), 3U);
}

} // namespace
} // namespace lockscope::test
