#include "ui/incidents/wait_cards.h"

#include "ui/render/account.h"
#include "ui/render/capture_report.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/parts.h"

namespace lockscope::ui {

/// It is filled anew as a capture goes on, and not made anew, so that no click on it is lost.
class WaitCards::Card : public QFrame {
public:
    explicit Card(WaitCards& owner)
    {
        const auto button = [&](const char* name, const QString& text, const char* role, void (WaitCards::*wanted)()) {
            return named(makeButton(
                             text, &owner,
                             [this, &owner, wanted] {
                                 owner.m_case.pickWait(m_key);
                                 Q_EMIT(owner.*wanted)();
                             },
                             role),
                         name);
        };
        m_lost->setWordWrap(false);
        auto* fix =
            button("fixWait", WaitCards::tr("Suggest fix"), owner.m_brief ? "" : "primary", &WaitCards::fixWanted);
        auto* column = makeColumn(this, owner.m_brief ? 0 : 14, owner.m_brief ? 1 : 5);
        if (owner.m_brief) {
            column->addLayout(makeRow({m_lost, m_verdict, nullptr, fix}));
            column->addWidget(m_title);
        } else {
            withRole(this, "card");
            setRole(m_title, "heading");
            m_lost->setMinimumWidth(70);
            auto* heading =
                makeRow({m_lost, m_title, m_verdict,
                         button("showWait", WaitCards::tr("Show the locks"), "", &WaitCards::locksWanted), fix});
            heading->setStretch(0, 0);
            column->addLayout(heading);
        }
        column->addWidget(m_cause);
        column->addWidget(m_facts);
        m_facts->setHidden(owner.m_brief);
    }

    void present(const WaitKind& kind, const Finding* finding, bool brief)
    {
        m_key = kind.key();
        m_lost->setText(WaitCards::tr("%1 s").arg(kind.seconds, 0, 'f', kind.seconds < 10 ? 1 : 0));
        m_title->setText(oneLine(kind.tables.empty()
                                     ? kind.cause.title
                                     : fmt::format("{} ({})", kind.cause.title, join(kind.tables, ", "))));
        m_cause->setText(oneLine(causeInBrief(kind.cause, brief ? 0 : 400), brief ? 130 : 500));
        m_facts->setText(printable(join(factsOf(kind), " ")));
        const auto* fix = finding ? finding->recommended() : nullptr;
        m_verdict->set(fix ? WaitCards::tr("✓ tested fix") : QString(), Tone::Good);
    }

private:
    std::string m_key;
    QLabel* m_lost = makeLabel({}, "heading");
    QLabel* m_title = named(makeLabel(), "waitTitle");
    QLabel* m_cause = named(makeLabel(), "waitCause");
    QLabel* m_facts = makeLabel({}, "muted");
    Chip* m_verdict = new Chip;
};

WaitCards::WaitCards(Case& open, bool brief) : m_case(open), m_brief(brief), m_column(makeColumn(this, 0, 10))
{
    if (brief)
        m_column->addWidget(makeLabel(tr("Waits by the time lost"), "caption"));
    connect(&open, &Case::waitsChanged, this, &WaitCards::refresh);
    connect(&open, &Case::findingsChanged, this, &WaitCards::refresh);
    hide();
}

void WaitCards::refresh()
{
    const auto& kinds = m_case.waitKinds();
    const auto shown = std::min<std::size_t>(kinds.size(), m_brief ? 2 : 30);
    while (m_cards.size() < shown)
        m_column->addWidget(m_cards.emplace_back(new Card(*this)));
    for (std::size_t i = 0; i < m_cards.size(); ++i) {
        m_cards[i]->setVisible(i < shown);
        if (i < shown)
            m_cards[i]->present(kinds[i], m_case.finding(kinds[i].key()), m_brief);
    }
    setVisible(shown > 0);
}

WaitsPage::WaitsPage(Case& open, const QList<QWidget*>& buttons) : m_cards(new WaitCards(open, false))
{
    setObjectName("waitsPage");
    auto* summary = named(makeLabel({}, "heading"), "waitSummary");
    auto* heading = makeRow({summary});
    for (auto* button : buttons)
        heading->addWidget(button);
    heading->setContentsMargins(14, 7, 12, 7);
    auto* banner = withRole(new QFrame, "banner");
    banner->setLayout(heading);
    auto* list = new QWidget;
    auto* cards = makeScrollingColumn(list, tr("Kinds of wait"), 14, 0);
    cards->addWidget(m_cards);
    cards->addStretch(1);
    auto* column = makeColumn(this, 0, 0);
    column->addWidget(banner);
    column->addWidget(list, 1);
    connect(&open, &Case::waitsChanged, this, [&open, summary] {
        double seconds = 0;
        for (const auto& kind : open.waitKinds())
            seconds += kind.seconds;
        summary->setText(tr("About %1 s were lost in waits, of %2")
                             .arg(seconds, 0, 'f', 0)
                             .arg(qs(counted(open.waitKinds().size(), "kind", "kinds"))));
    });
}

} // namespace lockscope::ui
