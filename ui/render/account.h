#pragma once

#include "core/case/casefile/finding.h"
#include "core/fix/advice/diagnosis.h"

#include <QStringList>

/// The words that go with a picture, in the window and in the exports alike.
namespace lockscope::ui {

/// The cause of what one moment shows. In a replay, nothing is told before it has happened.
std::optional<Diagnosis> diagnosisAt(const Recording& recording, int position);

/// The first two sentences of the explanation, or only the first if they would be longer than `characters`.
std::string causeInBrief(const Diagnosis& diagnosis, std::size_t characters = 600);
/// Such as `2026-03-01 10:00:02 to 11:30:41`; empty when the source gives no times.
std::string whenSeen(const DeadlockGroup& group);
/// The paragraphs of a scenario's description, with their leads translated. A lesson's takeaway waits for its end.
QStringList lessonText(const std::string& description, bool atEnd);

/// The comments above the setup of a replay's scenario.
std::string descriptionOf(const Recording& replay);

/// What has just happened, and why.
struct MomentWords {
    QString headline;
    QString detail; ///< Two lines at most.
};
/// With `prefersNotes`, a step's own note comes before the explanation of its cause.
MomentWords wordsAt(const Recording& recording, int position, const std::string& description,
                    const std::optional<Diagnosis>& cause, bool prefersNotes);

/// The moment that shows a step best: its deadlock, or else the settled state after it. -1 when it was not sent.
int momentOfStep(const Recording& recording, int number);

int momentOfDeadlock(const Recording& recording, int deadlock);
/// Where to open a recording: at a deadlock of its largest group, or at its first deadlock, or at its start.
int openingMoment(const Recording& recording);

QString verdictLabel(Verdict verdict);
/// Why the verdict can be believed: what the search covered, how the races went, and what is guessed.
/// Advice has no finding.
Strings evidenceOf(const Fix& fix, const Finding* finding);
std::string frameworkCaption(const FrameworkAdvice& advice);

QStringList lockColumns();
QStringList lockRow(const Lock& lock, const Catalog& catalog);

} // namespace lockscope::ui
