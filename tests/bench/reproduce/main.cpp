// The share of random deadlocks that are reproduced from their reports and table definitions alone. Against the
// scenario that really ran, it also counts how often the first cause is right, and how often the first fix cures it.
// Usage: bench_reproduce [DEADLOCKS [FIRST_SEED [SECONDS_EACH [SERVER [no-dumps]]]]]
#include "core/case/casefile/use_cases.h"
#include "core/input/report/parser.h"
#include "core/run/replay/replayer.h"
#include "core/search/reproduce/reproducer.h"
#include "tests/bench/reproduce/random_scenario.h"

#include <csignal>

namespace {

using namespace lockscope;

/// The text of the server's report of the scenario's first deadlock; empty when it has none.
std::string reportOf(Workbench& bench, const Scenario& scenario)
{
    Replayer replayer(bench, scenario, {.frames = false});
    std::string report;
    while (report.empty() && replayer.nextStep() > 0) {
        replayer.step();
        if (has(mapped(replayer.recording().steps, &StepRecord::error), deadlockError))
            report = bench.locks().latestDeadlock().value_or(Deadlock()).raw;
    }
    replayer.finish();
    return report;
}

std::string withoutDumps(const std::string& report)
{
    std::string text;
    for (const auto line : split(report, '\n'))
        if (!line.starts_with("Record lock") && !line.starts_with(' '))
            text.append(line).append("\n");
    return text;
}

/// What the report is about: its transactions as they really ran, up to the deadlock. The rest of a random scenario has
/// other faults, of which the report shows nothing.
Scenario reportedPart(Workbench& bench, const Scenario& truth)
{
    Replayer replayer(bench, truth);
    while (replayer.recording().deadlocks.empty() && replayer.nextStep() > 0)
        replayer.step();
    const auto steps = replayer.recording().steps;
    const auto members = mapped(replayer.recording().deadlocks.at(0).transactions, &Transaction::session);
    replayer.finish();
    const auto partOf = [&](const Strings& sessions) {
        Scenario part{.setup = truth.setup};
        for (std::size_t i = 0; i < truth.steps.size(); ++i)
            if (steps[i].status != StepStatus::Unsent && has(sessions, steps[i].session))
                part.steps.push_back(truth.steps[i]);
        for (const auto& session : part.sessions())
            part.steps.push_back({session, "COMMIT"});
        return part;
    };
    // A bystander can be what made one of them wait at the right moment.
    return reportOf(bench, partOf(members)).empty() ? partOf(truth.sessions()) : partOf(members);
}

struct Tally {
    unsigned rightCauses = 0;
    unsigned cures = 0;
    unsigned curesReported = 0;
    unsigned curable = 0; ///< Those of which LockScope can cure the real scenario, when it is given that.
};

/// The fix cures a scenario if the same kind of change passes on it.
void judge(Workbench& bench, const Scenario& truth, const Finding& finding, Tally& tally)
{
    const ProveOptions proving{.budgetPerFix = std::chrono::seconds(3)};
    const auto said = testFixes(bench, finding, proving);
    const auto real = proveFixes(bench, truth, proving);
    const auto reported = proveFixes(bench, reportedPart(bench, truth), proving);
    const auto cures = [&](const FixReport& report) {
        return said.provedAny() && findIf(report.fixes, [&](const Fix& each) {
                   return each.id == said.fixes.front().id && passed(each.verdict);
               });
    };
    tally.rightCauses += said.diagnosis.pattern == real.diagnosis.pattern ? 1 : 0;
    tally.cures += cures(real) ? 1 : 0;
    tally.curesReported += cures(reported) ? 1 : 0;
    tally.curable += real.provedAny() ? 1 : 0;
    const auto passing = [](const FixReport& report) {
        Strings ids;
        for (const auto& fix : report.fixes)
            if (passed(fix.verdict))
                ids.push_back(fix.id);
        return join(ids, ", ");
    };
    fmt::print("  {} for {}\n  said: {}\n  passes on the reported part: {}\n  on the whole: {}\n",
               said.diagnosis.pattern, real.diagnosis.pattern, passing(said), passing(reported), passing(real));
}

void measure(const Strings& arguments)
{
    using namespace std::chrono;
    const auto number = [&](std::size_t i, unsigned otherwise) {
        return i < arguments.size() ? toNumber<unsigned>(arguments[i]).value() : otherwise;
    };
    Workbench bench(Server::startSandbox(arguments.size() > 3 ? arguments[3] : ""), {});
    const bool dumps = arguments.size() < 5;
    std::vector<double> times;
    unsigned reproduced = 0;
    Tally tally;
    for (auto seed = number(1, 100000); times.size() < number(0, 50); ++seed) {
        const auto report = reportOf(bench, bench::randomScenario(seed));
        if (report.empty())
            continue;
        const auto catalog = bench.catalog();
        const auto deadlock = parseReport(dumps ? report : withoutDumps(report)).deadlocks.at(0);
        const auto start = steady_clock::now();
        const auto result = reproduce(bench, deadlock, *catalog, {seconds(number(2, 30))});
        times.push_back(duration<double>(steady_clock::now() - start).count());
        reproduced += result.reproduced ? 1 : 0;
        fmt::print("seed {}: {} after {} attempts, {:.1f} s\n", seed,
                   result.reproduced ? "reproduced" : "NOT reproduced", result.attempts, times.back());
        if (result.reproduced)
            judge(bench, bench::randomScenario(seed), findingOf(deadlock, {}, result), tally);
        else
            fmt::print(stderr, "{}{}{}\n", writeScenario(bench::randomScenario(seed)), report,
                       join(result.missing, "\n"));
        std::fflush(stdout);
    }
    std::ranges::sort(times);
    fmt::print("{}, {} record dumps: {} of {} reproduced ({}%), median {:.1f} s\n", bench.capabilities().version.name(),
               dumps ? "with" : "without", reproduced, times.size(), 100 * reproduced / times.size(),
               times.at(times.size() / 2));
    fmt::print("The first cause is right in {} of {}, and the first fix cures {}, or {} up to the reported deadlock. "
               "Given the real scenario, some fix passes in {}.\n",
               tally.rightCauses, times.size(), tally.cures, tally.curesReported, tally.curable);
}

} // namespace

int main(int argc, char** argv)
{
    std::signal(SIGPIPE, SIG_IGN);
    try {
        measure({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
