#include "app/command.h"

namespace lockscope::app {

Commands viewCommands()
{
    return {};
}

} // namespace lockscope::app
