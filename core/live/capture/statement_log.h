#pragma once

#include "core/live/capture/sessions.h"

#include <deque>
#include <map>

namespace lockscope {

/// What a statement took, in picoseconds and rows.
struct Effort {
    std::uint64_t time = 0;
    std::uint64_t affected = 0;
    std::uint64_t sent = 0;
    std::uint64_t examined = 0;

    bool operator==(const Effort&) const = default;
    Effort operator-(const Effort& part) const
    {
        return {time - part.time, affected - part.affected, sent - part.sent, examined - part.examined};
    }
    bool fitsIn(const Effort& total) const
    {
        return time <= total.time && affected <= total.affected && sent <= total.sent && examined <= total.examined;
    }
};

struct SeenStatement {
    std::uint64_t event = 0;       ///< Rises within a session.
    std::uint64_t lastEvent = 0;   ///< Of the events inside it.
    std::uint64_t transaction = 0; ///< The event of the transaction around it; 0 when there is none or it is unknown.
    std::uint64_t started = 0;     ///< Comparable between sessions.
    std::uint64_t ended = 0;
    std::string sql; ///< Empty for an execution of a prepared statement, until it is known of which.
    std::string schema;
    bool running = false;
    int error = 0;
    std::string message;
    std::optional<std::uint64_t> affected;
    bool afterGap = false; ///< Statements just before it may have been missed.
    int step = 0;          ///< Its number in the recording, once it is there.
    bool stepIsOpen = false;
    std::uint64_t queryId = 0; ///< As a deadlock report gives it; 0 before MySQL 8.
    Effort effort;
    bool prepared = false;
    bool summed = false;  ///< It had ended before its session's prepared statements were last read.
    bool deduced = false; ///< Its text is a deduction.
    bool learnt = false;
};

/// Either text may be cut short, or be a template.
bool isSameStatement(const std::string& printed, const std::string& seen);

/// The statements of a transaction, oldest first.
struct TransactionStatements {
    std::vector<SeenStatement*> statements;
    bool missed = false;
    std::vector<std::size_t> gaps; ///< Positions before which some are missing.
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

    /// Whether it has executions of prepared statements whose texts the next reading might tell.
    bool wantsNames() const;
    /// Visits, once each, the new statements for which the one before is known. That is empty at a transaction's start.
    void forEachSuccession(const std::function<void(const std::string& before, const std::string& statement)>& visit);

    /// performance_schema counts in picoseconds.
    static constexpr std::uint64_t ticksPerSecond = 1'000'000'000'000;

private:
    std::size_t transactionStart(std::size_t last, int ageSeconds, bool inStatement, bool& missed) const;
    /// Whether a transaction may have ended, unseen, just before this statement.
    bool followsGap(std::size_t position) const;
    bool continuesTransaction(std::size_t position) const;
    void dropOldest();

    std::deque<SeenStatement> m_statements;
    bool m_polled = false;
    bool m_nested = false; ///< The server says which transaction a statement is in.
    bool m_autocommitOff = false;
    std::uint64_t m_polledTransaction = 0;
};

} // namespace lockscope
