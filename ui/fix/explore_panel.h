#pragma once

#include "core/run/explore/explorer.h"
#include "ui/fix/search_panel.h"

namespace lockscope::ui {

/// Runs the other orders of a scenario, and shows how they ended.
class ExplorePanel : public SearchPanel {
    Q_OBJECT

public:
    explicit ExplorePanel(Servers& servers);

    void explore(const Scenario& scenario);
    const Exploration& exploration() const { return m_exploration; }
    /// The scenario whose orders are shown, if any.
    std::optional<Scenario> explored() const { return m_results->count() > 0 ? m_explored : std::nullopt; }

private:
    void recolour() override { present(); }
    void present();

    Exploration m_exploration;
    std::optional<Scenario> m_explored;
};

} // namespace lockscope::ui
