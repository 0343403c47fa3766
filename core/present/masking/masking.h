#pragma once

#include "core/base/model/recording.h"

namespace lockscope {

/// The same recording with literals, keys, hosts and users replaced consistently.
Recording masked(const Recording& recording);

/// What goes with a recording into a ticket, to be masked in place with the same stand-ins.
struct Attachments {
    std::vector<std::string*> statements;
    std::vector<std::string*> sentences; ///< They may quote keys, statements and accounts.
    std::vector<std::string*> scenarios; ///< Whole scenario files.
};

Recording masked(const Recording& recording, const Attachments& attachments);

} // namespace lockscope
