#pragma once

#include "core/base/model/recording.h"

#include <set>

namespace lockscope {

/// One index as a row of cells in its own order. Each cell has a gap before it.
struct IndexRow {
    struct Cell {
        enum class Kind { Record, Fold, Unknown, End };

        Kind kind = Kind::Record;
        std::string label;
        IndexRecord record;
        std::vector<int> locks; ///< Positions in the frame. In a fold, those of its first record: the rest are alike.
        std::size_t count = 1;  ///< Of the records that it stands for.
        bool mixed = false;     ///< A fold of records that are not alike. It has one sample lock for each session.
    };

    Lock place;          ///< Names the index; it has no key and no session.
    std::string columns; ///< What its keys consist of, where that is known.
    std::vector<Cell> cells;
    Strings sessions; ///< Those with a lock here that get a lane.
    std::size_t sessionsLeftOut = 0;

    std::string id() const;
};

struct IndexMapOptions {
    bool exclusiveOnly = false;
    std::set<std::string> unfolded; ///< Ids of the rows that show their records one by one.
};

/// The frame's strips, and a row made from the locks' own keys for each index that has none. Waits come first.
std::vector<IndexRow> buildIndexMap(const Frame& frame, const Catalog& catalog, const IndexMapOptions& options = {});

} // namespace lockscope
