// Folding a general log into templates, against `grep -c` on the same file; the same at a tenth of the size; and
// joining 1,000 deadlocks to it. The log is a recorded Django shop's, run again every few seconds on the same
// connections.
// Usage: bench_querylog [MEGABYTES]
#include "core/case/incidents/joining.h"
#include "core/input/report/text_file.h"
#include "core/input/trace/log_time.h"
#include "core/input/trace/query_log.h"
#include "core/input/trace/templates.h"
#include "tests/bench/scratch.h"
#include "tests/support/scratch_file.h"

namespace {

using namespace lockscope;

constexpr auto roundLength = 7 * trace::oneSecond;

std::string later(std::string_view time, std::size_t round)
{
    return trace::timeText(trace::timeOf(time) + static_cast<trace::Microseconds>(round) * roundLength);
}

/// Gives the number of rounds.
std::size_t writeLog(const std::string& path, std::size_t megabytes)
{
    const auto sample = readWholeFile(LOCKSCOPE_CASES "/apps/shop/busy.log.gz", 1U << 20U);
    const auto lines = split(std::string_view(sample).substr(sample.find("\n2026-") + 1), '\n');
    std::ofstream file(path, std::ios::binary);
    std::size_t round = 0;
    for (; std::cmp_less(static_cast<std::streamoff>(file.tellp()), megabytes << 20U) && file; ++round)
        for (const auto line : lines)
            file << (line.starts_with("2026-") ? replaceAll(later(line, round), " ", "T").append(line.substr(19))
                                               : std::string(line))
                 << '\n';
    return round;
}

double measureReading(const std::string& path, std::size_t megabytes)
{
    const double grep = bench::grepSeconds("Query", path);
    trace::TemplateSet templates;
    trace::LogSummary summary;
    const double ours =
        bench::millisecondsOf([&] {
            summary = trace::readQueryLogs({path}, [&](trace::Transaction&& each) { templates.add(std::move(each)); });
        }) /
        1000;
    fmt::print("{} MB, {} statements in {} templates: {:.2f} s, grep -c {:.2f} s, ratio {:.1f}; peak memory {} MB\n",
               megabytes, summary.statements, templates.all().size(), ours, grep, ours / grep, bench::peakMegabytes());
    return ours;
}

void measureJoining(const std::string& path, std::size_t rounds, double reading)
{
    constexpr std::size_t count = 1000;
    const auto sample = readIncidents({LOCKSCOPE_CASES "/apps/shop/error.log.gz"}).deadlocks;
    Recording recording{.source = Source::Report};
    for (std::size_t i = 0; i < count; ++i) {
        auto& deadlock = recording.deadlocks.emplace_back(sample[i % sample.size()]);
        deadlock.time = later(deadlock.time, i * rounds / count);
        deadlock.raw.clear();
    }
    const double ours = bench::millisecondsOf([&] { recording = withLogs(std::move(recording), {path}); }) / 1000;
    const auto joined = std::ranges::count_if(recording.deadlocks, [](const Deadlock& deadlock) {
        return std::ranges::all_of(deadlock.transactions,
                                   [](const Transaction& each) { return each.logged.source != LogSource::None; });
    });
    fmt::print("Joined {} of {} deadlocks in {:.2f} s, {:.2f} times the reading; peak memory {} MB\n", joined, count,
               ours, ours / reading, bench::peakMegabytes());
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const auto megabytes = toNumber<std::size_t>(argc > 1 ? argv[1] : "1024").value();
        const test::ScratchFile log;
        writeLog(log.path, megabytes / 10);
        const double small = measureReading(log.path, megabytes / 10);
        const auto rounds = writeLog(log.path, megabytes);
        const double large = measureReading(log.path, megabytes);
        fmt::print("Ten times the log takes {:.1f} times as long\n", large / small);
        measureJoining(log.path, rounds, large);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
