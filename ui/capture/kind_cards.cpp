#include "ui/capture/kind_cards.h"

#include "core/fix/advice/diagnosis.h"
#include "core/sql/literal.h"
#include "ui/widgets/parts.h"

#include <QDateTime>
#include <QPainter>

namespace lockscope::ui {
namespace {

constexpr int mostCards = 3;
constexpr int trendSlots = 20;

/// The counts of the minutes, hours or days up to `last`, which is a key of `byTime`.
std::vector<std::size_t> trendOf(const DeadlockGroup& group, const std::string& last)
{
    const auto format = QString("yyyy-MM-dd HH:mm").left(std::ssize(last));
    const qint64 seconds = format.endsWith('m') ? 60 : format.endsWith('H') ? 3600 : 86'400;
    auto end = QDateTime::fromString(qs(last), format);
    end.setTimeSpec(Qt::UTC);
    std::vector<std::size_t> counts;
    for (int back = trendSlots - 1; back >= 0; --back) {
        const auto slot = group.byTime.find(end.addSecs(-back * seconds).toString(format).toStdString());
        counts.push_back(slot == group.byTime.end() ? 0 : slot->second);
    }
    return counts;
}

/// The one of which most statements were seen with their values, and of those the newest; -1 for none.
int bestExampleOf(const DeadlockGroup& group, const Recording& recording)
{
    constexpr std::size_t mostExamined = 20;
    int best = -1;
    std::ptrdiff_t mostSeen = -1;
    for (auto i = group.examples.size() - std::min(group.examples.size(), mostExamined); i < group.examples.size();
         ++i) {
        std::ptrdiff_t seen = 0;
        for (const auto& member : recording.deadlocks.at(static_cast<std::size_t>(group.examples[i])).transactions)
            seen += std::ranges::count_if(member.earlierStatements, std::not_fn(sql::isTemplate));
        if (seen >= mostSeen)
            std::tie(best, mostSeen) = std::pair(group.examples[i], seen);
    }
    return best;
}

} // namespace

class TrendBars : public QWidget {
public:
    TrendBars() { setFixedSize(4 * trendSlots, 22); }

    void present(const std::vector<std::size_t>& counts)
    {
        if (std::exchange(m_counts, counts) != counts)
            update();
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        int x = 0;
        for (const auto count : m_counts) {
            const int bar = count == 0 ? 1
                                       : std::max(3, static_cast<int>(count * static_cast<std::size_t>(height()) /
                                                                      std::ranges::max(m_counts)));
            painter.fillRect(std::exchange(x, x + 4), height() - bar, 3, bar,
                             count == 0 ? theme().muted : theme().danger);
        }
    }

private:
    std::vector<std::size_t> m_counts;
};

class KindCards::Card : public QWidget {
public:
    explicit Card(KindCards& owner)
        : m_fix(named(
              makeButton(KindCards::tr("Suggest fix"), &owner, [this, &owner] { Q_EMIT owner.fixWanted(m_example); }),
              "fixKind"))
    {
        m_trend->setAccessibleName(KindCards::tr("Trend"));
        m_trend->setToolTip(KindCards::tr("How often it happened, up to the capture's latest deadlock"));
        m_count->setWordWrap(false);
        m_statements->setWordWrap(false);
        for (auto* label : {m_title, m_statements})
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        auto* column = makeColumn(this, 0, 1);
        column->addLayout(makeRow({m_count, m_trend, nullptr, m_fix}));
        column->addWidget(m_title);
        column->addWidget(m_statements);
    }

    void present(const DeadlockGroup& group, const Recording& recording, const std::string& lastSlot)
    {
        m_example = bestExampleOf(group, recording);
        m_fix->setEnabled(m_example >= 0);
        m_count->setText(QString("%1 ×").arg(group.count));
        m_trend->present(trendOf(group, lastSlot));
        const auto title =
            m_example < 0
                ? group.pattern
                : diagnose(recording.deadlocks.at(static_cast<std::size_t>(m_example)), *recording.catalog).title;
        m_title->setText(oneLine(fmt::format("{} ({})", title, join(group.tables, ", ")), 110));
        QStringList lines;
        for (std::size_t i = 0; i < std::min<std::size_t>(group.statements.size(), 2); ++i)
            lines << m_statements->fontMetrics().elidedText(oneLine(group.statements[i]), Qt::ElideRight,
                                                            std::max(width(), 300));
        m_statements->setText(lines.join('\n'));
        m_statements->setToolTip(plainTip(join(group.statements, "\n")));
    }

private:
    QLabel* m_count = named(makeLabel({}, "heading"), "kindCount");
    TrendBars* m_trend = new TrendBars;
    QLabel* m_title = makeLabel();
    QLabel* m_statements = makeLabel({}, "muted");
    QPushButton* m_fix;
    int m_example = -1;
};

KindCards::KindCards() : m_rest(named(makeLabel({}, "muted"), "otherKinds"))
{
    auto* column = m_column = makeScrollingColumn(this, tr("Deadlocks by kind"), 12, 10);
    column->addWidget(makeLabel(tr("Deadlocks by kind"), "caption"));
    for (int i = 0; i < mostCards; ++i)
        column->addWidget(m_cards.emplace_back(new Card(*this)));
    column->addWidget(m_rest);
    column->addStretch();
    present({}, 0);
}

void KindCards::addAbove(QWidget* widget)
{
    m_column->insertWidget(0, widget);
}

void KindCards::present(const Recording& recording, std::uint64_t unseen)
{
    const auto& groups = recording.groups;
    std::string lastSlot;
    for (const auto& group : groups)
        lastSlot = group.byTime.empty() ? lastSlot : std::max(lastSlot, group.byTime.rbegin()->first);
    for (std::size_t i = 0; i < m_cards.size(); ++i) {
        m_cards[i]->setVisible(i < groups.size());
        if (i < groups.size())
            m_cards[i]->present(groups[i], recording, lastSlot);
    }
    QStringList rest;
    if (groups.empty())
        rest << tr("None has been recorded.");
    if (groups.size() > m_cards.size())
        rest << tr("All %1 kinds are under Deadlocks.").arg(groups.size());
    if (unseen > 0)
        rest << tr("Missed between two polls, and so of no known kind: %1.").arg(unseen);
    m_rest->setText(rest.join(' '));
}

} // namespace lockscope::ui
