#include "core/model/wait_graph.h"
#include "core/outline/lane_sources.h"

namespace lockscope::outline {
namespace {

/// Besides those of a cycle. The rest of a pile-up is counted.
constexpr std::size_t mostLanes = 5;

/// A report or a capture shows who waits at one moment. What led there is known only in part.
class MomentLanes {
public:
    MomentLanes(const Recording& recording, int position)
        : m_recording(recording), m_frame(recording.frame(position)), m_cycle(findCycle(m_frame->waits))
    {
        if (const int deadlock = recording.moment(position).deadlock; deadlock >= 0)
            m_deadlock = &recording.deadlocks.at(static_cast<std::size_t>(deadlock));
    }

    Lanes build()
    {
        chooseSessions();
        std::set<std::string> omitted;
        for (const bool cycle : {true, false})
            addWaitColumns(m_lanes, *m_frame, cycle, omitted);
        noteOmittedColumns(m_lanes, omitted);
        for (const auto& wait : m_frame->waits)
            addHeld(wait);
        // Every session has to have its lock before anybody can wait for it.
        for (auto& history : m_histories)
            addStatements(history, history.held.empty() ? 0 : std::ranges::min(mapped(history.held, &Held::taker)) + 1);
        for (auto& history : m_histories)
            addStatements(history, static_cast<int>(history.statements.size()));
        for (const auto& history : m_histories)
            addBars(history);
        addWaits();
        if (m_deadlock)
            m_lanes.rows.push_back(deadlockRow(*m_frame));
        if (std::ranges::any_of(m_lanes.bars, &Lanes::Bar::guessed))
            m_lanes.notes.push_back(
                say("A dotted line is a guess: the source does not say which statement took that lock."));
        if (m_histories.size() > 1)
            m_lanes.notes.push_back(say("Each lane is in its true order. How the lanes interleave is not recorded."));
        return std::move(m_lanes);
    }

private:
    struct Held {
        Lock lock;
        int column = 0;
        int taker = -1; ///< Among the statements.
        bool guessed = true;
        bool onCycle = false;
    };
    struct History {
        const SessionState* session = nullptr;
        int lane = 0;
        Strings statements; ///< Without the one that waits.
        std::vector<int> deduced;
        std::vector<Held> held;
        std::vector<int> rows; ///< Of the statements that have one so far.
    };

    bool waits(const std::string& session) const
    {
        return std::ranges::any_of(m_frame->waits, [&](const Wait& wait) { return wait.waiter == session; });
    }

    History* historyOf(const std::string& session)
    {
        return findIf(m_histories, [&](const History& each) { return each.session->name == session; });
    }

    void chooseSessions()
    {
        std::set<std::string> waiters;
        std::set<std::string> blockers;
        for (const auto& wait : m_frame->waits) {
            waiters.insert(wait.waiter);
            blockers.insert(wait.blocker);
        }
        auto sessions = mapped(m_frame->sessions, [](const SessionState& each) { return &each; });
        const auto rank = [&](const SessionState* each) {
            return has(m_cycle, each->name)        ? 0
                   : waiters.contains(each->name)  ? 2
                   : blockers.contains(each->name) ? 1
                                                   : 3;
        };
        std::ranges::stable_sort(sessions, {}, rank);
        for (const auto* session : sessions) {
            if (m_histories.size() >= std::max(mostLanes, m_cycle.size()) || (rank(session) == 3 && !waiters.empty()))
                m_leftOut += waiters.contains(session->name) ? 1 : 0;
            else
                addHistory(*session);
        }
    }

    void addHistory(const SessionState& session)
    {
        History history{&session, static_cast<int>(m_histories.size()), session.statements, session.statementsDeduced};
        const auto* member = m_deadlock ? findIf(m_deadlock->transactions,
                                                 [&](const Transaction& each) { return each.session == session.name; })
                                        : nullptr;
        const bool waiting = waits(session.name);
        const bool listed = !history.statements.empty() && history.statements.back() == session.sql;
        if (member) {
            history.statements = member->earlierStatements;
            history.deduced = member->earlierDeduced;
        } else if (waiting && listed) {
            history.statements.pop_back();
        }
        if (!waiting && !session.sql.empty() && (member || !listed))
            history.statements.push_back(session.sql);
        m_lanes.sessions.push_back(session.name);
        m_histories.push_back(std::move(history));
    }

