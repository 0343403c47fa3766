#include "ui/fix/fix_sheet.h"

#include "core/present/outline/side_by_side.h"
#include "ui/render/account.h"
#include "ui/render/sql_text.h"
#include "ui/widgets/parts.h"

#include <QCoreApplication>

namespace lockscope::ui {
namespace {

struct FixSheet {
    Q_DECLARE_TR_FUNCTIONS(FixSheet)
};

QString sheetCaption(const QString& text)
{
    return "<p style='margin:0 0 4px 0; font-weight:600'>" + coloured(text.toHtmlEscaped(), theme().muted) + "</p>";
}

QString sheetParagraphs(const Strings& texts)
{
    QString content;
    for (const auto& text : texts)
        content += "<p style='margin:0 0 5px 0; line-height:115%'>" + html(text) + "</p>";
    return content;
}

QString diffCell(const DiffRow::Side& side)
{
    constexpr std::size_t longestShown = 4000;
    const bool moved = side.change == Change::MovedAway || side.change == Change::MovedHere;
    const auto colour = theme().of(moved ? Tone::Accent : side.change == Change::Added ? Tone::Good : Tone::Danger);
    const bool changed = side.change != Change::Same;
    const auto background = changed ? theme().tint(colour, 0.09) : side.text.empty() ? theme().raised : theme().surface;
    const auto* sign = moved ? "↕" : side.change == Change::Added ? "+" : changed ? "−" : "";
    const auto text = elide(side.text, longestShown);
    auto content = codeHtml(changed ? sqlHtml(text, theme(), side.differs, theme().tint(colour, 0.25))
                                    : coloured(html(text), theme().muted));
    if (moved)
        content +=
            "&nbsp; " +
            coloured("<b>" + (side.change == Change::MovedAway ? FixSheet::tr("moves") : FixSheet::tr("moved here")) +
                         "</b>",
                     colour);
    const auto cell = "<td bgcolor='" + background.name() + "' style='padding:3px 4px' ";
    return cell + "width='2%' align='center'>" + coloured(QString("<b>%1</b>").arg(sign), colour) + "</td>" + cell +
           "width='48%'>" + content + "</td>";
}

/// A diff without a scenario is one of templates.
QString diffTable(const std::vector<DiffLine>& diff, bool ofScenario, bool wholeSql)
{
    const auto heading = [](const QString& text) {
        return "<td colspan='2' bgcolor='" + theme().window.name() + "' style='padding:3px 8px; font-weight:600'>" +
               text + "</td>";
    };
    QString content;
    std::optional<std::string> session;
    for (const auto& row : sideBySide(diff, wholeSql)) {
        if (std::exchange(session, row.session) != row.session) {
            const auto name = row.session.empty() ? FixSheet::tr("Schema")
                              : ofScenario        ? FixSheet::tr("Session %1").arg(html(row.session))
                                                  : html(row.session);
            content += "<tr>" + heading(FixSheet::tr("%1, before").arg(name)) +
                       heading(FixSheet::tr("%1, after").arg(name)) + "</tr>";
        }
        content += row.folded == 0 ? "<tr>" + diffCell(row.before) + diffCell(row.after) + "</tr>"
                                   : "<tr><td colspan='4' align='center' style='padding:1px; font-size:12px'>" +
                                         coloured(qs(counted(static_cast<std::size_t>(row.folded),
                                                             "unchanged statement", "unchanged statements")),
                                                  theme().muted) +
                                         "</td></tr>";
    }
    return content.isEmpty() ? content
                             : "<table width='100%' cellspacing='0' style='margin:6px 0'>" + content + "</table>";
}

QString sheetBox(const QString& content, const QColor& background)
{
    return "<td width='50%' bgcolor='" + background.name() + "' style='padding:8px 10px 4px 10px'>" + content + "</td>";
}

} // namespace

QString fixSheet(const Fix& fix, const Strings& evidence, bool wholeSql)
{
    auto duties = fix.duties;
    if (!fix.cost.empty())
        duties.push_back(duties.empty() ? fix.cost : say("Cost: {}", fix.cost));
    const auto tone = passed(fix.verdict) ? Tone::Good : fix.verdict == Verdict::Refuted ? Tone::Danger : Tone::Neutral;
    auto boxes = sheetBox(sheetCaption(FixSheet::tr("Evidence")) + sheetParagraphs(evidence),
                          theme().tint(theme().of(tone), 0.07));
    if (!duties.empty())
        boxes += sheetBox(sheetCaption(fix.duties.empty() ? FixSheet::tr("What it costs")
                                                          : FixSheet::tr("What the application must do")) +
                              sheetParagraphs(duties),
                          fix.duties.empty() ? theme().raised : theme().tint(theme().warning, 0.09));
    // What has to be believed and done stays in sight above a diff of any length.
    auto content = sheetParagraphs({fix.explanation}) + "<table width='100%' cellspacing='4'><tr>" + boxes +
                   "</tr></table>" + diffTable(fix.diff, fix.scenario.has_value(), wholeSql);
    if (fix.inFramework)
        content += "<table width='100%' cellspacing='4'><tr>" +
                   sheetBox(sheetCaption(qs(frameworkCaption(*fix.inFramework))) + "<p style='margin:0 0 5px 0'>" +
                                codeHtml(html(fix.inFramework->code)) + "</p>",
                            theme().raised) +
                   "</tr></table>";
    return content;
}

} // namespace lockscope::ui
