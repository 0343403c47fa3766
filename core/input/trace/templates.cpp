#include "core/input/trace/templates.h"

#include "core/sql/fingerprint.h"
#include "core/sql/statement.h"

#include <array>
#include <cstring>

namespace lockscope::trace {
namespace {

constexpr std::size_t longestLoopBody = 64;
constexpr std::size_t mostHashes = 200'000;
/// Beyond the first of these, only a new template gets a sample. Beyond the second, there are no new templates.
constexpr std::size_t mostSampleBytes = std::size_t{32} << 20U;
constexpr std::size_t mostTemplateBytes = std::size_t{80} << 20U;

/// Also takes off what differs between runs without being a value: a savepoint's name, and a batch's length.
std::string fingerprintOf(const sql::Statement& statement)
{
    if (statement.verb == sql::Verb::Savepoint)
        return statement.keyword() == "release" ? "release savepoint ?"
               : statement.rollsBack()          ? "rollback to ?"
                                                : "savepoint ?";
    const auto rows = statement.insertRows.size() > 1 && !statement.rows.empty()
                          ? statement.with(statement.rows, fmt::format("({})", join(statement.insertRows[0], ", ")))
                          : statement.text;
    auto result = sql::fingerprint(rows);
    // `CASE WHEN id = 1 THEN 5 WHEN id = 2 THEN 7` is how an ORM updates a batch.
    std::string folded;
    std::string_view last;
    const std::string_view text = result;
    for (std::size_t at = 0; at < text.size();) {
        const auto next = std::min({text.find(" when ", at + 1), text.size()});
        const auto branch = text.substr(at, next - at);
        folded += !last.empty() && branch.starts_with(last) ? branch.substr(last.size()) : branch;
        last = branch;
        at = next;
    }
    return folded;
}

/// Folds each stretch that repeats the one before it. `places` says where each shape ends up.
std::u32string foldLoops(const std::u32string& shapes, std::vector<std::size_t>& places)
{
    std::u32string folded;
    for (const auto shape : shapes) {
        places.push_back(folded.size());
        folded += shape;
        const auto size = folded.size();
        for (std::size_t body = 1; body <= std::min(size / 2, longestLoopBody); ++body) {
            if (folded[size - 1 - body] != shape || folded.compare(size - body, body, folded, size - 2 * body, body))
                continue;
            for (auto place = places.rbegin(); place != places.rend() && *place >= size - body; ++place)
                *place -= body;
            folded.resize(size - body);
            break;
        }
    }
    return folded;
}

std::size_t bytesOf(const Run& run)
{
    std::size_t bytes = sizeof(Run);
    for (const auto& statement : run.transaction.statements)
        bytes += sizeof(Statement) + statement.sql.size();
    return bytes;
}

bool isWhole(const Transaction& run)
{
    return run.startSeen && !run.cut && (run.ending == Ending::Commit || run.ending == Ending::Autocommit);
}

} // namespace

std::optional<char32_t> TemplateSet::shapeOf(const std::string& statement)
{
    const auto hash = sql::hashWithoutValues(statement);
    if (const auto known = m_shapeByHash.find(hash); known != m_shapeByHash.end())
        return known->second;
    const auto parts = sql::analyze(statement);
    auto fingerprint = fingerprintOf(parts);
    auto found = m_shapeByFingerprint.find(fingerprint);
    if (found == m_shapeByFingerprint.end()) {
        if (m_bytes > mostTemplateBytes)
            return std::nullopt;
        m_bytes += 2 * (fingerprint.size() + sizeof(Shape));
        found = m_shapeByFingerprint.emplace(fingerprint, static_cast<char32_t>(m_shapes.size())).first;
        m_shapes.push_back({std::move(fingerprint), mapped(parts.tables, &sql::RowSource::name),
                            parts.locksRows() || parts.verb == sql::Verb::Call});
    }
    if (m_shapeByHash.size() == mostHashes)
        m_shapeByHash.clear();
    return m_shapeByHash[hash] = found->second;
}

Template* TemplateSet::templateOf(const std::u32string& shapes)
{
    if (const auto known = m_byShapes.find(shapes); known != m_byShapes.end())
        return &m_templates[known->second];
    if (m_templates.size() == mostTemplates || m_bytes > mostTemplateBytes)
        return nullptr;
    m_byShapes[shapes] = m_templates.size();
    auto& added = m_templates.emplace_back();
    added.repeated.resize(shapes.size());
    for (const auto number : shapes) {
        const auto& shape = m_shapes[number];
        added.statements.push_back(shape.fingerprint);
        added.locksRows |= shape.locksRows;
        for (const auto& table : shape.tables)
            addOnce(added.tables, table);
        m_bytes += shape.fingerprint.size() + sizeof(std::string);
    }
    std::ranges::sort(added.tables);
    return &added;
}

void TemplateSet::sample(Template& into, Run&& run)
{
    auto& samples = into.samples;
    const bool whole = isWhole(run.transaction);
    auto* place = whole ? findIf(samples, [](const Run& each) { return !isWhole(each.transaction); }) : nullptr;
    if (!place && (samples.empty() || (whole && samples.size() < m_samplesEach && m_bytes < mostSampleBytes))) {
        place = &samples.emplace_back();
        m_bytes += bytesOf(*place);
    }
    // A reservoir, with a hash of the count for its chance, so that the same log gives the same samples.
    const auto drawn = ((into.count * 0x9E3779B97F4A7C15ULL) >> 24U) % into.count;
    if (!place && whole && drawn < samples.size() && m_bytes < mostSampleBytes)
        place = &samples[drawn];
    if (place) {
        m_bytes += bytesOf(run) - bytesOf(*place);
        *place = std::move(run);
    }
}

void TemplateSet::add(Transaction&& transaction)
{
    std::u32string shapes;
    for (const auto& statement : transaction.statements)
        if (const auto shape = shapeOf(statement.sql))
            shapes += *shape;
    Run run{std::move(transaction)};
    const bool known = shapes.size() == run.transaction.statements.size();
    auto* into = known ? templateOf(foldLoops(shapes, run.places)) : nullptr;
    if (!into) {
        ++m_overflow;
        return;
    }
    ++into->count;
    into->rolledBack += run.transaction.ending == Ending::Rollback ? 1 : 0;
    std::size_t reached = 0;
    for (const auto place : run.places) {
        if (place < reached)
            into->repeated[place] = true;
        reached = std::max(reached, place + 1);
    }
    if (onRun)
        onRun(static_cast<std::size_t>(into - m_templates.data()), run);
    sample(*into, std::move(run));
}

std::vector<const Template*> TemplateSet::ranked() const
{
    auto result = mapped(m_templates, [](const Template& each) { return &each; });
    std::ranges::stable_sort(result, std::greater(), &Template::count);
    return result;
}

} // namespace lockscope::trace
