#pragma once

#include "core/base/model/frame.h"
#include "core/base/model/text.h"

#include <deque>
#include <map>

namespace lockscope::attach {

/// How a statement has ended.
struct Answer {
    int error = 0;
    std::string message;
    std::uint64_t affected = 0;    ///< Rows changed or returned.
    std::optional<ResultSet> rows; ///< The first few. Those of a prepared statement are only counted.
};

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
    /// Whether more of the answer to a statement is to come.
    bool isAnswering() const { return m_part != Part::None; }
    /// To the last statement, as far as it has come.
    const Answer& answer() const { return m_answer; }
    /// The client has started a TLS handshake, though none was offered.
    bool demandsTls() const { return m_demandsTls; }

private:
    struct Prepared {
        std::string sql;
        std::size_t parameters = 0;
        std::string types; ///< Two bytes each. A client sends them only when they change.
    };

    /// What the server sends next in answer to a statement.
    enum class Part { None, Start, Columns, EndOfColumns, Rows };

    bool startsCommand(std::string_view packet) const;
    void readGreeting(std::string& packet);
    void readResult(std::string_view payload);
    void readEnd(std::string_view payload);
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
    unsigned m_answerSequence = 1; ///< The number that follows that of the client's last packet.
    Answer m_answer;
    Part m_part = Part::None;
    std::uint64_t m_columnsToCome = 0;
    bool m_endsColumns = true; ///< The client has not asked to do without the packet after the columns.
    bool m_rowsAreText = false;
    bool m_greeted = false;
    bool m_continues = false; ///< The server's last packet was full, so the next is its rest.

    bool m_sendsFile = false; ///< The client is to send the file of a LOAD DATA LOCAL, up to an empty packet.
    bool m_demandsTls = false;
};

/// A packet that runs this statement.
std::string queryPacket(std::string_view sql);

std::string packetOf(std::string_view payload, char sequence);

} // namespace lockscope::attach
