#include "app/command_line.h"

#include "app/server_options.h"

#include <CLI/CLI.hpp>

namespace lockscope::app {
namespace {

void declare(CLI::App& parser, const Command& command, Strings& files)
{
    // `-h` is the host, as in the mysql client.
    parser.set_help_flag("--help", "Show this help");
    if (command.files != Command::Files::None) {
        auto* positional = parser.add_option("FILE", files)->required(command.files != Command::Files::Any);
        if (command.files == Command::Files::One)
            positional->expected(1)->allow_extra_args(false);
    }
    auto options = command.options;
    if (command.files != Command::Files::None)
        options.push_back({"--encoding", "Of text files without a byte order mark, such as gbk or latin1 (utf-8)"});
    if (command.usesServer)
        std::ranges::copy(serverOptions(), std::back_inserter(options));
    for (const auto& option : options) {

        auto* added = option.takes != Option::Takes::Nothing ? parser.add_option(option.names)->type_name("VALUE")
                                                             : parser.add_flag(option.names)->default_str("");
        added->description(option.help)->required(option.required);
        if (option.takes == Option::Takes::Values)
            added->take_all();
    }
}

} // namespace

ParsedCommandLine parseCommandLine(int argc, char** argv)
{
    CLI::App parser(
        "Lock visualizer and step-through debugger for MySQL and MariaDB.\nWithout a command, it opens the window.",
        "lockscope");
    parser.set_version_flag("--version", "LockScope " LOCKSCOPE_VERSION);
    parser.require_subcommand(0, 1);
    ParsedCommandLine parsed;
    std::vector<std::pair<CLI::App*, Command>> commands;
    for (const auto& group : {scenarioCommands(), incidentCommands(), captureCommands(), viewCommands()})
        for (const auto& command : group)
            commands.emplace_back(command.name.empty() ? &parser : parser.add_subcommand(command.name, command.help),
                                  command);
    for (const auto& [declared, command] : commands)
        declare(*declared, command, parsed.invocation.files);
    try {
        auto arguments = takeArguments(argc, argv);
        const auto separator = std::ranges::find(arguments, "--");
        const auto runsAnother = [&](const auto& each) {
            return each.second.takesCommand && std::find(arguments.begin(), separator, each.second.name) != separator;
        };
        if (separator != arguments.end() && findIf(commands, runsAnother)) {
            parsed.invocation.command.assign(separator + 1, arguments.end());
            arguments.erase(separator, arguments.end());
        }
        std::ranges::reverse(arguments);
        parser.parse(arguments);
    } catch (const CLI::ParseError& error) {
        return {.status = parser.exit(error) == 0 ? Done : BadInput};
    }
    const auto* chosen = parser.get_subcommands().empty() ? &parser : parser.get_subcommands().front();
    for (const auto& [declared, command] : commands)
        if (declared == chosen)
            parsed.command = command;
    for (const auto* level : {static_cast<const CLI::App*>(&parser), chosen})
        for (const auto* option : level->get_options())
            if (option->count() > 0 && !option->get_lnames().empty()) {
                parsed.invocation.options[option->get_lnames().front()] = option->results().back();
                parsed.invocation.repeated[option->get_lnames().front()] = option->results();
            }
    return parsed;
}

} // namespace lockscope::app
