#include "core/run/explore/split_search.h"

/// A statement keeps its locks, so the later it rests, the sooner its partners are held up and the less it still needs.
/// Two pauses at which the partners get equally far therefore stand for all between them, and the first of such a
/// stretch is the worst. The search halves the statement until it has run the first pause of every stretch.
namespace lockscope {
namespace {

/// Up to this many stops are all tried; of more, a sample first. Each takes a connection while they are traced.
constexpr std::size_t sampleSize = 12;
constexpr std::size_t mostStops = 120;
constexpr std::size_t mostPartners = 4;

/// Both ends, where a scan starts, and some from between.
std::vector<PausePoint> sampleOf(const std::vector<PausePoint>& points)
{
    std::vector<PausePoint> sample;
    const auto stride = std::max<std::size_t>(1, points.size() / (sampleSize / 2));
    for (std::size_t i = 0; i < points.size(); ++i)
        if (points.size() <= sampleSize || i < 3 || i + 3 >= points.size() || i % stride == 0)
            sample.push_back(points[i]);
    return sample;
}

/// How far the partners got while the statement rested.
struct Standstill {
    bool usable = false; ///< The statement rested there, and the pause itself held nobody up.
    std::string places;
    Locks awaited; ///< By the partners that a lock holds up.
};

/// Whether every partner has to wait for a named lock of the statement's session before it can touch a table. Then none
/// can get into the middle of the statement, wherever that is.
bool partnersAreShutOut(const Plan& plan, OrderTester& tester, const Split& split)
{
    const auto& situation = split.situation;
    if (situation.step->reach.namedLocks || !findIf(plan.programs()[situation.session].steps,
                                                    [](const PlannedStep& each) { return each.reach.namedLocks; }))
        return false;
    bool shutOut = false;
    const auto drive = [&](OrderRun& order) {
        if (!situation.reach(order))
            return;
        shutOut = std::ranges::all_of(split.partners, [&](std::size_t partner) {
            while (order.isFree(partner) && order.nextOf(partner).reach.tables.empty() &&
                   !order.nextOf(partner).reach.everything)
                order.send(partner);
            const auto* player = order.playerOf(partner);
            const auto waits = order.replayer().snapshot().waits;
            return player && player->blocked() && player->awaited->kind == LockKind::User && !player->willTimeOut() &&
                   findIf(waits, [&](const Wait& each) {
                       return each.waiter == player->name && each.blocker == situation.step->step.session;
                   });
        });
    };
    tester.tryOut(drive, countedIn(situation.before));
    return shutOut;
}

class SplitSearch {
public:
    SplitSearch(const Plan& plan, OrderTester& tester, const Split& split)
        : m_plan(plan), m_tester(tester), m_split(split), m_tracer(tester, split.situation)
    {
    }

    void run()
    {
        if (!m_tracer.problem().empty())
            cannot(m_tracer.problem());
        if (m_split.situation.step->mergesLoosely)
            cannot(say("below REPEATABLE READ, an index merge frees most of its locks before they can be listed"));
        if (m_split.partners.size() > mostPartners)
            cannot(say("more than {} other sessions can get in its way at once", mostPartners));
        if (m_tracer.counts().empty() && contested(m_tracer.listing()).size() < (m_split.everyStop ? 1 : 2) &&
            !m_split.situation.step->reach.writes())
            return;
        want(m_tracer.listing(), m_tracer.counts());
        while (!m_wanted.empty() && !isOver()) {
            auto points = mapped(m_stops, &Stop::point);
            for (auto& point : std::exchange(m_wanted, {}))
                points.push_back(m_offered.emplace_back(std::move(point)));
            if (points.size() > mostStops)
                return cannot(say("it could be paused in more than {} places", mostStops));
            m_stops = m_tracer.trace(points);
            do {
                std::erase_if(m_stops, [&](const Stop& each) {
                    const auto known = m_standstills.find(each.point.text());
                    return known != m_standstills.end() && !known->second.usable;
                });
                m_lostStop = false;
                searchStops();
            } while (std::exchange(m_lostStop, false) && !isOver());
        }
        if (m_offered.empty())
            lookInto(-1);
    }

private:
    bool isOver() { return m_deadlocked || m_lostStop || m_tester.mustStop(); }
    const Stop& stop(int position) const { return m_stops.at(static_cast<std::size_t>(position)); }
    int stopCount() const { return static_cast<int>(m_stops.size()); }

