#include "app/junit.h"

#include "core/base/platform/files.h"

#include <QXmlStreamWriter>

namespace lockscope::app {
namespace {

/// XML has no way to write most control characters.
QString xmlText(std::string text)
{
    std::ranges::replace_if(
        text, [](char c) { return isAscii(c) && c < ' ' && c != '\n' && c != '\t'; }, '?');
    return QString::fromStdString(text);
}

} // namespace

void writeJUnit(const std::string& path, const std::vector<TestResult>& results)
{
    QByteArray content;
    QXmlStreamWriter xml(&content);
    const auto count = [&](std::string TestResult::*field) {
        return QString::number(
            std::ranges::count_if(results, [&](const TestResult& each) { return !(each.*field).empty(); }));
    };

    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", "lockscope");
    xml.writeAttribute("tests", QString::number(results.size()));
    xml.writeAttribute("failures", count(&TestResult::failure));
    xml.writeAttribute("errors", count(&TestResult::error));
    for (const auto& result : results) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "lockscope");
        xml.writeAttribute("name", xmlText(result.name));
        xml.writeAttribute("time", QString::number(result.seconds, 'f', 3));
        const auto& text = !result.error.empty()     ? result.error
                           : !result.failure.empty() ? result.failure
                                                     : result.doubt;
        if (!text.empty()) {
            xml.writeStartElement(!result.error.empty() ? "error" : !result.failure.empty() ? "failure" : "skipped");
            xml.writeAttribute("message", xmlText(text.substr(0, text.find('\n'))));
            xml.writeCharacters(xmlText(text));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    platform::writeFile(path, content.toStdString(), platform::Readers::Everyone);
}

} // namespace lockscope::app
