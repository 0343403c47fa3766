#pragma once

#include "core/fix/advice/fix.h"

#include <nlohmann/json.hpp>

/// The text and JSON that several commands share. Scripts depend on the JSON: see docs/command-line.md.
namespace lockscope::app {

using Json = nlohmann::ordered_json;

/// JSON null for an empty string.
Json orNull(const std::string& text);
Json lockJson(const Lock& lock);
Json fixJson(const Fix& fix);
Json deadlockJson(const Deadlock& deadlock, const Catalog& catalog);
Json groupJson(const DeadlockGroup& group);
/// All but its title and its diff.
void printFixDetails(const Fix& fix);
/// Adds `"format": 1`, and prints the object on one line.
void printJson(const Json& fields);

void printLoggingAdvice(Dialect dialect);
void printDeadlock(const Deadlock& deadlock, const Catalog& catalog);
/// Prints a paragraph, wrapped and indented.
void printParagraph(std::string_view text, std::size_t indent);

} // namespace lockscope::app
