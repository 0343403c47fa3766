#pragma once

#include "core/input/report/input_file.h"
#include "core/server/server.h"

#include <chrono>
#include <map>

namespace lockscope::app {

enum ExitStatus { Done = 0, Found = 1, BadInput = 2, Incomplete = 3, Interrupted = 130 };

struct Option {
    enum class Takes { Nothing, Value, Values };

    std::string names; ///< Such as `-o,--output`.
    std::string help;
    Takes takes = Takes::Value;
    bool required = false;
};

/// What the user typed.
struct Invocation {
    Strings files;
    std::map<std::string, std::string> options; ///< By long name, without its dashes.
    Strings command;                            ///< What follows `--`, for a command that runs another.
    std::stop_token stop;                       ///< Requested by Ctrl+C.
    std::map<std::string, Strings> repeated;    ///< Every value of each option.

    Strings values(const std::string& name) const { return has(name) ? repeated.at(name) : Strings(); }
    bool has(const std::string& name) const { return options.contains(name); }
    std::string value(const std::string& name) const { return has(name) ? options.at(name) : ""; }
    /// With the encoding that the user named.
    InputFile input(const std::string& path) const { return {path, value("encoding")}; }
    InputFiles inputs(const Strings& paths) const { return inputFiles(paths, value("encoding")); }
    /// Throws Error unless the option is absent or a positive number.
    double number(const std::string& name, double otherwise) const;
    std::chrono::seconds seconds(const std::string& name, std::chrono::seconds otherwise) const;
};

struct Command {
    enum class Files { None, One, Many, Any };
    /// What has to be running: a plain application, one that can paint with no display, or one with windows.
    enum class Needs { Core, Painting, Windows };

    std::string name; ///< Empty for the window.
    std::string help;
    Files files = Files::One;
    std::vector<Option> options;
    bool usesServer = false; ///< Adds `serverOptions`.
    std::function<int(const Invocation&)> run;
    Needs needs = Needs::Core;
    bool takesCommand = false;
    bool outputIsFolder = false;
};

using Commands = std::vector<Command>;

Commands scenarioCommands();
Commands incidentCommands();
Commands captureCommands();
Commands viewCommands();

Option jsonOption();
/// Refuses, before any work is done, an output that cannot be written or that would overwrite an input.
void requireSafeOutputs(const Command& command, const Invocation& invocation);

/// Makes the folder if need be. Throws Error unless files can be written there.
void requireFolder(const std::string& folder);

/// Throws Error if some of what was printed did not arrive, unless the reader has only stopped listening.
void finishPrinting();
/// Prints to standard output. Control characters in users' text are made harmless to the terminal.
void print(std::string_view line);
/// Prints progress or a warning to standard error.
void report(std::string_view line);

} // namespace lockscope::app
