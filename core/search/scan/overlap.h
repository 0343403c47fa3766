#pragma once

#include "core/search/scan/request.h"

namespace lockscope::scan {

using Keys = std::vector<Mention>;

/// What two requests have in common.
struct Overlap {
    std::map<std::string, int> shared; ///< Keys by domain.
    std::set<std::string> form;        ///< Equal for groups that should behave alike.
    bool crosswise = false;            ///< They take two keys in opposite orders.

    Overlap(const Keys& a, const Keys& b);

    /// Whether it has one key, or several, wherever the other has.
    bool covers(const Overlap& other) const;
};

Strings domainsInBoth(const Keys& a, const Keys& b);

} // namespace lockscope::scan
