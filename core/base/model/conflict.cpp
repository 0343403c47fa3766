#include "core/base/model/conflict.h"

#include <array>

namespace lockscope {
namespace {

template <std::size_t N>
bool marked(const std::array<std::string_view, N>& modes, const std::array<std::string_view, N>& matrix,
            const Lock& request, const Lock& other)
{
    const auto row = static_cast<std::size_t>(std::ranges::find(modes, request.mode) - modes.begin());
    const auto column = static_cast<std::size_t>(std::ranges::find(modes, other.mode) - modes.begin());
    return row == N || column == N || matrix.at(row)[column] == 'x';
}

bool tableLocksConflict(const Lock& request, const Lock& other)
{
    return marked<5>({"IS", "IX", "S", "X", "AUTO-INC"}, {"...x.", "..xx.", ".x.xx", "xxxxx", "..xxx"}, request, other);
}

} // namespace

bool mustWait(const Lock& request, const Lock& other)
{
    if (request.session == other.session)
        return false;
    switch (request.kind) {
    case LockKind::Gap: return false;
    case LockKind::InsertIntention: return other.coversGap();
    case LockKind::Record:
    case LockKind::NextKey: return other.coversRecord() && (request.exclusive() || other.exclusive());
    case LockKind::Table:
    case LockKind::AutoInc: return tableLocksConflict(request, other);
    case LockKind::Metadata: return metadataLocksConflict(request, other);
    case LockKind::User: return other.granted;
    }
    return false;
}

std::string conflictRule(const Lock& request, const Lock& other)
{
    if (!other.granted && !other.paused)
        return say("A request queues behind an earlier conflicting request, even one that is still waiting itself.");
    switch (request.kind) {
    case LockKind::InsertIntention: return say("An insert waits for any lock on its gap, shared or exclusive.");
    case LockKind::User: return say("A named lock has one holder at a time.");
    case LockKind::Metadata:
        return say("A {} metadata lock conflicts with a {} one, which lasts until its transaction ends or its tables "
                   "are unlocked.",
                   request.mode, other.mode);
    case LockKind::Table:
    case LockKind::AutoInc:
        return say("A table lock in mode {} conflicts with one in mode {}.", request.mode, other.mode);
    default:
        return other.exclusive()
                   ? say("An exclusive (X) lock on a record shuts out every other lock on that record.")
                   : say("An exclusive (X) lock has to wait until every shared (S) lock on the record is gone.");
    }
}

} // namespace lockscope
