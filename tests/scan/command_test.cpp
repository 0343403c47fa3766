#include "core/base/platform/process.h"
#include "core/input/report/text_file.h"
#include "core/server/sandbox.h"
#include "tests/scan/logged_app.h"

#include <QXmlStreamReader>
#include <nlohmann/json.hpp>

namespace lockscope::test {
namespace {

using nlohmann::json;

const std::string transfer = "UPDATE a SET n = n + 1 WHERE id = {0}; UPDATE a SET n = n - 1 WHERE id = {1}";

std::string contentOf(const std::string& path)
{
    return readWholeFile(path, 1U << 24U);
}

ProgramResult scanned(const LoggedApp& app, Strings options = {})
{
    options.insert(options.begin(),
                   {"scan", app.logFile(), "--schema", app.dumpFile(), "--server", uriOf(sharedServer())});
    return runProgram(options);
}

/// Runs a shell script in which `sql` is a client.
ProgramResult scannedCommand(const std::string& script, const std::string& server = serverIds().front())
{
    const auto client = platform::findProgram("mariadb").empty() ? "mysql" : "mariadb";
    return runProgram({"scan", "--json", "--sandbox", server, "--", "sh", "-c",
                       fmt::format(R"(sql() {{ {} --no-defaults -u "$MYSQL_USER" "$@"; }}; {})", client, script)});
}

TEST(ScanCommand, RunsTheExampleAsWritten)
{
    const std::string bank = LOCKSCOPE_EXAMPLES "/bank";
    const auto result = runProgram({"scan", bank + "/query.log", "--schema", bank + "/dump.sql", "--json"});
    EXPECT_EQ(result.status, 1) << result.errors;
    const auto found = json::parse(result.output);
    EXPECT_EQ(found["complete"], true);
    std::set<json> tables;
    for (const auto& finding : found["findings"])
        tables.insert(finding["tables"]);
    EXPECT_EQ(tables,
              (std::set<json>{json::array({"account"}), json::array({"account_tag"}), json::array({"customer"})}));
}

TEST(ScanCommand, FailsOnlyForWhatTheBaselineLacks)
{
    LoggedApp app(counterTable("a") + counterTable("b"));
    app.run(transfer, {{1, 2}, {2, 1}});
    const auto first = scanned(app, {"--json", "--fix", "-o", app.path("out")});
    ASSERT_EQ(first.status, 1) << first.errors;
    const auto finding = json::parse(first.output)["findings"].at(0);
    EXPECT_EQ(contentOf(app.path("out/" + finding["id"].get<std::string>() + ".sql")), finding["scenario"]);
    EXPECT_EQ(finding["fixes"].at(0)["verdict"], "proven");
    EXPECT_EQ(scanned(app, {"--baseline", app.write("earlier.json", first.output)}).status, 0);
    EXPECT_EQ(scanned(app, {"--write-baseline", app.path("known")}).status, 0);

    LoggedApp otherValues(counterTable("a") + counterTable("b"));
    otherValues.run(transfer, {{7, 3}, {3, 7}});
    EXPECT_EQ(scanned(otherValues, {"--baseline", app.path("known")}).status, 0);
    otherValues.run(replaceAll(transfer, " a ", " b "), {{1, 2}, {2, 1}});
    EXPECT_EQ(scanned(otherValues, {"--baseline", app.path("known")}).status, 1);
}

TEST(ScanCommand, KeepsHostileNamesAsText)
{
    const std::string name = "]]><b>&\"[x](y){9}";
    LoggedApp app(counterTable("`" + name + "`"));
    app.run(replaceAll(replaceAll(transfer, " a ", " `" + name + "` "), "{1}",
                       "{1} /*controller='%3Cc%3E',file='a%20b.py%3A7'*/"),
            {{1, 2}, {2, 1}});
    const auto result = scanned(app, {"--junit", app.path("junit.xml"), "--sarif", app.path("out.sarif")});
    ASSERT_EQ(result.status, 1) << result.errors;
    QXmlStreamReader xml(QByteArray::fromStdString(contentOf(app.path("junit.xml"))));
    Strings failures;
    while (xml.readNext() != QXmlStreamReader::EndDocument && !xml.hasError())
        if (xml.isStartElement() && xml.name() == u"failure")
            failures.push_back(xml.readElementText().toStdString());
    ASSERT_FALSE(xml.hasError());
    ASSERT_EQ(failures.size(), 1U);
    EXPECT_TRUE(contains(failures[0], name) && contains(failures[0], "<c> (a b.py:7)")) << failures[0];
    const auto sarif = json::parse(contentOf(app.path("out.sarif")))["runs"][0]["results"].at(0);
    EXPECT_TRUE(contains(sarif["message"]["text"].get<std::string>(), R"(\]\]><b>&"\[x\](y){{9}})"));
    EXPECT_EQ(sarif["locations"][0]["physicalLocation"],
              json::parse(R"({"artifactLocation":{"uri":"a%20b.py"},"region":{"startLine":7}})"));
}

TEST(ScanCommand, NamesWhatIsWrongWithItsInput)
{
    const auto refusal = [](const ProgramResult& result) {
        return result.status == 2 ? result.errors : "status " + std::to_string(result.status);
    };
    LoggedApp app(counterTable("a"));
    EXPECT_PRED2(contains, refusal(scanned(app)), "has no statements");
    EXPECT_PRED2(contains, refusal(runProgram({"scan", app.logFile()})), "--schema");
    EXPECT_PRED2(contains, refusal(runProgram({"scan"})), "either query logs");
    EXPECT_PRED2(contains, refusal(scanned(app, {"--baseline", app.dumpFile()})), "is no baseline");
    EXPECT_PRED2(contains, refusal(scanned(app, {"--sarif", app.dumpFile()})), "would be overwritten");
    app.run("UPDATE gone SET n = 1 WHERE id = {0}", {{1}});
    EXPECT_PRED2(contains, refusal(scanned(app)), "none of the tables that the log writes, such as gone");
    app.run("UPDATE a SET n = 1 WHERE id = {0}", {{1}});
    EXPECT_PRED2(contains, refusal(scanned(app)), "does not define gone");
    EXPECT_PRED2(contains, refusal(scannedCommand("exit 3")), "sh failed with exit status 3");
}

class ScanOfACommand : public testing::TestWithParam<std::string> {};
ON_EVERY_SERVER(ScanOfACommand);

TEST_P(ScanOfACommand, GetsTheSchemaThatATestSuiteDropsAndLetsNobodyElseIn)
{
    const auto test = [](int from, int to) {
        return fmt::format("BEGIN; INSERT INTO a VALUES (1, 0), (2, 0); SAVEPOINT s; UPDATE a SET n = 1 WHERE id = {}; "
                           "UPDATE a SET n = 2 WHERE id = {}; RELEASE SAVEPOINT s; ROLLBACK;",
                           from, to);
    };
    const auto result = scannedCommand(fmt::format(R"sh(
        for user in root scenario nobody; do MYSQL_PWD= sql -u $user -e 'DO 1' 2>/dev/null && exit 9; done
        [ "$DATABASE_URL" = "mysql://app:$MYSQL_PWD@127.0.0.1:$MYSQL_TCP_PORT/app" ] || exit 8
        [ "$(sql -N -e 'SELECT @@bind_address')" = 127.0.0.1 ] || exit 7
        echo 'not part of the JSON'
        sql -e 'CREATE DATABASE test_app; USE test_app; CREATE TABLE a (id INT PRIMARY KEY); ALTER TABLE a ADD n INT;
                {} {} DROP DATABASE test_app')sh",
                                                   test(1, 2), test(2, 1)),
                                       GetParam());
    ASSERT_EQ(result.status, 1) << result.errors;
    const auto found = json::parse(result.output);
    EXPECT_EQ(found["complete"], true) << found["undecided"];
    EXPECT_EQ(found["findings"].at(0)["tables"], json::array({"a"}));
}

} // namespace
} // namespace lockscope::test
