#pragma once

#include "core/base/model/lock.h"

/// The lines in which the InnoDB monitor prints a lock.
namespace lockscope {

struct LockLine {
    Lock lock;
    std::string transactionId;
};

/// Reads a `RECORD LOCKS` or `TABLE LOCK` line. Gives nothing when its table or mode cannot be read.
std::optional<LockLine> parseLockLine(std::string_view line);

/// Applies a `Record lock, heap no` line.
void parseRecordLine(std::string_view line, Lock& lock);

/// Adds the fields that the text dumps. Gives false when one is damaged or out of sequence.
bool parseFields(std::string_view text, std::vector<RawField>& fields);

/// Whether a lock line, or a record with its fields, has come to its end, so that no later line can be its rest.
bool isWholeEntry(std::string_view text);

std::optional<std::int64_t> numberAfter(std::string_view line, std::string_view label);
std::optional<std::int64_t> numberBefore(std::string_view line, std::string_view label);

} // namespace lockscope
