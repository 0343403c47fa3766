#pragma once

#include "core/base/model/deadlock.h"
#include "core/base/model/frame.h"

/// What people have instead of InnoDB's own report.
namespace lockscope {

struct OtherSources {
    std::vector<Deadlock> deadlocks; ///< From pt-deadlock-logger, or a Galera log.
    Frame waits;                     ///< From sys.innodb_lock_waits, data_locks or the process list.
    std::string verdict;             ///< If it has neither: what the text is, and how to get what is needed.
};

OtherSources readOtherSources(std::string_view text);

/// Sets the lock's mode and kind from performance_schema's form, such as `X,REC_NOT_GAP`.
void setListedMode(Lock& lock, std::string_view mode);

} // namespace lockscope
