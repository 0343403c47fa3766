#pragma once

#include "core/copy/builder/named_rows.h"

/// Makes a statement from a report fit to run in a scratch schema.
namespace lockscope::building {

/// A statement that was cut short, ended at the last place where it can be.
std::string completed(std::string_view statement, const Catalog& catalog);

/// With a `?` for each `NEW.x`, `OLD.x` and local variable, so that a trigger's or a routine's statement runs alone.
std::string withoutProgramVariables(const std::string& statement, const Catalog& catalog);

/// With each `?` replaced by its column's value in `known`, or by one that is made up.
std::string withoutPlaceholders(const std::string& statement, const Catalog& catalog, const Values& known);

} // namespace lockscope::building
