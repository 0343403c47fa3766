#pragma once

#include "core/verify/prover.h"
#include "ui/advice/search_panel.h"

namespace lockscope::ui {

/// Suggest fix: a card for each change, with its verdict filled in as it arrives.
class FixPanel : public SearchPanel {
    Q_OBJECT

public:
    explicit FixPanel(Servers& servers);

    void prove(const Scenario& scenario);
    /// For a report or a capture, where there is no scenario to test a change on.
    void advise(const std::optional<Diagnosis>& diagnosis);
    const FixReport& report() const { return m_report; }

private:
    void stopped() override;
    void recolour() override { present(); }
    void present();
    QWidget* makeCard(const Fix& fix);
    QWidget* makeDetails(const Fix& fix);

    FixReport m_report;
    std::optional<Scenario> m_original;
    std::map<std::string, bool> m_unfolded; ///< By title.
};

} // namespace lockscope::ui
