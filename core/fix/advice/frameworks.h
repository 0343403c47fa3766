#pragma once

#include "core/fix/advice/fix.h"

namespace lockscope::advice {

enum class Framework { Django, Rails, Laravel, Hibernate, SqlAlchemy };

/// The one whose habits these statements show, if exactly one does.
std::optional<Framework> frameworkOf(const Strings& statements);

/// What a fix is about, for an example in the application's terms.
struct Subject {
    std::string table;
    std::string key;     ///< The first column of its primary key.
    std::string lookup;  ///< The column by which the row is looked for.
    std::string counter; ///< The column that is written.
};

std::optional<FrameworkAdvice> inFramework(Framework framework, const std::string& fixId, const Subject& subject);

} // namespace lockscope::advice
