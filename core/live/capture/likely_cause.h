#pragma once

#include "core/base/model/recording.h"

namespace lockscope {

/// The statement that most likely took a lock on the record, table or name of `lock`; empty when none fits.
/// The server does not record this, so it is a deduction from the tables and the values that the statements name.
std::string likelyCause(const Lock& lock, const Strings& statements, const Catalog& catalog);

/// Sets it for each wait, from the statements of the frame's sessions.
void deduceCauses(Frame& frame, const Catalog& catalog);

} // namespace lockscope
