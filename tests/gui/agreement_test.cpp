#include "tests/gui/window_fixture.h"
#include "tests/support/json_program.h"
#include "ui/fix/explore_panel.h"

namespace lockscope::test {
namespace {

/// The window and the commands have to come to the same results.
class Agreement : public Window {
protected:
    static Json ofCommand(Strings arguments)
    {
        arguments.insert(arguments.end(), {"--sandbox", serverIds().at(0)});
        return jsonOf(arguments);
    }

    void expectSameFixes(const Json& printed)
    {
        const auto& report = awaitFixes();
        EXPECT_EQ(printed.at("pattern"), report.diagnosis.pattern);
        EXPECT_EQ(printed.at("other_causes").get<Strings>(), report.diagnosis.otherCauses);
        EXPECT_EQ(each(printed.at("fixes"), "id"), mapped(report.fixes, &Fix::id));
        EXPECT_EQ(each(printed.at("fixes"), "verdict"),
                  mapped(report.fixes, [](const Fix& fix) { return std::string(verdictName(fix.verdict)); }));
        EXPECT_TRUE(report.provedAny());
    }
};

TEST_F(Agreement, OnAScenario)
{
    const auto path = casePath("applications/find-or-create-as-logged.sql");
    openFile(path);
    press(Qt::Key_F6);
    auto* panel = find<ui::ExplorePanel>("explorePage");
    ASSERT_TRUE(until([&] { return !panel->running(); }));
    const auto explored = ofCommand({"explore", path});
    EXPECT_EQ(explored.at("complete"), panel->exploration().coverage.complete());
    EXPECT_EQ(explored.at("outcomes").size(), panel->exploration().outcomes.size());
    EXPECT_TRUE(shows("status", QString::fromStdString(explored.at("assumptions").at(0))));

    press(Qt::Key_F7);
    expectSameFixes(ofCommand({"fix", path}));
}

TEST_F(Agreement, OnAReport)
{
    const auto path = casePath("reports/opposite_order_updates.mysql-8.4.txt");
    openFile(path);
    press(Qt::Key_F7);
    expectSameFixes(jsonOf({"fix", path}));
}

} // namespace
} // namespace lockscope::test
