#include "tests/gui/window_fixture.h"

#include "ui/fix/fix_page.h"
#include "ui/views/timeline.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QSettings>
#include <QTabBar>
#include <QTest>
#include <QTextBrowser>
#include <QTimer>
#include <QToolButton>

namespace lockscope::test {
namespace {

void require(bool holds, const QString& what)
{
    if (!holds)
        throw std::runtime_error("never happened: " + what.toStdString());
}

QString textOf(const QWidget* widget)
{
    if (const auto* label = qobject_cast<const QLabel*>(widget))
        return label->text();
    if (const auto* pane = qobject_cast<const QTextBrowser*>(widget))
        return pane->toPlainText();
    if (const auto* plain = qobject_cast<const QPlainTextEdit*>(widget))
        return plain->toPlainText();
    QString text;
    if (const auto* view = qobject_cast<const QAbstractItemView*>(widget))
        for (int row = 0; row < view->model()->rowCount(); ++row)
            for (int column = 0; column < view->model()->columnCount(); ++column)
                text += view->model()->index(row, column).data().toString() + '|';
    for (const auto* label : widget->findChildren<QLabel*>())
        text += label->text() + '|';
    return text;
}

} // namespace

bool until(const std::function<bool()>& condition)
{
    return QTest::qWaitFor(condition, qEnvironmentVariableIsSet("LOCKSCOPE_SCREENSHOTS") ? 20'000 : 300'000);
}

void pasteInto(QWidget* dialog, const std::string& text)
{
    QApplication::clipboard()->setText(QString::fromStdString(text));
    QTest::keyClick(dialog->findChild<QPlainTextEdit*>(), Qt::Key_V, Qt::ControlModifier);
    QTest::mouseClick(dialog->findChild<QWidget*>("accept"), Qt::LeftButton);
}

void saveTo(QWidget* dialog, const QString& path)
{
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    name->setText(path);
    QTest::keyClick(name, Qt::Key_Return);
}

void Window::SetUp()
{
    QSettings().clear();
    launch();
}

void Window::launch(const std::optional<Server>& own)
{
    window.reset();
    window = std::make_unique<ui::MainWindow>(serverIds().at(0), own);
    window->resize(1366, 768);
    window->show();
    require(QTest::qWaitForWindowExposed(window.get(), 60'000), "the window shows");
    QApplication::setActiveWindow(window.get());
}

QWidget* Window::findVisible(const QString& name, QWidget* within)
{
    QWidget* found = nullptr;
    require(until([&] {
                for (auto* each : (within ? within : window.get())->findChildren<QWidget*>(name))
                    found = each->isVisible() ? each : found;
                return found != nullptr;
            }),
            name + " is visible");
    return found;
}

void Window::click(const QString& name, QWidget* within)
{
    auto* widget = find(name, within);
    // A widget that was just shown has no size until its layouts have run, and a click would miss it.
    constexpr int smallestTarget = 12;
    require(until([&] { return std::min(widget->width(), widget->height()) >= smallestTarget; }),
            name + " is laid out");
    QTest::mouseClick(widget, Qt::LeftButton);
}

void Window::clickTab(const QString& title)
{
    QCoreApplication::processEvents();
    for (auto* bar : window->findChildren<QTabBar*>())
        for (int i = 0; i < bar->count(); ++i)
            if (bar->isVisible() && bar->isTabVisible(i) && bar->tabText(i) == title)
                return QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(i).center());
    for (auto* button : window->findChildren<QToolButton*>())
        if (button->isVisible() && button->property("role") == "drawer" && button->text() == title)
            return button->isChecked() ? void() : QTest::mouseClick(button, Qt::LeftButton);
    require(false, "a tab " + title);
}

void Window::clickRow(const QString& view, int row)
{
    auto* list = find<QAbstractItemView>(view);
    require(until([&] { return row < list->model()->rowCount(); }), view + " has the row");
    const auto index = list->model()->index(row, 0);
    list->scrollTo(index);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(index).center());
}

void Window::clickPart(const QString& view, const std::string& description)
{
    auto* pictures = find<ui::PictureView>(view);
    require(until([&] { return pictures->picture() && !pictures->drawing(); }), view + " is drawn");
    const auto* target = findIf(pictures->picture()->targets,
                                [&](const ui::Target& each) { return contains(each.description, description); });
    require(target != nullptr, view + " shows " + QString::fromStdString(description));
    pictures->reveal(target->area);
    QTest::mouseClick(pictures->viewport(), Qt::LeftButton, {}, pictures->centreOf(*target));
}

void Window::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    // With no window manager, nobody else gives the window the keyboard.
    QApplication::setActiveWindow(window.get());
    QTest::keyClick(window->focusWidget() ? window->focusWidget() : window.get(), key, modifiers);
    require(until([&] { return !window->debugger().busy(); }), "the server settles");
}

