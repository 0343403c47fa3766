# Each layer uses only layers that stand before it.
foreach(layer model platform sql report trace scenario store server connect replay explore capture advice verify load reproduce compare graph)
  add_subdirectory(${layer})
endforeach()
