#include "ui/incidents/kind_list.h"

#include "core/fix/advice/triage.h"
#include "ui/incidents/trend_charts.h"
#include "ui/render/account.h"
#include "ui/render/sql_text.h"
#include "ui/widgets/parts.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace lockscope::ui {

struct KindCard {
    std::size_t count = 0;
    int percent = 0;
    QString cause;
    QString where;
    QStringList statements;
    QList<double> trend;
    QString verdict;
    Tone tone = Tone::Neutral;
};

class KindList::Model : public QAbstractListModel {
public:
    Model(const Case& open, QObject* parent) : QAbstractListModel(parent), m_case(open) {}

    void reset(const Strings& periods)
    {
        beginResetModel();
        m_recording = m_case.incidents.shared();
        m_periods = periods;
        m_cards.clear();
        m_total = 0;
        for (const auto& group : m_recording->groups)
            m_total += group.count;
        // All trends have one scale, on which the most frequent kind fills the height.
        m_peak = 1;
        for (std::size_t i = 0; i < std::min<std::size_t>(m_recording->groups.size(), 20); ++i)
            for (const double count : countsByPeriod(m_recording->groups[i], periods))
                m_peak = std::max(m_peak, count);
        endResetModel();
    }

    double peak() const { return m_peak; }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() || !m_recording ? 0 : static_cast<int>(m_recording->groups.size());
    }

    /// Made only once it is in sight, since a log can have thousands of kinds.
    const KindCard& card(int row) const
    {
        if (!m_cards.contains(row))
            m_cards[row] = makeCard(m_recording->groups.at(static_cast<std::size_t>(row)));
        return m_cards[row];
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
            return {};
        const auto& shown = card(index.row());
        const auto text = QStringList{QString::number(shown.count), shown.cause, shown.where,
                                      shown.statements.join('\n'), shown.verdict}
                              .join('\n');
        return role == Qt::ToolTipRole ? plainTip(trim(text.toStdString())) : text;
    }

private:
    KindCard makeCard(const DeadlockGroup& group) const
    {
        KindCard card{.count = group.count,
                      .percent = qRound(100.0 * static_cast<double>(group.count) / static_cast<double>(m_total)),
                      .cause = qs(group.pattern),
                      .where = oneLine(join(group.tables, ", ")),
                      .trend = countsByPeriod(group, m_periods)};
        if (!group.firstSeen.empty())
            card.where += "  ·  " + qs(whenSeen(group));
        if (const auto& earlier = m_case.earlierKinds())
            card.where.prepend((isAmong(group, *earlier) ? KindList::tr("Remaining") : KindList::tr("NEW")) + "  ·  ");
        auto statements = group.statements;
        if (!group.examples.empty()) {
            const auto& example = m_recording->deadlocks.at(static_cast<std::size_t>(group.examples.front()));
            card.cause = oneLine(diagnose(example, *m_recording->catalog).title);
            statements = mapped(example.transactions, &Transaction::sql);
            if (const auto* finding = findingFor(m_case.findings(), *m_recording, group.examples.front())) {
                card.cause =
                    finding->report.diagnosis.title.empty() ? card.cause : oneLine(finding->report.diagnosis.title);
                card.verdict = !finding->recommended()                   ? KindList::tr("reproduced")
                               : finding->recommended()->assumes.empty() ? KindList::tr("✓ proven fix")
                                                                         : KindList::tr("✓ conditional fix");
                card.tone = finding->recommended() ? Tone::Good : Tone::Accent;
            }
        }
        for (const auto& statement : statements)
            card.statements << shortLine(statement);
        return card;
    }

    const Case& m_case;
    std::shared_ptr<const Recording> m_recording;
    Strings m_periods;
    std::size_t m_total = 0;
    double m_peak = 1;
    mutable std::map<int, KindCard> m_cards;
};

