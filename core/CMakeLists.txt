# Each layer uses only layers that stand before it.
foreach(layer model platform sql report trace scenario store server schema builder connect replay explore capture advice verify masking resources incidents reproduce compare scan graph outline casefile)
  add_subdirectory(${layer})
endforeach()
