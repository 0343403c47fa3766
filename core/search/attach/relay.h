#pragma once

#include "core/search/attach/conversation.h"
#include "core/search/attach/upstream.h"

#include <list>

class QEventLoop;
class QTcpServer;
class QTcpSocket;
class QTimer;

namespace lockscope::attach {

/// One connection of the application, and ours to the server on its behalf.
struct Link {
    std::size_t entrance = 0; ///< Which of the relay's ports it came to.
    Conversation conversation;
    std::optional<std::string> held; ///< A statement that has not been sent.
    bool keepsAnswer = false;        ///< What the server answers is not passed on for now.
    std::string keptAnswer;
    bool closed = false;
    QTcpSocket* client = nullptr;
    std::optional<Upstream> server;
};

/// Ports on 127.0.0.1 in front of a server. It works only while `pump` runs, and on the thread that made it.
class Relay {
public:
    /// A port of 0 stands for any that is free. Throws Error.
    Relay(Target target, const std::vector<int>& ports);
    ~Relay();
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;

    /// Sees each statement before it is sent, and says whether to hold it.
    std::function<bool(Link&, const std::string& statement)> holds;
    /// Is told when the whole answer to a statement has come.
    std::function<void(Link&)> answered;

    int port(std::size_t entrance) const;
    /// Passes on what has arrived. It waits for that, but no longer than this.
    void pump(std::chrono::milliseconds patience = std::chrono::milliseconds(1));
    void release(Link& link);
    void passAnswer(Link& link);
    /// Rolls back what a pool has left open, without its client's knowledge.
    void rollBackOpen();
    void forgetClosed();

    std::list<Link>& links() { return m_links; }
    const std::list<Link>& links() const { return m_links; }
    bool refusedTls() const { return m_refusedTls; }

private:
    void accept(std::size_t entrance);
    void receiveFromServer(Link& link, std::string_view bytes);
    void forward(Link& link);

    Target m_target;
    std::unique_ptr<QEventLoop> m_loop; ///< First, since it gives the thread what timers and sockets need.
    std::list<Link> m_links;
    std::unique_ptr<QTimer> m_heartbeat;
    std::vector<std::unique_ptr<QTcpServer>> m_entrances;
    bool m_refusedTls = false;
};

} // namespace lockscope::attach
