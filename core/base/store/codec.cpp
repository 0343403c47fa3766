#include "core/base/store/codec.h"

#include "core/base/store/database.h"
#include "core/base/store/layout.h"

#include <nlohmann/json.hpp>

namespace lockscope::store {
namespace {

using Json = nlohmann::json;

template <typename Item>
concept Record = requires(const Item* item)
{
    layoutOf(item);
};
template <typename Item>
concept Optional = requires(Item item)
{
    item.has_value();
};
template <typename Item>
concept Map = requires
{
    typename Item::mapped_type;
};

template <typename Item>
Json toJson(const Item& item);

template <typename Owner, typename Type>
void writeField(Json& json, const Owner& item, const Field<Owner, Type>& field)
{
    static const Owner blank{};
    const auto& value = item.*field.member;
    bool isDefault = false;
    if constexpr (std::is_scalar_v<Type>)
        isDefault = value == blank.*field.member;
    else if constexpr (Optional<Type>)
        isDefault = !value;
    else if constexpr (!Record<Type>)
        isDefault = value.empty();
    if (!isDefault)
        json[field.name] = toJson(value);
}

template <typename Item>
Json toJson(const Item& item)
{
    Json json;
    if constexpr (std::is_same_v<Item, std::string>) {
        json = isUtf8(item) ? Json(item) : Json{{"hex", toHex(item)}};
    } else if constexpr (std::is_enum_v<Item>) {
        static const auto names = namesOf(item);
        json = std::string(findIf(names, [&](const auto& entry) { return entry.first == item; })->second);
    } else if constexpr (std::is_arithmetic_v<Item>) {
        json = item;
    } else if constexpr (Optional<Item>) {
        if (item)
            json = toJson(*item);
    } else if constexpr (Record<Item>) {
        json = Json::object();
        std::apply([&](const auto&... field) { (writeField(json, item, field), ...); }, layoutOf(&item));
    } else {
        json = Json::array();
        for (const auto& each : item) {
            if constexpr (Map<Item>)
                json.push_back(Json::array({toJson(each.first), toJson(each.second)}));
            else
                json.push_back(toJson<typename Item::value_type>(each));
        }
    }
    return json;
}

template <typename Item>
void fromJson(const Json& json, Item& item)
{
    if constexpr (std::is_same_v<Item, std::string>) {
        item = json.is_string() ? json.get<std::string>() : fromHex(json.at("hex").get<std::string>());
    } else if constexpr (std::is_enum_v<Item>) {
        static const auto names = namesOf(item);
        const auto name = json.get<std::string>();
        const auto* known = findIf(names, [&](const auto& entry) { return entry.second == name; });
        if (!known)
            throw Damage(say("'{}' is unknown here; a newer LockScope may know it", elide(name, 40)));
        item = known->first;
    } else if constexpr (std::is_arithmetic_v<Item>) {
        item = json.get<Item>();
    } else if constexpr (Optional<Item>) {
        if (!json.is_null())
            fromJson(json, item.emplace());
    } else if constexpr (Record<Item>) {
        const auto& object = json.get_ref<const Json::object_t&>();
        const auto read = [&](const auto& field) {
            if (const auto found = object.find(field.name); found != object.end())
                fromJson(found->second, item.*field.member);
        };
        std::apply([&](const auto&... field) { (read(field), ...); }, layoutOf(&item));
    } else {
        for (const auto& each : json.get_ref<const Json::array_t&>()) {
            if constexpr (Map<Item>) {
                std::string key;
                fromJson(each.at(0), key);
                fromJson(each.at(1), item[key]);
            } else {
                typename Item::value_type value{};
                fromJson(each, value);
                item.push_back(std::move(value));
            }
        }
    }
}

} // namespace

template <typename Item>
std::string encode(const Item& item)
{
    return toJson(item).dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <typename Item>
Item decode(std::string_view text)
{
    try {
        Item item;
        fromJson(Json::parse(text), item);
        return item;
    } catch (const Json::exception&) {
        throw Damage(say("an entry has the wrong form"));
    }
}

template std::string encode(const Recording&);
template Recording decode(std::string_view);
template std::string encode(const Catalog&);
template Catalog decode(std::string_view);
template std::string encode(const Moment&);
template Moment decode(std::string_view);
template std::string encode(const StepRecord&);
template StepRecord decode(std::string_view);
template std::string encode(const Deadlock&);
template Deadlock decode(std::string_view);
template std::string encode(const StoredFrame&);
template StoredFrame decode(std::string_view);
template std::string encode(const Locks&);
template Locks decode(std::string_view);
template std::string encode(const IndexStrip&);
template IndexStrip decode(std::string_view);
template std::string encode(const TableData&);
template TableData decode(std::string_view);

} // namespace lockscope::store
