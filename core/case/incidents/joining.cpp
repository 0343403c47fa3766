#include "core/case/incidents/joining.h"

#include "core/case/incidents/run_matcher.h"
#include "core/copy/schema/definitions.h"
#include "core/input/report/assembler.h"
#include "core/input/trace/log_time.h"
#include "core/input/trace/query_log.h"

namespace lockscope {
namespace {

using trace::LogFormat;

/// Where each transaction's last victim statement stands: an application may retry without saying ROLLBACK.
using LastFailures = std::map<const trace::Transaction*, std::size_t>;

void fillIn(Transaction& member, const MatchedRun& match, bool victim, bool logIsWhole, LastFailures& failures)
{
    const auto& run = *match.run;
    const auto failure = failures.find(&run);
    const auto first = failure != failures.end() && failure->second < match.waited ? failure->second + 1 : 0;
    if (victim && !match.standsIn)
        failures[&run] = match.waited;
    const bool binary = run.format == LogFormat::Binary;
    auto& logged = member.logged = {.source = match.standsIn                  ? LogSource::OtherRun
                                              : binary                        ? LogSource::BinaryLog
                                              : run.format == LogFormat::Slow ? LogSource::SlowLog
                                                                              : LogSource::GeneralLog,
                                    .isolation = run.settings->isolation,
                                    .variables = run.settings->variables,
                                    .whole = !binary && logIsWhole && run.startSeen && !match.ambiguous,
                                    .autocommit = run.ending == trace::Ending::Autocommit};
    member.earlierStatements.clear();
    member.earlierDeduced.clear();
    for (auto i = first; i < match.waited; ++i) {
        if (match.standsIn)
            member.earlierDeduced.push_back(static_cast<int>(member.earlierStatements.size()));
        member.earlierStatements.push_back(run.statements[i].sql);
        logged.whole &= !run.statements[i].cut;
    }
    const auto& waited = run.statements[match.waited];
    const bool ofAnotherTable = member.waits && !contains(waited.sql, member.waits->table);
    if (!waited.cut && squeeze(waited.sql) != squeeze(member.sql) && (!binary || ofAnotherTable))
        logged.sent = waited.sql;
    // What follows a victim's statement is no longer part of its transaction.
    for (auto i = match.waited + 1; !victim && !binary && i < run.statements.size() && !run.statements[i].cut; ++i)
        logged.later.push_back(run.statements[i].sql);
}

void rankByTime(Deadlock& deadlock, const std::vector<MatchedRun>& matches)
{
    std::vector<std::tuple<trace::Microseconds, std::uint64_t, std::size_t>> all;
    for (std::size_t member = 0; member < matches.size(); ++member) {
        const auto& match = matches[member];
        if (!match.run || match.run->format == LogFormat::Binary)
            return;
        const auto count = deadlock.transactions[member].earlierStatements.size();
        for (auto i = match.waited - count; i <= match.waited; ++i) {
            const auto& statement = match.run->statements[i];
            // An earlier statement had its locks when it ended, which a general log shows by the next one's arrival.
            const bool byNext = i < match.waited && match.run->format == LogFormat::General;
            const auto& marker = byNext ? match.run->statements[i + 1] : statement;
            all.emplace_back(i < match.waited ? 0 : statement.began, marker.position, member);
        }
    }
    std::ranges::sort(all);
    for (std::size_t rank = 0; rank < all.size(); ++rank)
        deadlock.transactions[std::get<2>(all[rank])].logged.ranks.push_back(static_cast<int>(rank));
}

std::string whyUnmatched(const Deadlock& deadlock, const Transaction& member, const trace::LogSummary& summary,
                         const RunMatcher& matcher)
{
    constexpr auto hour = 60 * 60 * trace::oneSecond;
    const auto time = trace::timeOf(deadlock.time);
    const auto span = say("from {} to {}", trace::timeText(summary.first), trace::timeText(summary.last));
    if (summary.formats == std::vector{LogFormat::Binary} &&
        &member - deadlock.transactions.data() + 1 == deadlock.victim)
        return say("A binary log leaves out rolled-back transactions, and no transaction near that time changed the "
                   "same rows.");
    if (member.sql.empty() || member.thread == 0)
        return say("The report does not show its connection and its statement.");
    if (time != 0 && summary.first != 0 && (time < summary.first - 14 * hour || time > summary.last + 14 * hour))
        return say("The deadlock is from {}, but the log goes {}.", deadlock.time, span);
    if (summary.lacksQuickStatements())
        return say("The slow log has only slow statements. It needs long_query_time=0.");
    if (!matcher.heardOf(member.thread))
        return say(
            "The log, which goes {}, has no statement of connection {}. It may be another server's, or a proxy's.",
            span, member.thread);
    return say("The log, which goes {}, does not have that statement on connection {} at {} in any time zone.", span,
               member.thread, deadlock.time.empty() ? say("any time") : deadlock.time);
}

} // namespace

Recording withLogs(Recording recording, const InputFiles& logs, const ReadOptions& options)
{
    const auto catalog = options.catalog ? options.catalog : recording.catalog;
    auto& deadlocks = recording.deadlocks;
    RunMatcher matcher(deadlocks, *catalog);
    const auto summary = trace::readQueryLogs(
        logs, [&](trace::Transaction&& transaction) { matcher.add(std::move(transaction)); },
        {catalog, [&](std::uint64_t connection) { return matcher.wants(connection); }, options.progress, options.stop});
    for (const auto& warning : summary.allWarnings())
        addOnce(recording.warnings, warning);
    const auto matches = matcher.choose();
    LastFailures failures;
    std::size_t total = 0;
    std::size_t missed = 0;
    std::string firstReason;
    for (std::size_t number = 0; number < deadlocks.size(); ++number) {
        auto& deadlock = deadlocks[number];
        for (std::size_t i = 0; i < deadlock.transactions.size(); ++i, ++total) {
            auto& member = deadlock.transactions[i];
            if (const auto& match = matches[number][i]; match.run) {
                const bool whole = match.run->format != LogFormat::Slow || !summary.lacksQuickStatements();
                fillIn(member, match, static_cast<int>(i) + 1 == deadlock.victim, whole, failures);
                deadlock.server = summary.server.empty() ? deadlock.server : summary.server;
            } else if (missed++ == 0) {
                firstReason = whyUnmatched(deadlock, member, summary, matcher);
            }
        }
        rankByTime(deadlock, matches[number]);
        if (std::ranges::all_of(deadlock.transactions, [](const Transaction& each) { return each.logged.whole; }))
            std::erase(deadlock.caveats, lastStatementCaveat());
    }
    if (missed > 0)
        addOnce(recording.warnings, say("{} of {} transactions were not found in the query log. Of the first: {}",
                                        missed, total, firstReason));
    else if (summary.lacksQuickStatements())
        addOnce(recording.warnings, say("The slow log has only slow statements. It needs long_query_time=0."));
    const auto own = recording.catalog;
    return withCatalog(std::move(recording), own);
}

Recording withDumpAndLogs(Workbench& bench, Recording recording, const Dump& dump, const InputFiles& logs,
                          const ReadOptions& options)
{
    const auto load = [&](Recording incidents, const Strings& statements) {
        auto catalog = statements.empty() ? Catalog() : loadDefinitions(bench, dump, statements, incidents.warnings);
        return withCatalog(std::move(incidents), std::make_shared<const Catalog>(std::move(catalog)));
    };
    const auto joined = [&](const Recording& incidents) {
        auto catalog = std::make_shared<Catalog>(*incidents.catalog);
        catalog->programs = dump.written().programs;
        return withLogs(incidents, logs, {catalog, false, options.progress, options.stop});
    };
    for (auto& deadlock : recording.deadlocks)
        deadlock.server = deadlock.server.empty() ? dump.server() : deadlock.server;
    const auto reported = statementsOf(recording);
    recording = load(std::move(recording), reported);
    if (logs.empty())
        return recording;
    auto result = joined(recording);
    const auto statements = statementsOf(result);
    const auto reached = reachedPart(dump.written(), statements);
    if (reached.programs.size() <= result.catalog->programs.size() &&
        !findIf(reached.tables, [&](const Table& table) { return !result.catalog->table(table.name); }))
        return result;
    // A binary log's rows get their columns' names only from the definitions.
    const bool rebuilt = findIf(result.deadlocks, [](const Deadlock& deadlock) {
        return findIf(deadlock.transactions,
                      [](const Transaction& each) { return each.logged.source >= LogSource::BinaryLog; });
    });
    return rebuilt ? joined(load(std::move(recording), statements)) : load(std::move(result), statements);
}

std::string sourceOfStatements(const Transaction& transaction)
{
    const auto& logged = transaction.logged;
    const auto log = trace::formatName(logged.source == LogSource::SlowLog ? LogFormat::Slow : LogFormat::General);
    switch (logged.source) {
    case LogSource::User:
    case LogSource::None: return {};
    case LogSource::BinaryLog:
        return say("From the binary log, which has no reads, and may have rows in the place of their statements.");
    case LogSource::OtherRun:
        return say("Not seen, since a binary log leaves out reads and rolled-back transactions. Another transaction "
                   "that changed the same rows is shown instead.");
    default:
        return logged.whole
                   ? say("The whole transaction, from the {}.", log)
                   : say("From the {}, which may lack some of the transaction, or has several transactions that fit.",
                         log);
    }
}

LoggingAdvice loggingAdvice(Dialect dialect)
{
    const auto purpose =
        say("A report has only each transaction's last statement. To see the earlier ones, log until it "
            "happens again, and give that log with --log.");
    // The general log takes effect at once. A new long_query_time reaches only new connections, and so no pool.
    LoggingAdvice advice{purpose,
                         {"SET GLOBAL innodb_print_all_deadlocks = ON"},
                         {"SET GLOBAL general_log = OFF"},
                         say("The general log writes every statement, values included: about 200 bytes each, or 700 MB "
                             "an hour at 1,000 a second. Watch the disk. `lockscope capture` writes nothing on the "
                             "server, but has only a connection's last ten statements.")};
    if (dialect == Dialect::MySql8)
        advice.turnOn.emplace_back("SET GLOBAL log_error_verbosity = 3");
    advice.turnOn.emplace_back("SET GLOBAL log_output = 'FILE', GLOBAL general_log = ON");
    advice.turnOn.emplace_back("SELECT @@general_log_file, @@log_error");
    return advice;
}

} // namespace lockscope
