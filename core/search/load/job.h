#pragma once

#include "core/base/model/table.h"
#include "core/input/trace/trace.h"
#include "core/sql/statement.h"

#include <deque>
#include <functional>

namespace lockscope::load {

/// What one client sends in one go: a transaction, or all that a connection does while it holds a named lock.
struct Job {
    std::shared_ptr<const trace::Settings> settings;
    Strings statements; ///< With BEGIN and COMMIT.
    /// Equal for jobs with the same locking statements, whatever their values, loops and plain reads. Empty for a job
    /// that locks nothing, or cannot be run again. A change to the job keeps it.
    std::string kind;
    std::string readBefore;           ///< For an autocommitted INSERT: its connection's last read of that table.
    std::optional<std::size_t> maker; ///< The position of the latest job that inserted a row which this one names.
    int tries = 1;                    ///< How often it is run if the server rolls it back.
};

using Jobs = std::vector<Job>;

/// The first `least` jobs, and more up to where every kind has had `runsOfEach` runs, or all that it has.
Jobs startWithEveryKind(const Jobs& jobs, std::size_t least, std::size_t runsOfEach);

/// A statement of a job, by their positions.
struct Place {
    std::size_t job = 0;
    std::size_t statement = 0;

    bool operator<(const Place& other) const { return std::tie(job, statement) < std::tie(other.job, other.statement); }
};

/// Whether the statement can take a row lock or a named lock.
bool mayLock(const sql::Statement& statement);

/// Makes jobs of a log's transactions, in the order in which they end.
class JobCutter {
public:
    explicit JobCutter(std::function<void(Job&&)> sink) : m_sink(std::move(sink)) {}

    void add(const trace::Transaction& transaction);
    void finish();

private:
    struct Session {
        Job open;
        Strings lockingShapes;
        Strings heldNames;
        bool repeatable = true;
    };

    void note(Session& session, const sql::Statement& statement, const trace::Transaction& transaction);
    void close(Session& session);

    std::function<void(Job&&)> m_sink;
    std::map<std::uint64_t, Session> m_sessions;
    std::deque<std::pair<std::uint64_t, sql::Statement>> m_recentReads; ///< With their connections, newest first.
};

/// Makes the jobs fit to run in a scratch schema. It drops those that lock in tables which the catalog lacks, and keeps
/// each behind the one that made its rows.
Jobs fittedTo(Jobs jobs, const Catalog& catalog);

/// Writes jobs as a general log, one after another.
class LogWriter {
public:
    /// `server` is such as `mysql 8.4`.
    LogWriter(const std::string& server, std::function<void(std::string_view)> write);

    void add(const Job& job);

private:
    void entry(std::size_t connection, std::string_view command, std::string_view text);

    std::function<void(std::string_view)> m_write;
    std::vector<trace::Settings> m_connections;
    trace::Microseconds m_time = 0;
};

} // namespace lockscope::load
