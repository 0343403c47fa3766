#pragma once

#include "core/base/model/lock.h"

/// InnoDB's rules, simple model first: two locks on one record conflict unless both are shared.
/// Gaps depart from it. Locks on a gap never conflict with each other, whatever their modes; they stop only inserts.
/// An insert asks for an insert intention, which waits for any lock on its gap and stops nobody.
namespace lockscope {

/// Whether `request` has to wait for `other`, given that both are on the same resource.
bool mustWait(const Lock& request, const Lock& other);

/// The part of mustWait for metadata locks, by the rules of MySQL and of MariaDB.
bool metadataLocksConflict(const Lock& request, const Lock& other);

/// The rule behind mustWait, as a sentence.
std::string conflictRule(const Lock& request, const Lock& other);

} // namespace lockscope
