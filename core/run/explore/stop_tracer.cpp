#include "core/run/explore/stop_tracer.h"

#include "core/run/replay/counters.h"

namespace lockscope {
namespace {

std::string nameOf(const Lock& lock)
{
    return fmt::format("{}\x1f{}\x1f{}\x1f{}\x1f{}", lock.table, lock.partition, lock.index, lock.mode,
                       lock.key.known() && !lock.key.cut ? lock.key.identity()
                                                         : lock.key.identity() + std::to_string(lock.heapNo));
}

} // namespace

Situation Situation::of(const OrderRun& order, std::size_t event)
{
    const auto& turns = order.turns();
    const auto own = turns.end() - static_cast<std::ptrdiff_t>(order.events().size() - event);
    return {{turns.begin(), own}, own->session, own->step};
}

bool Situation::reach(OrderRun& order) const
{
    return order.follow(before) && has(order.freeSessions(), session) && &order.nextOf(session) == step;
}

Strings Situation::counted() const
{
    auto statements = countedIn(before);
    if (needsCounting(step->statement, step->reach))
        addOnce(statements, step->step.sql);
    return statements;
}

std::string Situation::notAllTried(const std::string& reason) const
{
    return say("Another session may run while “{}” of {} is half done, and not all such moments could be tried: {}.",
               elide(squeeze(step->step.sql), 60), step->step.session, reason);
}

StopTracer::StopTracer(OrderTester& tester, Situation situation) : m_tester(tester), m_situation(std::move(situation))
{
    trace({});
    // The monitor lists ten lock structures of a transaction. Without its earlier ones, the statement's own may fit.
    if (m_cut && !m_probe) {
        m_commitsFirst = true;
        trace({});
    }
    // A routine that commits has freed its locks by the end, so they are listed before each of its statements.
    constexpr std::size_t mostStatements = 100;
    auto statements = m_counts;
    std::erase_if(statements, [](const PausePoint& each) { return each.counted != Counted::Statements; });
    if (m_situation.step->reach.endsTransactions && !statements.empty() && statements.size() <= mostStatements)
        trace(statements);
    if (m_situation.step->statement.opaque)
        m_problem = say("the statement is not understood");
    if (m_cut && m_problem.empty())
        m_problem = m_tester.bench().capabilities().listsRowLocks()
                        ? say("the server does not list all of its locks")
                        : say("the server lists no locks unless innodb_status_output_locks is on");
}

std::optional<PausePoint> StopTracer::pointOf(const std::string& record) const
{
    const auto& lock = m_records.at(record);
    const auto* table = m_catalog->table(lock.table);
    // Only an exclusive lock stops a shared one, and on a secondary record that would take the row as well.
    const bool takesRow = table && !lock.exclusive() && !table->isClustered(lock.index) &&
                          std::ranges::any_of(m_records, [&](const auto& other) {
                              return other.second.table == lock.table && table->isClustered(other.second.index);
                          });
    return takesRow ? std::nullopt : pausePointOf(lock, *m_catalog);
}

std::set<std::string> StopTracer::noteLocks(Replayer& replayer)
{
    const auto& session = m_situation.step->step.session;
    const auto snapshot = m_probe ? m_probe->locksOf(*replayer.driver().find(session)) : replayer.snapshot();
    m_cut |= has(snapshot.unlisted, session);
    std::set<std::string> names;
    for (const auto& lock : snapshot.locks) {
        const auto name = nameOf(lock);
        if (lock.session != session || m_heldBefore.contains(name))
            continue;
        m_locksGaps |= lock.kind == LockKind::Gap;
        if (!lock.coversRecord())
            continue;
        names.insert(name);
        if (m_records.emplace(name, lock).second)
            m_listing.push_back(name);
    }
    return names;
}

std::vector<Stop> StopTracer::trace(const std::vector<PausePoint>& points)
{
    const auto& planned = *m_situation.step;
    const auto& session = planned.step.session;
    std::vector<Stop> stops;
    m_cut = false;
    const auto drive = [&](OrderRun& order) {
        auto& replayer = order.replayer();
        m_catalog = replayer.recording().catalog;
        if (!m_situation.reach(order)) {
            m_problem = say("the steps before it depend on timing inside the server");
            return;
        }
        if (!replayer.countingProblem().empty())
            m_problem = replayer.countingProblem();
        for (const auto& lock : m_commitsFirst ? Locks() : replayer.look().locks)
            if (lock.session == session)
                m_heldBefore.insert(nameOf(lock));
        if (m_commitsFirst)
            replayer.runAside(session, "COMMIT");
        // With autocommit its locks would be gone before they could be read.
        replayer.runAside(session, "SET autocommit = 0, " + startCounting(planned.statement, *m_catalog));
        if (LockProbe::isNeededAndPossible(m_tester.bench().capabilities()))
            m_probe.emplace(m_tester.bench(), m_catalog, planned);
        replayer.setListsLocks(!m_probe);
        for (replayer.play(planned.step, points); const auto* player = replayer.stopped(); replayer.nextStop())
            stops.push_back({player->restingAt()->point, noteLocks(replayer)});
        noteLocks(replayer);
        // What was held, and yet was granted alone with no wait, was its own: the implicit lock of an earlier step.
        if (const auto& player = *replayer.driver().find(session); !player.busy())
            std::erase_if(m_listing, [&](const std::string& name) {
                const auto point = pointOf(name);
                return m_records.at(name).exclusive() && point && has(player.takenStops, *point);
            });
        m_cut |= planned.hidden && !m_probe && (m_records.empty() || !m_tester.bench().capabilities().listsRowLocks());
        if (points.empty() && replayer.counts(planned.step.sql) && !replayer.driver().find(session)->busy())
            m_counts = countedPoints(replayer.runAside(session, readCounts()).at(0), planned.statement, planned.reach);
    };
    m_tester.tryOut(drive, m_situation.counted());
    return stops;
}

} // namespace lockscope
