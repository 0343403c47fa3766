#pragma once

#include "core/search/attach/conversation.h"

#include <functional>
#include <list>
#include <memory>

class QLocalSocket;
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
    QLocalSocket* server = nullptr;
};

/// Ports on 127.0.0.1 in front of a server's socket. It works only while `pump` runs, and on the thread that made it.
class Relay {
public:
    Relay(std::string socket, std::size_t entrances);
    ~Relay();
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;

    /// Sees each statement before it is sent, and says whether to hold it.
    std::function<bool(Link&, const std::string& statement)> holds;

    int port(std::size_t entrance) const;
    /// Passes on what has arrived. It waits for that, but only for a moment.
    void pump();
    void release(Link& link);
    void passAnswer(Link& link);
    /// Rolls back what a pool has left open, without its client's knowledge, and forgets the links that are closed.
    void tidy();
    std::list<Link>& links() { return m_links; }
    bool refusedTls() const { return m_refusedTls; }

private:
    void accept(std::size_t entrance);
    void forward(Link& link);

    std::string m_socket;
    std::list<Link> m_links;
    std::unique_ptr<QTimer> m_heartbeat;
    std::vector<std::unique_ptr<QTcpServer>> m_entrances;
    bool m_refusedTls = false;
};

} // namespace lockscope::attach
