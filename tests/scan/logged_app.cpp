#include "tests/scan/logged_app.h"

#include "core/base/platform/files.h"
#include "core/sql/script.h"

namespace lockscope::test {

LoggedApp& LoggedApp::send(const std::string& script)
{
    for (const auto& piece : sql::splitScript(script))
        m_log += fmt::format("2026-01-01T00:00:00.000000Z\t    8 Query\t{}\n", piece.text);
    return *this;
}

LoggedApp& LoggedApp::run(const std::string& script, const std::vector<std::vector<int>>& values)
{
    for (const auto& row : values) {
        auto text = script;
        for (std::size_t i = 0; i < row.size(); ++i)
            text = replaceAll(text, fmt::format("{{{}}}", i), std::to_string(row[i]));
        send("BEGIN; " + text + "; COMMIT");
    }
    return *this;
}

std::string LoggedApp::write(const std::string& name, const std::string& content) const
{
    platform::writeFile(path(name), content);
    return path(name);
}

scan::Report LoggedApp::scan(const std::string& server, scan::Options options) const
{
    options.server = sharedServer(server);
    options.threads = 1;
    auto report = scan::scanLogs({logFile()}, Dump::ofText(m_dump), options);
    for (const auto& finding : report.findings) {
        Workbench bench(*options.server, {});
        const auto text = writeScenario(finding.scenario);
        EXPECT_FALSE(replayed(bench, text).deadlocks.empty()) << text;
    }
    return report;
}

std::string counterTable(const std::string& name, int rows)
{
    auto text = fmt::format("CREATE TABLE {} (id INT PRIMARY KEY, n INT NOT NULL DEFAULT 0);\n", name);
    for (int id = 1; id <= rows; ++id)
        text += fmt::format("INSERT INTO {} VALUES ({}, 0);\n", name, id);
    return text;
}

Strings outcomeOf(const scan::Report& report)
{
    auto outcome = mapped(report.findings, [](const scan::Finding& each) { return join(each.tables, " "); });
    std::ranges::sort(outcome);
    for (const auto& each : report.coverage.gaps)
        outcome.push_back(each.reason);
    return outcome;
}

} // namespace lockscope::test
