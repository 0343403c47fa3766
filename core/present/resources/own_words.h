#pragma once

#include <string>

namespace lockscope {

/// Every sentence that LockScope can say, in every language that it has, one on each line. Lessons are left out.
const std::string& ownSentences();

} // namespace lockscope
