lockscope_layer(ui_render USES platform graph advice outline casefile Qt6::Gui PRIVATE Qt6::Svg
                PCH <QCoreApplication> <QPainter> <QPainterPath> <algorithm> <functional> <map> <memory> <set> <fmt/core.h>)
