#include "ui/fix/fix_list.h"

#include "ui/render/account.h"
#include "ui/widgets/parts.h"

#include <QKeyEvent>
#include <QStyledItemDelegate>

namespace lockscope::ui {

namespace {

/// The style wraps a title at the full width to measure it, and then inside its padding to paint it.
class WrappingDelegate : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QAbstractItemView* view) : QStyledItemDelegate(view), m_view(view) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        constexpr int padding = 40;
        auto inside = option;
        inside.rect = QRect(0, 0, m_view->viewport()->width() - padding, 1);
        return QStyledItemDelegate::sizeHint(inside, index);
    }

private:
    QAbstractItemView* m_view;
};

} // namespace

FixList::FixList()
{
    setItemDelegate(new WrappingDelegate(this));
    setObjectName("fixList");
    setAccessibleName(tr("Fixes"));
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    setResizeMode(Adjust);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    connect(this, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* now) {
        if (now && now->data(Qt::UserRole).isValid())
            Q_EMIT picked(now->data(Qt::UserRole).toString().toStdString());
    });
    connect(this, &QListWidget::clicked, this, [this](const QModelIndex& index) {
        if (index.row() == m_refutedLine)
            showRefuted(!m_showsRefuted);
    });
}

void FixList::addCaption(const QString& text)
{
    auto* caption = new QListWidgetItem(text, this);
    caption->setFlags(Qt::NoItemFlags);
    caption->setFont(textFont(12, QFont::DemiBold));
    caption->setForeground(theme().muted);
}

void FixList::addFix(const Fix& fix, bool current)
{
    auto* line = new QListWidgetItem(oneLine(fix.title, 160) + '\n' + verdictLabel(fix.verdict), this);
    line->setData(Qt::UserRole, qs(fix.id));
    if (current)
        setCurrentItem(line);
}

void FixList::present(const std::vector<Fix>& fixes, const std::string& pickedId, bool together)
{
    const QSignalBlocker quiet(this);
    clear();
    m_refutedLine = -1;
    int listed = 0;
    const bool proven = !fixes.empty() && passed(fixes.front().verdict);
    for (const auto& fix : fixes) {
        if (fix.verdict == Verdict::Refuted)
            continue;
        if (listed == 0 || (listed == 1 && proven && !together))
            addCaption(!proven ? tr("Not proven") : listed == 0 ? tr("Recommended") : tr("Other fixes"));
        addFix(fix, fix.id == pickedId);
        ++listed;
    }
    if (listed == std::ssize(fixes))
        return;
    m_refutedLine = count();
    addCaption({});
    item(m_refutedLine)->setFlags(Qt::ItemIsEnabled);
    for (const auto& fix : fixes)
        if (fix.verdict == Verdict::Refuted)
            addFix(fix, fix.id == pickedId);
    showRefuted(m_showsRefuted || currentRow() > m_refutedLine);
}

void FixList::showRefuted(bool shown)
{
    m_showsRefuted = shown;
    item(m_refutedLine)->setText((shown ? "▾  " : "▸  ") + tr("Refuted (%1)").arg(count() - m_refutedLine - 1));
    for (int line = m_refutedLine + 1; line < count(); ++line)
        setRowHidden(line, !shown);
}

void FixList::keyPressEvent(QKeyEvent* event)
{
    if (m_refutedLine >= 0 && currentRow() == m_refutedLine &&
        (event->key() == Qt::Key_Return || event->key() == Qt::Key_Space))
        return showRefuted(!m_showsRefuted);
    QListWidget::keyPressEvent(event);
}

} // namespace lockscope::ui
