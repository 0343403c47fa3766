#include "app/command.h"

namespace lockscope::app {

Commands captureCommands()
{
    return {};
}

} // namespace lockscope::app
