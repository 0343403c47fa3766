#include "core/copy/schema/domains.h"

namespace lockscope {
namespace {

struct TableColumn {
    const Table* table = nullptr;
    const Column* column = nullptr;
};

/// Whether `shop_order_items` or `OrderItem` is what `order_item` stands for.
bool isNamedAfter(const Table& table, const std::string& noun)
{
    const auto name = lower(table.name);
    return std::ranges::any_of(
        Strings{noun, noun + "s", noun + "es", noun.substr(0, noun.size() - 1) + "ies"}, [&](const std::string& form) {
            return name.ends_with("_" + form) || replaceAll(name, "_", "") == replaceAll(form, "_", "");
        });
}

TableColumn referredByName(const Catalog& catalog, TableColumn from)
{
    const auto name = lower(from.column->name);
    if (name.size() <= 3 || !name.ends_with("id") || from.column->autoIncrement)
        return {};
    TableColumn best;
    // `from_account_id` refers to `from_account` if there is one, and else to `account`.
    for (auto noun = name.substr(0, name.size() - (name.ends_with("_id") ? 3 : 2)); !noun.empty() && !best.table;
         noun = contains(noun, "_") ? noun.substr(noun.find('_') + 1) : "") {
        for (const auto& table : catalog.tables) {
            const auto* key = soleKeyOf(table);
            if (!key || key->isNumeric() != from.column->isNumeric())
                continue;
            const bool sameKeyName = sameName(key->name, noun + "_id") && key->autoIncrement;
            if ((sameKeyName || isNamedAfter(table, noun)) &&
                (!best.table || table.name.size() < best.table->name.size()))
                best = {&table, key};
        }
    }
    // `repo_id` is short for the id of `repository`.
    constexpr std::size_t shortestAbbreviation = 4;
    const auto stem = name.ends_with("_id") ? name.substr(0, name.size() - 3) : "";
    for (const auto& table : catalog.tables)
        if (const auto* key = soleKeyOf(table); !best.table && key && key->autoIncrement && from.column->isNumeric() &&
                                                stem.size() >= shortestAbbreviation &&
                                                lower(table.name).starts_with(stem) && !contains(table.name, "_"))
            best = {&table, key};
    return best.column == from.column ? TableColumn{} : best;
}

TableColumn referredBy(const Catalog& catalog, TableColumn from)
{
    for (const auto& key : from.table->foreignKeys)
        for (std::size_t i = 0; i < key.columns.size(); ++i)
            if (const auto* parent = catalog.table(key.parent); parent && sameName(key.columns[i], from.column->name))
                return {parent, parent->column(key.parentColumns[i])};
    return referredByName(catalog, from);
}

} // namespace

const Column* soleKeyOf(const Table& table)
{
    const auto* key = table.clustered();
    return key && key->parts.size() == 1 ? table.column(key->parts.front().column) : nullptr;
}

Domains::Domains(const Catalog& catalog)
{
    constexpr int longestChain = 8;
    for (const auto& table : catalog.tables) {
        for (const auto& column : table.columns) {
            TableColumn root{&table, &column};
            for (int links = 0; links < longestChain; ++links) {
                const auto next = referredBy(catalog, root);
                if (!next.column)
                    break;
                root = next;
            }
            const bool indexed =
                findIf(table.indexes, [&](const Index& index) { return containsName(index.columns(), column.name); });
            if (root.column == &column && !indexed)
                continue;
            const auto& name = m_domains[&column] = root.table->name + "." + root.column->name;
            if (soleKeyOf(*root.table) == root.column)
                m_owners[name] = root.table;
            if (lower(column.name).ends_with("_id"))
                m_identifying.insert(name);
            for (const auto& index : table.indexes)
                if (index.unique && containsName(index.columns(), column.name))
                    (index.parts.size() == 1 ? m_identifying : m_inUniqueKeys).insert(name);
        }
    }
}

const std::string& Domains::of(const Column* column) const
{
    static const std::string none;
    const auto found = m_domains.find(column);
    return found == m_domains.end() ? none : found->second;
}

const Table* Domains::owner(const std::string& domain) const
{
    const auto found = m_owners.find(domain);
    return found == m_owners.end() ? nullptr : found->second;
}

bool Domains::isGenerated(const std::string& domain) const
{
    const auto* table = owner(domain);
    return table && soleKeyOf(*table)->autoIncrement;
}

} // namespace lockscope
