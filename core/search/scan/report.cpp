#include "core/search/scan/report.h"

#include "core/sql/fingerprint.h"

#include <QCryptographicHash>

#include <set>

namespace lockscope::scan {
namespace {

constexpr std::size_t idDigits = 12;

bool haveOneCause(const Finding& a, const Finding& b)
{
    const auto waiting = mapped(a.statements, sql::fingerprint);
    const auto ids = a.ids();
    const auto waitsAlike = [&](const std::string& statement) { return has(waiting, sql::fingerprint(statement)); };
    return a.id == b.id || (a.tables == b.tables &&
                            (std::ranges::any_of(b.ids(), [&](const std::string& id) { return has(ids, id); }) ||
                             (a.cause.pattern == b.cause.pattern && findIf(b.statements, waitsAlike))));
}

/// Requests meet about as often as the product of their rates.
double likelihood(const Finding& finding, const std::vector<TemplateSummary>& templates, double allRuns)
{
    double sum = 0;
    for (const auto& clash : finding.clashes) {
        double product = 1;
        for (const auto position : clash.templates)
            product *= static_cast<double>(templates.at(position).count) / allRuns;
        sum += product;
    }
    return sum;
}

} // namespace

Strings Finding::ids() const
{
    Strings all;
    for (const auto& clash : clashes)
        for (const auto& each : clash.ids)
            addOnce(all, each);
    return all;
}

std::vector<Finding> mergeFindings(std::vector<Finding> found, const std::vector<TemplateSummary>& templates,
                                   const Strings& baseline)
{
    std::vector<Finding> merged;
    for (auto& finding : found) {
        auto* same = findIf(merged, [&](const Finding& each) { return haveOneCause(each, finding); });
        if (!same) {
            merged.push_back(std::move(finding));
            continue;
        }
        std::ranges::move(finding.clashes, std::back_inserter(same->clashes));
        for (const auto& origin : finding.origins)
            addOnce(same->origins, origin);
    }
    for (auto& finding : merged) {
        std::set<std::size_t> involved;
        for (const auto& clash : finding.clashes)
            involved.insert(clash.templates.begin(), clash.templates.end());
        for (const auto position : involved)
            finding.runs += templates.at(position).count;
        // New code that joins an old deadlock is news.
        finding.known = std::ranges::all_of(finding.clashes, [&](const Clash& clash) {
            return std::ranges::find_first_of(clash.ids, baseline) != clash.ids.end();
        });
    }
    double allRuns = 0;
    for (const auto& each : templates)
        allRuns += static_cast<double>(each.count);
    std::ranges::stable_sort(merged, std::greater(),
                             [&](const Finding& each) { return likelihood(each, templates, allRuns); });
    return merged;
}

std::string findingId(Strings waitingFingerprints)
{
    std::ranges::sort(waitingFingerprints);
    const auto digest = QCryptographicHash::hash(QByteArray::fromStdString(join(waitingFingerprints, "\n")),
                                                 QCryptographicHash::Sha256);
    return digest.toHex().toStdString().substr(0, idDigits);
}

std::string gapId(const Gap& gap)
{
    auto parts = gap.statements;
    parts.emplace_back("(undecided)");
    return gap.kind == Gap::Kind::Budget ? "" : findingId(parts);
}

Strings parseBaseline(std::string_view text)
{
    Strings ids;
    for (auto line : split(text, '\n')) {
        if (trimLeft(line).starts_with('#'))
            continue;
        for (std::size_t at = 0; at < line.size(); ++at) {
            const auto start = at;
            while (at < line.size() && isWordByte(line[at]))
                ++at;
            if (const auto word = line.substr(start, at - start);
                word.size() == idDigits && std::ranges::all_of(word, isHexDigit))
                ids.push_back(lower(word));
        }
    }
    return ids;
}

std::string writeBaseline(const Report& report)
{
    std::string text = "# Deadlocks that `lockscope scan --baseline` is to accept. Delete one once it is fixed.\n";
    std::map<std::string, const Finding*> byId;
    for (const auto& finding : report.findings)
        byId[finding.id] = &finding;
    for (const auto& [id, finding] : byId)
        text += fmt::format("\n# {}: {}\n{}\n", finding->cause.pattern, squeeze(join(finding->tables, ", ")),
                            join(finding->ids(), " "));
    std::map<std::string, std::string> undecided;
    for (const auto& gap : report.coverage.gaps)
        undecided[gapId(gap)] = gap.statements.empty() ? gap.reason : gap.statements.front();
    undecided.erase("");
    for (const auto& [id, what] : undecided)
        text += fmt::format("\n# undecided: {}\n{}\n", elide(squeeze(what), 100), id);
    return text;
}

} // namespace lockscope::scan
