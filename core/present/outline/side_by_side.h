#pragma once

#include "core/fix/advice/fix.h"
#include "core/present/outline/readable_sql.h"

namespace lockscope {

/// One line of a diff that shows the old beside the new.
struct DiffRow {
    struct Side {
        Change change = Change::Same;
        std::string text;  ///< Empty where this side has no statement.
        TextRange differs; ///< In a statement that was reworded, the part that the other side lacks.
    };

    std::string session;
    Side before;
    Side after;
    int folded = 0; ///< It stands for this many unchanged statements, and has no text.
};

/// Unless `whole`, statements are shortened where they are alike, and those far from any change are folded.
std::vector<DiffRow> sideBySide(const std::vector<DiffLine>& diff, bool whole);

/// The same as lines of text, with a heading for each session.
Strings foldedDiff(const std::vector<DiffLine>& diff);

} // namespace lockscope
