#pragma once

#include "core/fix/advice/proposal.h"

namespace lockscope {

/// The user's own version of a scenario as a proposal, so that it gets the tests that LockScope's own get. Each step
/// takes the line of the original's step that it stands for. Throws Error if its sessions or tables are others.
Proposal ownProposal(const Scenario& original, Scenario changed);

} // namespace lockscope
