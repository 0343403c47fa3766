#include "app/command.h"

#include "core/base/model/error.h"
#include "core/base/platform/files.h"
#include "core/base/store/recording_file.h"

#include <cmath>
#include <cstdio>

namespace lockscope::app {
namespace {

int& printingError()
{
    static int code = 0;
    return code;
}

void flushOutput()
{
    if (std::fflush(stdout) != 0)
        printingError() = errno;
}

bool sameFile(const std::string& a, const std::string& b)
{
    namespace fs = std::filesystem;
    std::error_code ignored;
    const auto resolved = [&](const std::string& path) {
        return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
    };
    return !fs::is_other(a, ignored) && (fs::equivalent(a, b, ignored) || resolved(a) == resolved(b));
}

void writeLine(std::FILE* stream, std::string_view line)
{
    auto text = repairUtf8(line);
    std::ranges::replace_if(
        text, [](char c) { return isAscii(c) && (c < ' ' || c == '\x7F') && c != '\n' && c != '\t'; }, '?');
    text += '\n';
    if (std::fwrite(text.data(), 1, text.size(), stream) != text.size() && stream == stdout)
        printingError() = errno;
}

} // namespace

double Invocation::number(const std::string& name, double otherwise) const
{
    if (!has(name))
        return otherwise;
    constexpr double largest = 1e9;
    const auto parsed = toNumber<double>(value(name));
    if (parsed && *parsed > 0 && *parsed <= largest)
        return *parsed;
    throw Error(say("--{} needs a positive number, not '{}'.", name, value(name)));
}

std::chrono::seconds Invocation::seconds(const std::string& name, std::chrono::seconds otherwise) const
{
    return std::chrono::seconds(static_cast<long>(std::ceil(number(name, static_cast<double>(otherwise.count())))));
}

Option jsonOption()
{
    return {"--json", "Print JSON", Option::Takes::Nothing};
}

void requireSafeOutputs(const Command& command, const Invocation& invocation)
{
    auto inputs = invocation.files;
    for (const auto* name : {"schema", "log", "try", "defaults-file", "defaults-extra-file", "error-log"})
        std::ranges::copy(invocation.values(name), std::back_inserter(inputs));
    Strings outputs;
    for (const auto* name : {"output", "junit", "scenario", "sarif", "write-baseline", "write-log"}) {
        const auto path = invocation.value(name);
        if (path.empty() || (command.outputIsFolder && sameName(name, "output")))
            continue;
        const auto same = std::bind_front(sameFile, path);
        const bool isBaseline = invocation.has("baseline") && same(invocation.value("baseline"));
        if (findIf(inputs, same) || (isBaseline && !sameName(name, "write-baseline")))
            throw Error(say("{} is an input, and would be overwritten. Choose another name for --{}.", path, name));
        if (findIf(outputs, same))
            throw Error(say("{} is named for two outputs. They need different files.", path));
        // A recording is replaced even if it is read-only, and its writer makes its own checks.
        if (!isRecordingFile(path))
            platform::requireWritable(path);
        outputs.push_back(path);
    }
}

void requireFolder(const std::string& folder)
{
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error)
        throw Error(say("Cannot make the folder {}: {}.", folder, error.message()));
    platform::requireWritable(folder + "/finding.sql");
}

void finishPrinting()
{
    flushOutput();
    if (printingError() != 0 && printingError() != EPIPE)
        throw Error(
            say("Cannot write {}: {}.", say("standard output"), std::generic_category().message(printingError())));
}

void print(std::string_view line)
{
    writeLine(stdout, line);
}

void report(std::string_view line)
{
    flushOutput();
    writeLine(stderr, line);
}

} // namespace lockscope::app
