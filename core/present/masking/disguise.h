#pragma once

#include "core/base/model/text.h"

#include <map>
#include <set>

namespace lockscope {

/// Gives each value, user and host a stand-in. Stand-ins sort as their values do, so that gaps still make sense.
/// It needs to see everything once: until `settle`, what it gives back is of no use. After that it no longer changes.
class Disguise {
public:
    void settle();

    std::string value(std::string_view text);
    /// `user@host`, or the host, user and state of a report's thread line.
    std::string account(std::string_view text);
    /// Comments are left out.
    std::string statement(std::string_view text);
    /// A name of the schema or of a session, which is shown as it is. Those in statements are noted by themselves.
    void allow(std::string_view name);
    /// A server's message can hold any value in any form, so it is left out wherever it is quoted.
    std::string serverText(const std::string& message);

    bool isPublic(std::string_view word) const { return m_public.contains(lower(word)); }
    bool hasStandIn(std::string_view text) const;
    /// If the text starts with a user, a host or a name that is no single Latin word: what to show, and its length.
    std::optional<std::pair<std::string, std::size_t>> knownAt(std::string_view text) const;
    std::string withoutServerTexts(std::string_view text) const;

private:
    struct NumberOrder {
        bool operator()(const std::string& a, const std::string& b) const;
    };
    struct TextOrder {
        bool operator()(const std::string& a, const std::string& b) const;
    };

    std::string name(const std::string& real, std::string_view role);

    std::map<std::string, std::string, NumberOrder> m_numbers;
    std::map<std::string, std::string, TextOrder> m_texts;
    std::map<std::string, std::string, std::less<>> m_names;
    std::set<std::string> m_public;
    std::set<std::string> m_oddNames; ///< Those of them that are no single Latin word, as written.
    std::set<std::string, std::greater<>> m_serverTexts;
    bool m_settled = false;
};

} // namespace lockscope
