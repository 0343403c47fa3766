#pragma once

#include "core/case/casefile/finding.h"
#include "core/search/reproduce/reproducer.h"
#include "ui/fix/search_panel.h"

namespace lockscope::ui {

/// Looks for a scenario that gives a reported deadlock, and shows the two reports side by side.
class ReproducePanel : public SearchPanel {
    Q_OBJECT

public:
    explicit ReproducePanel(Servers& servers);

    /// With `thenFix`, a scenario that gives the deadlock is chosen as soon as it is found.
    void reproduce(const std::shared_ptr<const Recording>& incidents, int deadlock, bool thenFix);

Q_SIGNALS:
    /// The finding has no report yet. With `fix`, Suggest fix should start on it.
    void scenarioChosen(const lockscope::Finding& reproduced, bool fix);
    void definitionsRequested();
    void logsRequested();

private:
    void present(const Deadlock& original, const Reproduction& result, const std::string& sandbox);
    void showReports(const Deadlock& original, const Deadlock& found);
};

} // namespace lockscope::ui
