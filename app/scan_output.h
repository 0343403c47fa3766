#pragma once

#include "app/junit.h"
#include "app/output.h"
#include "core/search/scan/report.h"

namespace lockscope::app {

/// The files that hold the findings' scenarios, by id.
using ScenarioFiles = std::map<std::string, std::string>;

/// One line, such as `3f2a91c07b11 Opposite order: agent, ticket`.
std::string headlineOf(const scan::Finding& finding);
void printScan(const scan::Report& report, const ScenarioFiles& files);
Json scanJson(const scan::Report& report, const ScenarioFiles& files);
std::vector<TestResult> scanAsTests(const scan::Report& report);
/// SARIF 2.1.0. A finding that no query tag places stands at its scenario's file, or else at `fallback`.
Json scanSarif(const scan::Report& report, const ScenarioFiles& files, const std::string& fallback);

} // namespace lockscope::app
