target_sources(warpsheet PRIVATE
  native/binding/covering_crew.cpp
  native/covering/search/bit_choice.cpp
  native/covering/search/bit_rows.cpp
  native/covering/search/exhaustive.cpp
  native/covering/search/list_choice.cpp
  native/covering/search/quotient.cpp
  native/covering/search/reduced.cpp
  native/covering/search/slides.cpp
  native/covering/search/translations.cpp
  native/covering/search/trial.cpp)
