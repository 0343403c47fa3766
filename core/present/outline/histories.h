#pragma once

#include "core/present/outline/lanes.h"

namespace lockscope::outline {

/// What is known of how one session of a report or a capture got to where it is.
struct History {
    /// A lock for which somebody waits.
    struct Held {
        Lock lock;
        int column = 0;
        int taker = -1; ///< Among the statements, followed by the one that waits; -1 when unknown.
        bool guessed = true;
        bool onCycle = false;
    };

    std::string session;
    Strings statements;       ///< Without the one that waits.
    std::vector<int> deduced; ///< Positions of those that were not seen.
    std::vector<int> ranks;   ///< By time, of the statements and then the one that waits, where a log tells.
    std::string waiting;
    std::string inner; ///< The statement of a trigger or a routine in which it waits.
    const Wait* wait = nullptr;
    bool onCycle = false;
    std::vector<Held> held;
};

/// Of the cycle, then of root blockers, then of the first few that wait; and how many more wait.
/// They point into the frame.
std::pair<std::vector<History>, int> historiesAt(const Recording& recording, int position, const Frame& frame,
                                                 const Lanes& columns);

} // namespace lockscope::outline
