#include "core/case/incidents/run_fit.h"

#include "core/copy/schema/reached_part.h"
#include "core/input/trace/inner_statements.h"
#include "core/input/trace/lock_taker.h"
#include "core/sql/fingerprint.h"
#include "core/sql/literal.h"
#include "core/sql/program.h"
#include "core/sql/statement.h"

namespace lockscope {
namespace {

using trace::Microseconds;
using trace::oneSecond;

constexpr Microseconds widestZoneGap = 26 * 60 * 60 * oneSecond;

/// What each kind of doubt costs.
constexpr int perMillisecondOff = 1;
constexpr int otherZone = 1;
constexpr int victimWentOn = 60;
constexpr int lockUnexplained = 30;
constexpr int undoUnexplained = 25;
constexpr int onlyInner = 100;
constexpr int fromBinaryLog = 500;
constexpr int fromOtherRun = 300;

/// Nearly every statement differs early, so this compares without making a squeezed copy.
bool isReported(const std::string& logged, const RunMatcher::Sought& sought)
{
    const bool cut = sought.member->sqlCut;
    std::size_t at = 0;
    const auto skipSpace = [&] {
        while (at < logged.size() && isSpace(logged[at]))
            ++at;
    };
    for (const char c :
         std::string_view(sought.text).substr(0, cut ? sought.text.find_last_not_of('.') + 1 : sought.text.size())) {
        if (c == ' ')
            skipSpace();
        else if (at == logged.size() || logged[at++] != c)
            return c == '?' && sql::fingerprint(logged) == sql::fingerprint(sought.text);
    }
    skipSpace();
    return cut || at == logged.size();
}

/// The least offset by which `began` is not after the deadlock.
Microseconds offsetFor(Microseconds began, Microseconds deadlock)
{
    const auto gap = began - deadlock;
    return (gap / zoneStep + (gap % zoneStep > 0 ? 1 : 0)) * zoneStep;
}

Strings textsUpTo(const trace::Transaction& run, std::size_t count)
{
    auto texts = mapped(run.statements, &trace::Statement::sql);
    texts.resize(count);
    return texts;
}

/// Whether the reported statement can be that of a trigger or a routine which this one set off.
bool mayRunInside(const std::string& text, const RunMatcher::Sought& sought, const Catalog& catalog)
{
    if (!sought.inner && !(text.starts_with("/*") || sameName(std::string_view(text).substr(0, 4), "CALL")))
        return false;
    if (!sought.programs.empty())
        return std::ranges::any_of(reachedPart(catalog, {text}).programs,
                                   [&](const StoredProgram& each) { return has(sought.programs, each.name); });
    const auto statement = sql::analyze(text);
    return statement.verb == sql::Verb::Call ? !sql::usesTriggerRow(sought.text) : sought.inner && statement.writes();
}

/// All that can be told of a trigger's lock without the trigger.
bool hasKeyAmongValues(std::string_view statement, const std::optional<Lock>& lock)
{
    return lock && !lock->key.fields.empty() && has(sql::valuesIn(statement), lock->key.fields.front().value_or(""));
}

/// Whether, run for this statement, the reported one would ask for the key at which it waits.
bool leadsToAwaitedKey(const std::string& text, const RunMatcher::Sought& sought, const Catalog& catalog)
{
    const auto& awaited = sought.member->waits;
    const auto inside = trace::statementsRunFor(sql::analyze(text), catalog);
    if (!awaited || inside.empty())
        return hasKeyAmongValues(text, awaited);
    const auto shape = sql::shapeInProgram(sought.text);
    return std::ranges::any_of(inside, [&](const trace::InnerStatement& inner) {
        const auto taker = sql::shapeInProgram(inner.written) == shape
                               ? trace::takerOf(*awaited, Strings{inner.sql}, catalog)
                               : std::nullopt;
        return taker && taker->namesKey;
    });
}

/// Sets the offset and the cost of the time. Gives false if the statement was not running at the deadlock.
bool placeInTime(MatchedRun& fit, const trace::Transaction& run, const RunMatcher::Sought& sought)
{
    const auto& statement = run.statements[fit.waited];
    if (sought.earliest == 0 || statement.began == 0)
        return true;
    const auto longest = statement.began + (sought.member->activeSeconds + 2) * oneSecond;
    const auto ended = statement.ended != 0 ? statement.ended
                       : fit.waited + 1 < run.statements.size()
                           ? std::min(run.statements[fit.waited + 1].began, longest)
                       : run.endPosition > statement.position ? std::min(run.ended, longest)
                                                              : longest;
    const auto rounding = ended % oneSecond == 0 ? oneSecond : 0;
    fit.offset = offsetFor(statement.began - oneSecond, sought.latest);
    const auto off = std::max({statement.began - fit.offset - sought.latest,
                               sought.earliest - (ended + rounding - fit.offset), Microseconds{0}});
    fit.cost += static_cast<int>((off + 999) / 1000) * perMillisecondOff + (fit.offset != 0 ? otherZone : 0);
    fit.ambiguous = off > oneSecond / 10 && sought.earliest == sought.latest;
    return off <= oneSecond && std::abs(fit.offset) <= widestZoneGap;
}

} // namespace

std::vector<MatchedRun> fitsOfStatements(const trace::Transaction& run, const RunMatcher::Sought& sought,
                                         const Catalog& catalog)
{
    std::vector<MatchedRun> fits;
    for (std::size_t i = 0; i < run.statements.size(); ++i) {
        MatchedRun fit{.waited = i};
        if (!placeInTime(fit, run, sought))
            continue;
        if (const auto& text = run.statements[i].sql; !isReported(text, sought)) {
            if (sought.earliest == 0 || !mayRunInside(text, sought, catalog))
                continue;
            fit.cost += onlyInner + (leadsToAwaitedKey(text, sought, catalog) ? 0 : lockUnexplained);
        }
        const bool failed = i + 1 == run.statements.size() && run.ending != trace::Ending::Commit;
        fit.cost += sought.victim && !failed ? victimWentOn : 0;
        if (sought.candidates.size() == mostCandidates && fit.cost > sought.candidates.back().cost)
            continue;
        const auto sent = textsUpTo(run, i + 1);
        // The statement that waits can have written one undo entry of its own.
        const bool wrote = std::any_of(sent.begin(), sent.end() - 1,
                                       [](const std::string& each) { return sql::analyze(each).writes(); });
        fit.cost +=
            !wrote && sought.member->undoEntries > 1 && sql::analyze(sent.back()).changes() ? undoUnexplained : 0;
        if (sought.contested && !trace::takerOf(*sought.contested, sent, catalog) &&
            !(sought.inner && hasKeyAmongValues(join(sent, " "), sought.contested)))
            fit.cost += lockUnexplained;
        fits.push_back(fit);
    }
    return fits;
}

std::optional<MatchedRun> fitOfChanges(const trace::Transaction& run, const RunMatcher::Sought& sought,
                                       const Catalog& catalog)
{
    const auto& member = *sought.member;
    const auto began = run.statements.front().began;
    if (!member.waits || sought.earliest == 0)
        return std::nullopt;
    MatchedRun fit{.offset = offsetFor(began - zoneStep / 2, sought.earliest), .cost = fromBinaryLog};
    const auto away = std::max(
        {began - fit.offset - sought.latest, sought.earliest - (run.ended + oneSecond - fit.offset), Microseconds{0}});
    fit.standsIn = sought.victim || run.connection != member.thread || away > oneSecond;
    // A row event has other words than the statement that made it, but the same values.
    std::ptrdiff_t best = 0;
    bool onAwaitedRow = false;
    for (std::size_t i = 0; i < run.statements.size(); ++i) {
        const auto& text = run.statements[i].sql;
        if (!sought.inner && !contains(text, member.waits->table))
            continue;
        const auto taker = trace::takerOf(*member.waits, Strings{text}, catalog);
        const auto literals = sql::valuesIn(text);
        const auto shared =
            std::ranges::count_if(sought.literals, [&](const auto& each) { return has(literals, each); });
        const bool hasAll = shared > 0 && shared == std::ssize(sought.literals) && taker;
        const auto score = isReported(text, sought) ? 1000 : !taker ? 0 : 1 + shared + (taker->namesKey ? 100 : 0);
        if (score > best) {
            best = score;
            fit.waited = i;
            onAwaitedRow = score > 100 || (hasAll && member.waits->kind == LockKind::InsertIntention);
        }
    }
    if (best == 0 || (fit.standsIn && !onAwaitedRow) || std::abs(fit.offset) > widestZoneGap)
        return std::nullopt;
    const auto holder =
        sought.contested ? trace::takerOf(*sought.contested, textsUpTo(run, fit.waited), catalog) : std::nullopt;
    if (fit.standsIn && !(holder && holder->certain))
        return std::nullopt;
    fit.cost += (fit.standsIn ? fromOtherRun + (run.connection == member.thread ? 0 : 5) : 0) +
                (holder ? 0 : lockUnexplained) + (onAwaitedRow ? 0 : lockUnexplained) +
                static_cast<int>(away / oneSecond) + (fit.offset != 0 ? otherZone : 0);
    return fit;
}

} // namespace lockscope
