#pragma once

#include <QStyledItemDelegate>

namespace lockscope::ui {

/// Paints a cell of plain text itself, several times faster than the style sheet does.
class CellPainter : public QStyledItemDelegate {
public:
    /// With `ruled`, a line runs under each row.
    CellPainter(QObject* parent, int padding, bool ruled);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    int m_padding;
    bool m_ruled;
};

} // namespace lockscope::ui
