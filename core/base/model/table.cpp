#include "core/base/model/table.h"

namespace lockscope {

bool Column::isNumeric() const
{
    using enum ColumnType;
    return type == Integer || type == Decimal || type == Float || type == Double || type == Bit || type == Year;
}

bool Column::isTemporal() const
{
    using enum ColumnType;
    return type == Date || type == Time || type == DateTime || type == Timestamp;
}

const Column* Table::column(std::string_view columnName) const
{
    return findIf(columns, [&](const Column& each) { return sameName(each.name, columnName); });
}

const Index* Table::index(std::string_view indexName) const
{
    return findIf(indexes, [&](const Index& each) { return sameName(each.name, indexName); });
}

const Index* Table::clustered() const
{
    if (const auto* primary = index("PRIMARY"))
        return primary;
    return findIf(indexes, [this](const Index& each) {
        return each.unique && !each.hashed && std::ranges::all_of(each.parts, [this](const IndexPart& part) {
                   const auto* indexed = column(part.column);
                   return indexed && !indexed->nullable && !indexed->isVirtual && part.prefix == 0;
               });
    });
}

bool Table::isClustered(std::string_view indexName) const
{
    const auto* key = clustered();
    return sameName(key ? std::string_view(key->name) : hiddenClusteredIndex, indexName);
}

bool Table::isInUniqueKey(std::string_view columnName) const
{
    return findIf(indexes, [&](const Index& each) { return each.unique && containsName(each.columns(), columnName); });
}

const Index* Table::uniqueKeyWhere(const std::function<bool(const std::string&)>& holds) const
{
    return findIf(indexes, [&](const Index& each) {
        return each.unique && std::ranges::all_of(each.parts, holds, &IndexPart::column);
    });
}

const Index* Table::uniqueKeyAmong(const Strings& columnNames) const
{
    return uniqueKeyWhere([&](const std::string& each) { return containsName(columnNames, each); });
}

bool Table::isIndexed(std::string_view columnName) const
{
    return std::ranges::any_of(indexes, [&](const Index& each) { return containsName(each.columns(), columnName); });
}

std::vector<RecordField> Table::recordFields(std::string_view indexName) const
{
    const auto* own = index(indexName);
    if (!own && !isClustered(indexName))
        return {};
    std::vector<RecordField> fields;
    const auto add = [&](const IndexPart& part) {
        fields.push_back(
            {column(part.column), part.column.empty() ? "(expression)" : part.column, part.prefix, part.descending});
    };
    if (own && own->hashed)
        fields.push_back({nullptr, "(hash)"});
    else if (own)
        std::ranges::for_each(own->parts, add);
    const auto* key = clustered();
    if (!key) {
        fields.push_back({nullptr, std::string(hiddenRowId)});
    } else if (key != own) {
        for (const auto& part : key->parts)
            if (!findIf(fields, [&](const RecordField& field) {
                    return sameName(field.name, part.column) && field.prefix == 0;
                }))
                add(part);
    }
    return fields;
}

const Table* Catalog::table(std::string_view name, std::string_view schema) const
{
    const auto inSchema = [&](const Table& each) {
        return schema.empty() || each.schema.empty() || each.schema == schema;
    };
    if (const auto* exact = findIf(tables, [&](const Table& each) { return each.name == name && inSchema(each); }))
        return exact;
    return findIf(tables, [&](const Table& each) { return sameName(each.name, name) && inSchema(each); });
}

} // namespace lockscope
