#pragma once

#include "core/advice/diagnosis.h"

#include <QStringList>

/// The words that go with a picture, in the window and in the exports alike.
namespace lockscope::ui {

/// The cause of what one moment shows. In a replay, nothing is told before it has happened.
std::optional<Diagnosis> diagnosisAt(const Recording& recording, int position);

/// The moment that shows a step best: its deadlock, or else the settled state after it. -1 when it was not sent.
int momentOfStep(const Recording& recording, int number);

int momentOfDeadlock(const Recording& recording, int deadlock);
/// Where to open a recording: at a deadlock of its largest group, or at its first deadlock, or at its start.
int openingMoment(const Recording& recording);

QStringList lockColumns();
QStringList lockRow(const Lock& lock, const Catalog& catalog);

} // namespace lockscope::ui
