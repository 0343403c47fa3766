#pragma once

#include "core/server/connection.h"

namespace lockscope::scan {

/// The tables, with their first rows, of the database in which a sandbox's log shows the most work. If the command has
/// dropped them, as test frameworks do, they are made again from `setup` and the log, which no race can spoil. It has
/// no tables if the log writes to none.
Catalog migratedSchema(Connection& administrator, const std::string& log, const Strings& setup,
                       const std::stop_token& stop);

} // namespace lockscope::scan
