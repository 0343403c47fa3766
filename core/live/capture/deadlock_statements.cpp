#include "core/live/capture/deadlock_statements.h"

#include "core/input/report/assembler.h"
#include "core/input/trace/inner_statements.h"
#include "core/live/capture/victim.h"
#include "core/sql/literal.h"
#include "core/sql/program.h"
#include "core/sql/statement.h"

namespace lockscope {
namespace {

/// From `MySQL thread id 12, OS thread handle 1, query id 345`; 0 when the report has none.
std::uint64_t queryIdOf(const Transaction& member, std::string_view report)
{
    constexpr std::string_view label = "query id ";
    const auto at = report.find(label, report.find(fmt::format(" thread id {},", member.thread)));
    if (at == std::string_view::npos)
        return 0;
    const auto rest = report.substr(at + label.size());
    return toNumber<std::uint64_t>(rest.substr(0, rest.find_first_not_of("0123456789"))).value_or(0);
}

/// A statement inside a trigger or a routine has a later id than the client's, and is found through that.
SeenStatement* findByQueryId(StatementLog& log, const Transaction& member, std::uint64_t queryId, bool upToDate)
{
    auto& statements = log.statements();
    const auto found = std::find_if(statements.rbegin(), statements.rend(), [&](const SeenStatement& each) {
        return each.queryId != 0 && each.queryId <= queryId;
    });
    if (found == statements.rend())
        return nullptr;
    if (found->queryId == queryId)
        return &*found;
    // A statement has the tables of its triggers in use too.
    const bool canCall = member.tablesInUse > 1 || sql::analyze(found->sql).verb == sql::Verb::Call;
    // An outdated history may just lack the reported statement, unless that is plainly one of a program.
    const bool ofProgram = sql::usesTriggerRow(member.sql) || sql::hasProgramVariable(member.sql);
    const bool nothingBetween = found == statements.rbegin() ? upToDate || (found->running && ofProgram)
                                                             : std::prev(found)->event == found->lastEvent + 1;
    return canCall && nothingBetween && (found->running || found->lastEvent > found->event) ? &*found : nullptr;
}

/// `failure` is the victim's statement, during which those of all the others ran.
SeenStatement* findByText(StatementLog& log, const Transaction& member, bool failed, const SeenStatement* failure)
{
    auto& statements = log.statements();
    const auto found = std::find_if(statements.rbegin(), statements.rend(), [&](const SeenStatement& each) {
        if (failed)
            return each.sql.empty()
                       ? each.error == deadlockError
                       : (each.running || each.error == deadlockError) && isSameStatement(member.sql, each.sql);
        const bool timely = !failure || failure->running || each.started <= failure->ended;
        // Any other run of a template has the same text.
        const bool thisRun = !sql::isTemplate(each.sql) || each.running || (failure && each.ended >= failure->started);
        return timely && thisRun && isSameStatement(member.sql, each.sql);
    });
    return found == statements.rend() ? nullptr : &*found;
}

/// MariaDB's report can name the survivor, or nobody, and so can an error log.
void checkVictim(History& history, Deadlock& deadlock)
{
    if ((deadlock.dialect != Dialect::MariaDb && deadlock.victim > 0) || !history.fromServer())
        return;
    const int victim = victimInHistory(
        deadlock, mapped(deadlock.transactions, [&](const Transaction& each) { return &history.of(each.session); }));
    if (victim == 0)
        return;
    if (victim != deadlock.victim)
        deadlock.caveats.push_back(say("The victim is taken from the server's statement history, since its report does "
                                       "not name the session that got the error."));
    overruleVictim(deadlock, victim);
}

/// Of the report's text and the history's, both get the better one.
void reconcile(Transaction& member, SeenStatement& seen, bool isInner, Strings& caveats)
{
    if (member.sql.empty()) {
        member.sql = seen.sql;
    } else if (seen.sql.empty() || seen.deduced ||
               (sql::isTemplate(seen.sql) && isSameStatement(member.sql, seen.sql))) {
        std::tie(seen.sql, seen.deduced) = std::pair(member.sql + (member.sqlCut ? "..." : ""), false);
    } else if (isInner && !isSameStatement(member.sql, seen.sql)) {
        caveats.push_back(say("{} waited inside a trigger or a routine, in this statement: {}", member.session,
                              std::exchange(member.sql, seen.sql)));
        member.sqlCut = seen.sql.ends_with("...");
    } else if (sql::isTemplate(member.sql) || (member.sqlCut && seen.sql.size() > member.sql.size() + 3)) {
        std::tie(member.sql, member.sqlCut) = std::pair(seen.sql, seen.sql.ends_with("..."));
    }
}

/// The session ended before its last statement could be read, so the report's own text stands for that.
TransactionStatements withReported(TransactionStatements seen, StatementLog& log, const Transaction& member)
{
    seen.missed = true;
    if (seen.statements.empty())
        return seen;
    auto& last = log.statements().back();
    last.running = false;
    seen.gaps.push_back(seen.statements.size());
    seen.statements.push_back(
        &log.statements().emplace_back(SeenStatement{.event = std::max(last.event, last.lastEvent) + 1,
                                                     .transaction = last.transaction,
                                                     .started = std::max(last.started, last.ended) + 1,
                                                     .sql = member.sql,
                                                     .schema = last.schema,
                                                     .running = true,
                                                     .afterGap = true}));
    return seen;
}

void setEarlier(Transaction& member, TransactionStatements seen, const StatementOrder& usualOrder, Strings& caveats)
{
    SeenStatement reported{.sql = member.sql};
    if (seen.statements.empty())
        seen = {.statements = {&reported}, .missed = true, .gaps = {0}};
    auto recalled = usualOrder.recall(seen);
    recalled.texts.pop_back();
    member.earlierStatements = std::move(recalled.texts);
    member.earlierDeduced = std::move(recalled.deduced);
    if (!member.earlierDeduced.empty())
        caveats.push_back(say("Of the earlier statements of {}, {} of {} were not seen. They are deduced from what "
                              "the application usually runs there.",
                              member.session, member.earlierDeduced.size(), member.earlierStatements.size()));
    else if (seen.missed)
        caveats.push_back(say("Earlier statements of {} may have been missed.", member.session));
    if (std::ranges::any_of(member.earlierStatements, sql::isTemplate))
        addOnce(caveats, say("Statements with ? are templates: the server does not keep their values."));
}

} // namespace

std::map<std::string, TransactionStatements> addEarlierStatements(Deadlock& deadlock, History& history)
{
    checkVictim(history, deadlock);
    std::erase(deadlock.caveats, lastStatementCaveat());
    const auto* victim = deadlock.victim > 0 && history.fromServer()
                             ? &deadlock.transactions.at(static_cast<std::size_t>(deadlock.victim) - 1)
                             : nullptr;
    const auto* failure = victim ? findByText(history.of(victim->session), *victim, true, nullptr) : nullptr;
    std::map<std::string, TransactionStatements> found;
    for (auto& member : deadlock.transactions) {
        auto& log = history.of(member.session);
        const auto queryId = has(mapped(log.statements(), [](const auto& each) { return each.queryId != 0; }), true)
                                 ? queryIdOf(member, deadlock.raw)
                                 : 0;
        auto* last = queryId != 0 ? findByQueryId(log, member, queryId, history.isUpToDate(member.session))
                                  : findByText(log, member, &member == victim, failure);
        if (last)
            reconcile(member, *last, last->queryId != queryId, deadlock.caveats);
        const auto& seen = found[member.session] = last && !last->sql.empty() ? log.open(member.activeSeconds, last)
                                                   : last || history.isUpToDate(member.session) || !history.fromServer()
                                                       ? TransactionStatements{.missed = true}
                                                       : withReported(history.lastSeenOf(member), log, member);
        setEarlier(member, seen, history.usualOrder(), deadlock.caveats);
    }
    return found;
}

} // namespace lockscope
