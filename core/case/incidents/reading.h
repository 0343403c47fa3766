#pragma once

#include "core/base/model/recording.h"
#include "core/input/report/input_file.h"
#include "core/scenario/scenario.h"

/// Opens whatever the user brings.
namespace lockscope {

enum class FileKind { Scenario, Report, Recording, QueryLog };

/// By content, not by name. `lesson:NAME` is a scenario. Throws Error when the file cannot be read.
FileKind kindOfFile(const InputFile& input);

struct ReadOptions {
    std::shared_ptr<const Catalog> catalog; ///< For decoding keys.
    bool summaryOnly = false;               ///< Keep only a few deadlocks of each group, so that memory stays flat.
    std::function<void(double fraction)> progress;
    std::stop_token stop;
};

/// Reports, error logs or recordings as one recording: a moment for each deadlock kept, one for live waits, and the
/// groups. `-` is standard input. A text with no incident gives no moment, and a warning. Throws Error.
Recording readIncidents(const InputFiles& inputs, const ReadOptions& options = {});
Recording readPastedIncidents(std::string_view text, const ReadOptions& options = {});

Recording incidentsOf(const std::vector<Deadlock>& deadlocks, const std::string& title);

/// The same incidents with their keys decoded by other definitions.
Recording withCatalog(Recording recording, const std::shared_ptr<const Catalog>& catalog);

} // namespace lockscope
