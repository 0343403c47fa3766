#pragma once

#include "ui/state/debugger.h"

namespace lockscope::ui {

/// What the timeline says of a step or a moment.
struct TimelineCard {
    QString session;
    int slot = -1;
    QString title;
    QString body;
    QString clauses; ///< Its condition and its pause.
    QString status;
    Tone tone = Tone::Neutral;
    bool current = false;
    bool picked = false;
    bool ahead = false; ///< Not reached at the moment that is shown.
};

TimelineCard stepCard(const StepRecord& step, const Document& document, const Debugger& debugger);
TimelineCard momentCard(int position, const Document& document);

} // namespace lockscope::ui
