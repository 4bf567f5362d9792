target_sources(warpsheet PRIVATE native/binding/verifier.cpp native/verifier/verifier.cpp)
