#pragma once

#include "core/input/report/input_file.h"
#include "core/scenario/scenario.h"

namespace lockscope {

struct Lesson {
    std::string name;
    std::string title;
    std::string text; ///< Its scenario.
};

/// The built-in lessons, in the order of the course.
const std::vector<Lesson>& lessons();

/// The text of a scenario file, or of `lesson:NAME`, in UTF-8. Throws Error.
std::string readScenarioText(const InputFile& input);

} // namespace lockscope
