#pragma once

#include <string>

namespace lockscope {

/// Has the window and the explanations speak `language`, such as `zh_CN`; without one, the system's. English is the
/// fallback. Call it once the application exists, and before any thread makes text.
void installTranslations(const std::string& language = {});

} // namespace lockscope
