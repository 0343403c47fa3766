#pragma once

#include "core/base/model/text.h"

namespace lockscope {

enum class LineKind {
    Other,
    Blank,
    Rule,
    Banner,
    TooDeep,
    MemberMark,
    HoldsMark,
    WaitingMark,
    ConflictsMark,
    VictimMark,
    Transaction,
    LiveTransaction,
    Counts,
    Thread,
    ReadView,
    Lock,
    Record,
    Field,
    LiveSection,
    OtherSection,
    LiveWait,
    Suppressed,
    Truncated,
    LogEntry
};

struct ClassifiedLine {
    LineKind kind = LineKind::Other;
    std::size_t start = 0; ///< Where the report's own text starts, after any prefix.
};

/// What a line of monitor output is. Inside a statement, only what can end the statement is recognised.
ClassifiedLine classifyLine(std::string_view line, bool inStatement);

} // namespace lockscope
