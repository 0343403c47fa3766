#pragma once

#include "core/live/capture/sessions.h"
#include "core/server/index_reader.h"

namespace lockscope {

/// Whether reading the table now could wait for a metadata lock, and so join or lengthen a queue.
bool mayQueueOn(const std::string& schema, const std::string& table, const SessionList& list, Connection& connection,
                const Capabilities& capabilities);

/// Whether a stretch of the index can be read without sorting the table.
bool canReadAround(const Table& table, const std::string& index);

/// The definitions of the watched server's tables, and the keys next to locked ones. It opens a connection of its own
/// when it first needs one. Whatever it cannot read safely, it leaves out, and says why in `notes`.
class LiveTables {
public:
    LiveTables(Endpoint endpoint, const Capabilities& capabilities, std::shared_ptr<const Catalog> known,
               std::stop_token stop);

    /// Another object whenever it has changed.
    const std::shared_ptr<const Catalog>& catalog() const { return m_catalog; }
    std::string connectionName() const;

    /// Adds the table, view or routine to the catalog, with its triggers and the tables that those and its keys
    /// reach.
    void define(const std::string& schema, const std::string& table, const SessionList& list, Strings& notes);
    /// The same for each stored routine that the code calls.
    void defineRoutines(const std::string& schema, std::string_view code, const SessionList& list, Strings& notes);
    void addStrips(Frame& frame, const SessionList& list);

private:
    using Clock = std::chrono::steady_clock;
    struct LastRead {
        Clock::time_point validUntil;
        std::string note;
        std::shared_ptr<const IndexStrip> strip;
        Strings routines;
    };

    Connection& connection();
    /// Runs `read` unless it ran for this key a short while ago, or the table is not free.
    const LastRead& attempt(const std::string& key, const Lock& place, const SessionList& list,
                            std::chrono::seconds lifetime, const std::function<void(LastRead&)>& read);
    /// Gives what it has read, a view's or a routine's definition included.
    Catalog add(const std::string& schema, const std::string& name, Catalog read);
    IndexStrip readStrip(const Table& table, const Locks& locks);

    Endpoint m_endpoint;
    const Capabilities& m_capabilities;
    std::stop_token m_stop;
    std::optional<Connection> m_connection;
    std::optional<IndexReader> m_reader;
    std::shared_ptr<const Catalog> m_catalog;
    std::map<std::string, LastRead> m_attempts;
};

} // namespace lockscope
