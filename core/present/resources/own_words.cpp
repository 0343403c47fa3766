#include "core/present/resources/own_words.h"

#include <QFile>
#include <QXmlStreamReader>

namespace lockscope {

const std::string& ownSentences()
{
    static const std::string all = [] {
        QFile file(":/sentences/lockscope_zh_CN.ts");
        file.open(QIODevice::ReadOnly);
        QString text = "\n";
        QString context;
        for (QXmlStreamReader xml(&file); !xml.atEnd();) {
            if (xml.readNext() != QXmlStreamReader::StartElement)
                continue;
            if (xml.name() == u"name")
                context = xml.readElementText();
            else if (context != "lessons" && (xml.name() == u"source" || xml.name() == u"translation"))
                text += xml.readElementText(QXmlStreamReader::IncludeChildElements) + '\n';
        }
        return text.toStdString();
    }();
    return all;
}

} // namespace lockscope
