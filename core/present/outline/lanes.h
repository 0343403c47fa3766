#pragma once

#include "core/base/model/recording.h"

#include <set>

namespace lockscope {

/// The order in which locks were taken: time runs down the rows, each session has a lane, and each contended record,
/// gap or table has a column in which bars run from locking to freeing. Numbers are positions in the lists here.
struct Lanes {
    struct Row {
        enum class Kind { Statement, Unseen, Fold, Event };

        Kind kind = Kind::Statement;
        int lane = -1;
        std::string sql;
        std::string remark;      ///< Under a statement; the whole text of any other row.
        int step = 0;            ///< In a replay.
        int moment = 0;          ///< The first one that shows it.
        bool guessed = false;    ///< The statement was not seen.
        bool alarming = false;   ///< A deadlock, a timeout or an error.
        std::string fold;        ///< The id of the run that it stands for, or that it starts once unfolded.
        std::vector<int> counts; ///< Of a fold: its statements in each lane.
        std::vector<int> steps;  ///< Of a fold in a replay.
    };
    struct Column {
        Lock lock;        ///< Names the resource.
        bool gap = false; ///< What is fought over is the gap before the record.
        bool onCycle = false;
        int tracks = 0; ///< Bars that overlap in time stand side by side.
    };
    struct Bar {
        Lock lock;
        int lane = 0;
        int column = 0;
        int track = 0;
        int asked = 0;
        int granted = -1; ///< Later than `asked` after a wait; -1 if never.
        int freed = -1;   ///< -1 while it lasts.
        bool onCycle = false;
        bool guessed = false; ///< The row at which it starts is a guess.
        bool paused = false;  ///< Until it is granted, it rests first in line at a breakpoint.

        bool waited() const { return granted != asked && !paused; }
    };

    Strings sessions;
    std::vector<Row> rows;
    std::vector<Column> columns;
    std::vector<Bar> bars;
    std::size_t rowsToCome = 0; ///< That a replay is known to get still.
    Strings notes;              ///< What the picture cannot tell, or leaves out.
};

/// Of a replay, all that it has recorded; of a report or a capture, the transactions at that moment. Runs of statements
/// that have no part in any bar are folded, unless their id is in `unfolded`.
Lanes buildLanes(const Recording& recording, int position, const std::set<std::string>& unfolded = {});

/// `id=3`, or `gap before id=3`; for a lock on no record, its kind.
std::string columnName(const Lanes::Column& column, const Catalog& catalog);

} // namespace lockscope
