#pragma once

#include "core/live/connect/client_options.h"

namespace lockscope {

/// The `mysql` client's flags that choose what it reads.
struct OptionSources {
    bool noDefaults = false; ///< As in that client, the file of login paths is still read.
    std::string defaultsFile;
    std::string extraFile;
    std::string groupSuffix;
    std::string loginPath;
};

/// The environment, then the option files, then the login paths, each over the one before. Throws Error.
ClientOptions readDefaults(const OptionSources& sources, Strings& warnings);

/// The names in `~/.mylogin.cnf`. Throws Error.
Strings loginPathNames();

} // namespace lockscope
