#pragma once

#include "core/base/model/lock.h"
#include "core/input/trace/trace.h"
#include "core/scenario/scenario.h"

/// The one way from what an application did, and its schema, to a scenario.
namespace lockscope {

/// A transaction sends its next statement, or goes on from a pause.
struct Turn {
    std::size_t transaction = 0;
    std::optional<PausePoint> pause;
    bool resumes = false;
};

/// The steps that give each transaction its settings and open it, and then those of the turns. Sessions without a
/// name are A, B and so on. A turn beyond a transaction's statements ends it.
std::vector<Step> stepsOf(const trace::Trace& trace, const std::vector<Turn>& order, const Strings& names = {});

/// After the turns, each transaction runs what it has left and ends as it did. With no turns they alternate.
Scenario buildScenario(const trace::Trace& trace, const Strings& setup, const std::vector<Turn>& order = {},
                       const Strings& names = {});

/// The tables, programs and rows that the statements reach. Rows that a lock, a condition or a foreign key needs and
/// the catalog lacks are made up. `remarks` names what is made up or left out.
Strings setupFor(const Catalog& catalog, const Strings& statements, const Locks& locks, Strings& remarks);
/// Also takes an INSERT that failed or changed nothing as a sign that its row was there.
Strings setupFor(const Catalog& catalog, const trace::Trace& trace, const Locks& locks, Strings& remarks);

/// A, B and so on.
std::string usualSessionName(std::size_t position);

} // namespace lockscope
