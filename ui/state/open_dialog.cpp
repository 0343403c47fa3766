#include "ui/state/open_dialog.h"

#include <QCoreApplication>
#include <QFileDialog>

namespace lockscope::ui {

InputFiles askForTextFiles(QWidget* parent, const QString& title)
{
    // As filters, since a desktop's own dialog has room for no other choice.
    const QStringList encodings{
        "", "GB18030", "Big5", "Shift_JIS", "EUC-KR", "windows-1252", "windows-1250", "windows-1251", "UTF-16LE"};
    QStringList filters;
    for (const auto& encoding : encodings)
        filters << QCoreApplication::translate("OpenDialog", "Any file, with text in %1 (*)")
                       .arg(encoding.isEmpty() ? "UTF-8" : encoding);
    QString filter;
    const auto paths = QFileDialog::getOpenFileNames(parent, title, {}, filters.join(";;"), &filter);
    return inputFiles(mapped(paths, &QString::toStdString), encodings.value(filters.indexOf(filter)).toStdString());
}

} // namespace lockscope::ui
