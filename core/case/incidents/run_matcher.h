#pragma once

#include "core/base/model/recording.h"
#include "core/input/trace/trace.h"

#include <unordered_map>

namespace lockscope {

/// A logged transaction that may be a reported one.
struct MatchedRun {
    std::shared_ptr<const trace::Transaction> run;
    std::size_t waited = 0;         ///< Which of its statements.
    trace::Microseconds offset = 0; ///< Of the log's clock against the report's.
    int cost = 0;                   ///< The lower, the better it fits.
    bool standsIn = false;          ///< It is another run of the same work.
    bool ambiguous = false;         ///< Another, with other statements, fits as well.
};

/// Keeps, of the transactions that stream past, the few that can be each deadlock's. Connection ids recur and the two
/// clocks may be in different time zones, so a transaction is chosen together with those that it deadlocked with.
class RunMatcher {
public:
    RunMatcher(const std::vector<Deadlock>& deadlocks, const Catalog& catalog);

    bool wants(std::uint64_t connection) const { return m_byConnection.contains(connection); }
    void add(trace::Transaction&& transaction);
    /// For each deadlock and each of its transactions, the match; one with no run where there is none.
    std::vector<std::vector<MatchedRun>> choose() const;
    /// Whether the logs have anything at all of this connection.
    bool heardOf(std::uint64_t connection) const;

    /// One transaction of a report.
    struct Sought {
        const Transaction* member = nullptr;
        std::string text;
        Strings literals;
        std::optional<Lock> contested;
        trace::Microseconds earliest = 0; ///< The deadlock happened between these; 0 when the report has no time.
        trace::Microseconds latest = 0;
        bool victim = false;
        bool inner = false; ///< Its statement is a trigger's or a routine's.
        Strings programs;   ///< Those that are known to have it.
        std::vector<MatchedRun> candidates;
    };

private:
    /// By the second within a quarter of an hour, which is the same in every time zone.
    using ByTime = std::multimap<int, Sought*>;

    struct Connection {
        ByTime sought;
        bool heard = false;
    };

    const Catalog& m_catalog;
    std::vector<std::vector<Sought>> m_sought;
    std::unordered_map<std::uint64_t, Connection> m_byConnection;
    ByTime m_all;
    int m_longestActive = 0;
};

} // namespace lockscope
