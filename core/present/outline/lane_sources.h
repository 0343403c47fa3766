#pragma once

#include "core/present/outline/lanes.h"

/// Lanes before they are folded and their bars are given tracks.
namespace lockscope::outline {

inline constexpr std::size_t mostColumns = 8;

/// `foreseen` are the columns that it will have by its end, if they are known.
Lanes lanesOfReplay(const Recording& replay, std::vector<Lanes::Column> foreseen);
Lanes lanesOfMoment(const Recording& recording, int position);

/// The column of the lock's resource; -1 for none.
int columnOf(const Lanes& lanes, const Lock& lock);
/// Gives a column to what the frame's sessions wait for: either those on its cycle, or all the others.
void addWaitColumns(Lanes& lanes, const Frame& frame, bool cycle, std::set<std::string>& omitted);
void noteOmittedColumns(Lanes& lanes, const std::set<std::string>& omitted);
Lanes::Row deadlockRow(const Frame& frame);

} // namespace lockscope::outline
