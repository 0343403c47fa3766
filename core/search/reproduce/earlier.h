#pragma once

#include "core/search/reproduce/data_guess.h"

namespace lockscope::reproduction {

/// What a transaction may have run before the statement that the report shows.
struct Earlier {
    std::vector<trace::Statement> statements;
    bool guessed = true;
    int cost = 0; ///< The lower, the likelier.

    Strings texts() const { return mapped(statements, &trace::Statement::sql); }
};

/// Statements that may have given `holder` the lock that the member before it in the cycle waits for, likeliest first.
std::vector<Earlier> proposeEarlier(const KnownFacts& evidence, const DataGuess& dataGuess, std::size_t holder);

/// An insert that collides with the member's own on the index where it waits, and on no other.
std::string rivalInsert(const KnownFacts& evidence, const Member& member);

/// The DELETE that has marked the record for which the member waits. Empty if the report shows no such mark.
std::string markingDelete(const KnownFacts& evidence, const Member& member);

} // namespace lockscope::reproduction
