#pragma once

#include "core/case/casefile/finding.h"

namespace lockscope {

/// A report shows each transaction's last statement only. The user can read the others in the application's code.

/// The scenario's guessed statements, each with its session. Transaction control is left out.
Strings guessedStatements(const Scenario& scenario);

/// The one question that would settle the finding's guesses; empty if it has none.
std::string questionOf(const Finding& finding);

/// The finding once the user has said that this explanation is what their code does. It has no report yet.
Finding confirmed(Finding finding, Scenario explanation);

/// The deadlock with all that one of its transactions, counted from 0, sent before the statement that waited.
Deadlock withEarlierStatements(Deadlock deadlock, std::size_t transaction, std::string_view script);

} // namespace lockscope
