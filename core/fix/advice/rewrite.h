#pragma once

#include "core/fix/advice/lock_facts.h"
#include "core/scenario/scenario.h"

namespace lockscope::advice {

/// A step of the user's scenario.
struct Line {
    std::size_t position = 0;
    const Step* step = nullptr;
    Known statement;
    const Table* table = nullptr; ///< The one that it writes, or reads first.
    bool inTransaction = false;
    bool culprit = false;       ///< It waited, or took a lock that was waited for.
    bool commitsByHand = false; ///< Its session has turned autocommit off.
    Locks locked;               ///< The rows that it is the first of its transaction to lock, when it runs alone.
};

using Lines = std::vector<const Line*>;

/// The steps between the start of a transaction and its end, or one step in autocommit.
struct TransactionLines {
    Lines body;
    const Line* end = nullptr;

    bool commits() const { return end && end->statement.verb == sql::Verb::Commit; }
};

/// A scenario, and a replay of it in an order that goes wrong.
struct Case {
    Case(const Scenario& original, const Recording& failing, const std::vector<Locks>& lockedAlone);

    const Scenario& scenario;
    const Recording& replay;
    const Catalog& catalog;
    std::vector<Line> lines; ///< Without the `resume` steps.
    Strings contestedTables;
    std::vector<const StoredProgram*> triggers; ///< Those that took or waited for a contested lock.

    std::vector<TransactionLines> transactions() const;
    std::vector<const Line*> of(const std::string& session) const;
    /// From the session's first step that does work to its last: without the settings before and the looks after.
    std::vector<const Line*> workOf(const std::string& session) const;
    /// The sessions that write or lock.
    Strings writers() const;
    /// The nearest step before `line` in its session that passes the test.
    const Line* before(const Line& line, const std::function<bool(const Line&)>& test) const;
    const Line* after(const Line& line, const std::function<bool(const Line&)>& test) const;
};

/// Collects changes to a scenario. Positions stay those of the original.
class Rewrite {
public:
    explicit Rewrite(const Case& incident);

    void addSetup(const std::string& statement);
    void insertBefore(const Line& line, std::string statement, std::string condition = {});
    void insertAfter(const Line& line, std::string statement, std::string condition = {});
    /// Keeps the step's condition unless a new one is given. An opaque statement stays as it is.
    void replace(const Line& line, std::string statement, std::optional<std::string> condition = {});
    void remove(const Line& line);
    /// Each of `places` gets the step of `lines` at the same position.
    void reorder(const Lines& places, const Lines& lines);
    void moveAfter(const Line& line, const Line& target);

    /// The changed scenario; none if nothing was changed.
    std::vector<Scenario> result() const;

private:
    struct Slot {
        std::vector<Step> before;
        std::optional<Step> step;
        std::vector<Step> after;
    };

    Scenario m_scenario;
    std::vector<Slot> m_slots;
    bool m_changed = false;
};

/// Both must hold; either may be empty.
std::string both(const std::string& first, const std::string& second);
/// The statement with more terms that its rows must meet, before or after its own.
std::string withTerms(const sql::Statement& statement, const Strings& first, const Strings& last);
/// The UPDATE or DELETE for one stretch of its table's key, from `@first` on. Empty if it cannot be cut so.
std::string inChunks(const sql::Statement& statement, const Table& table, std::uint64_t rows);

/// The statement with each `DATE(column)` in WHERE turned into a range that the column's index can serve. Empty if it
/// has none.
std::string withBareColumns(const sql::Statement& statement, const Table& table);

/// The list for a new index on the columns. TEXT and BLOB columns can be indexed only by their start.
std::string indexParts(const Table& table, const Strings& columns);
/// The ALTER TABLE that gives the statement an index on all that it searches by. Empty if it has one.
std::string indexFor(const sql::Statement& statement, const Table& table);
/// Compares lists of literals as an index would, roughly.
bool comesFirst(const Strings& a, const Strings& b);
std::string nameList(const Strings& names);
std::vector<Scenario> alternatives(std::initializer_list<std::vector<Scenario>> ways);

} // namespace lockscope::advice
