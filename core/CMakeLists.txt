# Each layer uses only layers that stand before it.
foreach(layer model sql report scenario store server connect replay explore capture advice verify reproduce load graph)
  add_subdirectory(${layer})
endforeach()
