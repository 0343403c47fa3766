#pragma once
#include "core/base/model/text.h"

namespace lockscope::sql {

/// What a statement does to its connection's transaction.
enum class Control {
    None, ///< It is part of the transaction.
    Begin,
    Commit,
    Rollback,
    ImplicitCommit, ///< DDL and the like: it ends the transaction, and stands alone.
    Set,
    Use,
    Irrelevant ///< It neither locks nor reads the application's data.
};

Control controlOf(std::string_view statement);

/// A statement's first word in lower case, past any comments. It is far quicker than `analyze`.
std::string keywordOf(std::string_view statement);
bool opensWith(std::string_view statement, std::initializer_list<std::string_view> keywords);
/// Whether a line among other text reads as the start of a statement. A bare verb is more often a thread's state.
bool startsStatement(std::string_view line);

} // namespace lockscope::sql
