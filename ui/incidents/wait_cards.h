#pragma once

#include "ui/state/case.h"

#include <QWidget>

class QVBoxLayout;

namespace lockscope::ui {

/// A card for each kind of wait, the one that cost most time first: its cause in a sentence, and the way to its fixes.
class WaitCards : public QWidget {
    Q_OBJECT

public:
    /// A `brief` list has only the first two, in little room.
    WaitCards(Case& open, bool brief);

Q_SIGNALS:
    /// The kind has been picked in the case.
    void locksWanted();
    void fixWanted();

private:
    class Card;

    void refresh();

    Case& m_case;
    bool m_brief;
    QVBoxLayout* m_column;
    std::vector<Card*> m_cards;
};

/// What made sessions wait, and what that cost.
class WaitsPage : public QWidget {
    Q_OBJECT

public:
    /// The buttons stand in its banner.
    WaitsPage(Case& open, const QList<QWidget*>& buttons);

    WaitCards* cards() const { return m_cards; }

private:
    WaitCards* m_cards;
};

} // namespace lockscope::ui
