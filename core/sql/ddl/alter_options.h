#pragma once

#include "core/base/model/text.h"

namespace lockscope::sql {

/// The value of `ALGORITHM` or `LOCK`, if the DDL chooses one.
std::string ddlOption(std::string_view statement, std::string_view option);

/// An ALTER TABLE, CREATE INDEX or DROP INDEX with options such as `LOCK=NONE`.
std::string withDdlOptions(const std::string& statement, const Strings& options);

} // namespace lockscope::sql
