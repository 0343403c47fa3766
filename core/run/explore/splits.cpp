#include "core/run/explore/splits.h"

#include "core/run/explore/split_search.h"
#include "core/sql/binding.h"

namespace lockscope {
namespace {

/// Whether `writer` can move a row into or out of a scan that locks no gaps.
bool movesRowsPast(const PlannedStep& writer, const PlannedStep& scan)
{
    return std::ranges::any_of(writer.reach.tables, [&](const auto& entry) {
        const auto& use = entry.second;
        return scan.reach.tables.contains(entry.first) &&
               (use.inserts ||
                (use.updates &&
                 (!writer.statement.simple() || !scan.statement.simple() || !writer.reach.programs.empty() ||
                  std::ranges::any_of(writer.statement.assignments, [&](const sql::Assignment& each) {
                      return sql::conditionReads(scan.statement, each.column);
                  }))));
    });
}

bool writesWhatIsRead(const PlannedStep& writer, const PlannedStep& reader)
{
    return std::ranges::any_of(writer.reach.tables, [&](const auto& entry) {
        return entry.second.writes() && reader.reach.tables.contains(entry.first);
    });
}

} // namespace

void Splits::consider(const OrderRun& order)
{
    const auto& events = order.events();
    for (std::size_t i = 0; i < events.size() && !events[i].deadlocked; ++i)
        // One that waited is split in the order in which it came later, and did not have to.
        if (events[i].step->locksSeveral && !events[i].waited && !events[i].taken.empty())
            consider(order, i);
}

void Splits::consider(const OrderRun& order, std::size_t position)
{
    const auto& events = order.events();
    const auto& event = events[position];
    const auto& step = *event.step;
    Split split;
    // By session: the first of its later steps that can get into the middle of this one, or of one that can.
    std::vector<std::size_t> firstRivals(m_plan.programs().size());
    firstRivals[event.session] = event.position + 1;
    auto entangled = event.taken;
    // Outside a transaction, each statement of a procedure commits by itself.
    const bool readsUnlocked = step.readsUnlocked || (step.statement.verb == sql::Verb::Call && !event.inTransaction);
    for (bool grown = true; std::exchange(grown, false);) {
        for (auto i = position + 1; i < events.size(); ++i) {
            const auto& later = events[i];
            const auto& theirs = *later.step;
            const bool disturbs =
                later.session != event.session && ((readsUnlocked && writesWhatIsRead(theirs, step)) ||
                                                   (step.scansLoosely && movesRowsPast(theirs, step)));
            if (later.session == event.session ||
                (!disturbs && !(theirs.locksSeveral && later.taken.conflictsWith(entangled))))
                continue;
            split.everyStop |= disturbs;
            split.rivals.add(later.waited ? theirs.bound : later.taken);
            if (firstRivals[later.session] != 0)
                continue;
            firstRivals[later.session] = later.position + 1;
            split.partners.push_back(later.session);
            entangled.add(later.taken);
            grown = true;
        }
    }
    firstRivals.push_back(event.session);
    if (split.partners.empty() || !m_seen[firstRivals].insert(event.taken.accesses).second)
        return;
    split.situation = Situation::of(order, position);
    m_splits.push_back(std::move(split));
}

void Splits::run()
{
    for (const auto& split : m_splits) {
        if (m_tester.mustStop())
            return;
        searchSplit(m_plan, m_tester, split);
    }
}

} // namespace lockscope
