#pragma once

#include "core/reproduce/reproducer.h"
#include "ui/advice/search_panel.h"

namespace lockscope::ui {

/// Looks for a scenario that gives a reported deadlock, and shows the two reports side by side.
class ReproducePanel : public SearchPanel {
    Q_OBJECT

public:
    explicit ReproducePanel(Servers& servers);

    void reproduce(const Deadlock& deadlock, const std::shared_ptr<const Catalog>& catalog);

Q_SIGNALS:
    /// `sandbox` is the server on which it was found. With `fix`, Suggest fix should start on it.
    void scenarioChosen(const lockscope::Scenario& scenario, const std::string& sandbox, bool fix);
    void definitionsRequested();

private:
    void present(const Deadlock& original, const Reproduction& result, const std::string& sandbox);
    void showReports(const Deadlock& original, const Deadlock& found);
};

} // namespace lockscope::ui
