#pragma once

#include "core/copy/schema/dump.h"
#include "core/server/server.h"

namespace lockscope::scan {

/// How a user's own program gets into a sandbox. Its database is named like its user.
struct ApplicationAccount {
    Endpoint endpoint;
    Strings setup; ///< That has made the database.
};

/// The database starts as `initial`, or empty.
ApplicationAccount openApplicationAccount(const Server& sandbox, const Dump* initial, const std::stop_token& stop);

/// `NAME=VALUE` for the variables by which drivers and frameworks find a database on this port of 127.0.0.1.
Strings environmentFor(const Endpoint& account, int port);

} // namespace lockscope::scan