class KindList::Painter : public QStyledItemDelegate {
public:
    explicit Painter(Model* model) : QStyledItemDelegate(model), m_model(model) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {400, 116}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto& card = m_model->card(index.row());
        const auto colour = kindColour(static_cast<std::size_t>(index.row()));
        const auto area = QRectF(option.rect).adjusted(14.5, 4.5, -14.5, -4.5);
        const bool picked = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        paintBox(*painter, area, 10, picked ? theme().tint(theme().accent, 0.06) : theme().raised,
                 picked ? QPen(theme().accent, 2) : QPen(theme().border));
        paintText(*painter, {area.left(), area.top() + 18, 120, 40}, QString::number(card.count),
                  textFont(30, QFont::Bold), theme().text, Qt::AlignHCenter);
        paintText(*painter, {area.left(), area.top() + 60, 120, 18}, KindList::tr("%1% of all").arg(card.percent),
                  textFont(12), theme().muted, Qt::AlignHCenter);
        const double trendWidth = card.trend.size() > 1 ? 200 : 0;
        paintTrend(*painter, {area.right() - trendWidth - 16, area.top() + 42, trendWidth, 48}, card.trend, colour);
        if (const double width = chipWidth(card.verdict); !card.verdict.isEmpty())
            paintChip(*painter, {area.right() - width - 14, area.top() + 11, width, 20}, card.verdict,
                      theme().of(card.tone), theme());
        QRectF line(area.left() + 124, area.top() + 11, area.width() - 260, 20);
        paintBadge(*painter, {line.left(), line.top(), 28, 20}, QString::number(index.row() + 1), colour, theme());
        paintText(*painter, line.adjusted(36, 0, 0, 0), card.cause, textFont(15, QFont::DemiBold), theme().text);
        line.setRight(area.right() - trendWidth - 32);
        paintText(*painter, line.translated(0, 24), card.where, textFont(12), theme().muted);
        const int columns = static_cast<int>(line.width() / textWidth("0", codeFont(12))) - 1;
        for (int i = 0; i < std::min<qsizetype>(card.statements.size(), 2); ++i) {
            const auto more =
                i == 1 && card.statements.size() > 2 ? QString("  (+%1)").arg(card.statements.size() - 2) : QString();
            paintSql(*painter, line.translated(0, 47 + 19 * i), fittedCode(card.statements[i] + more, columns),
                     codeFont(12), theme());
        }
        painter->restore();
    }

private:
    void paintTrend(QPainter& painter, const QRectF& area, const QList<double>& counts, const QColor& colour) const
    {
        if (area.isEmpty())
            return;
        const double step = area.width() / static_cast<double>(counts.size());
        painter.fillRect(QRectF(area.bottomLeft(), QSizeF(area.width(), 1)), theme().border);
        for (int i = 0; i < counts.size(); ++i) {
            const double height =
                counts[i] == 0 ? 0 : std::max(2.0, area.height() * std::min(1.0, counts[i] / m_model->peak()));
            painter.fillRect(
                QRectF(area.left() + i * step, area.bottom() - height, std::min(24.0, step * 0.75), height), colour);
        }
    }

    const Model* m_model;
};

KindList::KindList(Case& open) : m_model(new Model(open, this))
{
    setModel(m_model);
    setItemDelegate(new Painter(m_model));
    setAccessibleName(tr("Kinds of deadlock"));
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListView::clicked, this, [this](const QModelIndex& index) { Q_EMIT kindPicked(index.row()); });
    connect(this, &QListView::doubleClicked, this, &KindList::kindOpened);
}

void KindList::refresh(const Strings& periods)
{
    const int row = currentIndex().row();
    m_model->reset(periods);
    setCurrentIndex(m_model->index(row));
}

void KindList::keyPressEvent(QKeyEvent* event)
{
    const int before = currentIndex().row();
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        Q_EMIT kindOpened();
        return;
    }
    QListView::keyPressEvent(event);
    if (const int row = currentIndex().row(); row >= 0 && row != before)
        Q_EMIT kindPicked(row);
}

} // namespace lockscope::ui
