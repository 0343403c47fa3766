#pragma once

#include "core/run/replay/replayer.h"
#include "core/search/scan/row_supplier.h"

namespace lockscope::scan {

/// A request's run with nothing else going on.
struct SoloRun {
    std::string failure;      ///< Empty when it ran as the application would have.
    std::vector<Locks> locks; ///< For each line, the record locks that it added.
    std::vector<std::optional<ResultSet>> results;
    std::vector<std::size_t> failedReads; ///< Lines.
};

/// A request goes on until it has sent this many lines, the last one with the pause, or until it has to wait.
struct Advance {
    std::size_t request = 0;
    std::size_t lines = 0;
    std::optional<PausePoint> pause;
    bool thenEnds = false; ///< It then commits or rolls back, as it did in the log, and lets the others go on.
};

struct Move {
    enum class Kind { Line, Resume, End };

    std::size_t request = 0;
    Kind kind = Kind::Line;
    std::size_t line = 0;
    std::optional<PausePoint> pause;
};

struct ScheduleRun {
    RequestGroup group; ///< With the values that its statements returned.
    std::vector<Move> moves;
    std::optional<std::pair<std::size_t, std::size_t>> firstWait; ///< The request that first had to wait, and its line.
    bool deadlock = false;
    std::map<std::size_t, std::size_t> waitingLines; ///< By request, at the deadlock.
    std::size_t victim = 0;
};

/// Tries requests against each other on one set-up schema. Nobody commits before a deadlock, so each attempt is rolled
/// back and costs only its statements.
class ScheduleRunner {
public:
    /// Statements like the `counted` ones can pause before a row.
    ScheduleRunner(Workbench& bench, const Application& application, const std::vector<SetupStatement>& setup,
                   const Strings& counted = {});

    const std::string& countingProblem() const { return m_replayer.countingProblem(); }
    RowSupplier& rows() { return m_rows; }
    /// Gives the request the values that its statements return here.
    SoloRun runAlone(Request& request, bool listLocks, bool plainReads = false);
    /// After the turns, everybody goes on until one is done or the server finds a deadlock.
    ScheduleRun attempt(const RequestGroup& group, const std::vector<Advance>& turns);

private:
    struct Session {
        Request* request = nullptr;
        std::string name;
        std::size_t sent = 0;
        int running = 0; ///< The step whose end has not been seen.
        bool paused = false;
        bool open = true;
    };

    Session open(Request& request, std::size_t role);
    int play(const Session& session, std::string sql, std::optional<PausePoint> pause = {});
    bool isBusy(const Session& session) const;
    /// Gives the reason if the application would not have gone on as logged.
    std::string absorb(Session& session);
    void end(Session& session, const std::string& how);
    void rollBack(std::vector<Session>& sessions);

    Replayer m_replayer;
    RowSupplier m_rows;
    std::vector<Strings> m_settings;
};

} // namespace lockscope::scan
