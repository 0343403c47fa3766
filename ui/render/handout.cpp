#include "ui/render/handout.h"

#include "core/base/model/error.h"
#include "core/base/platform/files.h"
#include "core/present/outline/readable_sql.h"
#include "core/sql/statement.h"
#include "ui/render/account.h"
#include "ui/render/qt_text.h"
#include "ui/render/sheet.h"
#include "ui/render/sql_text.h"
#include "ui/render/web_page.h"

namespace lockscope::ui {
namespace {

constexpr int mostSlides = 1000;

QString paragraphsHtml(const QStringList& texts)
{
    QString markup;
    for (const auto& text : texts)
        markup += "<p>" + text.simplified().toHtmlEscaped() + "</p>";
    return markup;
}

QString statementHtml(const StepRecord& step)
{
    return "<b>" + html(step.session) + ":</b> " +
           (step.isResume() ? "resume" : sqlHtml(elide(shortSql(step.sql), 300), lightTheme()));
}

/// The lanes of a whole replay would give its end away.
Recording asFarAs(const std::shared_ptr<const Recording>& replay, int position)
{
    auto sofar = *replay;
    sofar.moments.resize(static_cast<std::size_t>(position) + 1);
    sofar.frames.resize(sofar.moments.size());
    sofar.finished = position + 1 == replay->size();
    sofar.preview = replay;
    return sofar;
}

QString picturesHtml(const Recording& sofar, int position)
{
    const auto frame = sofar.frame(position);
    const bool hasRecords = std::ranges::any_of(frame->locks, &Lock::onRecord);
    const bool aboveRows = std::ranges::any_of(frame->waits, [&](const Wait& wait) {
        return frame->lock(wait.request) && !frame->lock(wait.request)->onRecord();
    });
    QString markup;
    for (const auto& parts :
         {Sheet::Parts{.words = false, .graph = false, .indexMap = false},
          {.words = false, .lanes = false, .graph = aboveRows || !hasRecords, .indexMap = !aboveRows}})
        markup +=
            "<figure>" +
            Sheet(sofar, position, parts).inlineSvg().replace("<svg ", "<svg preserveAspectRatio=\"xMidYMin meet\" ") +
            "</figure>";
    return "<div class=\"pictures\">" + markup + "</div>";
}

/// The step that is sent right after this moment, if it is worth a guess.
const StepRecord* stepToPredict(const Recording& replay, int position)
{
    const auto* next = findIf(replay.steps, [&](const StepRecord& step) { return step.sentAt == position + 1; });
    const auto statement = sql::analyze(next ? next->sql : "");
    return next && (next->isResume() ||
                    (statement.kind != sql::StatementClass::Transaction && statement.verb != sql::Verb::Set))
               ? next
               : nullptr;
}

QString slideHtml(const std::shared_ptr<const Recording>& replay, int position, int firstSlide)
{
    const auto& moment = replay->moment(position);
    const auto* step = replay->step(moment.step);
    const auto* next = stepToPredict(*replay, position);
    QString content;
    if (moment.kind == MomentKind::Start) {
        content = "<div class=\"title\"><h2>" + html(replay->title) + "</h2>" +
                  paragraphsHtml(lessonText(descriptionOf(*replay), false)) + "</div>";
    } else {
        const auto words = wordsAt(*replay, position, descriptionOf(*replay), diagnosisAt(*replay, position), true);
        content = "<div class=\"words\"><h2>" + words.headline.toHtmlEscaped() + "</h2>" +
                  (step ? "<pre>" + statementHtml(*step) + "</pre>" : QString()) + paragraphsHtml({words.detail}) +
                  "</div>" + picturesHtml(asFarAs(replay, position), position);
    }
    QString question;
    if (next)
        question =
            QString("<b>%1</b><code>").arg(html(say("What will this do?"))) + statementHtml(*next) +
            QString(
                R"(</code><button value="runs">1 %1</button><button value="waits">2 %2</button><button value="deadlocks">3 %3</button>)")
                .arg(html(say("It runs")), html(say("It waits")), html(say("Deadlock")));
    const auto* const fate = !next                                        ? ""
                             : replay->moment(position + 1).deadlock >= 0 ? "deadlocks"
                             : next->blocked                              ? "waits"
                                                                          : "runs";
    return QString(R"(<section data-first="%1" data-fate="%2">)").arg(firstSlide).arg(fate) + content +
           "<div class=\"question\">" + question + "</div></section>\n";
}

} // namespace

QString playerMarkup(const std::vector<Recording>& replays, const std::stop_token& stop)
{
    QString choices;
    QString slides;
    int first = 0;
    for (const auto& each : replays) {
        if (first + each.size() > mostSlides)
            throw Error(say("A handout can have {} slides at most, one for each step.", mostSlides));
        const auto replay = std::make_shared<const Recording>(each);
        choices += QString("<option value=\"%1\">").arg(first) + html(elide(replay->title, 90)) + "</option>";
        for (int position = 0; position < replay->size(); ++position) {
            throwIfStopped(stop);
            slides += slideHtml(replay, position, first);
        }
        first += replay->size();
    }
    return QString(R"(<div class="player" tabindex="0"><nav><select aria-label="%1">)").arg(html(say("Lesson"))) +
           choices +
           QString(
               R"(</select><span class="verdict" role="status" data-right="%1" data-wrong="%2" hidden></span><span class="place"></span><button data-move="-1">← %3</button><button data-move="1">%4 →</button></nav>)")
               .arg(html(say("✓ Right")), html(say("✗ Wrong")), html(say("Back")), html(say("Next"))) +
           slides + "</div>\n";
}

void requireHandoutFormat(const std::string& path)
{
    if (!lower(path).ends_with(".html"))
        throw Error(say("{}: a handout's name must end in .html.", path));
}

void exportHandout(const std::string& title, const std::vector<Recording>& replays, const std::string& path,
                   const std::stop_token& stop)
{
    requireHandoutFormat(path);
    platform::writeFile(path, webPage(oneLine(title), playerMarkup(replays, stop), PageKind::Handout).toStdString(),
                        platform::readersOf(std::ranges::all_of(replays, &Recording::masked)));
}

} // namespace lockscope::ui
