#pragma once

#include "core/base/model/text.h"

namespace lockscope::app {

/// How one scenario fared, as a test.
struct TestResult {
    std::string name;
    std::string failure; ///< Empty when it passed.
    std::string doubt;   ///< Why passing proves less than it should.
    std::string error;   ///< Why it could not run.
    double seconds = 0;
};

/// Throws Error.
void writeJUnit(const std::string& path, const std::vector<TestResult>& results);

} // namespace lockscope::app
