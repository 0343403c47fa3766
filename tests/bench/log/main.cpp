// Summarising an error log, against `grep -c` on the same file; and its time and memory at ten times the size.
// The logs are the recorded ones over and over, with new query ids, so that no deadlock is skipped as seen.
// Usage: bench_log [MEGABYTES [LARGE_MEGABYTES]]
#include "core/case/incidents/reading.h"
#include "core/input/report/text_file.h"

#include <filesystem>
#include <fstream>
#include <sys/resource.h>
#include <unistd.h>

namespace {

using namespace lockscope;

void writeLog(const std::string& path, const std::string& name, std::size_t megabytes)
{
    const auto sample = readWholeFile(fmt::format("{}/logs/{}.log", LOCKSCOPE_CASES, name), std::size_t{1} << 30U);
    std::ofstream file(path, std::ios::binary);
    for (std::size_t round = 100000; std::cmp_less(static_cast<std::streamoff>(file.tellp()), megabytes << 20U);
         ++round)
        if (!(file << replaceAll(sample, "query id ", fmt::format("query id {}", round))))
            throw Error(say("Cannot write {}.", path));
}

double bestSeconds(int runs, const std::function<void()>& job)
{
    std::vector<double> times;
    for (int i = 0; i < runs; ++i) {
        const auto start = std::chrono::steady_clock::now();
        job();
        times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return std::ranges::min(times);
}

double measure(const std::string& name, std::size_t megabytes, int runs)
{
    const std::string path = std::filesystem::temp_directory_path() / fmt::format("lockscope-bench-{}.log", getpid());
    writeLog(path, name, megabytes);
    // With its output at /dev/null, grep would stop at the first match.
    const auto command = fmt::format("grep -c TRANSACTION '{0}' > '{0}.count'", path);
    const double grep = bestSeconds(runs, [&] {
        if (std::system(command.c_str()) != 0)
            throw Error(say("grep failed."));
    });
    std::size_t deadlocks = 0;
    const double ours = bestSeconds(runs, [&] {
        deadlocks = 0;
        for (const auto& group : readIncidents({path}, {.summaryOnly = true}).groups)
            deadlocks += group.count;
    });
    std::filesystem::remove(path);
    std::filesystem::remove(path + ".count");
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{}, {} MB, {} deadlocks: {:.2f} s, grep -c {:.2f} s, ratio {:.1f}; peak memory {} MB\n", name,
               megabytes, deadlocks, ours, grep, ours / grep, usage.ru_maxrss / 1024);
    return ours / static_cast<double>(megabytes);
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const auto small = toNumber<std::size_t>(argc > 1 ? argv[1] : "200").value();
        const auto large = toNumber<std::size_t>(argc > 2 ? argv[2] : "2048").value();
        measure("mysql-5.7", small, 3);
        measure("mariadb-10.11", small, 3);
        const double pace = measure("mysql-8.4-default-verbosity", small, 3);
        if (large > 0)
            fmt::print("Time for each MB, large against small: {:.2f}\n",
                       measure("mysql-8.4-default-verbosity", large, 1) / pace);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
