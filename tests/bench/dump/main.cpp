// What `--schema` costs: refusing an endless line, reaching one table of 10,000, and streaming a dump full of rows.
// Usage: bench_dump [MEGABYTES]
#include "core/copy/schema/definitions.h"
#include "tests/bench/scratch.h"
#include "tests/support/scratch_file.h"

#include <QCoreApplication>

namespace {

using namespace lockscope;

void writeDump(const std::string& path, int tables, std::size_t megabytes)
{
    std::string rows = "(0,0,'')";
    for (int id = 1; id < 10'000; ++id)
        rows += fmt::format(
            ",({},0,'a note, as people write them: it\\'s (about) this long, give or take a few words')", id);
    std::ofstream file(path, std::ios::binary);
    for (int i = 0; i < tables; ++i) {
        file << fmt::format(
            "CREATE TABLE `t{0}` (\n  `id` int NOT NULL,\n  `parent` int,\n  `note` text,\n  PRIMARY KEY (`id`),\n"
            "  FOREIGN KEY (`parent`) REFERENCES `t{1}` (`id`)\n) ENGINE=InnoDB;\n",
            i, i / 2);
        while (std::cmp_less(static_cast<std::streamoff>(file.tellp()),
                             (megabytes << 20U) / static_cast<std::size_t>(tables) * static_cast<std::size_t>(i + 1)) &&
               file)
            file << fmt::format("INSERT INTO `t{}` VALUES {};\n", i, rows);
    }
}

void measureRefusal(const std::string& path)
{
    std::ofstream file(path, std::ios::binary);
    for (int i = 0; i < 200; ++i)
        file << std::string(1U << 20U, 'x') << std::flush;
    const double time = bench::millisecondsOf([&] {
        try {
            Dump::read(path);
        } catch (const Error& refusal) {
            fmt::print("{}\n", refusal.what());
        }
    });
    fmt::print("A line of 200 MB: {:.0f} ms, peak memory {} MB\n", time, bench::peakMegabytes());
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    try {
        const test::ScratchFile dump;
        measureRefusal(dump.path);
        writeDump(dump.path, 10'000, 0);
        std::size_t loaded = 0;
        const double many = bench::millisecondsOf([&] {
            Workbench sandbox(Server::startSandbox("", {}), {});
            Strings warnings;
            loaded =
                loadDefinitions(sandbox, Dump::read(dump.path), {"UPDATE t700 SET note = ''"}, warnings).tables.size();
        });
        fmt::print("10,000 tables, of which {} are reached: {:.1f} s with the sandbox's start\n", loaded, many / 1000);
        const auto megabytes = toNumber<std::size_t>(argc > 1 ? argv[1] : "2048").value();
        writeDump(dump.path, 1000, megabytes);
        const double grep = bench::grepSeconds("INSERT", dump.path);
        const double large = bench::millisecondsOf([&] { Dump::read(dump.path); }) / 1000;
        fmt::print("{} MB in 1,000 tables: {:.1f} s, grep -c {:.2f} s; peak memory {} MB\n", megabytes, large, grep,
                   bench::peakMegabytes());
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
