#pragma once

#include "core/base/model/recording.h"

#include <QWidget>

namespace lockscope::ui {

class TextTable;

/// Statements and stretches of indexes, ranked by the waiting that they caused.
class CostTables : public QWidget {
    Q_OBJECT

public:
    CostTables();

    void present(const std::vector<WaitCost>& statements, const std::vector<WaitCost>& ranges);

private:
    TextTable* m_statements;
    TextTable* m_ranges;
    std::optional<double> m_shownSeconds;
};

} // namespace lockscope::ui
