#include "core/case/casefile/answers.h"
#include "tests/gui/window_fixture.h"

#include <QPlainTextEdit>
#include <QTest>

namespace lockscope::test {
namespace {

/// A report in which two transactions share a parent row and then both update it.
class Question : public Window {
protected:
    void SetUp() override
    {
        Window::SetUp();
        const auto& incidents = window->openCase().incidents;
        window->open({QString::fromStdString(casePath("reports/fk_child_then_parent.mysql-8.4.txt")),
                      QString::fromStdString(schemaFile())});
        ASSERT_TRUE(until([&] { return !incidents.recording().catalog->tables.empty(); }));
        press(Qt::Key_F7);
        ASSERT_EQ(awaitFixes().diagnosis.pattern, "foreign-key-parent");
    }

    std::string schemaFile()
    {
        QFile file(folder.filePath("schema.sql"));
        EXPECT_TRUE(file.open(QIODevice::WriteOnly));
        for (const auto& statement : truth.setup)
            if (statement.sql.starts_with("CREATE"))
                file.write((statement.sql + ";\n").c_str());
        return file.fileName().toStdString();
    }

    const Finding& finding() const { return *window->openCase().currentFinding(); }

    const Scenario truth = parseScenario(readCase("scenarios/fk_child_then_parent.sql"));
};

TEST_F(Question, PickingAnExplanationTurnsConditionalFixesIntoProvenOnes)
{
    EXPECT_EQ(awaitFixes().fixes.at(0).verdict, Verdict::Conditional);
    EXPECT_TRUE(shows("openQuestion", "does the transaction insert into"));
    EXPECT_FALSE(finding().others.empty());
    photograph("question-bar");
    withDialog([&] { click("answer"); },
               [&](QWidget* dialog) {
                   photograph("question", dialog);
                   click("pickExplanation1", dialog);
               });
    EXPECT_EQ(awaitFixes().fixes.at(0).verdict, Verdict::Proven);
    EXPECT_EQ(questionOf(finding()), "");
}

TEST_F(Question, PastedStatementsTakeThePlaceOfTheGuesses)
{
    Strings inserts;
    for (const auto& step : truth.steps)
        if (step.sql.starts_with("INSERT"))
            inserts.push_back(step.sql);
    withDialog([&] { click("answer"); },
               [&](QWidget* dialog) {
                   for (std::size_t i = 0; i < 2; ++i)
                       find<QPlainTextEdit>(QString("before%1").arg(i + 1), dialog)
                           ->setPlainText(QString::fromStdString("begin; " + inserts.at(i)));
                   click("accept", dialog);
               });
    EXPECT_EQ(awaitFixes().fixes.at(0).verdict, Verdict::Proven);
    EXPECT_EQ(guessedStatements(finding().scenario), Strings());
    EXPECT_TRUE(has(mapped(finding().scenario.steps, &Step::sql), inserts.at(1)));
}

} // namespace
} // namespace lockscope::test
