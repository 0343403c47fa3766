#pragma once

#include "core/base/model/error.h"
#include "core/sql/reach.h"

namespace lockscope {

inline constexpr int scenarioFormat = 3;

/// What a breakpoint counts, where there is no record to rest at.
enum class Counted {
    Rows,      ///< The rows that the statement writes in its own table.
    Writes,    ///< Every row that is written, by triggers and routines too.
    Statements ///< The statements that its triggers and routines run.
};

/// `row`, `write` or `statement`, as a scenario spells it.
std::string_view countedName(Counted what);

/// A breakpoint on one index record or, if it has a count, before the statement's Nth row, write or inner statement.
struct PausePoint {
    std::string table;
    std::string index; ///< Without one, the debugger stops DDL before it gets the table to itself.
    Strings key;       ///< SQL literals.
    Counted counted = Counted::Rows;
    int count = 0;

    static PausePoint before(Counted what, int number) { return {.counted = what, .count = number}; }
    bool operator==(const PausePoint&) const = default;
    /// `t.PRIMARY (1)`, or `before row 2`.
    std::string text() const;
    /// As it follows the word `pause`.
    std::string phrase() const { return count > 0 ? text() : "at " + text(); }
};

/// What a step is expected to do, from its `-- expect:` line.
struct Expectation {
    std::optional<bool> waits;
    std::optional<bool> skipped;
    std::optional<int> error; ///< 0 for success.
    std::optional<std::uint64_t> rows;
    std::string servers; ///< Those that it holds on, such as `mariadb` or `5.7 8.0`; empty for all others.
    std::string text;    ///< As written.
};

/// Whether the code uses `@affected` or `@error`, which hold the result of the session's last step.
bool usesResultVariables(std::string_view code);

struct Step {
    std::string session;
    std::string sql; ///< Empty for a `resume`.
    std::string condition;
    std::optional<PausePoint> pause;
    std::string note;
    int line = 0;
    std::vector<Expectation> expectations;

    bool isResume() const { return sql.empty(); }
    bool usesResultVariables() const;
    /// Whether its condition has a query, or a function that could run one.
    bool conditionMayRead() const;
    /// As it stands in a file, without its note.
    std::string text() const;
};

/// A note that starts with one of these says where its step comes from. They are part of the file, in every language.
inline constexpr std::string_view seenMark = "Seen";
inline constexpr std::string_view guessedMark = "Guessed";

enum class Provenance { Unmarked, Seen, Guessed };
Provenance provenanceOf(std::string_view note);

struct SetupStatement {
    std::string sql;
    int line = 0;
};

struct Check {
    std::string name;
    std::string sql;
    int line = 0;
};

struct Scenario {
    std::string title;
    std::string description; ///< The comments above the setup.
    std::vector<SetupStatement> setup;
    std::vector<Step> steps;
    std::vector<Check> checks;
    std::string server; ///< The kind that it is meant for, such as `mysql 8.4`; empty for any.

    /// In order of first appearance.
    Strings sessions() const;
    /// Whether any step or condition names one of these words.
    bool namesAnyOf(const Strings& names) const;
    bool usesResultVariables() const;
    /// Whether an `-- expect:` line names this error.
    bool expects(int error) const;
};

/// The most that the step, with its condition, can touch.
sql::Reach reachOf(const Step& step, const Catalog& catalog);
sql::Reach reachOf(const Scenario& scenario, const Catalog& catalog);

class ScenarioError : public Error {
public:
    ScenarioError(int atLine, int atColumn, const std::string& mistake)
        : Error(say("line {}, column {}: {}", atLine, atColumn, mistake)), line(atLine), column(atColumn),
          problem(mistake)
    {
    }

    int line;
    int column;
    std::string problem;
};

/// Whether the text is meant as a scenario, mistakes or not.
bool looksLikeScenario(std::string_view text);
/// Throws ScenarioError. The text is UTF-8.
Scenario parseScenario(std::string_view text);
std::string writeScenario(const Scenario& scenario);

} // namespace lockscope