void Window::withDialog(const std::function<void()>& open, const std::function<void(QWidget*)>& answer)
{
    bool answered = false;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        if (auto* dialog = QApplication::activeModalWidget(); dialog && dialog->isVisible()) {
            watch.stop();
            answer(dialog);
            answered = true;
        }
    });
    watch.start(10);
    open();
    require(until([&] { return answered; }), "a dialog");
}

void Window::openFile(const std::string& path)
{
    bool opened = false;
    const QObject context;
    for (auto* each : {&window->openCase().incidents, &window->openCase().replay})
        QObject::connect(each, &ui::Document::opened, &context, [&] { opened = true; });
    window->open({QString::fromStdString(path)});
    require(until([&] { return opened; }), "the file opens");
    awaitRecording();
}

void Window::openApplication(const std::string& name)
{
    QStringList paths;
    for (const auto* file : {"error.log.gz", "dump.sql.gz", "busy.log.gz"})
        paths << QString::fromStdString(casePath("apps/" + name + "/" + file));
    const auto& incidents = window->openCase().incidents;
    const auto before = incidents.recording().catalog;
    window->open(paths);
    require(until([&] {
                return incidents.recording().catalog != before && !incidents.recording().catalog->tables.empty();
            }),
            "the dump is read");
    find("noticeText")->parentWidget()->hide();
}

void Window::startScan(const QString& log)
{
    const QString example = LOCKSCOPE_CASES "/../../docs/examples/bank/";
    withDialog([&] { click("scanTile"); },
               [&](QWidget* dialog) {
                   QTest::keyClicks(find("scanLogs", dialog), example + log);
                   QTest::keyClicks(find("scanDump", dialog), example + "dump.sql");
                   photograph("scan-dialog", dialog);
                   click("startScan", dialog);
               });
}

void Window::openText(const QString& content)
{
    QFile file(folder.filePath("scenario.sql"));
    require(file.open(QIODevice::WriteOnly) && file.write(content.toUtf8()) > 0 && file.flush(), "the file is written");
    openFile(file.fileName().toStdString());
}

void Window::awaitRecording()
{
    require(until([&] { return !document().empty() && !window->debugger().busy(); }), "a recording shows");
}

const FixReport& Window::awaitFixes()
{
    auto* page = find<ui::FixPage>("fixPage");
    require(until([&] { return !page->search().running(); }), "the fixes are tested");
    return page->report();
}

void Window::pickFix(const std::string& id)
{
    auto* list = find<QListWidget>("fixList");
    const int row =
        list->model()
            ->match(list->model()->index(0, 0), Qt::UserRole, QString::fromStdString(id), 1, Qt::MatchExactly)
            .value(0)
            .row();
    if (list->isRowHidden(row))
        clickRow("fixList", list->row(list->findItems("Refuted (", Qt::MatchContains).at(0)));
    clickRow("fixList", row);
}

testing::AssertionResult Window::drawerShows(const QString& title, const QString& name, const QString& text)
{
    clickTab(title);
    return shows(name, text);
}

testing::AssertionResult Window::shows(const QString& name, const QString& text)
{
    if (until([&] { return textOf(find(name)).contains(text); }))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << name.toStdString() << " shows: " << textOf(find(name)).toStdString();
}

QStringList Window::stepStatuses()
{
    const auto* model = find<ui::Timeline>("timeline")->model();
    QStringList statuses;
    for (int row = 0; row < model->rowCount(); ++row)
        statuses << model->index(row, 0).data(ui::Timeline::StatusRole).toString();
    return statuses;
}

void Window::photograph(const QString& name, QWidget* dialog)
{
    const auto target = qEnvironmentVariable("LOCKSCOPE_SCREENSHOTS");
    if (target.isEmpty())
        return;
    for (const auto* ending : {".png", "-dark.png"}) {
        // Only for the eye: no assertion depends on this wait.
        QTest::qWait(400);
        (dialog ? dialog : window.get())->grab().save(target + '/' + name + ending);
        press(Qt::Key_T, Qt::ControlModifier);
    }
}

} // namespace lockscope::test

int main(int argc, char** argv)
{
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());

    qputenv("QT_QPA_PLATFORM", "xcb");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("lockscope");
    QApplication::setApplicationName("lockscope");
    return lockscope::test::runAllTests(argc, argv);
}
