#include "core/base/model/wait_graph.h"
#include "core/copy/builder/builder.h"
#include "core/present/outline/lane_sources.h"

namespace lockscope::outline {
namespace {

/// Where nobody is in a cycle, other locks fill the picture up to this many columns.
constexpr std::size_t fewColumns = 5;
constexpr std::size_t mostCandidatesInFrame = 40;

class ReplayLanes {
public:
    ReplayLanes(const Recording& replay, std::vector<Lanes::Column> foreseen) : m_replay(replay)
    {
        m_lanes.columns = std::move(foreseen);
        m_lanes.sessions = replay.sessions;
        std::ranges::sort(m_lanes.sessions);
        for (int position = 0; position < replay.size(); ++position)
            m_frames.push_back(replay.frame(position));
    }

    Lanes build()
    {
        chooseColumns();
        for (int position = 0; position < m_replay.size(); ++position) {
            const auto& moment = m_replay.moment(position);
            if (moment.kind == MomentKind::Start || moment.kind == MomentKind::End)
                continue;
            const auto& frame = frameAt(position);
            addRow(moment, position);
            if (!m_lanes.rows.empty())
                followLocks(*frame);
            if (moment.kind == MomentKind::Deadlock)
                m_lanes.rows.emplace_back(deadlockRow(*frame)).moment = position;
        }
        if (m_lanes.columns.empty() && m_replay.finished)
            m_lanes.notes.push_back(say("No row lock was held from one step to the next, and nobody waited."));
        return std::move(m_lanes);
    }

private:
    const std::shared_ptr<const Frame>& frameAt(int position) const
    {
        return m_frames[static_cast<std::size_t>(position)];
    }

    int laneOf(const std::string& session) const
    {
        const auto found = std::ranges::find(m_lanes.sessions, session);
        return found == m_lanes.sessions.end() ? -1 : static_cast<int>(found - m_lanes.sessions.begin());
    }

    /// They come from a run in another schema. Which of them will be in a cycle is not told before it happens.
    void adoptForeseenColumns()
    {
        std::string schema;
        for (const auto& frame : m_frames)
            if (const auto* lock = findIf(frame->locks, [](const Lock& each) {
                    return each.onRecord() || each.kind == LockKind::Table ||
                           (each.kind == LockKind::Metadata && !each.table.empty());
                }))
                schema = lock->schema;
        for (auto& column : m_lanes.columns) {
            column.onCycle = false;
            column.lock.schema = column.lock.schema.empty() ? "" : schema;
        }
    }

    void chooseColumns()
    {
        std::set<std::string> omitted;
        const bool foreseen = !m_lanes.columns.empty();
        if (foreseen)
            adoptForeseenColumns();
        for (int position = 0; position < m_replay.size(); ++position)
            if (m_replay.moment(position).kind == MomentKind::Deadlock)
                addWaitColumns(m_lanes, *frameAt(position), true, omitted);
        const bool deadlocked = has(mapped(m_lanes.columns, &Lanes::Column::onCycle), true);
        for (int position = 0; position < m_replay.size(); ++position)
            addWaitColumns(m_lanes, *frameAt(position), false, omitted);
        noteOmittedColumns(m_lanes, omitted);
        if (!deadlocked && !foreseen && m_lanes.columns.size() < fewColumns)
            addUncontendedColumns();
    }

    /// What two sessions lock comes first. The rest shows only while nobody has waited.
    void addUncontendedColumns()
    {
        const bool waited = !m_lanes.columns.empty();
        std::map<std::string, std::size_t> known;
        std::vector<std::pair<Lock, bool>> candidates;
        for (int position = 0; position < m_replay.size(); ++position) {
            const auto& frame = frameAt(position);
            std::size_t seen = 0;
            for (const auto& lock : frame->locks) {
                if (lock.routine() || lock.paused ||
                    (lock.kind == LockKind::Metadata && lock.mode != "SHARED_NO_WRITE"))
                    continue;
                if (++seen > mostCandidatesInFrame)
                    break;
                const auto [place, added] = known.emplace(lock.resource(), candidates.size());
                if (added)
                    candidates.emplace_back(lock, false);
                else if (auto& [first, shared] = candidates[place->second]; first.session != lock.session)
                    shared = true;
            }
        }
        std::stable_partition(candidates.begin(), candidates.end(), [](const auto& each) { return each.second; });
        for (const auto& [lock, shared] : candidates) {
            if ((!shared && waited) || columnOf(m_lanes, lock) >= 0)
                continue;
            if (m_lanes.columns.size() == fewColumns)
                return m_lanes.notes.push_back(say("More records are locked than fit here. The index map shows it."));
            m_lanes.columns.push_back({lock, lock.onRecord() && !lock.coversRecord()});
        }
    }

