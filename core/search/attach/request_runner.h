#pragma once

#include "core/base/model/coverage.h"
#include "core/scenario/scenario.h"
#include "core/search/attach/footprint.h"
#include "core/search/attach/relay.h"
#include "core/search/attach/shell_command.h"
#include "core/server/workbench.h"

#include <future>

namespace lockscope::attach {

/// What a request that is held would do next.
struct Choice {
    std::size_t request = 0;
    std::string fingerprint;
    Footprint footprint;
};

struct Played {
    std::vector<Choice> moves; ///< With what each turned out to touch.
    std::vector<Step> steps;   ///< Every statement, by its connection.
    std::vector<int> errors;   ///< Of the statements.
    std::vector<int> statuses; ///< Of the requests' commands.
    Strings outputs;           ///< Their last lines.
    bool stuck = false;
};

/// Runs real requests through the relay, and lets one statement go at a time. Only one request is ever between two
/// statements, so whatever arrives is that one's, on whichever connection a pool sends it.
class RequestRunner {
public:
    /// Gives the position of one of the choices.
    using Scheduler = std::function<std::size_t(const std::vector<Choice>&)>;
    using Starter = std::function<std::unique_ptr<ShellCommand>(std::size_t request)>;

    /// Request `i` has entrance `i` for itself. Any further one is shared.
    RequestRunner(Workbench& bench, Relay& relay, std::string schema, std::size_t requests, Starter start);

    /// Lets everything through until the application has gone quiet, and takes what it repeats meanwhile for its
    /// background work.
    void awaitQuiet();
    void setCatalog(Catalog catalog) { m_catalog = std::move(catalog); }
    /// Each request runs to its end before the next one starts.
    Played runInTurn(const std::vector<std::size_t>& order);
    Played runInterleaved(const Scheduler& scheduler);
    const Coverage& coverage() const { return m_coverage; }

private:
    using Clock = std::chrono::steady_clock;

    struct Request {
        /// A silent one neither sends nor ends, as behind a lock outside the database.
        enum class State { Unstarted, Running, Held, Blocked, Silent, Ended };
        State state = State::Unstarted;
        std::unique_ptr<ShellCommand> command;
        Link* link = nullptr; ///< Of its last statement.
    };

    bool hold(Link& link, const std::string& statement);
    void begin();
    void start(std::size_t request);
    void playOut(const Scheduler& scheduler);
    void follow(Request& request);
    bool isBlocked(const Link& link);
    void wakeBlocked();
    void noteEnd(Request& request);
    void addStep(const Link& link, const std::string& statement, std::size_t request);
    Played finish();

    Workbench& m_bench;
    Relay& m_relay;
    std::string m_schema;
    Starter m_start;
    Catalog m_catalog;
    std::vector<Request> m_requests;
    std::map<std::uint64_t, OpenTransaction> m_transactions; ///< By connection.
    std::map<std::uint64_t, Strings> m_settings;             ///< What each connection has set before.
    std::map<std::uint64_t, std::string> m_sessions;
    std::map<std::string, int> m_background; ///< How often each was sent while no request ran.
    Clock::time_point m_lastHeard;
    Clock::duration m_longestSilence{}; ///< Of a request that ran alone.
    bool m_alone = false;
    Played m_played;
    Coverage m_coverage;
};

} // namespace lockscope::attach
