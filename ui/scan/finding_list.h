#pragma once

#include "core/search/scan/report.h"

#include <QListWidget>

namespace lockscope::ui {

/// A card for each finding, the likeliest first: its cause, the statements that wait, and what it assumes.
class FindingList : public QListWidget {
    Q_OBJECT

public:
    FindingList();

    /// Stays on the same finding, wherever it now ranks.
    void present(const scan::Report& report);

Q_SIGNALS:
    void opened(int finding);

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace lockscope::ui
