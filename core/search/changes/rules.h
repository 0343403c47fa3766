#pragma once

#include "core/search/load/job.h"
#include "core/search/scan/application.h"

/// Changes as rules on templates. An application has code, not row 49, so a rule says where in a transaction something
/// goes, and uses only values that the transaction has at that point. None knows whether it works.
namespace lockscope::changes {

/// For each statement that a rule has added, how to show it: with the places that its values come from.
using Captions = std::map<std::string, std::string>;

/// Changes a job's statements, or leaves them alone.
using Rule = std::function<void(Strings& statements, Captions& captions)>;

/// Before a transaction first locks anything in these tables, it locks the rows there that it will name later, in one
/// order. A row that it inserts itself, or whose key it has yet to read, is left out.
Rule lockNamedRowsFirst(const scan::Application& application, const Strings& tables);

/// A transaction starts by locking the row of this table to which its work belongs.
Rule lockOwnerFirst(const scan::Application& application, const Table& owner);

/// Sorts the rounds of loops, and the rows of batches, by the keys that they have in these tables.
Rule sortByKey(const scan::Application& application, const Strings& tables);

Rule atReadCommitted();

Rule underNamedLock(const std::string& name);

} // namespace lockscope::changes
