#include "ui/views/statement_pane.h"

#include "ui/render/sql_text.h"

namespace lockscope::ui {

StatementPane::StatementPane(Document& document) : m_document(document)
{
    setPlaceholderText(tr("Click a statement to see all of it."));
    document.follow(this, Document::Position | Document::Picked | Document::Colours, [this] { present(content()); });
}

QString StatementPane::describe(const std::string& session, const std::string& sql) const
{
    constexpr std::size_t longestShown = 50'000;
    if (sql.empty())
        return {};
    return "<p style='margin:0'>" +
           coloured("<b>" + html(session) + "</b>", theme().session(m_document.slot(session))) +
           "</p><p style='margin:2px 0 10px 0'>" +
           codeHtml(sqlHtml(formattedSql(elide(sql, longestShown)), theme()), 13) + "</p>";
}

QString StatementPane::content() const
{
    constexpr std::size_t mostSessions = 10;
    const auto& selection = m_document.selection();
    if (selection.kind == Selection::Kind::Statement)
        return describe(selection.session, selection.id);
    const bool picked = !selection.session.empty();
    const auto* step = m_document.recording().step(picked ? selection.step : m_document.moment().step);
    if (step && !step->isResume())
        return describe(step->session, step->sql);
    const auto& sessions = m_document.frame().sessions;
    QString all;
    for (std::size_t i = 0; i < sessions.size(); ++i)
        if (picked ? sessions[i].name == selection.session : i < mostSessions)
            all += describe(sessions[i].name, sessions[i].sql);
    return all;
}

} // namespace lockscope::ui
