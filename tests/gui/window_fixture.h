#pragma once

#include "tests/support/support.h"
#include "ui/views/picture_view.h"
#include "ui/window/main_window.h"

#include <QTemporaryDir>

namespace lockscope::test {

/// Runs the event loop until the condition holds. The limit only keeps a broken test from hanging.
[[nodiscard]] bool until(const std::function<bool()>& condition);

/// Answers a dialog that asks for a text.
void pasteInto(QWidget* dialog, const std::string& text);
/// Answers a dialog that asks for a file's name.
void saveTo(QWidget* dialog, const QString& path);

/// The real main window, used as a person would: with the mouse and the keyboard.
class Window : public testing::Test {
protected:
    void SetUp() override;
    void launch(const std::optional<Server>& own = std::nullopt);

    /// Waits for it to be visible, and throws if it never is.
    template <typename Widget = QWidget>
    Widget* find(const QString& name, QWidget* within = nullptr)
    {
        return static_cast<Widget*>(findVisible(name, within));
    }
    QWidget* findVisible(const QString& name, QWidget* within);

    void click(const QString& name, QWidget* within = nullptr);
    /// Or opens the page of the drawer that has this title.
    void clickTab(const QString& title);
    void clickRow(const QString& view, int row);
    /// Clicks the first part of a picture whose description holds this text.
    void clickPart(const QString& view, const std::string& description);
    /// Presses a key, and waits until the server has done what that asked for.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Calls `open`, and `answer` once that has brought up a dialog.
    void withDialog(const std::function<void()>& open, const std::function<void(QWidget*)>& answer);
    void openFile(const std::string& path);
    /// Its error log, with its dump and its query log.
    void openApplication(const std::string& name);
    /// From the start page: a log of the manual's example, with its dump.
    void startScan(const QString& log);
    void openText(const QString& content);
    void awaitRecording();
    const FixReport& awaitFixes();
    void pickFix(const std::string& id);

    /// Whether the widget comes to show this text: a label, a text pane or a table.
    testing::AssertionResult shows(const QString& name, const QString& text);
    testing::AssertionResult drawerShows(const QString& title, const QString& name, const QString& text);
    QStringList stepStatuses();
    ui::Document& document() { return window->document(); }
    /// Saves the window in both themes, if LOCKSCOPE_SCREENSHOTS names a folder.
    void photograph(const QString& name, QWidget* dialog = nullptr);

    QTemporaryDir folder;
    std::unique_ptr<ui::MainWindow> window;
};

} // namespace lockscope::test
