#include "tests/support/support.h"

namespace lockscope {
namespace {

std::pair<int, int> mistakeIn(std::string_view text)
{
    try {
        parseScenario(text);
    } catch (const ScenarioError& error) {
        return {error.line, error.column};
    }
    return {};
}

TEST(Scenario, ReadsEveryPartOfAStep)
{
    const auto scenario = parseScenario("-- title: T\n-- Why.\n-- steps\n-- A note.\n-- expect: waits, error 1062\n`my "
                                        "session` if @a = ':' pause at `t 1`.PRIMARY ('a)', -2):\n  UPDATE t\n  SET a "
                                        "= ';'; -- aside\n`my session` resume;\n-- checks\nit's 100% done: SELECT 1;");
    EXPECT_EQ(scenario.description, "Why.");
    ASSERT_EQ(scenario.steps.size(), 2U);
    const auto& step = scenario.steps[0];
    EXPECT_EQ(step.session, "my session");
    EXPECT_EQ(step.condition, "@a = ':'");
    EXPECT_EQ(step.pause, (PausePoint{"t 1", "PRIMARY", {"'a)'", "-2"}}));
    EXPECT_EQ(step.sql, "UPDATE t\n  SET a = ';'");
    EXPECT_EQ(step.note, "A note.");
    EXPECT_EQ(step.expectations.at(0).error, 1062);
    EXPECT_TRUE(scenario.steps[1].isResume() && scenario.steps[1].note.empty());
    EXPECT_EQ(scenario.checks.at(0).name, "it's 100% done");
    EXPECT_EQ(writeScenario(parseScenario(writeScenario(scenario))), writeScenario(scenario));
}

TEST(Scenario, NamesTheLineAndColumnOfAMistake)
{
    using Place = std::pair<int, int>;
    EXPECT_EQ(mistakeIn("-- steps\nA: BEGIN\nB: BEGIN;"), Place(2, 9));
    EXPECT_EQ(mistakeIn("-- steps\nA BEGIN;"), Place(2, 3));
    EXPECT_EQ(mistakeIn("-- steps\n杭: SELECT 'a;"), Place(2, 11));
    EXPECT_EQ(mistakeIn("-- steps\nA resume;"), Place(2, 3));
    EXPECT_EQ(mistakeIn("-- steps\nA pause at t (1): DO 1;"), Place(2, 14));
    EXPECT_EQ(mistakeIn("-- steps\nA: ;"), Place(2, 4));
    EXPECT_EQ(mistakeIn("-- steps\n-- expect: luck\nA: DO 1;"), Place(2, 1));
    EXPECT_EQ(mistakeIn("CREATE TABLE t (a INT);\n-- steps\nA: DO 1;"), Place(1, 1));
    EXPECT_EQ(mistakeIn("\n-- format: 4\n-- steps\nA: DO 1;"), Place(2, 1));
}

TEST(Scenario, ReadsTheSameHoweverItWasSaved)
{
    for (const auto& name : test::listCases("incidents", ".sql")) {
        const auto text = test::readCase(name);
        const auto clean = writeScenario(parseScenario(text));
        for (const auto& saved :
             {replaceAll(text, "\n", "\r\n"), replaceAll(text, "\n", "\r"), "\uFEFF" + text,
              replaceAll(text, "A: ", "A:\u00A0"), replaceAll(text, "-- steps", "--  Steps "), clean})
            EXPECT_EQ(writeScenario(parseScenario(saved)), clean) << name;
    }
}

TEST(Scenario, WritesAProcedureSoThatItReadsBack)
{
    const Scenario scenario{.setup = {{"CREATE PROCEDURE p() BEGIN DO '$$'; END"}}, .steps = {{"A", "CALL p()"}}};
    EXPECT_EQ(parseScenario(writeScenario(scenario)).setup.at(0).sql, scenario.setup[0].sql);
}

} // namespace
} // namespace lockscope
