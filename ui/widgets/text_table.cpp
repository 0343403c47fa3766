#include "ui/widgets/text_table.h"

#include "ui/widgets/parts.h"

#include "ui/widgets/cell_painter.h"
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace lockscope::ui {

class TextTable::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Says whether the columns are new. With the same ones, the view keeps its header and its place.
    bool replace(const QStringList& columns, int rows, LineAt lineAt)
    {
        const bool renewed = columns != m_columns;
        const int before = m_rows;
        if (renewed)
            beginResetModel();
        else if (rows < before)
            beginRemoveRows({}, rows, before - 1);
        else if (rows > before)
            beginInsertRows({}, before, rows - 1);
        m_columns = columns;
        m_rows = rows;
        m_lineAt = std::move(lineAt);
        forget();
        if (renewed)
            endResetModel();
        else if (rows < before)
            endRemoveRows();
        else if (rows > before)
            endInsertRows();
        if (rows > 0 && !columns.isEmpty())
            Q_EMIT dataChanged(index(0, 0), index(rows - 1, columnCount() - 1));
        return renewed;
    }

    void forget() { m_cachedRow = -1; }

    const Line& line(int row) const
    {
        if (std::exchange(m_cachedRow, row) != row)
            m_cached = m_lineAt(row);
        return m_cached;
    }

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_columns.value(section) : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid())
            return {};
        const auto& shown = line(index.row());
        const bool accented = index.column() == 0 && shown.accent.isValid();
        switch (role) {
        case Qt::DisplayRole: return shown.cells.value(index.column());
        case Qt::ToolTipRole:
            return plainTip(shown.tip ? shown.tip() : shown.cells.value(index.column()).toStdString());
        case Qt::ForegroundRole: return accented ? shown.accent : shown.muted ? theme().muted : theme().text;
        case Qt::FontRole: return textFont(12, shown.bold || accented ? QFont::DemiBold : QFont::Normal);
        default: return {};
        }
    }

private:
    QStringList m_columns;
    int m_rows = 0;
    LineAt m_lineAt;
    mutable int m_cachedRow = -1;
    mutable Line m_cached;
};

TextTable::TextTable() : m_model(new Model(this))
{
    setModel(m_model);
    setItemDelegate(new CellPainter(this, 9, true));
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(24);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setStretchLastSection(true);
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) { Q_EMIT rowPicked(index.row()); });
}

void TextTable::present(const QStringList& columns, int rows, LineAt lineAt)
{
    selectionModel()->clear();
    const bool renewed = m_model->replace(columns, rows, std::move(lineAt));
    // Asking the style for each cell's size would take longer than a frame.
    constexpr int sampledRows = 30;
    const auto widthOf = [font = textFont(13, QFont::DemiBold)](const QString& text) {
        constexpr int widestCell = 80;
        return static_cast<int>(textWidth(text.left(widestCell), font));
    };
    auto widths = mapped(columns, widthOf);
    for (int row = 0; row < std::min(rows, sampledRows); ++row)
        for (std::size_t i = 0; i < widths.size(); ++i)
            widths[i] = std::max(widths[i], widthOf(m_model->line(row).cells.value(static_cast<int>(i))));
    // While they fit, columns only grow, so that they do not jump from frame to frame.
    const bool mayShrink = renewed || rows == 0 || horizontalScrollBar()->maximum() > 0;
    for (int i = 0; i < std::ssize(widths); ++i)
        if (const int width = std::min(widths[static_cast<std::size_t>(i)] + 21, 380);
            mayShrink || width > columnWidth(i))
            setColumnWidth(i, width);
    viewport()->update();
}

void TextTable::present(const ResultSet& result, const std::vector<bool>& marked)
{
    QStringList columns;
    for (const auto& column : result.columns)
        columns << oneLine(column);
    present(columns, static_cast<int>(result.rows.size()), [rows = result.rows, marked](int position) {
        const auto row = static_cast<std::size_t>(position);
        Line line;
        for (const auto& value : rows[row])
            line.cells << (value ? printable(elide(*value, 1000)) : "NULL");
        line.bold = row < marked.size() && marked[row];
        if (line.bold)
            line.background = theme().tint(theme().warning);
        return line;
    });
}

void TextTable::restyle()
{
    m_model->forget();
    if (!hasFocus())
        clearSelection();
    viewport()->update();
}

void TextTable::setPlaceholder(const QString& text)
{
    m_placeholder = text;
    viewport()->update();
}

void TextTable::paintEvent(QPaintEvent* event)
{
    QPainter painter(viewport());
    // A style sheet makes the cells ignore the model's backgrounds.
    for (int row = rowAt(0); row >= 0 && row < m_model->rowCount() && rowViewportPosition(row) < height(); ++row)
        if (const auto colour = m_model->line(row).background; colour.isValid())
            painter.fillRect(0, rowViewportPosition(row), width(), rowHeight(row), colour);
    painter.setPen(theme().muted);
    if (m_model->rowCount() == 0)
        painter.drawText(viewport()->rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
    painter.end();
    QTableView::paintEvent(event);
}

void TextTable::keyPressEvent(QKeyEvent* event)
{
    const int before = currentIndex().row();
    if (event->matches(QKeySequence::Copy) && before >= 0)
        return QApplication::clipboard()->setText(spreadsheetRow(m_model->line(before).cells));
    QTableView::keyPressEvent(event);
    const int row = currentIndex().row();
    if (row >= 0 && (row != before || event->key() == Qt::Key_Return || event->key() == Qt::Key_Space))
        Q_EMIT rowPicked(row);
}

} // namespace lockscope::ui
