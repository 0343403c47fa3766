# Each layer uses only layers that stand before it.
foreach(layer
    base/model base/platform base/store
    sql sql/ddl
    input/report input/trace
    scenario
    server
    copy/schema copy/builder
    run/replay run/explore run/compare
    live/connect live/capture
    fix/advice fix/verify fix/preflight
    search/reproduce search/load search/scan search/changes search/attach
    present/resources present/masking present/graph present/outline
    case/incidents case/casefile)
  add_subdirectory(${layer})
endforeach()
