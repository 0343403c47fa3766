#include "core/base/model/lock.h"

#include <array>

namespace lockscope {
namespace {

std::string_view levelOf(const Lock& lock)
{
    return lock.onRecord() ? "r" : lock.kind == LockKind::Metadata ? "m" : lock.kind == LockKind::User ? "u" : "t";
}

void appendParts(std::string& text, std::initializer_list<std::string_view> parts)
{
    constexpr std::size_t usualLength = 96;
    text.reserve(usualLength);
    for (const auto part : parts)
        text.append(part).push_back('\x1f');
}

void appendContainer(std::string& text, const Lock& lock)
{
    appendParts(text, {levelOf(lock), lock.schema, lock.table, lock.partition, lock.index});
}

void appendResource(std::string& text, const Lock& lock)
{
    appendContainer(text, lock);
    if (!lock.onRecord())
        return;
    if (lock.key.supremum) {
        text += lock.innerPage ? fmt::format("^{}", lock.page.value_or(0)) : "^";
        return;
    }
    text += lock.key.identity();
    // Two keys that were cut can read the same; their slots tell them apart.
    if (!lock.key.known() || lock.key.cut)
        text += fmt::format("@{}.{}", lock.page.value_or(0), lock.heapNo);
}

} // namespace

std::string_view kindName(LockKind kind)
{
    constexpr std::array names{"record", "gap",      "next-key", "insert-intention",
                               "table",  "auto-inc", "metadata", "user"};
    return names.at(static_cast<std::size_t>(kind));
}

bool Lock::exclusive() const
{
    return mode == "X" || mode == "AUTO-INC" || mode == "EXCLUSIVE" || mode == "SHARED_NO_READ_WRITE";
}

bool Lock::routine() const
{
    if (kind == LockKind::Table)
        return granted && (mode == "IS" || mode == "IX");
    return granted && kind == LockKind::Metadata &&
           (mode == "SHARED_READ" || mode == "SHARED_WRITE" || mode == "INTENTION_EXCLUSIVE");
}

bool Lock::sameContainer(const Lock& other) const
{
    return levelOf(*this) == levelOf(other) && index == other.index && table == other.table &&
           partition == other.partition && schema == other.schema;
}

std::string Lock::container() const
{
    std::string text;
    appendContainer(text, *this);
    return text;
}

std::string Lock::resource() const
{
    std::string text;
    appendResource(text, *this);
    return text;
}

std::string Lock::identity() const
{
    std::string text;
    appendParts(text, {session, mode, kindName(kind)});
    appendResource(text, *this);
    return text;
}

} // namespace lockscope
