#pragma once

#include "core/fix/advice/triage.h"

#include <deque>

namespace lockscope::ui {

/// Groups a running capture's deadlocks by kind. It counts all of them, though the window holds only the newest.
class LiveKinds {
public:
    void add(const Deadlock& deadlock, const Catalog& catalog);
    /// Sets the groups and patterns of a recording whose deadlocks are the last ones that were added.
    void applyTo(Recording& recording);

private:
    Triage m_triage{true};
    Strings m_patterns;              ///< By kind.
    std::deque<std::size_t> m_kinds; ///< Of the newest deadlocks.
};

} // namespace lockscope::ui
