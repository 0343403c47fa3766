#pragma once

#include "core/search/attach/request_runner.h"

namespace lockscope::attach {

/// Steers run after run through the interleavings that can differ. A program's next statement is known only once it is
/// sent, so each run shows which pairs of statements are worth turning round in a later one.
class Interleavings {
public:
    /// The scheduler of one run.
    std::size_t choose(const std::vector<Choice>& choices);
    /// Gives false when none is left.
    bool prepareNext(const Played& played);
    /// Whether the program has sent other statements than before, after the same start.
    bool diverged() const { return m_diverged; }

private:
    struct Fork {
        std::vector<Choice> choices;
        std::size_t chosen = 0; ///< A request, as in the rest.
        std::set<std::size_t> wanted;
        /// Those whose going first here is covered by an earlier run, with what they touch.
        std::map<std::size_t, Footprint> covered;
    };

    std::vector<Fork> m_forks;
    std::size_t m_depth = 0;
    bool m_diverged = false;
};

} // namespace lockscope::attach
