#include "core/search/scan/renaming.h"

namespace lockscope::scan {
namespace {

using Literals = std::map<std::string, std::string>;

std::vector<Mention> ascending(std::vector<Mention> keys, const std::string& domain)
{
    std::erase_if(
        keys, [&](const Mention& key) { return key.entity.domain != domain || key.freedom == ValueFreedom::Fresh; });
    std::ranges::sort(keys,
                      [](const Mention& a, const Mention& b) { return sortsBefore(a.entity.value, b.entity.value); });
    return keys;
}

/// A word, such as the name of a setting, stands for a path through the code. It cannot be swapped for another.
bool looksLikeData(const std::string& value)
{
    return findIf(value, [](char c) { return isDigit(c) || c == '@'; });
}

/// A literal of the same form that sorts nearby.
std::string nextTo(const std::string& literal, std::int64_t distance)
{
    if (const auto number = toNumber<std::int64_t>(sql::constantValue(literal));
        number && *number < INT64_MAX - distance)
        return std::to_string(*number + distance);
    auto text = literal;
    const auto digit = std::find_if(text.rbegin(), text.rend(), isDigit);
    if (digit != text.rend())
        *digit = *digit == '9' ? '0' : static_cast<char>(*digit + 1);
    else
        text = sql::quoteString(sql::constantValue(literal) + "2");
    return text;
}

bool renameInOrder(Request& request, const std::string& domain, const Literals& literals)
{
    const auto values = mapped(ascending(request.mentionsIn(domain), domain), [&](const Mention& key) {
        return literals.contains(key.entity.value) ? sql::constantValue(literals.at(key.entity.value))
                                                   : key.entity.value;
    });
    if (literals.empty() || std::ranges::adjacent_find(values, std::not_fn(sortsBefore)) != values.end())
        return false;
    request.rename(domain, literals);
    return true;
}

/// The keys by which an UPDATE of one table looks its row up.
std::set<Entity> rowUpdatedBy(const Line& line)
{
    std::set<Entity> keys;
    for (const auto& slot : line.slots)
        if (line.logged->verb == sql::Verb::Update && line.tables.size() == 1 && slot.literal.use == Use::Lookup &&
            slot.column && slot.table->clustered() && has(slot.table->clustered()->columns(), slot.column->name))
            keys.insert(slot.entity);
    return keys;
}

/// The UPDATE both asks for it and sets it, as it does a state. But a state is the same in every run.
bool isVersion(const Slot& slot, const Line& line, const std::vector<Request>& runs)
{
    const auto differs = [&](const Line& each) {
        return findIf(each.slots, [&](const Slot& same) { return same.name == slot.name && same.text != slot.text; }) !=
               nullptr;
    };
    return slot.literal.use == Use::Lookup && slot.column && line.logged->assignment(slot.column->name) &&
           (contains(lower(slot.column->name), "version") ||
            (!slot.column->isText() && findIf(runs, [&](const Request& run) { return findIf(run.lines, differs); })));
}

} // namespace

KeyPool::KeyPool(const Profile& profile, const Domains& domains) : m_domains(domains)
{
    for (const auto& run : profile.runs)
        for (const auto& key : run.mentions())
            m_values[key.entity.domain].insert(key.entity.value);
}

bool KeyPool::hasSeen(const Entity& entity) const
{
    return m_values.contains(entity.domain) && m_values.at(entity.domain).contains(entity.value);
}

std::vector<Mention> KeyPool::movable(const Request& request, const std::string& domain) const
{
    const bool varies = m_values.contains(domain) && m_values.at(domain).size() > 1;
    if (!m_domains.identifies(domain) && !(varies && m_domains.isInUniqueKey(domain)))
        return {};
    auto keys = ascending(request.mentionsIn(domain), domain);
    std::erase_if(keys, [](const Mention& key) { return key.freedom != ValueFreedom::Free; });
    return keys;
}

bool KeyPool::moveOnto(Request& request, const std::string& domain, std::vector<Mention> targets, int choice) const
{
    const auto keys = movable(request, domain);
    targets = ascending(std::move(targets), domain);
    std::erase_if(targets, [&](const Mention& target) {
        return !hasSeen(target.entity) &&
               (target.freedom == ValueFreedom::Constant || !looksLikeData(target.entity.value));
    });
    // The longer list gives as many of its keys as the shorter has.
    std::vector<bool> picked(std::max(keys.size(), targets.size()));
    std::fill_n(picked.begin(), std::min(keys.size(), targets.size()), true);
    for (int i = 0; i < choice; ++i)
        if (!std::prev_permutation(picked.begin(), picked.end()))
            return false;
    Literals literals;
    for (std::size_t i = 0, n = 0; i < picked.size(); ++i) {
        if (!picked[i])
            continue;
        const bool fewerKeys = keys.size() < targets.size();
        literals[keys[fewerKeys ? n : i].entity.value] = targets[fewerKeys ? i : n].text;
        ++n;
    }
    return renameInOrder(request, domain, literals);
}

bool KeyPool::moveApart(Request& request, const std::string& domain, const Request& other) const
{
    const auto keys = movable(request, domain);
    const auto theirs = ascending(other.mentionsIn(domain), domain);
    if (!findIf(keys, [&](const Mention& key) { return has(mapped(theirs, &Mention::entity), key.entity); }))
        return false;
    const auto lowest = toNumber<std::int32_t>(keys.front().entity.value);
    const auto highest = toNumber<std::int32_t>(theirs.back().entity.value);
    Literals literals;
    for (const auto& key : keys)
        if (looksLikeData(key.entity.value))
            literals[key.entity.value] = nextTo(key.text, lowest && highest ? std::int64_t{*highest} - *lowest + 1 : 1);
    return renameInOrder(request, domain, literals);
}

bool KeyPool::reverse(Request& request, const std::string& domain) const
{
    const auto keys = movable(request, domain);
    if (keys.size() < 2 ||
        !std::ranges::all_of(keys, [](const Mention& key) { return looksLikeData(key.entity.value); }))
        return false;
    Literals literals;
    for (std::size_t i = 0; i < keys.size(); ++i)
        literals[keys[i].entity.value] = keys[keys.size() - 1 - i].text;
    request.rename(domain, literals);
    return true;
}

void shareVersions(Request& request, const Request& other, const std::vector<Request>& runs)
{
    std::set<std::set<Entity>> updated;
    for (auto& line : request.lines) {
        const auto row = rowUpdatedBy(line);
        const auto* theirs =
            row.empty() || !updated.insert(row).second ? nullptr : findIf(other.lines, [&](const Line& each) {
                return each.tables == line.tables && rowUpdatedBy(each) == row;
            });
        if (!theirs)
            continue;
        for (auto& slot : line.slots) {
            const auto* same = findIf(theirs->slots, [&](const Slot& each) {
                return each.column == slot.column && each.literal.use == Use::Lookup;
            });
            if (same && same->text != slot.text && isVersion(slot, line, runs)) {
                std::tie(slot.text, slot.entity) = std::tie(same->text, same->entity);
                request.altered = true;
            }
        }
    }
}

void separateFreshKeys(Request& request, const Request& other)
{
    const auto theirs = mapped(other.mentions(), &Mention::entity);
    const auto keys = request.mentions();
    for (const auto& key : keys)
        if (key.freedom == ValueFreedom::Fresh && has(theirs, key.entity))
            request.rename(key.entity.domain, {{key.entity.value, nextTo(key.text, std::ssize(keys))}});
}

} // namespace lockscope::scan
