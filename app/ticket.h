#pragma once

#include "app/command.h"
#include "ui/render/ticket.h"

namespace lockscope::app {

/// Reproduces each kind of deadlock and tests its fixes, unless the file is a case that has those results already.
ui::Ticket ticketOf(const Invocation& invocation, Recording recording);

} // namespace lockscope::app
