#pragma once

#include "core/input/trace/trace.h"

#include <unordered_map>

namespace lockscope::trace {

/// One real transaction of a template.
struct Run {
    Transaction transaction;
    /// For each of its statements, the place in the template. A place that comes again is a loop's next round.
    std::vector<std::size_t> places;
};

/// Transactions that run the same statements in the same order, whatever their values and the rounds of their loops.
struct Template {
    Strings statements;         ///< Fingerprints, with each loop's body once.
    std::vector<bool> repeated; ///< For each statement, whether any run had it in a loop.
    Strings tables;             ///< Those that the statements name, sorted.
    bool locksRows = false;     ///< Whether any statement writes, calls a routine or is a locking read.
    std::uint64_t count = 0;
    std::uint64_t rolledBack = 0;
    std::vector<Run> samples; ///< At least one. Spread over the whole log; whole, committed runs are preferred.
};

/// Folds transactions into templates, in bounded memory.
class TemplateSet {
public:
    static constexpr std::size_t mostTemplates = 20'000;

    explicit TemplateSet(std::size_t samplesEach = 16) : m_samplesEach(samplesEach) {}

    /// Sees every run, sampled or not, with its template's position in `all()`.
    std::function<void(std::size_t, const Run&)> onRun;

    void add(Transaction&& transaction);
    /// In order of first appearance.
    const std::vector<Template>& all() const { return m_templates; }
    /// The most frequent first.
    std::vector<const Template*> ranked() const;
    /// Transactions that were left out, because they would have made more templates than fit.
    std::uint64_t overflow() const { return m_overflow; }

private:
    struct Shape {
        std::string fingerprint;
        Strings tables;
        bool locksRows = false;
    };

    std::optional<char32_t> shapeOf(const std::string& statement);
    Template* templateOf(const std::u32string& shapes);
    void sample(Template& into, Run&& run);

    std::size_t m_samplesEach;
    std::vector<Shape> m_shapes;
    std::unordered_map<std::uint64_t, char32_t> m_shapeByHash;
    std::unordered_map<std::string, char32_t> m_shapeByFingerprint;
    std::unordered_map<std::u32string, std::size_t> m_byShapes;
    std::vector<Template> m_templates;
    std::size_t m_bytes = 0;
    std::uint64_t m_overflow = 0;
};

} // namespace lockscope::trace
