#pragma once

#include "core/search/reproduce/known_facts.h"

#include <random>

namespace lockscope::reproduction {

inline constexpr std::size_t mostNamedRows = 8;

/// Makes the choices of one numbered guess. Number 0 always takes the likelier side.
class Chance {
public:
    explicit Chance(unsigned number) : m_likeliest(number == 0), m_random(number) {}

    bool operator()(double likelihood)
    {
        return m_likeliest ? likelihood >= 0.5 : static_cast<double>(m_random() % 1000) < likelihood * 1000;
    }

private:
    bool m_likeliest;
    std::mt19937 m_random;
};

/// One guess at the data and the settings under which the deadlock happened.
struct DataGuess {
    std::vector<GuessedRow> rows;
    Strings filler;        ///< Statements that add rows for the optimizer's sake.
    std::string isolation; ///< For the members whose level was not seen. Empty for REPEATABLE READ.

    bool withDump = false;

    Strings setup(const KnownFacts& evidence) const
    {
        return withDump ? writeSetup(evidence.catalog, rows, evidence.dump, filler)
                        : writeSetup(evidence.catalog, rows, {}, filler);
    }
};

/// What a member's guessed INSERT into a child table gives an indexed column. Each member inserts a row of its own.
std::string childValue(const Column& column, std::size_t member);

/// The likeliest guess for number 0, and for each other number another that fits the evidence.
DataGuess guessData(const KnownFacts& evidence, unsigned number);

} // namespace lockscope::reproduction
