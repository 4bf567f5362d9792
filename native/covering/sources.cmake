target_sources(warpsheet PRIVATE
  native/binding/covering_space.cpp
  native/covering/balls.cpp
  native/covering/plugins/built_in.cpp
  native/covering/plugins/plugins.cpp
  native/covering/space.cpp)
