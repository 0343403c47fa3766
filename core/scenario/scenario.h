#pragma once

#include "core/model/error.h"
#include "core/model/text.h"

namespace lockscope {

inline constexpr int scenarioFormat = 1;

/// A breakpoint on one index record.
struct PausePoint {
    std::string table;
    std::string index;
    Strings key; ///< SQL literals.

    bool operator==(const PausePoint&) const = default;
    std::string text() const;
};

struct Step {
    std::string session;
    std::string sql; ///< Empty for a `resume`.
    std::string condition;
    std::optional<PausePoint> pause;
    std::string note;
    int line = 0;

    bool isResume() const { return sql.empty(); }
    /// As it stands in a file, without its note.
    std::string text() const;
};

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

    /// In order of first appearance.
    Strings sessions() const;
    /// Whether any step or condition names one of these words.
    bool mentions(std::initializer_list<std::string_view> words) const;
};

class ScenarioError : public Error {
public:
    ScenarioError(int atLine, int atColumn, const std::string& problem)
        : Error(say("line {}, column {}: {}", atLine, atColumn, problem)), line(atLine), column(atColumn)
    {
    }

    int line;
    int column;
};

/// Whether the text is meant as a scenario, mistakes or not.
bool looksLikeScenario(std::string_view text);
/// Throws ScenarioError. The text is UTF-8.
Scenario parseScenario(std::string_view text);
std::string writeScenario(const Scenario& scenario);

} // namespace lockscope
