#pragma once

#include "core/case/casefile/finding.h"
#include "core/search/scan/report.h"

/// A case as one file. It is the recording of its incidents, or else of its replay, with one more table, so a program
/// that knows only recordings still opens that much of it.
namespace lockscope {

struct SavedScan {
    Strings logs;
    std::string dump;
    std::string isolation;
    bool fromTests = false;
    scan::Report report;
};

struct SavedCase {
    Recording incidents; ///< With their definitions, and the statements that query logs gave.
    Recording replay;
    std::string scenario; ///< The editor's text, which may be newer than the replay.
    std::string replayedIncident;
    Findings findings;
    int incidentPosition = 0;
    int replayPosition = 0;
    std::string page; ///< That the window showed.
    std::optional<SavedScan> scan;
};

/// Replaces the file atomically. Throws Error, and then leaves an older file as it was.
void saveCase(const SavedCase& saved, const std::string& path, const std::stop_token& stop = {});

/// Nothing for a file that is a plain recording. Throws Error.
std::optional<SavedCase> openCase(const std::string& path);

} // namespace lockscope
