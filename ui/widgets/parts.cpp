#include "ui/widgets/parts.h"

#include <QAction>
#include <QMessageBox>
#include <QPainter>
#include <QProgressBar>
#include <QScrollArea>
#include <QScrollBar>
#include <QStyle>
#include <QToolButton>
#include <QtMath>

namespace lockscope::ui {

void setRole(QWidget* widget, const char* role)
{
    withRole(widget, role);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

QLabel* makeLabel(const QString& text, const char* role)
{
    auto* label = withRole(new QLabel, role);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    // A long word must not widen the window.
    label->setMinimumWidth(20);
    return label;
}

QPushButton* makeButton(const QString& text, const QObject* receiver, const std::function<void()>& clicked,
                        const char* role)
{
    auto* button = withRole(new QPushButton(text), role);
    button->setCursor(Qt::PointingHandCursor);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, receiver, clicked);
    return button;
}

QToolButton* makeActionButton(QAction* action, const char* role)
{
    auto* button = named(withRole(new QToolButton, role), action->objectName() + "Button");
    button->setDefaultAction(action);
    button->setCursor(Qt::PointingHandCursor);
    button->setFocusPolicy(Qt::TabFocus);
    // An icon's colour would be lost on a filled button.
    button->setToolButtonStyle(role == std::string_view("button") ? Qt::ToolButtonTextBesideIcon
                                                                  : Qt::ToolButtonTextOnly);
    QObject::connect(action, &QAction::visibleChanged, button,
                     [action, button] { button->setVisible(action->isVisible()); });
    return button;
}

QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    for (auto* widget : widgets) {
        if (widget)
            row->addWidget(widget, qobject_cast<QLabel*>(widget) && !has(widgets, nullptr) ? 1 : 0);
        else
            row->addStretch(1);
    }
    return row;
}

QVBoxLayout* makeColumn(QWidget* parent, int margin, int spacing)
{
    auto* column = new QVBoxLayout(parent);
    column->setContentsMargins(margin, margin, margin, margin);
    column->setSpacing(spacing);
    return column;
}

QVBoxLayout* makeScrollingColumn(QWidget* parent, const QString& name, int margin, int spacing)
{
    auto* area = new QScrollArea;
    area->setAccessibleName(name);
    area->setWidgetResizable(true);
    area->setWidget(new QWidget);
    makeColumn(parent, 0, 0)->addWidget(area);
    return makeColumn(area->widget(), margin, spacing);
}

void clearLayout(QLayout* layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (auto* widget = item->widget()) {
            // One of its own buttons may have asked for this.
            widget->hide();
            widget->deleteLater();
        } else if (item->layout()) {
            clearLayout(item->layout());
        }
    }
}

QString withoutMnemonic(QString text)
{
    return text.replace(u'&', "&&");
}

QString coloured(const QString& content, const QColor& colour)
{
    return "<span style='color:" + colour.name() + "'>" + content + "</span>";
}

QString codeHtml(const QString& content, int pixels)
{
    return "<span style=\"font-family:'DejaVu Sans Mono',monospace; font-size:" + QString::number(pixels) +
           "px; white-space:pre-wrap\">" + content + "</span>";
}

Chip::Chip(const QString& text, Tone tone)
{
    set(text, tone);
}

void Chip::set(const QString& text, Tone tone)
{
    m_text = text;
    m_tone = tone;
    setAccessibleName(text);
    setFixedSize(qCeil(chipWidth(text)), 20);
    if (parentWidget())
        setHidden(text.isEmpty());
    update();
}

void Chip::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!m_text.isEmpty())
        paintChip(painter, rect(), m_text, theme().of(m_tone), theme());
}

TextPane::TextPane()
{
    setOpenLinks(false);
    setUndoRedoEnabled(false);
    // A bar that came and went would have every new text laid out three times. Disabled, it is blank.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setEnabled(false);
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this](int, int most) { verticalScrollBar()->setEnabled(most > 0); });
    document()->setDocumentMargin(12);
}

void TextPane::present(const QString& content)
{
    if (content == std::exchange(m_content, content))
        return;
    const int place = verticalScrollBar()->value();
    setHtml(content);
    verticalScrollBar()->setValue(place);
}

ProgressRow::ProgressRow() : m_text(makeLabel({}, "muted")), m_bar(new QProgressBar)
{
    m_bar->setTextVisible(false);
    m_bar->setAccessibleName(tr("Progress"));
    auto* column = makeColumn(this, 0, 5);
    column->addLayout(
        makeRow({m_text, named(makeButton(tr("Cancel"), this, [this] { Q_EMIT cancelled(); }), "cancel")}));
    column->addWidget(m_bar);
    hide();
}

void ProgressRow::report(const QString& text, double fraction)
{
    constexpr int steps = 1000;
    m_text->setText(text);
    m_bar->setRange(0, fraction < 0 ? 0 : steps);
    m_bar->setValue(qRound(fraction * steps));
    show();
}

NoticeBar::NoticeBar() : m_text(named(makeLabel(), "noticeText"))
{
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* close = new QToolButton;
    close->setIcon(icon("close"));
    close->setAccessibleName(tr("Close the message"));
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    setLayout(makeRow({m_text, close}));
    layout()->setContentsMargins(16, 6, 8, 6);
    hide();
}

void NoticeBar::present(const QString& text, const char* role)
{
    setRole(this, role);
    m_text->setText(text.left(2000));
    show();
}

bool confirmed(QWidget* parent, const QString& title, const QString& text, const QString& action)
{
    QMessageBox box(QMessageBox::NoIcon, title, text, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    const auto* confirm = named(box.addButton(action, QMessageBox::AcceptRole), "confirm");
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == confirm;
}

} // namespace lockscope::ui
