#pragma once

#include "core/search/scan/profile.h"
#include "core/search/scan/schedule_runner.h"

/// The orders in which two requests can deadlock. One of them runs up to some point, the other runs until it has to
/// wait, and the first goes on. Nobody commits before a deadlock, so the other has to stop sooner only where each locks
/// the gap in which both insert.
namespace lockscope::scan {

struct Opponent {
    const Request* request = nullptr;
    const Profile* profile = nullptr;
    const SoloRun* solo = nullptr;

    const LockedTables& reachAt(std::size_t line) const { return profile->reach.places[request->lines[line].place]; }
};

/// After how many lines `first` may stop while it holds something and has more to ask for, the latest first.
std::vector<std::size_t> stopsBetweenStatements(const Opponent& first, const Opponent& second, const Catalog& catalog);

/// Where `first` may rest inside a statement. That is needed only against one statement that takes several locks.
std::vector<Advance> stopsInsideStatements(const Opponent& first, const Opponent& second, const Catalog& catalog);

/// Where both rest, when an insert of `first` meets a duplicate and leaves a lock on a gap that `second` locks too.
/// Only if `second` gets there while that row is half written can both hold the gap.
std::vector<std::vector<Advance>> stopsAtSharedGaps(const Opponent& first, const Opponent& second,
                                                    const Catalog& catalog);

/// The statements of `first` for which that needs their rows counted.
Strings statementsToCount(const Profile& first, const Profile& second, const Catalog& catalog);

/// Whether some statement of each takes several locks that the other's may want.
bool meetInsideStatements(const Profile& a, const Profile& b, const Catalog& catalog);

} // namespace lockscope::scan
