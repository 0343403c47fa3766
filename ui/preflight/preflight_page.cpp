#include "ui/preflight/preflight_page.h"

#include "ui/connect/data_source.h"
#include "ui/render/lettering.h"
#include "ui/render/qt_text.h"
#include "ui/render/sql_text.h"
#include "ui/state/open_dialog.h"
#include "ui/views/picture_view.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/style.h"
#include "ui/widgets/text_table.h"

#include <QFileInfo>
#include <QPlainTextEdit>
#include <QSplitter>

namespace lockscope::ui {
namespace {

QString sectionHtml(const QString& caption, const QStringList& lines)
{
    return lines.isEmpty() ? QString()
                           : "<p style='margin:0 0 3px 0; font-weight:600'>" + coloured(caption, theme().muted) +
                                 "</p><p style='margin:0 0 5px 0'>" + lines.join("</p><p style='margin:0 0 5px 0'>") +
                                 "</p><p style='margin:0; font-size:5px'>&nbsp;</p>";
}

/// Advice ends in a colon and its SQL, if it has any.
QString adviceHtml(const std::string& advice)
{
    static const QRegularExpression beforeSql("(?<=: |：)(?=ALTER |CREATE |DROP |UPDATE |DELETE )",
                                              QRegularExpression::CaseInsensitiveOption);
    const auto text = qs(advice);
    const auto at = text.indexOf(beforeSql);
    return at < 0 ? html(advice)
                  : text.left(at).toHtmlEscaped() + "<br>" + codeHtml(sqlHtml(text.mid(at).toStdString(), theme()));
}

} // namespace

PreflightPage::PreflightPage()
    : m_script(named(withRole(new QPlainTextEdit, "input"), "preflightScript")),
      m_source(new DataSource(tr("Run it on a dump, in the sandbox"), tr("Only ask a server for its plan"))),
      m_logButton(makeButton(tr("Add a query log…"), this,
                             [this] {
                                 m_logs = askForTextFiles(this, tr("Query log"));
                                 m_logButton->setText(
                                     m_logs.empty()
                                         ? tr("Add a query log…")
                                         : withoutMnemonic(QFileInfo(qs(m_logs.front().path)).fileName().left(24)));
                             })),
      m_progress(new ProgressRow), m_headline(named(makeLabel({}, "heading"), "preflightHeadline")),
      m_detail(makeLabel({}, "muted")), m_statements(named(new TextTable, "preflightStatements")), m_map(new QWidget),
      m_sheet(named(new TextPane, "preflightSheet"))
{
    setObjectName("preflightPage");
    auto* banner = withRole(new QFrame, "banner");
    auto* words = makeColumn(banner, 0, 1);
    words->setContentsMargins(14, 7, 12, 7);
    words->addWidget(m_headline);
    words->addWidget(m_detail);

    auto* caption = makeLabel(
        tr("A sample of the index. A block marks each record that another session could not lock."), "caption");
    caption->setContentsMargins(14, 8, 12, 0);
    auto* picture = named(new PictureView(m_range, PictureView::Kind::IndexMap), "preflightMap");
    picture->setAccessibleName(tr("Index map"));
    picture->setFixedHeight(120);
    makeColumn(m_map, 0, 0)->addWidget(caption);
    m_map->layout()->addWidget(picture);
    m_statements->setAccessibleName(tr("Statements"));
    m_statements->setMaximumHeight(150);
    m_sheet->setAccessibleName(tr("What it would do"));
    auto* results = withRole(new QFrame, "panel");
    auto* stack = makeColumn(results, 0, 0);
    stack->addWidget(m_statements);
    stack->addWidget(m_map);
    stack->addWidget(m_sheet, 1);

    auto* splitter = new QSplitter;
    splitter->addWidget(makeForm());
    splitter->addWidget(results);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({340, 1000});
    auto* column = makeColumn(this, 0, 0);
    column->addWidget(banner);
    column->addWidget(splitter, 1);
    setFocusProxy(m_script);

    connect(m_statements, &TextTable::rowPicked, this,
            [this](int row) { showStatement(static_cast<std::size_t>(row)); });
    connect(m_progress, &ProgressRow::cancelled, &m_job, &Job::cancel);
    connect(&m_job, &Job::ended, m_progress, &QWidget::hide);
    connect(&m_job, &Job::failed, this, &PreflightPage::failed);
    present({});
}

QWidget* PreflightPage::makeForm()
{
    m_script->setFont(codeFont(12));
    m_script->setTabChangesFocus(true);
    m_script->setAccessibleName(tr("An UPDATE, a DELETE or a migration"));
    m_script->setPlaceholderText("DELETE FROM orders WHERE …");
    m_logButton->setToolTip(tr("To see which of the application's transactions would wait"));
    auto* form = new QWidget;
    auto* column = makeColumn(form, 12, 8);
    column->addWidget(makeLabel(m_script->accessibleName(), "caption"));
    column->addWidget(m_script, 1);
    column->addWidget(m_source);
    column->addLayout(makeRow({m_logButton, nullptr,
                               named(makeButton(
                                         tr("Check"), this, [this] { check(); }, "primary"),
                                     "checkStatement")}));
    column->addWidget(m_progress);
    return form;
}

void PreflightPage::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange)
        showStatement(m_shown);
}

