#include "tests/report/digest.h"
#include "tests/support/support.h"

#include <random>

namespace lockscope::test {
namespace {

using Form = std::function<std::string(const std::string&)>;

Form eachLine(const std::function<std::string(std::string_view, int)>& change)
{
    return [change](const std::string& text) {
        std::string result;
        int number = 0;
        for (const auto line : split(trimRight(text), '\n'))
            result += change(line, ++number) + "\n";
        return result;
    };
}

Form prefixed(const std::string& prefix)
{
    return eachLine([prefix](std::string_view line, int) { return prefix + std::string(line); });
}

Form replacing(const std::string& from, const std::string& to)
{
    return [from, to](const std::string& text) { return replaceAll(text, from, to); };
}

Form wrappedAt(std::size_t width)
{
    return eachLine([width](std::string_view line, int) {
        std::string result;
        while (line.size() > width && line.rfind(' ', width) != std::string_view::npos && line.rfind(' ', width) > 0) {
            const auto end = line.rfind(' ', width);
            result.append(line.substr(0, end)).append("\n");
            line.remove_prefix(end + 1);
        }
        return result.append(line);
    });
}

const std::map<std::string, Form> forms{
    {"CRLF", replacing("\n", "\r\n")},
    {"CR", replacing("\n", "\r")},
    {"double spaced", replacing("\n", "\n\n")},
    {"one line", [](const std::string& text) { return squeeze(text); }},
    {"batch mode",
     [](const std::string& text) { return "InnoDB\t\t" + replaceAll(replaceAll(text, "\\", "\\\\"), "\n", "\\n"); }},
    {"quoted", prefixed("> ")},
    {"indented", prefixed("\t")},
    {"compose", prefixed("db-1  | ")},
    {"journal", prefixed("Mar 04 10:15:02 db1 mysqld[812]: ")},
    {"line numbers", eachLine([](std::string_view line, int number) { return fmt::format("{:4}  {}", number, line); })},
    {"grep -n", eachLine([](std::string_view line, int number) { return fmt::format("{}:{}", number, line); })},
    {"timestamps", eachLine([](std::string_view line, int number) {
         return fmt::format("2026-03-04T10:15:02.{:06}Z {}", number, line);
     })},
    {"trailing spaces", replacing("\n", "  \n")},
    {"colour codes", replacing("waiting", "\x1b[01;31m\x1b[Kwaiting\x1b[m\x1b[K")},
    {"two stars", replacing("***", "**")},
    {"no stars", replacing("*** ", "")},
    {"escaped stars", replacing("***", "\\*\\*\\*")},
    {"no backticks", replacing("`", "")},
    {"ANSI quotes", replacing("`", "\"")},
    {"LOCK (S)", replacing("LOCK(S)", "LOCK (S)")},
    {"doubled spaces", replacing(" ", "  ")},
    {"no-break spaces", replacing(" ", "\u00A0")},
    {"fields on one line", replacing(";\n ", "; ")},
    {"wrapped at 100", wrappedAt(100)},
    {"wrapped at 72", wrappedAt(72)},
    {"wrapped at 60", wrappedAt(60)},
    {"notes between lines",
     replacing("\nRECORD LOCKS", "\n<-- this is the lock that I do not understand\nRECORD LOCKS")},
    {"notes after lines", replacing(" waiting\n", " waiting  # look here\n")},
    {"XtraDB",
     [](const std::string& text) {
         return replaceAll(replaceAll(text, "` trx id", "` trx table locks 1 total table locks 2  trx id"),
                           " waiting\n", " waiting lock hold time 0 wait time before grant 0 \n");
     }},
    {"article",
     [](const std::string& text) {
         return "Look for LATEST DETECTED DEADLOCK in the status.\n\n```\n" + text +
                "```\n\n*** (1) HOLDS THE LOCK(S) tells what it has, and\nRECORD LOCKS are locks on rows.\n"
                "*** WE ROLL BACK TRANSACTION (1) would name the victim.\n";
     }},
};

TEST(Paste, EveryFormOfEveryReportReadsAsTheCleanOne)
{
    for (const auto& [name, form] : forms) {
        for (const auto& path : listCases("reports", ".txt")) {
            const auto clean = sectionOf(readCase(path));
            const auto got = digestOf(form(clean));
            EXPECT_EQ(got, digestOf(clean)) << path << " as " << name;
            if (got != digestOf(clean))
                break;
        }
    }
}

TEST(Paste, PiecesOfAnySizeReadAsTheWhole)
{
    std::mt19937 random(1);
    for (const auto& path : listCases("logs", ".log")) {
        const auto text = replaceAll(readCase(path), "\n", "\r\n");
        std::vector<Deadlock> deadlocks;
        ReportParser parser([&](Deadlock deadlock) { deadlocks.push_back(std::move(deadlock)); });
        for (std::size_t at = 0, size = 0; at < text.size(); at += size)
            parser.feed(std::string_view(text).substr(at, size = 1 + random() % 200));
        parser.finish();
        EXPECT_EQ(digestOf(deadlocks), digestOf(readCase(path))) << path;
    }
}

/// Whatever is read from a report that was cut must be right, or else come with a warning.
TEST(Paste, ACutReportIsNeverMisreadInSilence)
{
    std::mt19937 random(2);
    for (const auto& path : listCases("reports", ".txt")) {
        const auto text = sectionOf(readCase(path));
        const auto whole = parseReport(text).deadlocks.at(0);
        for (int i = 0; i < 40; ++i) {
            const auto cut = text.substr(0, random() % text.find("WE ROLL"));
            const auto report = parseReport(cut);
            for (std::size_t k = 0; !report.deadlocks.empty() && k < report.deadlocks[0].transactions.size(); ++k) {
                const auto& read = report.deadlocks[0].transactions[k].waits;
                const auto& truth = *whole.transactions.at(k).waits;
                EXPECT_TRUE(!read || !report.warnings.empty() ||
                            (read->index == truth.index && read->mode == truth.mode && read->kind == truth.kind))
                    << cut;
                EXPECT_EQ(report.deadlocks[0].victim, 0);
            }
        }
    }
}

TEST(Paste, DamageLeavesEveryLineNumberInsideTheRawText)
{
    std::mt19937 random(3);
    for (const auto& path : listCases("reports", ".txt")) {
        for (int i = 0; i < 30; ++i) {
            auto text = sectionOf(readCase(path));
            for (int edits = 0; edits < 6; ++edits)
                text.replace(random() % text.size(), random() % 30,
                             std::string(random() % 3, static_cast<char>(random())));
            for (auto& deadlock : parseReport(text).deadlocks) {
                decodeKeys(deadlock, {});
                deadlock.forEachLock(
                    [&](const Lock& lock) { EXPECT_LE(lock.line, std::ranges::count(deadlock.raw, '\n')); });
            }
        }
    }
}

} // namespace
} // namespace lockscope::test
