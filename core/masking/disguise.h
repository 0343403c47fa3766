#pragma once

#include "core/model/text.h"

#include <map>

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
    /// A sentence that may quote keys, statements and accounts.
    std::string sentence(std::string_view text);

private:
    struct NumberOrder {
        bool operator()(const std::string& a, const std::string& b) const;
    };
    struct TextOrder {
        bool operator()(const std::string& a, const std::string& b) const;
    };

    std::string name(const std::string& real, std::string_view role);
    /// The value that is quoted at the start of the text, and the length that it takes there.
    std::pair<std::string, std::size_t> quoted(std::string_view text) const;
    /// The length of an account or a known name, not all in ASCII, at the start of the text; 0 for none.
    std::size_t foreignNameAt(std::string_view text) const;
    std::string word(std::string_view text, std::size_t start, std::size_t end);

    std::map<std::string, std::string, NumberOrder> m_numbers;
    std::map<std::string, std::string, TextOrder> m_texts;
    std::map<std::string, std::string, std::less<>> m_names;
    bool m_settled = false;
};

} // namespace lockscope
