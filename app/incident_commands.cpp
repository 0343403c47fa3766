#include "app/command.h"

namespace lockscope::app {

Commands incidentCommands()
{
    return {};
}

} // namespace lockscope::app