void PreflightPage::check()
{
    const preflight::Question question{.script = m_script->toPlainText().toStdString(),
                                       .server = m_source->server(),
                                       .database = m_source->database(),
                                       .logs = m_logs,
                                       .drawsRanges = true};
    if (question.server ? question.database.empty() : !m_source->dump()) {
        Q_EMIT failed(tr("Name a dump, or a server and its database."));
        return;
    }
    present({});
    m_progress->report(question.server ? tr("Asking for the plan…") : tr("Loading the dump, and running it there…"));
    m_job.start([this, question, file = m_source->dump()](const Job::Context& job) {
        const auto dump = file ? std::optional(Dump::read(*file, job.stop())) : std::nullopt;
        auto asked = question;
        asked.dump = dump ? &*dump : nullptr;
        asked.stop = job.stop();
        job.deliver([this, answer = preflight::check(asked)] { present(answer); });
    });
}

void PreflightPage::present(preflight::Answer answer)
{
    m_answer = std::move(answer);
    const auto& all = m_answer.statements;
    m_statements->present({tr("Statement"), tr("What it does")}, static_cast<int>(all.size()), [all](int row) {
        const auto& each = all.at(static_cast<std::size_t>(row));
        return TextTable::Line{.cells = {oneLine(each.sql, 60), oneLine(each.headline())},
                               .bold = each.blocksWrites == true};
    });
    m_statements->setVisible(all.size() > 1);
    const auto* worst = findIf(all, [](const preflight::Forecast& each) { return each.blocksWrites == true; });
    showStatement(worst ? static_cast<std::size_t>(worst - all.data()) : 0);
}

void PreflightPage::showStatement(std::size_t position)
{
    m_shown = position;
    const auto* forecast = position < m_answer.statements.size() ? &m_answer.statements[position] : nullptr;
    m_headline->setText(forecast ? oneLine(forecast->headline()) : tr("What would this statement lock?"));
    m_detail->setText(forecast ? tr("On %1. Nothing was run on your server.").arg(qs(m_answer.server))
                               : tr("LockScope never runs it on your server."));
    m_map->setVisible(forecast && forecast->range);
    if (!forecast)
        return m_sheet->present({});
    if (forecast->range) {
        Recording range{.source = Source::Report, .catalog = std::make_shared<const Catalog>(m_answer.catalog)};
        range.append({.kind = MomentKind::Waits}, *forecast->range);
        m_range.open(range);
    }
    const auto listOf = [](const auto& items, const auto& convert) {
        const auto lines = mapped(items, convert);
        return QStringList(lines.begin(), lines.end());
    };
    auto waiting = listOf(forecast->blocks, [](const trace::Template& each) {
        return QString("%1 × ").arg(each.count) + codeHtml(sqlHtml(elide(join(each.statements, "; "), 300), theme()));
    });
    if (waiting.isEmpty() && forecast->unknown.empty())
        waiting << (m_logs.empty() ? tr("Add a query log to see.") : tr("None of those that were tried from the log."));
    m_sheet->present(
        sectionHtml(tr("Statement"), {codeHtml(sqlHtml(elide(forecast->sql, 2000), theme()))}) +
        sectionHtml(tr("A safer form"), listOf(forecast->advice, adviceHtml)) +
        sectionHtml(tr("Transactions of the application that would wait"), waiting) +
        sectionHtml(tr("What is unknown"), listOf(forecast->unknown, html) + listOf(m_answer.warnings, html)));
}

} // namespace lockscope::ui
