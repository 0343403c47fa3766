#pragma once

#include <stop_token>

namespace lockscope {

/// Installs MySQL 8.4 from conda-forge, for the sandbox, with the user's micromamba. Throws Error, and Cancelled.
void fetchMySql(const std::stop_token& stop);

} // namespace lockscope
