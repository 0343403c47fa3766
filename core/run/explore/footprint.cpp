#include "core/run/explore/footprint.h"

namespace lockscope {
namespace {

using Use = Access::Use;

bool changesTable(const Access& access)
{
    return access.exclusive || access.use == Use::Adds || access.use == Use::Removes || access.use == Use::Numbers;
}

bool sameRecord(const Access& a, const Access& b)
{
    return a.index == b.index && (a.record == b.record || a.record.empty() || b.record.empty());
}

/// `a` has the use that comes first in the enumeration.
bool usesConflict(const Access& a, const Access& b)
{
    if (b.use == Use::Snapshot || b.use == Use::Publishes)
        return a.use == Use::Snapshot && b.use == Use::Publishes;
    if (b.use == Use::Anything)
        return changesTable(a) || changesTable(b);
    const bool changesEntries = b.use == Use::Adds || b.use == Use::Removes;
    switch (a.use) {
    case Use::Record:
        return b.use == Use::Record ? sameRecord(a, b) && (a.exclusive || b.exclusive) : changesEntries && a.mayBeNew;
    case Use::Gap: return changesEntries;
    // Two inserts of one key meet, but then the second locks the first's record or fails, and that conflicts.
    case Use::Adds: return b.use == Use::Removes;
    default: return a.use == Use::Numbers && b.use == Use::Numbers;
    }
}

/// The accesses of the other footprint that can be in the way: they are sorted by use and table.
template <typename Test>
bool anyPair(const Footprint& first, const Footprint& second, Test test)
{
    return std::ranges::any_of(first.accesses, [&](const Access& mine) {
        for (auto use = Use::Record; use <= Use::Publishes; use = static_cast<Use>(static_cast<int>(use) + 1)) {
            // Only the one record of that name matters, which keeps two large scans from costing their product.
            const bool byName = use == Use::Record && mine.use == Use::Record && !mine.record.empty();
            for (const auto& name : byName ? Strings{"", mine.record} : Strings{""})
                for (auto theirs = second.accesses.lower_bound({use, mine.table, byName ? mine.index : "", name});
                     theirs != second.accesses.end() && theirs->use == use && theirs->table == mine.table &&
                     (!byName || theirs->record == name);
                     ++theirs)
                    if (test(mine, *theirs))
                        return true;
        }
        return false;
    });
}

} // namespace

bool Access::handsOverTo(const Access& later) const
{
    return released && alone && !later.released && later.alone && table == later.table && sameRecord(*this, later);
}

bool Access::conflictsWith(const Access& other) const
{
    if (table != other.table || (released && other.released) || handsOverTo(other) || other.handsOverTo(*this))
        return false;
    return use <= other.use ? usesConflict(*this, other) : usesConflict(other, *this);
}

void Footprint::add(const Footprint& other)
{
    everything |= other.everything;
    accesses.insert(other.accesses.begin(), other.accesses.end());
}

bool Footprint::conflictsWith(const Footprint& other) const
{
    if (empty() || other.empty())
        return false;
    return everything || other.everything || anyPair(*this, other, std::mem_fn(&Access::conflictsWith));
}

bool Footprint::handsOverTo(const Footprint& later) const
{
    return anyPair(later, *this, [](const Access& taken, const Access& freed) { return freed.handsOverTo(taken); });
}

Footprint Footprint::released(bool undoes) const
{
    Footprint result{.everything = everything};
    for (auto access : accesses) {
        // Every table that was used is held by a metadata lock, which only a step that touches everything runs into.
        result.accesses.insert({.use = Use::Gap, .table = "(definitions)", .released = true});
        if (changesTable(access))
            result.accesses.insert({Use::Publishes, access.table});
        if (undoes && access.use == Use::Adds)
            result.accesses.insert({.use = Use::Removes, .table = access.table, .released = true});
        access.released = true;
        if (access.use != Use::Snapshot && access.use != Use::Publishes && access.use != Use::Numbers)
            result.accesses.insert(std::move(access));
    }
    return result;
}

std::string recordName(const Key& key)
{
    // The monitor prints 30 bytes of a field, and servers print some characters as `?`.
    constexpr std::size_t printedBytes = 30;
    std::string name;
    for (const auto& field : key.fields) {
        const auto text = lower(trimRight(field.value_or("").substr(0, printedBytes)));
        name += std::ranges::all_of(text, isAscii) && !contains(text, "?") ? text : "?";
        name += '\x1f';
    }
    return key.guessed ? "" : name;
}

} // namespace lockscope