    void addHeld(const Wait& wait)
    {
        auto* history = historyOf(wait.blocker);
        const auto* request = m_frame->lock(wait.request);
        const auto* obstacle = m_frame->lock(wait.obstacle);
        const int column = request ? columnOf(m_lanes, *request) : -1;
        if (!history || column < 0 || (obstacle && !obstacle->granted) ||
            (!obstacle && queuesAt(wait.blocker, column)) || has(mapped(history->held, &Held::column), column))
            return;
        Held held{obstacle ? *obstacle : *request, column, -1, true, onCycle(wait, m_cycle)};
        if (!obstacle) {
            held.lock.session = wait.blocker;
            held.lock.mode = "?";
            held.lock.kind = request->kind == LockKind::InsertIntention ? LockKind::Gap : request->kind;
            held.lock.granted = held.lock.inferred = true;
            held.lock.step = held.lock.line = 0;
            held.lock.origin.clear();
        }
        const auto* step = m_recording.step(held.lock.step);
        const auto taker = std::ranges::find(history->statements, step ? step->sql : wait.likelyCause);
        if (taker != history->statements.end()) {
            held.taker = static_cast<int>(taker - history->statements.begin());
            held.guessed = !step;
        }
        history->held.push_back(std::move(held));
    }

    /// Whether a blocker outside the cycle is only further ahead in the same queue.
    bool queuesAt(const std::string& session, int column) const
    {
        return !has(m_cycle, session) && std::ranges::any_of(m_frame->locks, [&](const Lock& lock) {
            return !lock.granted && lock.session == session && columnOf(m_lanes, lock) == column;
        });
    }

    void addStatements(History& history, int end)
    {
        for (int i = static_cast<int>(history.rows.size()); i < end; ++i) {
            history.rows.push_back(static_cast<int>(m_lanes.rows.size()));
            m_lanes.rows.push_back({.lane = history.lane,
                                    .sql = history.statements[static_cast<std::size_t>(i)],
                                    .guessed = has(history.deduced, i)});
        }
    }

    void addBars(const History& history)
    {
        if (has(mapped(history.held, &Held::taker), -1))
            m_lanes.rows.push_back(
                {.kind = Lanes::Row::Kind::Unseen,
                 .lane = history.lane,
                 .remark = !history.statements.empty()    ? say("Locked by now; the statement is not known")
                           : waits(history.session->name) ? say("Locked earlier, or by the statement below")
                                                          : say("Locked by a statement that was not seen"),
                 .guessed = true});
        for (const auto& held : history.held) {
            const int row = held.taker < 0 ? static_cast<int>(m_lanes.rows.size()) - 1
                                           : history.rows[static_cast<std::size_t>(held.taker)];
            m_lanes.bars.push_back({held.lock, history.lane, held.column, 0, row, row, -1, held.onCycle, held.guessed});
        }
    }

    void addWaits()
    {
        std::vector<const Wait*> shown;
        for (const auto& history : m_histories)
            if (const auto* wait = findIf(m_frame->waits, [&](const Wait& each) {
                    return each.waiter == history.session->name && each.request >= 0;
                }))
                shown.push_back(wait);
        std::ranges::stable_sort(shown, {}, [this](const Wait* wait) { return m_frame->lock(wait->request)->order; });
        for (const auto* wait : shown) {
            const auto& history = *historyOf(wait->waiter);
            const auto& request = *m_frame->lock(wait->request);
            if (const int column = columnOf(m_lanes, request); column >= 0)
                m_lanes.bars.push_back({.lock = request,
                                        .lane = history.lane,
                                        .column = column,
                                        .asked = static_cast<int>(m_lanes.rows.size()),
                                        .onCycle = has(m_cycle, wait->waiter)});
            const bool seen = !history.session->sql.empty();
            m_lanes.rows.push_back({.kind = seen ? Lanes::Row::Kind::Statement : Lanes::Row::Kind::Unseen,
                                    .lane = history.lane,
                                    .sql = history.session->sql,
                                    .remark = seen ? "" : say("A statement that was not seen")});
        }
        if (m_leftOut > 0)
            m_lanes.rows.push_back(
                {.kind = Lanes::Row::Kind::Event, .remark = say("More sessions that wait: {}", m_leftOut)});
    }

    const Recording& m_recording;
    std::shared_ptr<const Frame> m_frame;
    Strings m_cycle;
    const Deadlock* m_deadlock = nullptr;
    std::vector<History> m_histories;
    int m_leftOut = 0;
    Lanes m_lanes;
};

} // namespace

Lanes lanesOfMoment(const Recording& recording, int position)
{
    return MomentLanes(recording, position).build();
}

} // namespace lockscope::outline
