#include "ui/fix/question_dialog.h"

#include "core/case/casefile/answers.h"
#include "ui/render/lettering.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/parts.h"

#include <QPlainTextEdit>

namespace lockscope::ui {

QuestionDialog::QuestionDialog(const Finding& finding, const Deadlock& deadlock, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("What does your code do?"));
    auto* list = new QWidget;
    auto* candidates = makeScrollingColumn(list, tr("Explanations"), 0, 6);
    candidates->addWidget(makeCandidate(finding.report.diagnosis.title, finding.scenario, 1));
    for (const auto& other : finding.others)
        candidates->addWidget(makeCandidate(other.cause.title, other.scenario, candidates->count() + 1));
    candidates->addStretch(1);

    auto* boxes = new QHBoxLayout;
    std::vector<QPlainTextEdit*> texts;
    for (const auto& member : deadlock.transactions) {
        const auto caption = tr("T%1, before: %2").arg(texts.size() + 1).arg(oneLine(member.sql, 60));
        auto* text =
            texts.emplace_back(named(withRole(new QPlainTextEdit, "input"), QString("before%1").arg(texts.size() + 1)));
        text->setFont(codeFont(12));
        text->setAccessibleName(caption);
        text->setTabChangesFocus(true);
        text->setFixedHeight(84);
        text->setPlaceholderText(tr("With the values of the report. Type BEGIN if it sends nothing before."));
        auto* box = new QVBoxLayout;
        box->addWidget(makeLabel(caption, "caption"));
        box->addWidget(text);
        boxes->addLayout(box, 1);
    }
    auto* test = named(makeButton(
                           tr("Test the fixes on these"), this,
                           [this, deadlock, texts] {
                               auto answered = deadlock;
                               for (std::size_t i = 0; i < texts.size(); ++i)
                                   if (const auto script = texts[i]->toPlainText().trimmed(); !script.isEmpty())
                                       answered = withEarlierStatements(std::move(answered), i, script.toStdString());
                               accept();
                               Q_EMIT pasted(answered);
                           },
                           "primary"),
                       "accept");
    test->setEnabled(false);
    for (auto* text : texts)
        connect(text, &QPlainTextEdit::textChanged, this, [test, texts] {
            test->setEnabled(std::ranges::any_of(texts, [](const auto* each) { return !each->document()->isEmpty(); }));
        });

    auto* column = makeColumn(this, 16, 8);
    column->addWidget(makeLabel(printable(questionOf(finding)), "heading"));
    column->addWidget(makeLabel(tr("A report shows only the last statement of each transaction. Each of these gave "
                                   "your report on a test server. The likeliest comes first."),
                                "muted"));
    column->addWidget(list, 1);
    column->addWidget(makeLabel(tr("Or paste what your code sends"), "strong"));
    column->addLayout(boxes);
    column->addLayout(makeRow({nullptr, makeButton(tr("Cancel"), this, [this] { reject(); }), test}));
    resize(980, 620);
}

QWidget* QuestionDialog::makeCandidate(const std::string& title, const Scenario& scenario, int number)
{
    const auto button = [&](const QString& name, const QString& text, void (QuestionDialog::*chosen)(const Scenario&)) {
        return named(makeButton(text, this,
                                [this, scenario, chosen] {
                                    accept();
                                    Q_EMIT(this->*chosen)(scenario);
                                }),
                     name + QString::number(number));
    };
    auto* card = withRole(new QFrame, "card");
    auto* column = makeColumn(card, 10, 3);
    column->addLayout(makeRow({makeLabel(oneLine(title), "strong"),
                               button("replayExplanation", tr("Replay"), &QuestionDialog::replayWanted),
                               button("pickExplanation", tr("My code does this"), &QuestionDialog::picked)}));
    for (const auto& statement : guessedStatements(scenario)) {
        auto* line = makeLabel(oneLine(statement, 250));
        line->setFont(codeFont(12));
        column->addWidget(line);
    }
    return card;
}

} // namespace lockscope::ui
