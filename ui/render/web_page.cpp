#include "ui/render/web_page.h"

#include <QCryptographicHash>
#include <QFile>

namespace lockscope::ui {
namespace {

QString pagePart(const QString& name)
{
    QFile file(":/handout/" + name);
    file.open(QIODevice::ReadOnly);
    return QString::fromUtf8(file.readAll());
}

} // namespace

QString webPage(const QString& title, const QString& body, PageKind kind)
{
    const bool plays = kind != PageKind::Document;
    const auto script = plays ? pagePart("player.js") : QString();
    const auto digest = QCryptographicHash::hash(script.toUtf8(), QCryptographicHash::Sha256).toBase64();
    return QString(R"(<!DOCTYPE html>
<html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:%1">
<title>%2</title>
<style>
%3</style></head><body%4>
%5%6</body></html>
)")
        .arg(plays ? "; script-src 'sha256-" + QString::fromLatin1(digest) + "'" : QString(), title.toHtmlEscaped(),
             pagePart("page.css") + (plays ? pagePart("player.css") : QString()),
             kind == PageKind::Handout ? QString(" class=\"handout\"") : QString(), body,
             plays ? "<script>" + script + "</script>\n" : QString());
}

} // namespace lockscope::ui
