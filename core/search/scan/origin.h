#pragma once

#include "core/base/model/text.h"

namespace lockscope::scan {

/// Where in the application a statement comes from, by its query tags.
struct Origin {
    std::string name; ///< Such as `orders#create`.
    std::string file;
    int line = 0;

    bool operator==(const Origin&) const = default;
    std::string text() const;
};

/// Empty if the statement has no tags that tell.
Origin originOf(std::string_view statement);

} // namespace lockscope::scan
