#pragma once

#include "core/input/trace/inner_statements.h"
#include "core/input/trace/log_entry.h"
#include "core/input/trace/query_log.h"
#include "core/sql/control.h"
#include "core/sql/settings.h"

#include <unordered_map>

namespace lockscope::trace {

/// Follows each connection through a log's entries, and cuts its statements into transactions.
class TransactionCutter {
public:
    TransactionCutter(LogFormat format, const TransactionSink& sink, const LogOptions& options, LogSummary& summary);

    void add(const Entry& entry);
    void finish();

private:
    /// A log that starts after a connection did has to tell its mode from what follows: a COMMIT with no BEGIN.
    enum class Mode { Unknown, LikelyManual, Manual, Autocommit };

    struct Connection {
        std::shared_ptr<const Settings> settings;
        Mode mode = Mode::Unknown;
        bool begun = false;        ///< By BEGIN or its like.
        bool boundarySeen = false; ///< Whether what comes next is known to start a transaction.
        bool reopened = false;     ///< Not heard of since the log was opened again.
        bool locksTables = false;
        std::string nextIsolation;
        std::string lastStatement;
        Transaction open;
        std::size_t bytes = 0;
        Microseconds lastHeard = 0;
        std::uint64_t lastEntry = 0;
    };

    Connection& connectionOf(const Entry& entry);
    void run(Connection& connection, const Entry& entry, std::string_view text);
    void set(Connection& connection, const Entry& entry, std::string_view text);
    void append(Connection& connection, const Entry& entry, std::string_view text);
    /// The statements since the last boundary were one transaction.
    void end(Connection& connection, Ending ending);
    /// They were if the connection is known to be in one, and otherwise each stood alone.
    void interrupt(Connection& connection, Ending ending);
    void dropQuietest();

    LogFormat m_format;
    const TransactionSink& m_sink;
    const LogOptions& m_options;
    LogSummary& m_summary;
    InnerStatements m_inner;
    std::unordered_map<std::uint64_t, Connection> m_connections;
    std::shared_ptr<const Settings> m_defaults = std::make_shared<const Settings>();
    /// Drivers send the same few SET statements round every transaction.
    std::map<std::string, sql::SettingChange, std::less<>> m_changes;
    std::size_t m_bytes = 0;
    std::uint64_t m_entries = 0;
};

} // namespace lockscope::trace
