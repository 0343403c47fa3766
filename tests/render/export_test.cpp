#include "tests/support/support.h"

#include <QFile>
#include <QImage>
#include <QTemporaryDir>
#include <QXmlStreamReader>

namespace lockscope::test {
namespace {

class Export : public testing::Test {
protected:
    std::string path(const std::string& name) const
    {
        return folder.filePath(QString::fromStdString(name)).toStdString();
    }

    QByteArray exported(const std::string& source, const std::string& name, const Strings& options = {})
    {
        Strings arguments{"export", source, "-o", path(name)};
        arguments.insert(arguments.end(), options.begin(), options.end());
        const auto result = runProgram(arguments);
        EXPECT_EQ(result.status, 0) << result.errors;
        QFile file(QString::fromStdString(path(name)));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    QTemporaryDir folder;
    const std::string report = casePath("reports/delayed_task.mysql-8.4.txt");
};

QString textOfSvg(const QByteArray& svg)
{
    QString text;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd())
        if (reader.readNext() == QXmlStreamReader::Characters)
            text += reader.text().trimmed();
    EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();
    return text;
}

TEST_F(Export, WritesAReportInEveryFormat)
{
    EXPECT_TRUE(textOfSvg(exported(report, "a.svg")).contains("timed_task.idx_task_id"));
    EXPECT_GT(QImage::fromData(exported(report, "a.png")).width(), 1000);
    EXPECT_TRUE(exported(report, "a.pdf").startsWith("%PDF"));
    EXPECT_EQ(exported(report, "a.dot").count("color=red"), 4);
    EXPECT_TRUE(exported(report, "a.md").contains("| Session | State |"));
    EXPECT_TRUE(exported(report, "a.html").contains("<svg"));
}

TEST_F(Export, PageHoldsEveryStepAndLoadsNothing)
{
    const auto page = exported("lesson:delayed-task", "a.html");
    EXPECT_EQ(page.count("<svg"), 9) << "the start, six steps, the deadlock and the end";
    EXPECT_FALSE(page.contains("src=") || page.contains("href=") || page.contains("<script"));
}

TEST_F(Export, MasksLiteralsAndKeys)
{
    EXPECT_TRUE(exported(report, "plain.html").contains("619364"));
    const auto page = exported(report, "masked.html", {"--mask"});
    EXPECT_TRUE(page.contains("timed_task"));
    EXPECT_FALSE(page.contains("619364") || page.contains("order-7"));
}

TEST_F(Export, UsersTextStaysText)
{
    QFile file(QString::fromStdString(path("odd.txt")));
    ASSERT_TRUE(file.open(QIODevice::WriteOnly));
    file.write(QByteArray::fromStdString(
        replaceAll(readCase("reports/delayed_task.mysql-8.4.txt"), "timed_task", "<b>任务|&\x01")));
    file.close();
    EXPECT_TRUE(textOfSvg(exported(path("odd.txt"), "a.svg")).contains("<b>任务|&"));
    EXPECT_FALSE(exported(path("odd.txt"), "a.html").contains("<b>"));
    EXPECT_FALSE(exported(path("odd.txt"), "t.html", {"--ticket", "--no-fix"}).contains("<b>"));
    EXPECT_FALSE(exported(path("odd.txt"), "a.dot").contains("=<"));
    EXPECT_TRUE(exported(path("odd.txt"), "a.md").contains(R"(\<b\>任务\|\&)"));
}

TEST_F(Export, TicketHasAPageForEachKindWithItsProvenFix)
{
    const auto folderOfCase = casePath("apps/shop/");
    const auto ticket =
        exported(folderOfCase + "error.log.gz", "a.md",
                 {"--ticket", "--schema", folderOfCase + "dump.sql.gz", "--log", folderOfCase + "busy.log.gz"});
    EXPECT_GE(ticket.count("# Deadlock: "), 3);
    for (const auto* part : {"This kind: ", "## The fix, proven", "### Evidence", "-- It waits here:", "-- steps",
                             "| takes the X record lock"})
        EXPECT_TRUE(ticket.contains(part)) << part;
}

TEST_F(Export, MaskedTicketKeepsNoValueInItsFixOrItsScenario)
{
    const auto ticket = exported("lesson:delayed-task", "a.html", {"--ticket", "--mask"});
    EXPECT_TRUE(ticket.contains("The fix, proven") && ticket.contains("<svg") && ticket.contains("CREATE TABLE") &&
                ticket.contains("is a stand-in"));
    EXPECT_FALSE(ticket.contains("619364") || ticket.contains("order-7"));
}

TEST_F(Export, TicketWithoutATestSaysSo)
{
    EXPECT_TRUE(exported(report, "a.md", {"--ticket", "--no-fix"}).contains("## No fix is proven"));
    EXPECT_TRUE(exported(report, "a.pdf", {"--ticket", "--no-fix"}).contains("/Subtype /Image"));
}

TEST_F(Export, NamesTheCauseOfBadInput)
{
    const auto refusal = [&](const Strings& arguments) {
        const auto result = runProgram(arguments);
        EXPECT_EQ(result.status, 2);
        return result.errors;
    };
    EXPECT_TRUE(contains(refusal({"export", report, "-o", path("a.gif")}), ".svg"));
    EXPECT_TRUE(contains(refusal({"export", report, "-o", path("a.svg"), "--step", "7"}), "from 1 to 1"));
    EXPECT_TRUE(contains(refusal({"export", report, "-o", path("no/such/a.svg")}), "Cannot write"));
    EXPECT_TRUE(contains(refusal({"export", report, "-o", path("a.svg"), "--ticket"}), ".md, .html or .pdf"));
    EXPECT_FALSE(QFile::exists(QString::fromStdString(path("a.svg"))));
}

} // namespace
} // namespace lockscope::test
