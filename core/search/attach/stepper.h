#pragma once

#include "core/base/platform/private_folder.h"
#include "core/search/attach/session_recorder.h"
#include "core/search/attach/shell_command.h"

namespace lockscope {
class Dump;
}

namespace lockscope::attach {

/// Where a connection is held. From there to the end of its transaction, each of its statements is.
struct Breakpoints {
    bool everywhere = false;
    bool atStart = false; ///< Of a transaction.
    bool atCommit = false;
    Strings tables;
    Strings templates; ///< Fingerprints.

    bool empty() const { return !everywhere && !atStart && !atCommit && tables.empty() && templates.empty(); }
};

/// A statement that the application has sent.
struct Seen {
    std::uint64_t connection = 0;
    std::string sql;
    std::optional<Answer> answer;
    bool held = false;
};

struct StepperOptions {
    int port = 0;                   ///< 0 for any that is free.
    const Dump* dump = nullptr;     ///< What the sandbox's database starts as.
    std::optional<Endpoint> server; ///< A development server, in the place of the sandbox.
    std::string database;           ///< On that server.
    std::string command;            ///< That starts the application, if LockScope is to.
};

/// A debugger for a running application: a port that it connects to, at which its statements can be held and released
/// one by one. It belongs to one thread. What is held when it ends is never sent.
class Stepper {
public:
    static constexpr std::size_t mostSeen = 1000;
    static constexpr std::size_t mostSteps = 1000;

    /// Throws Error, and Cancelled.
    Stepper(const StepperOptions& options, const std::stop_token& stop);

    /// What the application is to connect to. The password is there only if it is the sandbox's.
    const std::string& url() const { return m_url; }
    /// Lets the application work for a moment. Throws Error if the server is lost.
    void poll();

    void setBreakpoints(Breakpoints breakpoints) { m_breakpoints = std::move(breakpoints); }
    /// Sends this connection's held statement; without one, that which has been held longest.
    void step(std::uint64_t connection = 0);
    /// Sends all that is held, and holds those connections again only at a breakpoint.
    void resume();
    /// Starts a new recording.
    void clear();

    const Recording& recording() const { return m_recorder->recording(); }
    /// The latest.
    const std::deque<Seen>& seen() const { return m_seen; }
    /// With its session's name, the one that has been held longest first.
    std::vector<std::pair<std::string, Seen>> held() const;
    /// Grows with every change to what is seen or held.
    std::uint64_t changes() const { return m_changes; }
    /// What the user should know, once.
    Strings takeNotices() { return std::exchange(m_notices, {}); }

private:
    struct Client {
        Strings settings;
        std::vector<Sent> transaction; ///< What the open one has sent.
        std::uint64_t lastSeen = 0;    ///< Counted from the first that was ever seen.
        bool stepping = false;
    };

    bool hold(Link& link, const std::string& statement);
    bool breaksAt(const Link& link, const sql::Statement& statement) const;
    void noteAnswer(Link& link);
    Seen* lastSeenOf(const Client& client);
    Link* linkOf(std::uint64_t connection);
    void send(Link& link);

    platform::PrivateFolder m_folder;
    Server m_server;
    std::optional<Workbench> m_bench;
    std::optional<Relay> m_relay;
    std::optional<SessionRecorder> m_recorder;
    std::optional<ShellCommand> m_application;
    std::string m_url;
    Breakpoints m_breakpoints;
    std::map<std::uint64_t, Client> m_clients;
    std::deque<std::uint64_t> m_queue; ///< The connections that have a statement held, in the order of their coming.
    std::deque<Seen> m_seen;
    std::uint64_t m_forgotten = 0; ///< How many have been dropped from the front of those.
    std::uint64_t m_changes = 0;
    Strings m_notices;
    Strings m_told;
};

} // namespace lockscope::attach
