#pragma once

#include "core/base/model/recording.h"

#include <QWidget>

class QLabel;
class QVBoxLayout;

namespace lockscope::ui {

/// The commonest kinds of deadlock of a capture, each with its count, its trend, and the way to its fixes.
class KindCards : public QWidget {
    Q_OBJECT

public:
    KindCards();

    /// Puts the widget above the deadlocks.
    void addAbove(QWidget* widget);
    /// `unseen` deadlocks were only counted.
    void present(const Recording& recording, std::uint64_t unseen);

Q_SIGNALS:
    /// With the position of the kind's best example among the recording's deadlocks.
    void fixWanted(int deadlock);

private:
    class Card;

    std::vector<Card*> m_cards;
    QLabel* m_rest;
    QVBoxLayout* m_column = nullptr;
};

} // namespace lockscope::ui
