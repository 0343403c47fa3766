#pragma once

#include "core/capture/sessions.h"

#include <deque>

namespace lockscope {

struct SeenStatement {
    std::uint64_t event = 0;       ///< Rises within a session.
    std::uint64_t lastEvent = 0;   ///< Of the events inside it.
    std::uint64_t transaction = 0; ///< The event of the transaction around it; 0 when there is none or it is unknown.
    std::uint64_t started = 0;     ///< Comparable between sessions.
    std::uint64_t ended = 0;
    std::string sql;
    std::string schema;
    bool running = false;
    int error = 0;
    std::string message;
    std::optional<std::uint64_t> affected;
    bool afterGap = false; ///< Statements just before it may have been missed.
    int step = 0;          ///< Its number in the recording, once it is there.
    bool stepIsOpen = false;
};

/// Either text may be cut short.
bool isSameStatement(const std::string& printed, const std::string& seen);

/// The statements of a transaction, oldest first.
struct TransactionStatements {
    std::vector<SeenStatement*> statements;
    bool missed = false;

    Strings texts() const { return mapped(statements, &SeenStatement::sql); }
};

/// The newest statements of one session.
class StatementLog {
public:
    /// Takes what performance_schema still has, oldest first. It has dropped the events before `oldestKept`.
    void merge(std::vector<SeenStatement> history, std::uint64_t oldestKept);
    /// Where there is no history: keeps the statement that a poll saw.
    void notePoll(const LiveSession& session, bool sameTransaction, std::uint64_t now);

    std::deque<SeenStatement>& statements() { return m_statements; }

    /// What the session has done since it last held nothing. With `last`, as it was while that statement ran.
    /// `ageSeconds` is the age of its transaction then; negative for none.
    TransactionStatements open(int ageSeconds, const SeenStatement* last = nullptr);

    /// performance_schema counts in picoseconds.
    static constexpr std::uint64_t ticksPerSecond = 1'000'000'000'000;

private:
    std::size_t transactionStart(std::size_t last, int ageSeconds, bool inStatement, bool& missed) const;
    void dropOldest();

    std::deque<SeenStatement> m_statements;
    bool m_polled = false;
    bool m_nested = false; ///< The server says which transaction a statement is in.
    bool m_autocommitOff = false;
    std::uint64_t m_polledTransaction = 0;
};

} // namespace lockscope
