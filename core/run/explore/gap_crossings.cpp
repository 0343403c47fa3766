#include "core/run/explore/gap_crossings.h"

#include "core/run/replay/counters.h"

namespace lockscope {
namespace {

constexpr std::size_t mostCrossedStops = 40;
constexpr int mostPartnerPauses = 20;
constexpr int triesOfARace = 8;

bool locksGapOf(const Footprint& locker, const Footprint& inserter)
{
    return std::ranges::any_of(locker.accesses, [&](const Access& each) {
        return (each.use == Access::Use::Gap || each.use == Access::Use::Anything) &&
               inserter.accesses.contains({Access::Use::Adds, each.table});
    });
}

/// Whether the session may ask for further locks in this step, or in the rest of its transaction.
bool goesOnLocking(const Program& program, std::size_t position, bool inTransaction)
{
    const auto& steps = program.steps;
    for (auto i = position + 1; inTransaction && i < steps.size() && !steps[i].releases; ++i)
        if (!steps[i].bound.empty())
            return true;
    return needsCounting(steps[position].statement, steps[position].reach);
}

/// How far the partner goes: through this step, or into it.
struct Place {
    std::size_t position = 0;
    std::optional<PausePoint> pause;
};

/// Finds the places from which the partner's locks would stop one of the statement's inserts. For each, the statement
/// rests at its stops in turn, the partner goes to that place, and both are let go.
class CrossingSearch {
public:
    CrossingSearch(const Plan& plan, OrderTester& tester, const GapCrossings::Crossing& crossing,
                   GapCrossings::Openings& openings)
        : m_plan(plan), m_tester(tester), m_situation(crossing.situation), m_partner(crossing.partner),
          m_gapStep(crossing.gapStep), m_openings(openings)
    {
    }

    void run()
    {
        const auto& steps = partnersProgram().steps;
        for (auto position = m_gapStep; position < steps.size() && !isOver(); ++position) {
            const auto& step = steps[position];
            if (!step.bound.empty()) {
                const auto whole = sendAfterPartner({position});
                if (!whole.partnerArrived)
                    return;
                if (whole.stopsInsert() && whole.partnerInTransaction)
                    cross({position}, whole);
                if ((whole.awaited || step.reach.endsTransactions) && step.locksSeveral && step.reach.writes())
                    crossInside(position);
                if (!whole.partnerInTransaction)
                    return;
            }
            if (step.releases)
                return;
        }
    }

private:
    /// What the statement meets when the partner has gone first.
    struct Meeting {
        bool partnerArrived = false;
        bool partnerInTransaction = false;
        bool bothGoOn = false; ///< Without that, no cycle can follow.
        std::optional<Lock> awaited;

        bool stopsInsert() const { return awaited && awaited->kind == LockKind::InsertIntention; }
    };
    enum class Passage { Clear, Raced, Blocked };

    const Program& partnersProgram() const { return m_plan.programs()[m_partner]; }
    bool isOver() const { return m_tester.sawDeadlock() || m_tester.mustStop(); }

    Strings countedFor(const Place& place, Strings counted) const
    {
        if (place.pause)
            addOnce(counted, partnersProgram().steps[place.position].step.sql);
        return counted;
    }

    /// Gives false if the partner is held up before the step.
    bool bringPartnerTo(OrderRun& order, const Place& place) const
    {
        while (order.isFree(m_partner) && order.positionOf(m_partner) < place.position)
            order.send(m_partner);
        return order.isFree(m_partner);
    }

    Meeting sendAfterPartner(const Place& place)
    {
        Meeting meeting;
        const auto drive = [&](OrderRun& order) {
            if (!m_situation.reach(order) || !bringPartnerTo(order, place))
                return;
            const auto isOpen = [&](std::size_t session) {
                return order.playerOf(session) && order.playerOf(session)->inTransaction;
            };
            const auto own = m_situation.session;
            meeting.partnerInTransaction = isOpen(m_partner);
            meeting.bothGoOn = goesOnLocking(m_plan.programs()[own], order.positionOf(own), isOpen(own)) &&
                               goesOnLocking(partnersProgram(), place.position, meeting.partnerInTransaction);
            // With autocommit its locks would be gone when the statement comes.
            if (!meeting.partnerInTransaction && !place.pause) {
                const auto& name = partnersProgram().session;
                meeting.partnerInTransaction =
                    order.replayer().runAside(name, "SELECT @@autocommit") == std::vector<Row>{{"0"}};
                order.replayer().runAside(name, "SET autocommit = 0");
            }
            order.send(m_partner, place.pause);
            const auto& partner = *order.playerOf(m_partner);
            meeting.partnerArrived = place.pause ? partner.paused() : !partner.busy();
            if (!meeting.partnerArrived)
                return;
            order.send(own);
            if (order.playerOf(own)->blocked())
                meeting.awaited = order.playerOf(own)->awaited;
        };
        m_tester.tryOut(drive, countedFor(place, countedIn(m_situation.before)));
        return meeting;
    }

    void crossInside(std::size_t position)
    {
        const bool programs = partnersProgram().steps[position].reach.runsPrograms();
        for (const auto counted :
             programs ? std::vector{Counted::Writes, Counted::Statements} : std::vector{Counted::Rows}) {
            for (int number = 2; !isOver(); ++number) {
                const Place place{position, PausePoint::before(counted, number)};
                const auto meeting = sendAfterPartner(place);
                if (!meeting.partnerArrived)
                    break;
                if (number > mostPartnerPauses) {
                    if (m_crossable || sendAfterPartner({position}).stopsInsert())
                        cannot(say("it could be paused in more than {} places", mostPartnerPauses));
                    break;
                }
                if (meeting.stopsInsert())
                    cross(place, meeting);
            }
        }
    }

