#pragma once

#include "core/base/model/lock.h"
#include "core/sql/statement.h"

namespace lockscope::sql {

/// Something that takes locks on a statement's behalf.
struct LockOrigin {
    enum class Kind { Trigger, Routine, ParentCheck, Children };

    Kind kind = Kind::Trigger;
    std::string name; ///< Of the program or the foreign key. Empty for a trigger that is not among the definitions.

    bool isForeignKey() const { return kind == Kind::ParentCheck || kind == Kind::Children; }
    bool operator==(const LockOrigin&) const = default;
};

/// What can have taken the lock while the statement ran. None if the statement can have taken it itself.
std::vector<LockOrigin> originsOf(const Lock& lock, const Statement& statement, const Catalog& catalog);

/// Such as `trigger take_stock`, as `Lock::origin` has it.
std::string originText(const std::vector<LockOrigin>& origins);

} // namespace lockscope::sql
