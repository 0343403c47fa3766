#include "core/search/scan/rare_runs.h"

#include "core/search/scan/values.h"
#include "core/sql/fingerprint.h"

namespace lockscope::scan {
namespace {

constexpr int keptOfEachTrait = 3;
constexpr std::size_t fewValues = 8;
constexpr std::size_t mostKeptForValues = 24;
constexpr std::size_t mostKeptRuns = 96;

/// An application may sort text by its bytes or as the server does, so both directions count.
unsigned traitOf(const sql::Constant& constant, const std::string& previous)
{
    const bool moves = !previous.empty() && previous != constant.value;
    return (constant.isString ? 1U : 0U) | (moves ? 2U : 0U) |
           (moves && sortsBefore(previous, constant.value) ? 4U : 0U) |
           (moves && constant.isString && previous < constant.value ? 8U : 0U);
}

} // namespace

/// Only the first statement of a shape is parsed, which would otherwise take most of the time of reading a log.
const std::vector<RareRuns::ColumnUse>& RareRuns::usesOf(std::string_view text,
                                                         const std::vector<sql::Constant>& constants)
{
    constexpr std::size_t mostShapes = 5000;
    if (m_usesByShape.size() > mostShapes)
        m_usesByShape.clear();
    auto& uses = m_usesByShape[sql::hashWithoutValues(text)];
    if (uses.size() == constants.size())
        return uses;
    uses.assign(constants.size(), {});
    const auto statement = sql::analyze(text);
    for (const auto& literal : sql::literalsOf(statement))
        if (const auto constant = std::ranges::lower_bound(constants, literal.span.end, {}, &sql::Constant::end);
            constant != constants.end() &&
            (literal.use == Use::Lookup || literal.use == Use::Inserted || literal.use == Use::Assigned))
            uses[static_cast<std::size_t>(constant - constants.begin())] = {statement.table() + '.' + literal.column,
                                                                            literal.use};
    return uses;
}

void RareRuns::see(std::size_t position, const trace::Run& run)
{
    m_templates.resize(std::max(m_templates.size(), position + 1));
    auto& seen = m_templates[position];
    std::set<int*> counts;
    bool newValue = false;
    std::map<std::string, std::string> last;
    for (std::size_t i = 0; i < run.places.size(); ++i) {
        const auto& text = run.transaction.statements[i].sql;
        const auto constants = sql::constantsIn(text);
        const auto& uses = usesOf(text, constants);
        for (std::size_t k = 0; k < constants.size(); ++k) {
            const auto& [column, use] = uses[k];
            if (column.empty())
                continue;
            const auto& constant = constants[k];
            auto& values = seen.values[{run.places[i], column}];
            // An assigned value names no row, so it has no place in the order of keys.
            const auto previous = use == Use::Assigned ? std::string() : std::exchange(last[column], constant.value);
            counts.insert(&values.traits[traitOf(constant, previous)]);
            if (use != Use::Lookup && values.written.size() < fewValues)
                newValue |= values.written.insert(elide(constant.value, 64)).second;
        }
    }
    bool rare = false;
    for (auto* count : counts) {
        if (*count < keptOfEachTrait) {
            ++*count;
            rare = true;
        }
    }
    if ((rare || (newValue && seen.keptForValues++ < mostKeptForValues)) && seen.runs.size() < mostKeptRuns)
        seen.runs.push_back(run);
}

void RareRuns::addTo(trace::Template& shape, std::size_t position)
{
    const auto identity = [](const trace::Run& run) {
        const auto& statements = run.transaction.statements;
        return std::tuple(run.transaction.connection, statements.front().began,
                          mapped(statements, &trace::Statement::sql));
    };
    const auto sampled = mapped(shape.samples, identity);
    for (auto& run : m_templates.at(position).runs)
        if (!has(sampled, identity(run)))
            shape.samples.push_back(std::move(run));
}

} // namespace lockscope::scan
