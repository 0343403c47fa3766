#pragma once

#include "core/explore/explorer.h"
#include "ui/advice/search_panel.h"

namespace lockscope::ui {

/// Runs the other orders of a scenario, and shows how they ended.
class ExplorePanel : public SearchPanel {
    Q_OBJECT

public:
    explicit ExplorePanel(Servers& servers);

    void explore(const Scenario& scenario);
    const Exploration& exploration() const { return m_exploration; }

private:
    void recolour() override { present(); }
    void present();

    Exploration m_exploration;
};

} // namespace lockscope::ui
