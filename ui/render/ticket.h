#pragma once

#include "core/case/casefile/finding.h"
#include "core/case/casefile/use_cases.h"
#include "core/fix/advice/wait_kinds.h"

#include <QString>

namespace lockscope::ui {

/// All that a developer needs in order to act: a page for each kind of deadlock.
struct Ticket {
    Recording recording; ///< The incidents, or the replay of a scenario.
    Findings findings;
    std::optional<int> moment; ///< Only the page for this one.

    std::string wait; ///< Only the page for the kind of wait with this key.
    /// By incident: the replay of a finding's scenario, for a web page to play.
    std::map<std::string, Recording> replays;

    /// Gives every value a stand-in, the same in the pictures, the fixes and the scenarios.
    void mask();
};

/// The deadlocks that stand for the kinds that get a page, the most frequent first.
std::vector<int> ticketDeadlocks(const Recording& incidents);

bool wantsReplays(const Ticket& ticket, const std::string& path);
/// Gives the ticket the replays of its reproduced deadlocks, if the path's format can play them.
void addReplays(Ticket& ticket, const std::string& path, const ServerLike& serverLike, const std::stop_token& stop);

QString ticketAsMarkdown(const Ticket& ticket, const std::stop_token& stop = {});
/// With its pictures in a form that survives being pasted.
QString ticketAsRichText(const Ticket& ticket, const std::stop_token& stop = {});

/// Throws Error unless the path ends in md, html or pdf.
void requireTicketFormat(const std::string& path);
/// Replaces the file atomically. Throws Error.
void exportTicket(const Ticket& ticket, const std::string& path, const std::stop_token& stop = {});

} // namespace lockscope::ui
