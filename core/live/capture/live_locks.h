#pragma once

#include "core/live/capture/sessions.h"
#include "core/server/lock_source.h"

namespace lockscope {

/// Reads who waits for whom, and the locks of those sessions, without stalling the server. It goes by the sizes in the
/// session list: a large transaction's locks are not listed, and a long queue is read only at its head.
class LiveLocks {
public:
    LiveLocks(Connection& connection, const Capabilities& capabilities)
        : m_connection(connection), m_capabilities(capabilities), m_threads(connection)
    {
    }

    /// Also lists the locks of the `followed` sessions. Sessions have the names of a capture.
    Snapshot read(const SessionList& list, const Strings& followed, const Catalog& catalog);

private:
    void addMetadataLocks(Snapshot& snapshot, const SessionList& list, const Strings& followed);

    Connection& m_connection;
    const Capabilities& m_capabilities;
    ThreadDirectory m_threads;
};

} // namespace lockscope
