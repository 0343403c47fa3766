#include "app/scan_output.h"

#include <QUrl>

namespace lockscope::app {
namespace {

constexpr std::size_t longestShownStatement = 300;

std::string fileOf(const scan::Finding& finding, const ScenarioFiles& files)
{
    return files.contains(finding.id) ? files.at(finding.id) : "";
}

Strings detailsOf(const scan::Finding& finding)
{
    Strings lines;
    for (const auto& statement : finding.statements)
        lines.push_back(say("Waits: {}", elide(squeeze(statement), longestShownStatement)));
    for (const auto& origin : finding.origins)
        lines.push_back(say("From: {}", squeeze(origin.text())));
    lines.push_back(say("Assumes: {}", squeeze(join(finding.assumptions, " "))));
    for (const auto& fix : finding.fixes)
        if (passed(fix.verdict))
            lines.push_back(fix.assumes.empty()
                                ? say("Proven fix: {}", fix.title)
                                : say("Conditional fix: {}. It assumes: {}", fix.title, join(fix.assumes, " ")));
    if (!finding.fixes.empty() && std::ranges::none_of(finding.fixes, passed, &Fix::verdict))
        lines.push_back(say("No fix could be proven."));
    return lines;
}

std::string summaryOf(const scan::Report& report)
{
    const auto known = static_cast<std::size_t>(std::ranges::count(report.findings, true, &scan::Finding::known));
    return say("Transactions: {}. Templates: {}. Tried on {}: {} of {} combinations of transactions.",
               report.transactions, report.allTemplates, report.server, report.tried, report.pairs + report.rings) +
           "\n" +
           (report.findings.empty() ? say("No deadlock was found.")
                                    : say("Deadlocks found: {}.", report.findings.size())) +
           (known > 0 ? " " + say("The baseline has {} of them.", known) : "") +
           (report.complete() ? "" : " " + say("The scan is incomplete."));
}

/// In a SARIF message, square brackets make a link and braces a placeholder.
Json sarifMessage(std::string text)
{
    for (const auto& [from, to] : {std::pair{"\\", "\\\\"}, {"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}})
        text = replaceAll(text, from, to);
    return {{"text", text}};
}

Json sarifLocation(const std::string& file, int line)
{
    const auto path = QUrl::toPercentEncoding(QString::fromStdString(file), "/").toStdString();
    return {{"physicalLocation",
             {{"artifactLocation", {{"uri", file.starts_with('/') ? "file://" + path : path}}},
              {"region", {{"startLine", std::max(line, 1)}}}}}};
}

Json sarifResult(const scan::Finding& finding, const std::string& place)
{
    auto locations = Json::array();
    for (const auto& origin : finding.origins)
        if (const auto location = sarifLocation(origin.file, origin.line);
            !origin.file.empty() && !has(locations, location))
            locations.push_back(location);
    if (locations.empty())
        locations.push_back(sarifLocation(place, 1));
    Json result{{"ruleId", finding.cause.pattern},
                {"level", finding.known ? "note" : "error"},
                {"message", sarifMessage(headlineOf(finding) + "\n" + join(detailsOf(finding), "\n"))},
                {"locations", Json::array({locations.front()})},
                {"partialFingerprints", {{"lockscopeFinding/v1", finding.id}}}};
    locations.erase(0);
    if (!locations.empty())
        result["relatedLocations"] = locations;
    if (finding.known)
        result["suppressions"] = Json::array({{{"kind", "external"}}});
    return result;
}

} // namespace

std::string headlineOf(const scan::Finding& finding)
{
    return squeeze(fmt::format("{} {}: {}", finding.id, finding.cause.title, join(finding.tables, ", ")));
}

void printScan(const scan::Report& report, const ScenarioFiles& files)
{
    for (const auto& finding : report.findings) {
        print(fmt::format("{} ({}){}", headlineOf(finding), finding.cause.pattern,
                          finding.known ? " " + say("[in the baseline]") : ""));
        for (const auto& line : detailsOf(finding))
            printParagraph(line, 2);
        printParagraph(say("Times that the log has these transactions: {}", finding.runs), 2);
        if (const auto file = fileOf(finding, files); !file.empty())
            print("  " + say("Scenario: {}", file));
        print("");
    }
    for (const auto& race : report.races) {
        print(say("Race, with no deadlock: {}", headlineOf(race)));
        for (const auto& statement : race.statements)
            print("    " + elide(squeeze(statement), 116));
        for (const auto& paragraph : {race.cause.explanation.front(), say("Assumes: {}", join(race.assumptions, " "))})
            printParagraph(paragraph, 2);
        print("");
    }
    if (!report.gone.empty())
        printParagraph(say("Gone since the baseline: {}", join(report.gone, " ")), 0);
    std::map<std::string, std::size_t> alike;
    for (const auto& each : report.coverage.gaps)
        ++alike[each.reason];
    for (const auto& each : report.coverage.gaps) {
        const auto count = std::exchange(alike[each.reason], 0);
        if (count == 0)
            continue;
        printParagraph(count == 1 ? say("Undecided: {}", each.reason)
                                  : say("Could not be decided, {} times: {} The first of them:", count, each.reason),
                       0);
        constexpr std::size_t mostShown = 6;
        for (std::size_t i = 0; i < std::min(each.statements.size(), mostShown); ++i)
            print("    " + elide(squeeze(each.statements[i]), 116));
        if (each.statements.size() > mostShown)
            print("    " + say("and {} more", each.statements.size() - mostShown));
        print("");
    }
    print(summaryOf(report));
}

Json scanJson(const scan::Report& report, const ScenarioFiles& files)
{
    const auto originJson = [](const scan::Origin& origin) {
        return Json{{"name", orNull(origin.name)},
                    {"file", orNull(origin.file)},
                    {"line", origin.line > 0 ? Json(origin.line) : Json()}};
    };
    const auto findingJson = [&](const scan::Finding& finding) {
        return Json{{"id", finding.id},
                    {"pattern", finding.cause.pattern},
                    {"title", finding.cause.title},
                    {"explanation", finding.cause.explanation},
                    {"tables", finding.tables},
                    {"statements", finding.statements},
                    {"assumptions", finding.assumptions},
                    {"origins", mapped(finding.origins, originJson)},
                    {"runs", finding.runs},
                    {"ids", finding.ids()},
                    {"known", finding.known},
                    {"scenario", writeScenario(finding.scenario)},
                    {"file", orNull(fileOf(finding, files))},
                    {"fixes", mapped(finding.fixes, fixJson)}};
    };
    const auto undecidedJson = [](const Gap& each) {
        return Json{{"statements", each.statements}, {"reason", each.reason}, {"id", orNull(scan::gapId(each))}};
    };
    return {{"server", report.server},
            {"statements", report.statements},
            {"transactions", report.transactions},
            {"templates", report.allTemplates},
            {"pairs", report.pairs},
            {"rings", report.rings},
            {"complete", report.complete()},
            {"findings", mapped(report.findings, findingJson)},
            {"races", mapped(report.races, findingJson)},
            {"gone", report.gone},
            {"undecided", mapped(report.coverage.gaps, undecidedJson)},
            {"warnings", report.warnings}};
}

std::vector<TestResult> scanAsTests(const scan::Report& report)
{
    std::vector<TestResult> tests;
    for (const auto& finding : report.findings) {
        const auto text = headlineOf(finding) + "\n" + join(detailsOf(finding), "\n");
        tests.push_back(
            finding.known
                ? TestResult{.name = headlineOf(finding), .doubt = say("[in the baseline]") + " " + text}
                : TestResult{.name = headlineOf(finding), .failure = text + "\n\n" + writeScenario(finding.scenario)});
    }
    Strings doubts;
    for (const auto& each : report.coverage.gaps)
        doubts.push_back(each.reason + "\n" + join(each.statements, "\n"));
    tests.push_back({.name = "scan is complete", .doubt = join(doubts, "\n\n")});
    return tests;
}

Json scanSarif(const scan::Report& report, const ScenarioFiles& files, const std::string& fallback)
{
    auto rules = Json::array();
    auto results = Json::array();
    Strings patterns;
    for (const auto& finding : report.findings) {
        if (!has(patterns, finding.cause.pattern))
            rules.push_back({{"id", patterns.emplace_back(finding.cause.pattern)},
                             {"shortDescription", sarifMessage(finding.cause.title)}});
        results.push_back(sarifResult(finding, files.contains(finding.id) ? files.at(finding.id) : fallback));
    }
    auto notifications = Json::array();
    for (const auto& each : report.coverage.gaps)
        notifications.push_back(
            {{"level", "warning"}, {"message", sarifMessage(each.reason + "\n" + join(each.statements, "\n"))}});
    const Json run{{"tool", {{"driver", {{"name", "LockScope"}, {"version", LOCKSCOPE_VERSION}, {"rules", rules}}}}},
                   {"invocations", Json::array({{{"executionSuccessful", report.complete()},
                                                 {"toolExecutionNotifications", notifications}}})},
                   {"results", results}};
    return {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
            {"version", "2.1.0"},
            {"runs", Json::array({run})}};
}

} // namespace lockscope::app