    void cannot(const std::string& reason) { m_tester.addGap(Gap::Kind::Pause, m_split.situation.notAllTried(reason)); }

    Strings contested(Strings records) const
    {
        std::erase_if(records, [&](const std::string& each) {
            auto lock = m_tracer.records().at(each);
            lock.kind = LockKind::Record;
            return !m_split.rivals.conflictsWith(m_plan.footprintOf(lock));
        });
        return records;
    }

    /// Asks for a sample of those that have not been offered yet to be traced. Gives whether there are any.
    bool want(const Strings& records, const std::vector<PausePoint>& counts)
    {
        std::map<std::string, std::vector<PausePoint>> kinds;
        const auto offer = [&](const std::optional<PausePoint>& point) {
            if (point && !has(m_offered, *point))
                addOnce(kinds[fmt::format("{}.{}.{}", point->table, point->index, countedName(point->counted))],
                        *point);
        };
        for (const auto& record : records)
            offer(m_tracer.pointOf(record));
        std::ranges::for_each(counts, offer);
        for (const auto& [kind, points] : kinds)
            for (const auto& point : sampleOf(points))
                addOnce(m_wanted, point);
        return !kinds.empty();
    }

    /// Gives false if the pause turns out to be of no use.
    bool playSplit(OrderRun& order, const PausePoint& point, const std::vector<std::size_t>& partners,
                   Standstill& result)
    {
        const auto session = m_split.situation.session;
        if (!m_split.situation.reach(order)) {
            cannot(say("the steps before it depend on timing inside the server"));
            return false;
        }
        order.send(session, point);
        const auto& resting = *order.playerOf(session);
        if (!resting.paused())
            return false;
        while (const auto* next = findIf(partners, [&](std::size_t each) { return order.isFree(each); }))
            order.send(*next);
        for (const auto partner : partners) {
            const auto* player = order.playerOf(partner);
            result.places += std::to_string(order.positionOf(partner)) + " ";
            if (!player || !player->blocked())
                continue;
            // Two shared locks do not conflict. Only the pause is in the way, and who goes first after it is chance.
            const auto& awaited = *player->awaited;
            if (resting.awaited && !resting.awaited->exclusive() && !awaited.exclusive() &&
                resting.awaited->resource() == awaited.resource())
                return false;
            result.places += awaited.index + awaited.key.identity();
            result.awaited.push_back(awaited);
        }
        result.usable = true;
        order.resume(session);
        order.runToEnd();
        return true;
    }

    const Standstill& standstillAt(int position)
    {
        static const Standstill untried;
        const auto& point = stop(position).point;
        if (isOver() && !m_standstills.contains(point.text()))
            return untried;
        const bool isNew = !m_standstills.contains(point.text());
        auto& standstill = m_standstills[point.text()];
        auto partners = m_split.partners;
        partners.resize(std::min(partners.size(), mostPartners));
        std::ranges::sort(partners);
        for (bool more = isNew; more && !isOver(); more = std::ranges::next_permutation(partners).found)
            m_deadlocked = m_tester.play([&](OrderRun& order) { return playSplit(order, point, partners, standstill); },
                                         m_split.situation.countedFor(point));
        m_lostStop |= !standstill.usable;
        return standstill;
    }

    /// With one partner, the first pause that holds it up stands for all later ones.
    bool settles(int position) { return m_split.partners.size() == 1 && !standstillAt(position).awaited.empty(); }

    void searchStops()
    {
        if (m_split.everyStop) {
            for (int i = -1; i < stopCount() && !isOver(); ++i) {
                if (i >= 0)
                    standstillAt(i);
                lookInto(i);
            }
            return;
        }
        if (m_stops.empty() || !standstillAt(0).awaited.empty())
            lookInto(-1);
        if (m_stops.empty() || settles(0))
            return;
        halve(0, stopCount() - 1);
        if (standstillAt(stopCount() - 1).awaited.empty())
            lookInto(stopCount() - 1);
    }

