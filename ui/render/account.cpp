#include "ui/render/account.h"

#include "ui/render/qt_text.h"

#include <QCoreApplication>

namespace lockscope::ui {
namespace {

struct Account {
    Q_DECLARE_TR_FUNCTIONS(Account)
};

} // namespace

std::optional<Diagnosis> diagnosisAt(const Recording& recording, int position)
{
    const bool replay = recording.source == Source::Replay;
    for (int i = position; i >= (replay ? 0 : position); --i)
        if (const int deadlock = recording.moment(i).deadlock; deadlock >= 0)
            return diagnose(recording.deadlocks.at(static_cast<std::size_t>(deadlock)), *recording.catalog,
                            replay ? &recording : nullptr);
    if (replay && (position + 1 < recording.size() || !recording.finished))
        return std::nullopt;
    auto diagnosis = replay ? diagnose(recording) : diagnose(*recording.frame(position), *recording.catalog);
    return diagnosis.title.empty() ? std::nullopt : std::optional(std::move(diagnosis));
}

int momentOfStep(const Recording& recording, int number)
{
    const auto* step = recording.step(number);
    if (!step || step->sentAt < 0)
        return -1;
    const int settled = step->settledAt < 0 ? recording.size() - 1 : step->settledAt;
    for (int i = step->sentAt; i < settled; ++i)
        if (recording.moment(i).kind == MomentKind::Deadlock)
            return i;
    return settled;
}

int momentOfDeadlock(const Recording& recording, int deadlock)
{
    const auto found = std::ranges::find(recording.moments, deadlock, &Moment::deadlock);
    return found == recording.moments.end() ? 0 : static_cast<int>(found - recording.moments.begin());
}

int openingMoment(const Recording& recording)
{
    const bool grouped = !recording.groups.empty() && !recording.groups.front().examples.empty();
    return momentOfDeadlock(recording, grouped ? recording.groups.front().examples.front() : 0);
}

QStringList lockColumns()
{
    return {Account::tr("Session"), Account::tr("State"), Account::tr("Mode"), Account::tr("Kind"),
            Account::tr("Table"),   Account::tr("Index"), Account::tr("Step"), Account::tr("Key")};
}

QStringList lockRow(const Lock& lock, const Catalog& catalog)
{
    const auto state = lock.granted ? Account::tr("holds") : lock.paused ? Account::tr("paused") : Account::tr("waits");
    return {oneLine(lock.session),
            lock.inferred ? Account::tr("%1, inferred").arg(state) : state,
            oneLine(lock.mode),
            qs(kindName(lock.kind)),
            oneLine(lock.partition.empty() ? lock.table : fmt::format("{} [{}]", lock.table, lock.partition)),
            oneLine(lock.index),
            lock.step > 0 ? QString::number(lock.step) : QString(),
            lock.onRecord() ? oneLine(keyText(lock.key, fieldsOf(lock, catalog), true)) : QString()};
}

} // namespace lockscope::ui
