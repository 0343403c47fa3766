#pragma once

#include "core/base/model/text.h"

#include <deque>
#include <map>

namespace lockscope::attach {

/// Follows the client protocol on one connection, as far as it takes to know the statements and how they end. It
/// changes no byte, but for the features that the server's greeting offers: TLS, compression and query attributes
/// would hide the statements, and the relay does not leave this machine.
class Conversation {
public:
    void receiveFromClient(std::string_view bytes);
    /// Gives the whole packets that are to go on to the client.
    std::string receiveFromServer(std::string_view bytes);

    /// Whether the client's next packet can go. One that it has sent ahead waits for the answer to the one before.
    bool hasNextPacket() const;
    /// The statement that the next packet runs, a prepared one with its values. Empty for any other packet.
    std::string nextStatement();
    std::string takeNextPacket();

    std::uint64_t connectionId() const { return m_connectionId; }
    bool awaitsAnswer() const { return m_awaited.has_value(); }
    bool inTransaction() const { return (m_status & 1U) != 0; }
    bool autocommits() const { return (m_status & 2U) != 0; }
    /// Of the last statement; 0 if it has not failed.
    int error() const { return m_error; }
    /// The client has started a TLS handshake, though none was offered.
    bool demandsTls() const { return m_demandsTls; }

private:
    struct Prepared {
        std::string sql;
        std::size_t parameters = 0;
        std::string types; ///< Two bytes each. A client sends them only when they change.
    };

    void readGreeting(std::string& packet);
    void readAnswer(std::string_view payload, bool isFirst);
    std::string executed(std::string_view payload);

    std::string m_fromClient;
    std::string m_fromServer;
    std::deque<std::string> m_packets;
    std::optional<std::string> m_awaited; ///< The start of the command whose answer has not begun.
    std::map<std::uint64_t, Prepared> m_prepared;
    std::uint64_t m_lastPrepared = 0;
    std::uint64_t m_connectionId = 0;
    std::uint64_t m_status = 2;
    unsigned m_lastSequence = 1;
    int m_error = 0;
    bool m_greeted = false;
    bool m_continues = false; ///< The server's last packet was full, so the next is its rest.
    bool m_answersStatement = false;
    bool m_demandsTls = false;
};

/// A packet that runs this statement.
std::string queryPacket(std::string_view sql);

} // namespace lockscope::attach