    void addRow(const Moment& moment, int position)
    {
        if (moment.kind == MomentKind::Timeout)
            return m_lanes.rows.push_back(
                {.kind = Lanes::Row::Kind::Event, .remark = moment.headline, .moment = position, .alarming = true});
        const auto* step = m_replay.step(moment.step);
        if (!step || !m_rowOfStep.emplace(step->number, static_cast<int>(m_lanes.rows.size())).second)
            return;
        if (!step->isResume())
            m_running[step->session] = step->sql;
        const bool failed = step->error != 0 && !isDeadlockError(step->error);
        m_lanes.rows.push_back({.lane = laneOf(step->session),
                                .sql = m_running[step->session],
                                .remark = step->isResume()                      ? say("goes on")
                                          : step->status == StepStatus::Skipped ? say("skipped")
                                          : failed                              ? say("error {}", step->error)
                                          : step->pause.empty()                 ? ""
                                          : step->pause.starts_with("before ")  ? "pause " + step->pause
                                                                                : say("pauses on its way"),
                                .step = step->number,
                                .moment = position,
                                .guessed = provenanceOf(step->note) == Provenance::Guessed,
                                .alarming = failed});
    }

    void followLocks(const Frame& frame)
    {
        const int row = static_cast<int>(m_lanes.rows.size()) - 1;
        const auto cycle = findCycle(frame.waits);
        std::map<std::string, std::size_t> open;
        for (int i = 0; i < std::ssize(frame.locks); ++i) {
            const auto& lock = *frame.lock(i);
            const int column = laneOf(lock.session) < 0 ? -1 : columnOf(m_lanes, lock);
            if (column < 0)
                continue;
            const auto identity = lock.identity();
            if (open.contains(identity))
                continue;
            const auto known = m_open.extract(identity);
            open[identity] = known ? known.mapped() : m_lanes.bars.size();
            if (!known)
                startBar(lock, column, frame, row);
            auto& bar = m_lanes.bars[open[identity]];
            if (lock.granted && bar.granted < 0)
                bar.granted = row;
            bar.paused = bar.paused && (lock.paused || lock.granted);
            bar.lock.origin = lock.origin.empty() ? bar.lock.origin : lock.origin;
            bar.onCycle = bar.onCycle || std::ranges::any_of(frame.waits, [&](const Wait& wait) {
                              return (wait.request == i || wait.obstacle == i) && onCycle(wait, cycle);
                          });
        }
        for (const auto& ended : std::exchange(m_open, std::move(open)))
            m_lanes.bars[ended.second].freed = row;
    }

    void startBar(const Lock& lock, int column, const Frame& frame, int row)
    {
        // The server lists an implicit lock only once somebody runs into it, which can be many steps later.
        const auto* owner = frame.session(lock.session);
        if (lock.granted && owner && owner->step != lock.step && m_rowOfStep.contains(lock.step))
            row = m_rowOfStep[lock.step];
        m_lanes.bars.push_back({.lock = lock,
                                .lane = laneOf(lock.session),
                                .column = column,
                                .asked = row,
                                .granted = lock.granted ? row : -1,
                                .paused = lock.paused});
    }

    const Recording& m_replay;
    std::vector<std::shared_ptr<const Frame>> m_frames; ///< Each is looked at several times, and may come from a file.
    Lanes m_lanes;
    std::map<int, int> m_rowOfStep;
    std::map<std::string, std::string> m_running; ///< Each session's last statement, which a `resume` goes on with.
    std::map<std::string, std::size_t> m_open;    ///< The bars that last, by their locks' identities.
};

} // namespace

Lanes lanesOfReplay(const Recording& replay, std::vector<Lanes::Column> foreseen)
{
    return ReplayLanes(replay, std::move(foreseen)).build();
}

} // namespace lockscope::outline