    void halve(int first, int last)
    {
        if (first == last || settles(first) || isOver() || standstillAt(first).places == standstillAt(last).places)
            return;
        if (first + 1 == last)
            return lookInto(first);
        const int middle = (first + last) / 2;
        halve(first, middle);
        halve(middle, last);
    }

    std::vector<PausePoint> countsAfter(int position) const
    {
        auto counts = m_tracer.counts();
        std::erase_if(counts, [&](const PausePoint& point) {
            for (int i = 0; i < stopCount(); ++i)
                if (const auto& other = stop(i).point;
                    other.count > 0 && other.counted == point.counted &&
                    (i <= position ? other.count >= point.count : other.count <= point.count))
                    return true;
            return false;
        });
        return counts;
    }

    /// An UPDATE takes its old entry out, under a lock that no list shows, and then looks for a duplicate of the new
    /// one.
    bool checksNewEntry(const std::string& record) const
    {
        const auto& lock = m_tracer.records().at(record);
        const auto* table = m_plan.catalog().table(lock.table);
        const auto* index = table ? table->index(lock.index) : nullptr;
        const auto& statement = m_split.situation.step->statement;
        return index && index->unique && !lock.exclusive() && !m_tracer.pointOf(record) &&
               statement.verb == sql::Verb::Update &&
               m_split.rivals.accesses.contains({Access::Use::Removes, lock.table}) &&
               std::ranges::any_of(index->columns(),
                                   [&](const std::string& column) { return statement.assignment(column) != nullptr; });
    }

    /// What the statement does between this stop and the next may need pauses of its own.
    void lookInto(int position)
    {
        const bool toEnd = position + 1 == stopCount();
        Strings records;
        for (const auto& name : m_tracer.listing())
            if ((toEnd || stop(position + 1).locked.contains(name)) &&
                (position < 0 || !stop(position).locked.contains(name)))
                records.push_back(name);
        records = contested(records);
        if (std::ranges::any_of(records, std::bind_front(&SplitSearch::checksNewEntry, this)) && !isOver())
            cannot(say("it cannot be paused before some of the records that both want"));
        if (isOver() || want(records.size() > 1 ? records : Strings(), countsAfter(position)) || records.size() < 2)
            return;
        const auto lockOf = [&](const std::string& name) { return m_tracer.records().at(name); };
        const auto locks = mapped(records, lockOf);
        // A table with no key can be scanned in one direction only.
        const bool oneWay =
            m_split.situation.step->statement.simple() && std::ranges::all_of(locks, [&](const Lock& lock) {
                return lock.index == hiddenClusteredIndex && lock.table == locks.front().table;
            });
        const auto awaited = toEnd ? Locks() : standstillAt(position + 1).awaited;
        const auto isLast = [&](const Lock& lock) {
            return pausePointOf(lock, m_plan.catalog()) == stop(position + 1).point;
        };
        // Of two locks the second is the next stop's own, so a partner that waits elsewhere has met the first.
        const bool metFirst = records.size() == 2 && !awaited.empty() && std::ranges::any_of(locks, isLast) &&
                              std::ranges::none_of(awaited, isLast);
        if (!oneWay && !metFirst && !isOver())
            cannot(say("it cannot be paused before some of the records that both want"));
    }

    const Plan& m_plan;
    OrderTester& m_tester;
    const Split& m_split;
    StopTracer m_tracer;
    std::vector<PausePoint> m_offered;
    std::vector<PausePoint> m_wanted;
    std::vector<Stop> m_stops;
    std::map<std::string, Standstill> m_standstills;
    bool m_deadlocked = false;
    bool m_lostStop = false; ///< One of the stops has proved to be of no use, so the halving has to start again.
};

} // namespace

void searchSplit(const Plan& plan, OrderTester& tester, const Split& split)
{
    if (!partnersAreShutOut(plan, tester, split))
        SplitSearch(plan, tester, split).run();
}

} // namespace lockscope
