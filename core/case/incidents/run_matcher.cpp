#include "core/case/incidents/run_matcher.h"

#include "core/case/incidents/run_fit.h"
#include "core/input/trace/inner_statements.h"
#include "core/input/trace/lock_taker.h"
#include "core/input/trace/log_time.h"
#include "core/sql/literal.h"
#include "core/sql/program.h"
#include "core/sql/statement.h"

#include <set>

namespace lockscope {
namespace {

using trace::Microseconds;
using trace::oneSecond;
using Sought = RunMatcher::Sought;

constexpr int secondsInStep = zoneStep / oneSecond;
constexpr int untimed = -1;
constexpr int notTogether = 200;
constexpr int unusualZone = 20;
constexpr int unmatched = 5000;

/// An error log has the time to the microsecond before each of a report's lines.
Microseconds exactTimeIn(std::string_view raw, Microseconds rough)
{
    for (const auto line : split(raw.substr(0, 2000), '\n')) {
        const auto time = trace::timeOf(line);
        const auto apart = std::abs(time - rough + zoneStep / 2) % zoneStep - zoneStep / 2;
        if (time % oneSecond != 0 && std::abs(apart) <= 2 * oneSecond)
            return time;
    }
    return 0;
}

void notePrograms(Sought& sought, const std::vector<std::pair<std::string, std::string>>& bodies)
{
    const auto shape = sql::shapeInProgram(sought.text);
    for (const auto& [name, body] : bodies)
        if (!shape.empty() && contains(body, shape))
            sought.programs.push_back(name);
    sought.inner = !sought.programs.empty() || sql::usesTriggerRow(sought.text) ||
                   sql::hasProgramVariable(sought.text) ||
                   sought.member->tablesInUse > std::ssize(sql::analyze(sought.text).tables);
}

template <typename Map, typename Visit>
void visitSeconds(const Map& byTime, Microseconds from, Microseconds to, Visit visit)
{
    const auto visitRange = [&](int first, int last) {
        for (auto each = byTime.lower_bound(first); each != byTime.end() && each->first <= last; ++each)
            visit(*each->second);
    };
    const auto first = static_cast<int>(std::max<Microseconds>(from, 0) / oneSecond % secondsInStep);
    const auto length = from <= 0 ? secondsInStep : std::max<Microseconds>(to - from, 0) / oneSecond + 1;
    const auto last = first + static_cast<int>(std::min<Microseconds>(length, secondsInStep - 1));
    visitRange(untimed, untimed);
    visitRange(first, last);
    visitRange(0, last - secondsInStep);
}

/// The stretch of the log during which the statement waited. A general log lists it on arrival, a slow log on ending.
std::pair<std::uint64_t, std::uint64_t> stretchOf(const MatchedRun& match)
{
    const auto& run = *match.run;
    const auto& statements = run.statements;
    const auto own = statements[match.waited].position;
    if (run.format == trace::LogFormat::Slow)
        return {match.waited > 0 ? statements[match.waited - 1].position : 0, own};
    const auto end = run.endPosition > own ? run.endPosition : std::numeric_limits<std::uint64_t>::max();
    return {own, match.waited + 1 < statements.size() ? statements[match.waited + 1].position : end};
}

int costTogether(const MatchedRun& a, const MatchedRun& b)
{
    if (a.run == b.run)
        return unmatched;
    if (a.run->format != b.run->format || a.run->format == trace::LogFormat::Binary)
        return 0;
    const auto [aFrom, aTo] = stretchOf(a);
    const auto [bFrom, bTo] = stretchOf(b);
    return a.offset != b.offset ? unmatched : aFrom <= bTo && bFrom <= aTo ? 0 : notTogether;
}

bool sameStatements(const MatchedRun& a, const MatchedRun& b)
{
    const auto& first = a.run->statements;
    return a.waited == b.waited &&
           std::equal(first.begin(), first.begin() + static_cast<std::ptrdiff_t>(a.waited), b.run->statements.begin(),
                      [](const auto& x, const auto& y) { return x.sql == y.sql; });
}

using Taken = std::set<std::pair<const trace::Transaction*, std::size_t>>;

/// Each candidate in turn is the anchor, to which the other members' best are added.
std::vector<MatchedRun> bestTogether(const std::vector<Sought>& members, const Taken& taken,
                                     std::optional<Microseconds> usualOffset)
{
    const auto costOf = [&](const MatchedRun& match) {
        // A survivor can be in several deadlocks while it waits, but with only whole seconds to go by, a new run is
        // likelier.
        const bool again = members.front().earliest != members.front().latest && !match.standsIn &&
                           taken.contains({match.run.get(), match.waited});
        return match.cost + (again ? unusualZone : 0) + (usualOffset && match.offset != usualOffset ? unusualZone : 0);
    };
    std::vector<std::pair<int, std::vector<MatchedRun>>> tried;
    std::vector<MatchedRun> best(members.size());
    int bestCost = unmatched * static_cast<int>(members.size());
    for (std::size_t first = 0; first < members.size(); ++first) {
        for (const auto& anchor : members[first].candidates) {
            std::vector<MatchedRun> chosen(members.size());
            chosen[first] = anchor;
            int total = costOf(anchor);
            for (std::size_t other = 0; other < members.size(); ++other) {
                int least = other == first ? 0 : unmatched;
                for (const auto& candidate : members[other].candidates)
                    if (const int cost = costOf(candidate) + costTogether(anchor, candidate); cost < least)
                        std::tie(least, chosen[other]) = std::pair(cost, candidate);
                total += least;
                if (other != first && chosen[other].run && costTogether(anchor, chosen[other]) > 0)
                    chosen[first].ambiguous = chosen[other].ambiguous = true;
            }
            if (total < bestCost)
                std::tie(bestCost, best) = std::pair(total, chosen);
            tried.emplace_back(total, std::move(chosen));
        }
    }
    // With only whole seconds to go by, one that fits nearly as well leaves a doubt too.
    const int margin = !members.empty() && members.front().earliest != members.front().latest ? unusualZone : 0;
    for (const auto& [total, chosen] : tried)
        for (std::size_t i = 0; total <= bestCost + margin && i < best.size(); ++i)
            best[i].ambiguous |= best[i].run && chosen[i].run && !sameStatements(best[i], chosen[i]);
    return best;
}

} // namespace

RunMatcher::RunMatcher(const std::vector<Deadlock>& deadlocks, const Catalog& catalog) : m_catalog(catalog)
{
    const auto bodies = mapped(catalog.programs, [](const StoredProgram& each) {
        return std::pair(each.name, sql::shapeInProgram(each.definition));
    });
    for (const auto& deadlock : deadlocks) {
        const auto rough = trace::timeOf(deadlock.time);
        const auto exact = rough == 0 ? 0 : exactTimeIn(deadlock.raw, rough);
        auto& members = m_sought.emplace_back();
        for (const auto& member : deadlock.transactions) {
            auto text = squeeze(member.sql);
            text.erase(text.find_last_not_of("; ") + 1);
            members.push_back({&member, text, sql::valuesIn(text), trace::contestedLock(deadlock, members.size()),
                               exact != 0 ? exact : rough, exact != 0 ? exact : rough + oneSecond,
                               std::ssize(members) + 1 == deadlock.victim});
            notePrograms(members.back(), bodies);
            m_longestActive = std::max(m_longestActive, member.activeSeconds);
        }
        for (auto& sought : members) {
            const int second = rough == 0 ? untimed : static_cast<int>(sought.earliest / oneSecond % secondsInStep);
            if (sought.text.empty())
                continue;
            m_byConnection[sought.member->thread].sought.emplace(second, &sought);
            m_all.emplace(second, &sought);
        }
    }
}

void RunMatcher::add(trace::Transaction&& transaction)
{
    std::shared_ptr<const trace::Transaction> shared;
    const auto keep = [&](Sought& sought, MatchedRun fit) {
        auto& kept = sought.candidates;
        // With no time to go by, a status shows the latest deadlock.
        const auto place = sought.earliest == 0 ? std::ranges::lower_bound(kept, fit.cost, {}, &MatchedRun::cost)
                                                : std::ranges::upper_bound(kept, fit.cost, {}, &MatchedRun::cost);
        if (kept.size() == mostCandidates && place == kept.end())
            return;
        fit.run = shared = shared ? shared : std::make_shared<const trace::Transaction>(transaction);
        kept.insert(place, std::move(fit));
        kept.resize(std::min(kept.size(), mostCandidates));
    };
    const auto began = transaction.statements.front().began;
    const auto connection = m_byConnection.find(transaction.connection);
    if (connection != m_byConnection.end())
        connection->second.heard = true;
    if (transaction.format == trace::LogFormat::Binary) {
        const auto margin = standInSeconds * oneSecond;
        visitSeconds(m_all, began - margin, transaction.ended + margin, [&](Sought& sought) {
            if (auto fit = fitOfChanges(transaction, sought, m_catalog))
                keep(sought, std::move(*fit));
        });
    } else if (connection != m_byConnection.end()) {
        const bool endSeen = transaction.endPosition > transaction.statements.back().position;
        const int margin = 2 + (endSeen ? 0 : m_longestActive + 2);
        visitSeconds(connection->second.sought, began - 3 * oneSecond, transaction.ended + margin * oneSecond,
                     [&](Sought& sought) {
                         for (auto& fit : fitsOfStatements(transaction, sought, m_catalog))
                             keep(sought, std::move(fit));
                     });
    }
}

bool RunMatcher::heardOf(std::uint64_t connection) const
{
    return wants(connection) && m_byConnection.at(connection).heard;
}

std::vector<std::vector<MatchedRun>> RunMatcher::choose() const
{
    std::map<Microseconds, int> votes;
    for (const auto& members : m_sought)
        for (const auto& match : bestTogether(members, {}, std::nullopt))
            if (match.run)
                ++votes[match.offset];
    const auto usual = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    Taken taken;
    return mapped(m_sought, [&](const std::vector<Sought>& members) {
        auto matches = bestTogether(members, taken, usual == votes.end() ? 0 : usual->first);
        for (const auto& match : matches)
            taken.emplace(match.run.get(), match.waited);
        return matches;
    });
}

} // namespace lockscope
