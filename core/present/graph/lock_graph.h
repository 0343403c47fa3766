#pragma once

#include "core/base/model/recording.h"

namespace lockscope {

/// The locks of one frame, reduced to what can be taken in at a glance: sessions, with arrows to what they lock.
struct LockGraph {
    struct Session {
        std::string name;
        std::string status;
        bool folded = false; ///< Stands for all the sessions that are not shown.
        bool onCycle = false;
    };
    /// A record, a table or a name, or the rest of an index's records.
    struct Resource {
        std::size_t cluster = 0;
        std::string label;
        std::string id; ///< Lock::resource; empty for a fold.
        bool contested = false;
        bool onCycle = false;
    };
    struct Arrow {
        std::size_t session = 0;
        std::size_t resource = 0;
        std::string label;
        int lock = -1;  ///< Position in the frame of its first lock; -1 when the server does not list it.
        int count = 1;  ///< Of the locks that it stands for.
        int number = 0; ///< Its place in the order of asking; 0 when that is unknown.
        bool waits = false;
        bool onCycle = false;
    };

    std::vector<Session> sessions;
    Strings clusters;
    std::vector<Resource> resources;
    std::vector<Arrow> arrows;
    std::size_t omitted = 0; ///< Locks for which there was no room, even folded.
};

/// Whether a view shows the lock. Whatever takes part in a wait always shows.
std::vector<bool> shownLocks(const Frame& frame, bool exclusiveOnly);

LockGraph buildLockGraph(const Frame& frame, const Catalog& catalog, bool exclusiveOnly = false);

} // namespace lockscope
