#include "ui/scan/finding_list.h"

#include "ui/render/sql_text.h"
#include "ui/widgets/parts.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace lockscope::ui {
namespace {

enum CardRole { IdRole = Qt::UserRole, CauseRole, WhereRole, StatementsRole, AssumesRole };

constexpr int codeLineHeight = 19;

class CardPainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        return {400, 98 + codeLineHeight * static_cast<int>(index.data(StatementsRole).toStringList().size())};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto area = QRectF(option.rect).adjusted(14.5, 4.5, -8.5, -4.5);
        const bool picked = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        paintBox(*painter, area, 10, picked ? theme().tint(theme().accent, 0.06) : theme().raised,
                 picked ? QPen(theme().accent, 2) : QPen(theme().border));
        QRectF line(area.left() + 50, area.top() + 11, area.width() - 64, 20);
        paintBadge(*painter, {area.left() + 12, line.top(), 28, 20}, QString::number(index.row() + 1), theme().danger,
                   theme());
        paintText(*painter, line, index.data(CauseRole).toString(), textFont(15, QFont::DemiBold), theme().text);
        line.translate(0, 23);
        paintText(*painter, line, index.data(WhereRole).toString(), textFont(12), theme().muted);
        line.translate(0, 3);
        const int columns = static_cast<int>(line.width() / textWidth("0", codeFont(12))) - 1;
        for (const auto& statement : index.data(StatementsRole).toStringList()) {
            line.translate(0, codeLineHeight);
            paintSql(*painter, line, fittedCode(statement, columns), codeFont(12), theme());
        }
        paintText(*painter, line.translated(0, 22), index.data(AssumesRole).toString(), textFont(12), theme().muted);
        painter->restore();
    }
};

} // namespace

FindingList::FindingList()
{
    setItemDelegate(new CardPainter(this));
    setAccessibleName(tr("Findings"));
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMouseTracking(true);
    viewport()->setCursor(Qt::PointingHandCursor);
    connect(this, &QListView::clicked, this, [this](const QModelIndex& index) { Q_EMIT opened(index.row()); });
    connect(this, &QListView::entered, this, [this](const QModelIndex& index) {
        // Scrolling to a card that is half in sight would move it from under the mouse.
        setAutoScroll(false);
        setCurrentIndex(index);
        setAutoScroll(true);
    });
}

void FindingList::present(const scan::Report& report)
{
    const auto current = currentIndex().data(IdRole).toString();
    const int scrolled = verticalScrollBar()->value();
    clear();
    for (const auto& finding : report.findings) {
        Strings where{join(finding.tables, ", "), tr("runs in the log: %1").arg(finding.runs).toStdString()};
        std::ranges::transform(finding.origins, std::back_inserter(where), &scan::Origin::text);
        QStringList statements;
        for (const auto& statement : finding.statements)
            statements << shortLine(statement);
        const auto assumptions = join(finding.assumptions, " ");
        auto* item = new QListWidgetItem(oneLine(finding.cause.title + ": " + where.front()), this);
        item->setData(IdRole, qs(finding.id));
        item->setData(CauseRole, oneLine(finding.cause.title));
        item->setData(WhereRole, oneLine(join(where, "  ·  ")));
        item->setData(StatementsRole, statements);
        item->setData(AssumesRole, oneLine(assumptions));
        item->setToolTip(plainTip(join(finding.cause.explanation, "\n\n") + "\n\n" + assumptions));
        if (count() == 1 || qs(finding.id) == current)
            setCurrentItem(item);
    }
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void FindingList::keyPressEvent(QKeyEvent* event)
{
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentRow() >= 0)
        Q_EMIT opened(currentRow());
    else
        QListWidget::keyPressEvent(event);
}

} // namespace lockscope::ui
