#pragma once

#include "core/base/model/table.h"

namespace lockscope::sql {

struct ProgramText {
    StoredProgram program;
    bool isEvent = false;
    std::size_t end = 0; ///< Where the text goes on.
};

/// The trigger, view, routine or event whose CREATE stands at `start`, without versioned comments and DEFINER. With
/// `;` for a delimiter, as where it was pasted from a client, it ends where its outermost block does.
std::optional<ProgramText> readProgram(std::string_view text, std::size_t start, std::string_view delimiter);

} // namespace lockscope::sql
