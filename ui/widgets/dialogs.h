#pragma once

#include <QDialog>

#include <optional>

class QHBoxLayout;
class QLabel;
class QPlainTextEdit;

namespace lockscope::ui {

/// Asks for one or more long texts, side by side.
class TextDialog : public QDialog {
    Q_OBJECT

public:
    TextDialog(QWidget* parent, const QString& title, const QString& help, const QString& action);

    QPlainTextEdit* addText(const QString& label, const QString& placeholder);
    /// A button that closes the dialog with a result of its own.
    void addWayOut(const QString& text, int result);

    void addButton(QWidget* button);
    void setHelp(const QString& text);

private:
    QLabel* m_help;
    QHBoxLayout* m_texts;
    QHBoxLayout* m_buttons;
};

struct SaveChoice {
    QString path;
    bool masked = false;
};

/// Each filter names one extension, which a name without one gets.
std::optional<SaveChoice> askWhereToSave(QWidget* parent, const QString& title, const QStringList& filters,
                                         bool offersMask);

} // namespace lockscope::ui
