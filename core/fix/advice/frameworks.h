#pragma once

#include "core/fix/advice/fix.h"

namespace lockscope::advice {

enum class Framework { Django, Rails, Laravel, Hibernate, SqlAlchemy };

/// The one whose habits these statements show, if exactly one does.
std::optional<Framework> frameworkOf(const Strings& statements);

/// The fix as one would write it in the framework of the application's statements, if they show one. It is about the
/// table that the statements which the fix adds or moves are about.
std::optional<FrameworkAdvice> inFramework(const Fix& fix, const Strings& statements, const Catalog& catalog);

} // namespace lockscope::advice
