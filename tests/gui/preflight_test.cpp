#include "tests/gui/window_fixture.h"
#include "ui/preflight/preflight_page.h"
#include <QTest>

namespace lockscope::test {
namespace {

TEST_F(Window, ShowsWhatAStatementAndAMigrationWouldLock)
{
    Strings rows;
    for (int id = 1; id <= 9000; ++id)
        rows.push_back(fmt::format("({}, 0)", id));
    QFile dump(folder.filePath("dump.sql"));
    ASSERT_TRUE(dump.open(QIODevice::WriteOnly));
    dump.write(
        fmt::format("CREATE TABLE orders (id INT PRIMARY KEY, paid INT NOT NULL);\nINSERT INTO orders VALUES {};\n",
                    join(rows, ","))
            .c_str());
    dump.close();

    click("preflightTile");
    click("checkStatement");
    EXPECT_TRUE(shows("noticeText", "Name a dump"));
    find("noticeText")->parentWidget()->hide();
    QTest::keyClicks(
        find("preflightScript"),
        "UPDATE orders SET paid = 1 WHERE id BETWEEN 4000 AND 7000; ALTER TABLE orders MODIFY paid BIGINT");
    QTest::keyClicks(find("sourceDump"), dump.fileName());
    click("checkStatement");
    EXPECT_TRUE(shows("preflightHeadline", "Writes to the table stop"));
    clickRow("preflightStatements", 0);
    EXPECT_TRUE(shows("preflightHeadline", "to change 3,001 rows"));
    EXPECT_TRUE(shows("preflightSheet", "Run it in chunks"));
    find("preflightMap");
    photograph("preflight");

    const auto& range = find<ui::PreflightPage>("preflightPage")->answer().statements.at(0).range.value();
    EXPECT_EQ(mapped(range.locks, [](const Lock& lock) { return lock.key.fields.at(0).value(); }),
              (Strings{"4000", "4001", "6000", "6999", "7000"}));
}

TEST_F(Window, StepIntoShowsTheLockOfAnAlterThatCopiesItsTable)
{
    openText("-- setup\nCREATE TABLE t (id INT PRIMARY KEY, n INT);\nINSERT INTO t VALUES (1, 1);\n-- steps\nA: ALTER "
             "TABLE t MODIFY n BIGINT;\n");
    press(Qt::Key_F11);
    EXPECT_TRUE(shows("headline", "no session can write to t"));
    photograph("into-alter");
    press(Qt::Key_F11);
    EXPECT_EQ(document().recording().steps.at(0).status, StepStatus::Done);
}

} // namespace
} // namespace lockscope::test
