#include "core/base/model/wait_graph.h"
#include "core/present/resources/translations.h"
#include "tests/capture/live_server.h"
#include "tests/gui/window_fixture.h"
#include "ui/capture/capture_panel.h"
#include "ui/fix/fix_page.h"
#include "ui/scan/scan_page.h"
#include "ui/widgets/parts.h"

#include <QAbstractButton>
#include <QApplication>
#include <QBuffer>
#include <QHeaderView>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSvgGenerator>
#include <QTest>

namespace lockscope::test {
namespace {

/// Of a chip, in pixels.
constexpr int smallestLabel = 11;

double smallestType(const ui::PictureView& view)
{
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    QPainter painter(&generator);
    view.picture()->paint(painter, {ui::theme()});
    painter.end();
    static const QRegularExpression sizeOfText(R"re(<text[^>]* font-size="([\d.]+)")re");
    std::vector<double> sizes;
    for (const auto& match : sizeOfText.globalMatch(QString::fromUtf8(buffer.data())))
        sizes.push_back(match.captured(1).toDouble());
    return sizes.empty() ? 0 : std::ranges::min(sizes) * view.scale();
}

/// A fix's picture is its sheet with the tabs that turn it, and a scan's or a capture's is its list with what stands
/// beside it.
const QWidget& wholePicture(const QWidget& main)
{
    if (main.objectName() == "fixSheet")
        return *main.parentWidget()->parentWidget();
    return main.objectName() == "findings" || main.objectName() == "blockingTree" ? *main.parentWidget() : main;
}

/// Each screen is checked at three sizes; the smallest is 1920x1080 at 200%. The parameter is the language.
class Layout : public Window, public testing::WithParamInterface<std::string> {
protected:
    void SetUp() override
    {
        installTranslations(GetParam());
        Window::SetUp();
    }
    void TearDown() override
    {
        window.reset();
        installTranslations("en");
    }

    void checkPage(const QString& name, const QString& main)
    {
        for (const auto size : {QSize(1920, 1080), QSize(960, 540), QSize(1366, 768)}) {
            SCOPED_TRACE(fmt::format("{} at {}", name.toStdString(), size.width()));
            window->resize(size);
            auto* widget = find<QAbstractScrollArea>(main);
            auto* view = qobject_cast<ui::PictureView*>(widget);
            // A request for a new layout goes up by one parent in each pass.
            for (const QWidget* level = widget; level; level = level->parentWidget())
                QCoreApplication::processEvents();
            ASSERT_TRUE(
                until([&] { return window->size() == size && (!view || (view->picture() && !view->drawing())); }));
            const auto area = wholePicture(*widget).size();
            EXPECT_GE(2 * area.width() * area.height(), size.width() * size.height());
            RecordProperty(fmt::format("{}-{}", name.toStdString(), size.width()),
                           100 * area.width() * area.height() / (size.width() * size.height()));
            EXPECT_TRUE(main == "indexMap" || widget->horizontalScrollBar()->maximum() == 0)
                << "it is cut off at the side";
            EXPECT_GE(view ? smallestType(*view) : smallestLabel, smallestLabel);
            checkControls();
            photograph(QString("%1-%2-%3").arg(name, ui::qs(GetParam())).arg(size.width()));
        }
    }

    void checkPictures(const QString& name)
    {
        int key = Qt::Key_1;
        for (const auto* picture : {"lanes", "lockGraph", "indexMap"}) {
            press(static_cast<Qt::Key>(key++), Qt::AltModifier);
            checkPage(name + '-' + picture, picture);
        }
    }

    void checkControls()
    {
        for (const auto* each : window->findChildren<QWidget*>()) {
            if (!each->isVisible() || each->focusProxy() || qobject_cast<const QHeaderView*>(each))
                continue;
            const auto* button = qobject_cast<const QAbstractButton*>(each);
            const auto what = fmt::format("{} {}", each->metaObject()->className(), each->objectName().toStdString());
            if ((each->focusPolicy() & Qt::TabFocus) != 0) {
                EXPECT_FALSE(each->accessibleName().isEmpty() && (!button || button->text().isEmpty()))
                    << what << " has no name";
            }
            if (button) {
                EXPECT_GE(each->width(), each->sizeHint().width()) << what << " is cut off";
                EXPECT_NE(each->objectName(), "qt_toolbar_ext_button");
            }
        }
    }
};

TEST_P(Layout, OfTheFoundingIncidents)
{
    for (const auto* lesson : {"delayed-task", "duplicate-insert"}) {
        openFile(std::string("lesson:") + lesson);
        press(Qt::Key_F5);
        lesson == std::string("delayed-task") ? checkPictures(lesson) : checkPage(lesson, "lanes");
        press(Qt::Key_1, Qt::AltModifier);
    }
    press(Qt::Key_F7);
    awaitFixes();
    checkPage("duplicate-insert-fix", "fixSheet");
}

TEST_P(Layout, OfApplications)
{
    for (const auto* application : {"shop", "helpdesk"}) {
        openApplication(application);
        checkPage(QString(application) + "-kinds", "kinds");
        checkPictures(application);
    }
}

TEST_P(Layout, OfAScan)
{
    checkControls();
    startScan("query.log");
    ASSERT_TRUE(until([&] { return !find<ui::ScanPage>("scanPage")->running(); }));
    checkPage("scan", "findings");
}

TEST_P(Layout, OfARingOfThreeWithLongNamesAndKeys)
{
    const auto table = "subscription_renewal_attempts_by_customer_and_billing_period";
    const auto key = [](int row) { return fmt::format("'123e4567-e89b-12d3-a456-42661417400{}'", row); };
    std::string columns;
    std::string changes;
    for (int i = 0; i < 10; ++i) {
        columns +=
            fmt::format(", c{0} INT DEFAULT 0, KEY index_{1}_c{0} (c{0})", i, std::string_view(table).substr(0, 50));
        changes += fmt::format("{0}c{1} = c{1} + 1", i == 0 ? "" : ", ", i);
    }
    auto text = fmt::format("-- setup\nCREATE TABLE {0} (uuid CHAR(36) PRIMARY KEY{1});\nINSERT INTO {0} (uuid) VALUES "
                            "({2}), ({3}), ({4});\n"
                            "-- steps\nA: BEGIN;\nB: BEGIN;\nC: BEGIN;\n",
                            table, columns, key(0), key(1), key(2));
    for (int step = 0; step < 6; ++step)
        text += fmt::format("{}: UPDATE {} SET {} WHERE uuid = {};\n", "ABC"[step % 3], table, changes,
                            key((step + step / 3) % 3));
    openText(ui::qs(text));
    press(Qt::Key_F5);
    ASSERT_EQ(document().moment().kind, MomentKind::Deadlock);
    EXPECT_EQ(findCycle(document().frame().waits).size(), 3U);
    checkPictures("ring");
}

TEST_P(Layout, OfAPileUpOfFifty)
{
    Shop shop(sharedServer().observer);
    shop.client({"BEGIN", Shop::pay(10), "SELECT * FROM entry"});
    for (int i = 0; i < 50; ++i)
        shop.block(shop.client(), Shop::pay(10));
    window->findChild<ui::CapturePanel*>()->start(shop.server, folder.filePath("live.lockscope").toStdString());
    ASSERT_TRUE(until([&] { return document().moment().waiters == 50; }));
    checkPage("pile-up", "blockingTree");
    checkPictures("pile-up");
    window.reset();
}

INSTANTIATE_TEST_SUITE_P(, Layout, testing::Values("en", "zh_CN"), testNameFor);

} // namespace
} // namespace lockscope::test
