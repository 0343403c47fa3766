#include "ui/attach/attach_panel.h"

#include "core/base/model/describe.h"
#include "core/search/scan/origin.h"
#include "core/sql/fingerprint.h"
#include "ui/render/lettering.h"
#include "ui/render/qt_text.h"
#include "ui/render/sql_text.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/style.h"
#include "ui/widgets/text_table.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QLineEdit>
#include <QListWidget>

namespace lockscope::ui {
namespace {

QString resultOf(const attach::Seen& seen)
{
    if (!seen.answer)
        return seen.held ? AttachPanel::tr("held") : AttachPanel::tr("no answer yet");
    const auto& answer = *seen.answer;
    auto text = describeResult({.sql = seen.sql,
                                .status = StepStatus::Done,
                                .error = answer.error,
                                .errorMessage = answer.message,
                                .affected = answer.affected,
                                .result = answer.rows});
    if (answer.rows && !answer.rows->rows.empty())
        text +=
            ": " +
            join(mapped(answer.rows->rows.front(), [](const Value& value) { return value.value_or("NULL"); }), ", ");
    return oneLine(text, 40);
}

} // namespace

AttachPanel::AttachPanel()
    : m_state(named(new Chip, "attachState")), m_url(named(new QLineEdit, "attachUrl")),
      m_everywhere(named(new QCheckBox(tr("Every statement")), "holdAll")),
      m_atStart(named(new QCheckBox(tr("A transaction's start")), "breakAtStart")),
      m_atCommit(named(new QCheckBox(tr("A commit")), "breakAtCommit")),
      m_tables(named(new QLineEdit, "breakAtTables")), m_templateCount(makeLabel({}, "hint")),
      m_held(named(new QListWidget, "heldStatements")), m_buttons(new QWidget),
      m_traffic(named(new TextTable, "traffic"))
{
    setObjectName("attachPanel");
    m_url->setReadOnly(true);
    m_url->setAccessibleName(tr("Point the application here"));
    m_tables->setPlaceholderText(tr("Tables, with commas between"));
    m_tables->setAccessibleName(m_tables->placeholderText());
    m_held->setAccessibleName(tr("Held statements"));
    m_held->setWordWrap(true);
    m_held->setFont(codeFont(11));
    m_held->setMinimumHeight(40);
    m_held->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_traffic->setAccessibleName(tr("Statements"));
    m_traffic->setPlaceholder(tr("The application has sent nothing yet."));
    m_buttons->setLayout(
        makeRow({named(makeButton(tr("Clear"), this, [this] { m_live.ask(&attach::Stepper::clear); }), "clearAttach"),
                 named(makeButton(tr("Detach"), this, [this] { m_live.stop(); }), "detach")}));
    m_buttons->layout()->setContentsMargins({});

    auto* column = makeColumn(this, 8, 4);
    column->addLayout(makeRow({m_state, nullptr, m_buttons}));
    column->addLayout(
        makeRow({m_url, makeButton(tr("Copy"), this, [this] { QApplication::clipboard()->setText(m_url->text()); })}));
    column->addWidget(makeLabel(tr("Hold a session at"), "caption"));
    column->addLayout(makeRow({m_everywhere, m_atStart, m_atCommit, nullptr}));
    column->addWidget(m_tables);
    column->addWidget(m_templateCount);
    column->addWidget(makeLabel(tr("Held. F10 sends the picked one, F5 lets all go on"), "caption"));
    column->addWidget(m_held, 1);

    for (auto* box : {m_everywhere, m_atStart, m_atCommit})
        connect(box, &QCheckBox::toggled, this, &AttachPanel::sendBreakpoints);
    connect(m_tables, &QLineEdit::editingFinished, this, &AttachPanel::sendBreakpoints);
    connect(m_held, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0)
            m_picked = m_live.status().held.at(static_cast<std::size_t>(row)).second.connection;
    });
    connect(m_held, &QListWidget::doubleClicked, this, &AttachPanel::step);
    connect(m_traffic, &TextTable::doubleClicked, this,
            [this](const QModelIndex& index) { toggleTemplate(index.row()); });
    connect(&m_live, &LiveAttach::changed, this, &AttachPanel::refresh);
}

QWidget* AttachPanel::traffic() const
{
    return m_traffic;
}

void AttachPanel::start(const AttachInput& input)
{
    m_live.start(input.options, input.dump);
    sendBreakpoints();
}

void AttachPanel::sendBreakpoints()
{
    static const QRegularExpression separator(R"([,\s`]+)");
    const attach::Breakpoints breakpoints{
        m_everywhere->isChecked(), m_atStart->isChecked(), m_atCommit->isChecked(),
        mapped(m_tables->text().split(separator, Qt::SkipEmptyParts), &QString::toStdString), m_templates};
    m_live.ask([breakpoints](attach::Stepper& stepper) { stepper.setBreakpoints(breakpoints); });
    m_templateCount->setText(m_templates.empty()
                                 ? tr("Or double-click a line under Statements, to hold all like it.")
                                 : tr("Also the statements marked ● under Statements: %1").arg(m_templates.size()));
}

void AttachPanel::toggleTemplate(int row)
{
    const auto& seen = m_live.status().seen;
    const auto shape = sql::fingerprint(seen.at(seen.size() - 1 - static_cast<std::size_t>(row)).sql);
    if (std::erase(m_templates, shape) == 0)
        m_templates.push_back(shape);
    sendBreakpoints();
    showTraffic();
}

void AttachPanel::step()
{
    const int row = m_held->currentRow();
    if (row < 0)
        return;
    m_picked = m_live.status().held.at(static_cast<std::size_t>(row)).second.connection;
    m_live.ask([connection = m_picked](attach::Stepper& stepper) { stepper.step(connection); });
}

void AttachPanel::resume()
{
    m_everywhere->setChecked(false);
    m_live.ask(&attach::Stepper::resume);
}

void AttachPanel::refresh()
{
    const auto& status = m_live.status();
    const bool open = m_live.running() && !status.url.empty();
    m_state->set(open               ? tr("● Attached")
                 : m_live.running() ? tr("Starting…")
                                    : tr("Detached"),
                 open ? Tone::Good : Tone::Neutral);
    m_buttons->setEnabled(m_live.running());
    if (const auto url = open ? qs(status.url) : QString(); url != m_url->text())
        m_url->setText(url);
    const QSignalBlocker quiet(m_held);
    m_held->clear();
    for (const auto& [session, seen] : status.held) {
        m_held->addItem(oneLine(session) + ": " + shortLine(seen.sql).left(200));
        if (seen.connection == m_picked || m_held->count() == 1)
            m_held->setCurrentRow(m_held->count() - 1);
    }
    showTraffic();
}

void AttachPanel::showTraffic()
{
    const auto& all = m_live.status().seen;
    m_traffic->present(
        {tr("Connection"), tr("Result"), tr("Source"), tr("Statement, the newest first")}, static_cast<int>(all.size()),
        [all, marked = m_templates](int row) {
            const auto& seen = all.at(all.size() - 1 - static_cast<std::size_t>(row));
            return TextTable::Line{
                .cells = {(has(marked, sql::fingerprint(seen.sql)) ? "● " : "") + QString::number(seen.connection),
                          resultOf(seen), oneLine(scan::originOf(seen.sql).text(), 40), oneLine(seen.sql)},
                .accent = seen.answer && seen.answer->error != 0 ? theme().danger : QColor(),
                .bold = seen.held};
        });
}

} // namespace lockscope::ui
