// Scans a made-up application of 50 templates over 100 tables, at 100,000 statements and at ten times as many.

#include "core/base/platform/private_folder.h"
#include "core/search/scan/scanner.h"
#include "core/search/scan/workload.h"
#include "tests/bench/timing.h"

#include <QCoreApplication>

#include <fstream>
#include <random>
#include <set>

using namespace lockscope;

namespace {

constexpr int tables = 100;
constexpr int templates = 50;
constexpr int rows = 200;
/// Tables from this one on have a foreign key to one of those before it.
constexpr int parents = 10;
constexpr int everyFaulty = 10;

std::string dump()
{
    std::string text;
    for (int table = 0; table < tables; ++table) {
        text += fmt::format(
            "CREATE TABLE t{} (id INT AUTO_INCREMENT PRIMARY KEY, owner INT NOT NULL, n INT NOT NULL, note "
            "VARCHAR(40){});\n",
            table, table < parents ? "" : fmt::format(", FOREIGN KEY (owner) REFERENCES t{} (id)", table % parents));
        Strings values;
        for (int id = 1; id <= rows; ++id)
            values.push_back(fmt::format("({0}, {0}, 0, 'row {0}')", id));
        text += fmt::format("INSERT INTO t{} VALUES {};\n", table, join(values, ", "));
    }
    return text;
}

/// Four tables each, in ascending order, so that most pairs that share tables are safe.
std::vector<int> tablesOf(int kind)
{
    std::mt19937 random(static_cast<unsigned>(kind));
    std::set<int> chosen;
    while (chosen.size() < 2)
        chosen.insert(parents + (2 * kind + static_cast<int>(chosen.size())) % (tables - parents));
    while (chosen.size() < 4)
        chosen.insert(parents + static_cast<int>(random() % (tables - parents)));
    return {chosen.begin(), chosen.end()};
}

/// It reads, locks and updates a row, updates several in a loop, inserts, and updates another. Every tenth template
/// does not sort its loop.
Strings transaction(int kind, std::mt19937& random)
{
    const auto own = tablesOf(kind);
    const auto key = [&] { return 1 + static_cast<int>(random() % rows); };
    const int first = key();
    Strings statements{
        "BEGIN",
        fmt::format("SELECT t{0}.id, t{0}.n, t{0}.note FROM t{0} WHERE t{0}.id = {1} LIMIT 21", kind % parents, key()),
        fmt::format("SELECT id, n FROM t{} WHERE id = {} FOR UPDATE", own[0], first),
        fmt::format("UPDATE t{} SET n = {} WHERE id = {}", own[0], key(), first)};
    std::set<int> distinct;
    for (auto count = 1 + random() % 4; count > 0; --count)
        distinct.insert(key());
    std::vector<int> ids(distinct.begin(), distinct.end());
    if (kind % everyFaulty == everyFaulty - 1)
        std::ranges::shuffle(ids, random);
    for (const int id : ids)
        statements.push_back(fmt::format("UPDATE t{} SET n = n + 1 WHERE id = {}", own[1], id));
    statements.push_back(fmt::format("INSERT INTO t{} (owner, n, note) VALUES ({}, 1, 'new')", own[2], key()));
    statements.push_back(fmt::format("UPDATE t{} SET note = 'seen' WHERE id = {}", own[3], key()));
    statements.emplace_back("COMMIT");
    return statements;
}

void writeLog(const std::string& path, int statements)
{
    std::ofstream log(path);
    log << "mysqld, Version: 8.4.2 (bench). started with:\nTime                 Id Command    Argument\n";
    std::mt19937 random(1);
    for (int written = 0; written < statements;) {
        for (const auto& statement : transaction(static_cast<int>(random() % templates), random)) {
            log << "2026-01-01T00:00:00.000000Z\t    8 Query\t" << statement << '\n';
            ++written;
        }
    }
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const platform::PrivateFolder folder;
    const std::string log = folder.path() / "query.log";
    bool right = true;
    for (const int statements : {100'000, 1'000'000}) {
        writeLog(log, statements);
        const double reading = bench::millisecondsOf([&] { scan::readWorkload({log}, {}); });
        const auto start = std::chrono::steady_clock::now();
        std::chrono::duration<double> first{};
        const auto progress = [&](const std::string&, const scan::Report& sofar) {
            if (!sofar.findings.empty() && first.count() == 0)
                first = std::chrono::steady_clock::now() - start;
        };
        scan::Report report;
        const double all = bench::millisecondsOf(
            [&] { report = scan::scanLogs({log}, Dump::ofText(dump()), {.threads = 2, .progress = progress}); });
        std::set<Strings> planted;
        for (int kind = everyFaulty - 1; kind < templates; kind += everyFaulty)
            planted.insert({fmt::format("t{}", tablesOf(kind)[1])});
        const auto found = mapped(report.findings, &scan::Finding::tables);
        right &= report.complete() && std::set(found.begin(), found.end()) == planted;
        fmt::print(
            "{} statements, {} templates, {} pairs, {} rings on {}: {:.1f} s, of which reading {:.1f} s; first finding "
            "after {:.1f} s; {} findings for {} planted, {} undecided\n",
            report.statements, report.allTemplates, report.pairs, report.rings, report.server, all / 1000,
            reading / 1000, first.count(), found.size(), planted.size(), report.coverage.gaps.size());
        std::fflush(stdout);
    }
    return right ? 0 : 1;
}
