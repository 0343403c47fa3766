#pragma once

#include "ui/render/qt_text.h"
#include "ui/widgets/style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTextBrowser>

class QProgressBar;
class QToolButton;

/// The small pieces that every panel is made of. A role is a look that style.qss names.
namespace lockscope::ui {

template <typename Widget>
Widget* withRole(Widget* widget, const char* role)
{
    widget->setProperty("role", role);
    return widget;
}

/// For a widget that may be in sight already.
void setRole(QWidget* widget, const char* role);

template <typename Object>
Object* named(Object* object, const QString& name)
{
    object->setObjectName(name);
    return object;
}

/// A wrapping label that never reads its text as HTML.
QLabel* makeLabel(const QString& text = {}, const char* role = "");
QPushButton* makeButton(const QString& text, const QObject* receiver, const std::function<void()>& clicked,
                        const char* role = "");
/// Follows the action, and is named after it.
QToolButton* makeActionButton(QAction* action, const char* role = "button");
/// A null widget stands for a stretch.
QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets);
QVBoxLayout* makeColumn(QWidget* parent, int margin, int spacing);
/// Fills `parent` with a scrolling page, and gives that page's layout. A screen reader says `name`.
QVBoxLayout* makeScrollingColumn(QWidget* parent, const QString& name, int margin, int spacing);
void clearLayout(QLayout* layout);
/// For a button or a menu, where `&` marks a shortcut.
QString withoutMnemonic(QString text);

/// Pieces of rich text. Their arguments are HTML already.
QString coloured(const QString& content, const QColor& colour);
QString codeHtml(const QString& content, int pixels = 12);

class Chip : public QWidget {
public:
    explicit Chip(const QString& text = {}, Tone tone = Tone::Neutral);

    /// Hides itself when the text is empty.
    void set(const QString& text, Tone tone);
    const QString& text() const { return m_text; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_text;
    Tone m_tone = Tone::Neutral;
};

/// Rich text that loads nothing and follows no link by itself.
class TextPane : public QTextBrowser {
public:
    TextPane();

    /// Keeps the place to which it was scrolled.
    void present(const QString& content);

private:
    QString m_content;
};

/// What a long job is doing, with a button to cancel it. Hidden until it is given something to say.
class ProgressRow : public QWidget {
    Q_OBJECT

public:
    ProgressRow();

    /// A negative fraction is unknown.
    void report(const QString& text, double fraction = -1);

Q_SIGNALS:
    void cancelled();

private:
    QLabel* m_text;
    QProgressBar* m_bar;
};

/// A message across the top of the window, which stays until it is closed or outdated.
class NoticeBar : public QFrame {
    Q_OBJECT

public:
    NoticeBar();

    void inform(const QString& text) { present(text, "notice"); }
    /// Hides a message that only informs.
    void dropNews() { setVisible(!isHidden() && property("role") == "error"); }
    void complain(const QString& text) { present(text, "error"); }

private:
    void present(const QString& text, const char* role);

    QLabel* m_text;
};

/// Asks before something that cannot be undone. The text is plain, and Cancel is the default.
bool confirmed(QWidget* parent, const QString& title, const QString& text, const QString& action);

} // namespace lockscope::ui