    void traceStops()
    {
        StopTracer tracer(m_tester, m_situation);
        auto points = tracer.counts();
        for (const auto& record : tracer.listing())
            if (const auto point = tracer.pointOf(record))
                addOnce(points, *point);
        const auto& statement = m_situation.step->statement;
        m_problem = tracer.problem();
        // A row that meets a duplicate is taken out again, and leaves a lock on its gap.
        if (statement.inserts() && !statement.nested && tracer.locksGaps() && points == tracer.counts())
            m_problem = say("it cannot be paused before some of the records that both want");
        m_moreStops = points.size() > mostCrossedStops;
        points.resize(std::min(points.size(), mostCrossedStops));
        m_stops = mapped(tracer.trace(points), &Stop::point);
    }

    void cross(const Place& place, const Meeting& meeting)
    {
        if (!std::exchange(m_crossable, true))
            traceStops();
        if (!m_problem.empty() && meeting.bothGoOn)
            cannot(m_problem);
        for (const auto& stop : m_stops) {
            auto passage = Passage::Raced;
            for (int tries = 0; passage == Passage::Raced && tries < triesOfARace && !isOver(); ++tries)
                m_tester.play([&](OrderRun& order) { return playCrossing(order, stop, place, meeting, passage); },
                              countedFor(place, m_situation.countedFor(stop)));
            // At its later stops the statement holds no less, so the partner would get no further.
            if (isOver() || passage == Passage::Blocked)
                return;
            if (passage == Passage::Raced && meeting.bothGoOn)
                cannot(say("the pause itself holds up the other session"));
        }
        if (m_moreStops)
            cannot(say("it could be paused in more than {} places", mostCrossedStops));
    }

    /// Gives true if the order has deadlocked, and so is finished. Otherwise the search goes on from its opening.
    bool playCrossing(OrderRun& order, const PausePoint& stop, const Place& place, const Meeting& meeting,
                      Passage& passage)
    {
        const auto own = m_situation.session;
        passage = Passage::Clear;
        if (!m_situation.reach(order))
            return false;
        order.send(own, stop);
        const auto& resting = *order.playerOf(own);
        if (!resting.paused())
            return false;
        const bool arrived = bringPartnerTo(order, place);
        if (arrived)
            order.send(m_partner, place.pause);
        const auto& partner = *order.playerOf(m_partner);
        if (partner.blocked()) {
            // The request that rests at the pause stands in the queue, where without a pause there would be none yet.
            const auto& awaited = *partner.awaited;
            const bool queued = resting.awaited && stop.count == 0 && resting.awaited->resource() == awaited.resource();
            const bool shares = queued && !awaited.exclusive() && !resting.awaited->exclusive();
            const auto& step = *m_situation.step;
            const bool raced = shares ? needsCounting(step.statement, step.reach)
                                      : queued && awaited.kind == LockKind::InsertIntention && step.statement.inserts();
            passage = raced ? Passage::Raced : shares ? Passage::Clear : Passage::Blocked;
            if (!shares && !raced)
                return false;
        }
        order.resume(own);
        if (arrived && place.pause)
            order.resume(m_partner);
        if (std::ranges::any_of(order.replayer().recording().steps, isDeadlockError, &StepRecord::error)) {
            order.runToEnd();
            return true;
        }
        const bool gotPast = !resting.blocked() || resting.awaited->identity() != meeting.awaited->identity();
        const auto holds = [](const Player& player) { return player.inTransaction || player.busy(); };
        if (gotPast && holds(resting) && holds(partner))
            m_openings.try_emplace(order.standing(), order.turns());
        return false;
    }

    void cannot(const std::string& reason) { m_tester.addGap(Gap::Kind::Pause, m_situation.notAllTried(reason)); }

    const Plan& m_plan;
    OrderTester& m_tester;
    const Situation& m_situation;
    std::size_t m_partner;
    std::size_t m_gapStep;
    GapCrossings::Openings& m_openings;
    bool m_crossable = false; ///< Some place of the partner stops an insert, and so the stops have been traced.
    std::vector<PausePoint> m_stops;
    bool m_moreStops = false;
    std::string m_problem;
};

} // namespace

void GapCrossings::consider(const OrderRun& order)
{
    const auto& events = order.events();
    for (std::size_t i = 0; i < events.size() && !events[i].deadlocked; ++i)
        if (!events[i].waited && (events[i].step->locksSeveral || (events[i].failed && events[i].inTransaction)))
            consider(order, i);
}

void GapCrossings::consider(const OrderRun& order, std::size_t position)
{
    const auto& events = order.events();
    const auto& event = events[position];
    const auto situation = Situation::of(order, position);
    std::vector<std::size_t> sent(m_plan.programs().size());
    for (const auto& turn : situation.before)
        sent[turn.session] += turn.step ? 1 : 0;
    std::set<std::size_t> partners{event.session};
    for (auto i = position + 1; i < events.size(); ++i) {
        const auto& later = events[i];
        const auto& step = *later.step;
        if ((!step.locksSeveral && !later.failed) || (!later.inTransaction && !step.reach.writes()) ||
            !locksGapOf(later.waited ? step.bound : later.taken, event.taken) || !partners.insert(later.session).second)
            continue;
        // The partner is brought to that step anyway, so it does not matter how far it was.
        auto key = sent;
        key[later.session] = later.position;
        key.insert(key.end(), {event.session, later.session});
        m_crossings.try_emplace(key, Crossing{situation, later.session, later.position});
    }
}

GapCrossings::Openings GapCrossings::run()
{
    Openings openings;
    for (const auto& [key, crossing] : m_crossings)
        CrossingSearch(m_plan, m_tester, crossing, openings).run();
    return openings;
}

} // namespace lockscope
