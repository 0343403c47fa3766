#pragma once

#include "core/base/model/text.h"

#include <QStringList>

namespace lockscope::ui {

inline QString qs(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Users' text with its control characters, which XML cannot hold and fonts cannot show, made visible.
QString printable(std::string_view text);
/// The start of users' text, on one line.
QString oneLine(std::string_view text, std::size_t characters = 400);
/// Users' text for a place that reads HTML.
QString html(std::string_view text);
/// Cells between tabs, none of which a spreadsheet takes for a formula or for more than one cell.
QString spreadsheetRow(QStringList cells);
/// A tool tip that shows the text as it is, wrapped.
QString plainTip(std::string_view text);

} // namespace lockscope::ui
