#include "core/run/explore/order_run.h"

namespace lockscope {

Strings countedIn(const OrderSteps& turns)
{
    Strings counted;
    for (const auto& turn : turns)
        if (turn.pause && turn.pause->count > 0)
            addOnce(counted, turn.step->step.sql);
    return counted;
}

OrderRun::OrderRun(Workbench& bench, const Plan& plan, std::int64_t timestamp, const Strings& counted)
    : m_plan(plan), m_replayer(bench,
                               {.title = plan.scenario().title,
                                .setup = plan.scenario().setup,
                                .checks = plan.scenario().checks,
                                .server = plan.scenario().server},
                               {.frames = false,
                                .setsResultVariables = plan.scenario().usesResultVariables(),
                                .timestamp = timestamp,
                                .counted = counted,
                                .changes = &plan.changes()}),
      m_sessions(plan.programs().size())
{
}

const PlannedStep& OrderRun::nextOf(std::size_t session) const
{
    return m_plan.programs()[session].steps.at(m_sessions[session].position);
}

const PlannedStep& OrderRun::lastOf(std::size_t session) const
{
    return m_plan.programs()[session].steps.at(m_sessions[session].position - 1);
}

const Player* OrderRun::playerOf(std::size_t session) const
{
    return m_replayer.driver().find(m_plan.programs()[session].session);
}

bool OrderRun::isFree(std::size_t session) const
{
    const auto& state = m_sessions[session];
    return !state.stopped && state.running == 0 && state.position < m_plan.programs()[session].steps.size();
}

std::vector<std::size_t> OrderRun::freeSessions()
{
    for (;;) {
        std::vector<std::size_t> free;
        for (std::size_t i = 0; i < m_sessions.size(); ++i)
            if (isFree(i))
                free.push_back(i);
        if (!free.empty() || !m_replayer.waitOutTimeout())
            return free;
        for (const auto& [session, record] : absorbEnded()) {
            if (m_events.empty())
                continue;
            m_events.back().touched.everything = true;
            m_events.back().woken.push_back(session);
        }
    }
}

std::vector<std::pair<std::size_t, StepRecord>> OrderRun::absorbEnded()
{
    std::vector<std::pair<std::size_t, StepRecord>> ended;
    for (std::size_t i = 0; i < m_sessions.size();) {
        auto& session = m_sessions[i];
        const auto* record = m_replayer.recording().step(session.running);
        if (!record || record->status == StepStatus::Waiting) {
            ++i;
            continue;
        }
        ended.emplace_back(i, *record);
        session.running = 0;
        session.stopped = isConflictError(record->error);
        if (session.stopped && playerOf(i)->inTransaction) {
            m_replayer.play({.session = record->session, .sql = "ROLLBACK"});
            i = 0;
        }
    }
    return ended;
}

void OrderRun::send(std::size_t session, const std::optional<PausePoint>& pause)
{
    m_turns.push_back({session, &nextOf(session), pause});
    auto step = nextOf(session).step;
    step.pause = pause;
    m_replayer.play(std::move(step));
    ++m_sessions[session].position;
    m_sessions[session].running = m_replayer.recording().steps.back().number;
    absorbEnded();
}

void OrderRun::resume(std::size_t session)
{
    m_turns.push_back({session});
    m_replayer.play({.session = m_plan.programs()[session].session});
    absorbEnded();
}

bool OrderRun::follow(const OrderSteps& turns)
{
    for (const auto& [session, step, pause] : turns) {
        if (step && !has(freeSessions(), session))
            return false;
        if (!step) {
            resume(session);
            continue;
        }
        send(session, pause);
        // These steps are not observed, so their transaction counts as holding all that they can have touched.
        auto& state = m_sessions[session];
        state.held.add(step->bound);
        state.held.add(step->unlisted);
        if (state.running == 0 && !playerOf(session)->inTransaction)
            state.held = {};
    }
    return true;
}

Footprint OrderRun::locksTaken(std::size_t session, const StepRecord& record, bool listed)
{
    const auto& planned = lastOf(session);
    auto& state = m_sessions[session];
    const auto& player = *playerOf(session);
    const bool waits = record.status == StepStatus::Waiting;
    if (record.status == StepStatus::Skipped && !planned.step.conditionMayRead())
        return {};
    auto taken = planned.unlisted;
    taken.everything |=
        isConflictError(record.error) || (waits && player.awaited && player.awaited->kind == LockKind::Metadata);
    if (planned.onePoint) {
        auto point = *planned.bound.accesses.begin();
        const bool alone = std::exchange(point.alone, false);
        if (state.known.accesses.contains(point))
            return taken;
        if (record.affected > 0 && !waits && player.inTransaction)
            state.known.accesses.insert(point);
        point.alone = alone;
        taken.accesses.insert(point);
        return taken;
    }
    const auto& snapshot = m_replayer.snapshot();
    // Outside a transaction the locks are gone by now, and a statement that failed has given some back.
    if (!listed || !planned.listable || record.error != 0 || (!waits && !player.inTransaction) ||
        has(snapshot.unlisted, player.name) || snapshot.lacksKeys()) {
        taken.add(planned.bound);
        return taken;
    }
    for (const auto& lock : snapshot.locks) {
        if (lock.session != player.name)
            continue;
        for (const auto& access : m_plan.footprintOf(lock).accesses) {
            // Gaps and unnamed records are told apart only by their table, so a second one counts again.
            const bool isNamed = access.use == Access::Use::Record && !access.mayBeNew;
            if (isNamed ? !state.known.accesses.contains(access) : planned.reach.tables.contains(lock.table))
                taken.accesses.insert(access);
            if (isNamed && lock.granted)
                state.known.accesses.insert(access);
        }
    }
    return taken;
}

Footprint OrderRun::locksFreed(std::size_t session, const StepRecord& record)
{
    auto& state = m_sessions[session];
    const auto& planned = lastOf(session);
    const bool inTransaction = playerOf(session)->inTransaction;
    if (record.status != StepStatus::Done || (inTransaction && !planned.releases))
        return {};
    const bool commits = record.error == 0 && !planned.reach.endsTransactions && !planned.statement.rollsBack();
    auto freed = state.held.released(!commits);
    state.known = {};
    if (!inTransaction)
        state.held = {};
    return freed;
}

void OrderRun::observe(std::size_t session)
{
    const auto& planned = nextOf(session);
    std::map<std::size_t, std::pair<int, int>> waiting;
    bool listed = planned.listable;
    for (std::size_t i = 0; i < m_sessions.size(); ++i) {
        if (m_sessions[i].running == 0)
            continue;
        waiting[i] = {m_sessions[i].running, playerOf(i)->waitingSince};
        listed |= lastOf(i).listable && (planned.releases || !planned.reach.tables.empty() || planned.reach.namedLocks);
    }
    Event event{session, m_sessions[session].position, &planned};
    const int number = static_cast<int>(m_replayer.recording().steps.size()) + 1;
    m_replayer.setListsLocks(listed);
    send(session);
    m_replayer.setListsLocks(false);
    for (const auto& lock : m_replayer.snapshot().locks)
        if (lock.coversGap())
            m_lockedGaps.emplace(lock.table, lock.index);

    const auto account = [&](std::size_t who, const StepRecord& record) {
        auto taken = locksTaken(who, record, listed);
        event.deadlocked |= isDeadlockError(record.error);
        for (const auto& access : taken.accesses)
            if (access.table != Plan::namedLocks)
                m_sessions[who].held.accesses.insert(access);
        m_sessions[who].held.everything |= lastOf(who).reach.everything;
        return std::pair(std::move(taken), locksFreed(who, record));
    };
    const auto& record = *m_replayer.recording().step(number);
    event.waited = record.status == StepStatus::Waiting;
    event.failed = record.error != 0;
    event.inTransaction = playerOf(session)->inTransaction;
    std::tie(event.taken, event.touched) = account(session, record);
    event.touched.add(event.taken);
    // Its commit may come with somebody else's step, but belongs to this one.
    if (event.waited && !playerOf(session)->inTransaction && planned.onePoint)
        event.touched.add(event.taken.released(false));
    const auto own = event.touched;
    for (const auto& [other, before] : waiting) {
        const auto& theirs = *m_replayer.recording().step(before.first);
        if (theirs.status == StepStatus::Waiting && playerOf(other)->waitingSince == before.second)
            continue;
        if (theirs.status != StepStatus::Waiting)
            event.woken.push_back(other);
        const auto [taken, freed] = account(other, theirs);
        // Among several waiters the server may prefer a later one, so then it matters who was waiting already.
        const bool contested = std::ranges::any_of(waiting, [&, other = other, &taken = taken](const auto& entry) {
            return entry.first != other && lastOf(entry.first).bound.conflictsWith(taken);
        });
        if (!contested && !taken.everything && theirs.error == 0 && own.handsOverTo(taken))
            continue;
        event.touched.add(taken);
        event.touched.add(freed);
    }
    m_events.push_back(std::move(event));
}

void OrderRun::runAsWritten()
{
    const auto& steps = m_plan.scenario().steps;
    const auto& programs = m_plan.programs();
    std::vector<bool> sent(steps.size());
    std::vector<bool> pausing(programs.size());
    const auto sendFirstThatCanGo = [&] {
        for (std::size_t i = 0; i < sent.size(); ++i) {
            const auto& step = steps[i];
            const auto session = static_cast<std::size_t>(std::ranges::find(programs, step.session, &Program::session) -
                                                          programs.begin());
            if (sent[i] || !(step.isResume() ? pausing[session] : isFree(session)))
                continue;
            sent[i] = true;
            if (step.isResume())
                resume(session);
            else
                send(session, step.pause);
            pausing[session] = !step.isResume() && (pausing[session] || step.pause);
            return true;
        }
        return false;
    };
    while (sendFirstThatCanGo() || m_replayer.waitOutTimeout())
        absorbEnded();
}

void OrderRun::runToEnd()
{
    for (auto free = freeSessions(); !free.empty(); free = freeSessions())
        send(free.front());
}

std::string OrderRun::progress() const
{
    std::string text;
    for (const auto& session : m_sessions)
        text += fmt::format("{}{} ", session.position, session.stopped ? "s" : session.running > 0 ? "w" : "");
    for (const auto& step : m_replayer.recording().steps)
        text += step.status == StepStatus::Skipped ? "-" : std::to_string(step.error);
    return text;
}

std::string OrderRun::standing() const
{
    std::string text;
    for (std::size_t i = 0; i < m_sessions.size(); ++i) {
        const auto* player = playerOf(i);
        text +=
            fmt::format("{} {}\n", m_sessions[i].position,
                        player && player->blocked() ? player->awaited->index + player->awaited->key.identity() : "");
    }
    return text;
}

} // namespace lockscope
