#include "core/run/replay/closing_request.h"

#include "core/base/model/conflict.h"
#include "core/sql/literal.h"

namespace lockscope {
namespace {

/// The requests of the statement that would have to wait for `obstacle`.
Locks requestsAgainst(const Lock& obstacle, const Player& closer, const sql::Reach& reach)
{
    const auto use = reach.tables.find(obstacle.table);
    if (use == reach.tables.end())
        return {};
    const auto& statement = closer.statement;
    const bool changesRows = use->second.updates || use->second.deletes ||
                             (statement.readLock == sql::ReadLock::Exclusive && statement.uses(obstacle.table));
    Locks requests;
    const auto add = [&](LockKind kind, const char* mode) {
        auto request = obstacle;
        std::tie(request.session, request.kind, request.mode, request.granted, request.paused) =
            std::tuple(closer.name, kind, mode, false, false);
        request.origin.clear();
        if (mustWait(request, obstacle))
            requests.push_back(std::move(request));
    };
    if (obstacle.coversRecord())
        add(LockKind::Record, changesRows ? "X" : "S");
    if (use->second.addsEntries())
        add(LockKind::InsertIntention, "X");
    return requests;
}

} // namespace

std::optional<Lock> deduceClosingRequest(const Player& closer, const Locks& before, const Locks& after,
                                         const Catalog& catalog)
{
    const auto reach = sql::reachOf(closer.step.sql, catalog);
    const auto literals = sql::valuesIn(closer.step.sql);
    const auto hasLike = [&](const Locks& locks, const Lock& request) {
        return findIf(locks, [&](const Lock& own) {
                   return own.session == closer.name && own.resource() == request.resource() &&
                          (request.coversRecord() ? own.coversRecord() && (own.exclusive() || !request.exclusive())
                                                  : own.kind == request.kind);
               }) != nullptr;
    };
    // A statement that rested at an index entry goes on to that entry's row.
    const auto* rested = findIf(before, [&](const Lock& own) { return own.session == closer.name && !own.granted; });

    std::optional<Lock> best;
    std::tuple<bool, bool, bool, bool, bool, bool> bestScore;
    for (const auto& obstacle : before) {
        const bool ownerWaits =
            findIf(before, [&](const Lock& each) { return each.session == obstacle.session && !each.granted; });
        if (obstacle.session == closer.name || !obstacle.onRecord() || !ownerWaits)
            continue;
        for (auto& request : requestsAgainst(obstacle, closer, reach)) {
            const auto allOfKey = [&](const auto& test) {
                return !request.key.fields.empty() && std::ranges::all_of(request.key.fields, test);
            };
            const auto isWritten = [&](const Value& field) { return field && has(literals, *field); };
            const bool inserts = request.kind == LockKind::InsertIntention;
            const bool onRecord = request.coversRecord();
            const std::tuple score(!hasLike(before, request), hasLike(after, request),
                                   onRecord && rested && rested->table == request.table &&
                                       allOfKey([&](const Value& field) { return has(rested->key.fields, field); }),
                                   onRecord && allOfKey(isWritten),
                                   inserts == (closer.statement.inserts() && closer.statement.uses(request.table)),
                                   onRecord && std::ranges::any_of(request.key.fields, isWritten));
            if (!best || score > bestScore)
                std::tie(best, bestScore) = std::pair(std::move(request), score);
        }
    }
    if (best)
        best->inferred = true;
    return best;
}

} // namespace lockscope
