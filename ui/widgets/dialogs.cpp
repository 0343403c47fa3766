#include "ui/widgets/dialogs.h"

#include "ui/widgets/parts.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QPlainTextEdit>

namespace lockscope::ui {

TextDialog::TextDialog(QWidget* parent, const QString& title, const QString& help, const QString& action)
    : QDialog(parent), m_help(named(makeLabel(help, "muted"), "dialogHelp")), m_texts(new QHBoxLayout),
      m_buttons(makeRow({nullptr, makeButton(tr("Cancel"), this, [this] { reject(); }),
                         named(makeButton(
                                   action, this, [this] { accept(); }, "primary"),
                               "accept")}))
{
    setWindowTitle(title);
    auto* column = makeColumn(this, 16, 10);
    column->addWidget(makeLabel(title, "heading"));
    column->addWidget(m_help);
    column->addLayout(m_texts, 1);
    column->addLayout(m_buttons);
    resize(900, 540);
}

QPlainTextEdit* TextDialog::addText(const QString& label, const QString& placeholder)
{
    auto* text = withRole(new QPlainTextEdit, "input");
    text->setFont(codeFont(12));
    text->setAccessibleName(label);
    text->setPlaceholderText(placeholder);
    text->setTabChangesFocus(true);
    auto* column = new QVBoxLayout;
    column->addWidget(makeLabel(label, "caption"));
    column->addWidget(text, 1);
    m_texts->addLayout(column, 1);
    if (m_texts->count() == 1)
        text->setFocus();
    return text;
}

void TextDialog::addWayOut(const QString& text, int result)
{
    addButton(makeButton(text, this, [this, result] { done(result); }));
}

void TextDialog::addButton(QWidget* button)
{
    m_buttons->insertWidget(m_buttons->count() - 3, button);
}

void TextDialog::setHelp(const QString& text)
{
    m_help->setText(text);
}

std::optional<SaveChoice> askWhereToSave(QWidget* parent, const QString& title, const QStringList& filters,
                                         bool offersMask)
{
    QFileDialog dialog(parent, title);
    // The platform's own dialog has no room for the switch.
    dialog.setOption(QFileDialog::DontUseNativeDialog, offersMask);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto useSuffixOf = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section(u'.', -1).chopped(1));
    };
    useSuffixOf(filters.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, useSuffixOf);
    QCheckBox mask(TextDialog::tr("Mask literals, keys, hosts and users"));
    if (auto* grid = qobject_cast<QGridLayout*>(dialog.layout()); grid && offersMask)
        grid->addWidget(named(&mask, "mask"), grid->rowCount(), 1);
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return SaveChoice{dialog.selectedFiles().value(0), mask.isChecked()};
}

} // namespace lockscope::ui
