#include "ui/widgets/cell_painter.h"

#include "ui/widgets/style.h"

#include <QPainter>

namespace lockscope::ui {

CellPainter::CellPainter(QObject* parent, int padding, bool ruled)
    : QStyledItemDelegate(parent), m_padding(padding), m_ruled(ruled)
{
}

void CellPainter::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    if (index.data(Qt::CheckStateRole).isValid())
        return QStyledItemDelegate::paint(painter, option, index);
    const auto& area = option.rect;
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(area, theme().tint(theme().accent, 0.14));
    if (m_ruled)
        painter->fillRect(area.left(), area.bottom(), area.width(), 1, theme().window);
    const auto font = index.data(Qt::FontRole);
    const auto colour = index.data(Qt::ForegroundRole);
    paintText(*painter, area.adjusted(m_padding, 0, -m_padding, m_ruled ? -1 : 0), index.data().toString(),
              font.isValid() ? font.value<QFont>() : option.font,
              colour.isValid() ? colour.value<QBrush>().color() : theme().text);
}

} // namespace lockscope::ui
