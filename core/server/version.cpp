#include "core/server/version.h"

namespace lockscope {

ServerVersion ServerVersion::parse(std::string_view text)
{
    const auto parts = split(text.substr(0, text.find_first_not_of("0123456789.")), '.');
    const auto number = [&](std::size_t i) { return i < parts.size() ? toNumber<int>(parts[i]).value_or(0) : 0; };
    return {contains(text, "MariaDB"), number(0), number(1), number(2)};
}

ServerVersion ServerVersion::named(std::string_view kind)
{
    auto version = parse(kind.substr(std::min(kind.find_first_of("0123456789"), kind.size())));
    version.mariaDb = contains(lower(kind), "mariadb");
    return version;
}

std::string ServerVersion::id() const
{
    return fmt::format("{}-{}.{}", mariaDb ? "mariadb" : "mysql", first, second);
}

std::string ServerVersion::name() const
{
    return fmt::format("{} {}.{}.{}", mariaDb ? "MariaDB" : "MySQL", first, second, third);
}

bool ServerVersion::matches(std::string_view choice) const
{
    if (const auto dash = choice.find('-'); choice.ends_with('+') && dash != std::string_view::npos) {
        const auto least = parse(choice.substr(dash + 1));
        return matches(choice.substr(0, dash)) &&
               std::tie(first, second, third) >= std::tie(least.first, least.second, least.third);
    }
    const auto full = fmt::format("-{}.{}.", id(), third);
    return contains(full, "-" + lower(choice) + ".") || contains(full, "-" + lower(choice) + "-");
}

} // namespace lockscope
