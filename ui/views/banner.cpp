#include "ui/views/banner.h"

#include "ui/render/account.h"
#include "ui/render/sql_text.h"
#include "ui/widgets/parts.h"

namespace lockscope::ui {
namespace {

std::pair<QString, Tone> kindOf(const Moment& moment)
{
    switch (moment.kind) {
    case MomentKind::Start: return {Banner::tr("Start"), Tone::Neutral};
    case MomentKind::Step: return {Banner::tr("Step %1").arg(moment.step), Tone::Accent};
    case MomentKind::InsideStep: return {Banner::tr("Inside step %1").arg(moment.step), Tone::Accent};
    case MomentKind::Deadlock: return {Banner::tr("Deadlock"), Tone::Danger};
    case MomentKind::Timeout: return {Banner::tr("Timeout"), Tone::Danger};
    case MomentKind::End: return {Banner::tr("End"), Tone::Neutral};
    case MomentKind::Waits: return {Banner::tr("Waits"), Tone::Warning};
    case MomentKind::Gap: break;
    }
    return {Banner::tr("Not recorded"), Tone::Neutral};
}

} // namespace

Banner::Banner(Document& document, Debugger& debugger)
    : m_document(document), m_debugger(debugger), m_kind(new Chip),
      m_headline(named(makeLabel({}, "heading"), "headline")), m_statement(named(makeLabel(), "presentedStatement")),
      m_detail(named(makeLabel({}, "muted"), "bannerDetail")), m_buttons(new QWidget)
{
    withRole(this, "banner");
    m_buttons->setLayout(makeRow({}));
    m_buttons->layout()->setContentsMargins(0, 0, 0, 0);
    m_statement->setTextFormat(Qt::RichText);
    m_detail->setAlignment(Qt::AlignTop);
    m_headline->setMinimumHeight(30);
    auto* column = makeColumn(this, 0, 1);
    column->setContentsMargins(14, 7, 12, 4);
    column->addLayout(makeRow({m_kind, m_headline, m_buttons}));
    column->addWidget(m_statement);
    column->addWidget(m_detail);
    document.follow(this, Document::Position | Document::Colours, [this] { findCause(); });
    connect(&debugger, &Debugger::stateChanged, this, [this] {
        if (m_document.empty())
            tell({});
    });
    setPresenting(false);
}

void Banner::addButton(QWidget* button)
{
    m_buttons->layout()->addWidget(button);
}

void Banner::setPresenting(bool presenting)
{
    m_headline->setStyleSheet(presenting ? "font-size: 26px" : "");
    m_detail->setStyleSheet(presenting ? "font-size: 20px; color: palette(text)" : "");
    // Room for two lines, so that the picture does not jump from step to step.
    m_detail->setMinimumHeight(presenting ? 52 : 34);
    m_statement->setMinimumHeight(34);
    m_statement->setVisible(presenting);
    m_buttons->setHidden(presenting);
    findCause();
}

void Banner::findCause()
{
    if (m_document.empty()) {
        m_job.cancel();
        return tell({});
    }
    m_job.start([this, recording = m_document.shared(), position = m_document.position()](const Job::Context& job) {
        job.deliver([this, cause = diagnosisAt(*recording, position)] { tell(cause); });
    });
}

void Banner::tell(const std::optional<Diagnosis>& cause)
{
    const auto& recording = m_document.recording();
    const auto& moment = m_document.moment();
    const auto [kind, tone] = kindOf(moment);
    m_kind->set(m_document.empty() ? QString() : kind, tone);
    const auto words =
        m_document.empty()
            ? MomentWords{m_debugger.busy() ? tr("Starting the server and setting up the tables…") : QString()}
            : wordsAt(recording, m_document.position(), m_description, cause, !m_statement->isHidden());
    m_headline->setText(words.headline);
    m_detail->setText(words.detail);
    const auto* step = m_statement->isHidden() ? nullptr : recording.step(moment.step);
    if (!step)
        return m_statement->clear();
    // A resume goes on with the statement that its session has paused in.
    const auto* session = m_document.frame().session(step->session);
    const auto sql = elide(shortSql(step->isResume() && session ? session->sql : step->sql), 240);
    const auto name = coloured("<b>" + html(step->session) + ": </b>", theme().session(m_document.slot(step->session)));
    m_statement->setText(codeHtml(name + sqlHtml(sql, theme()), 22));
}

} // namespace lockscope::ui
