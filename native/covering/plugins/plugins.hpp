#pragma once

#include <stdexcept>
#include <string>

#include "native/covering/plugins/warpsheet_cover.h"

namespace warpsheet::covering {

// A fault in a cell or its plugin, in one sentence for the user.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Null if no metric of that name is shipped.
const ws_cover_plugin* builtInPlugin(const std::string& name);

// The table of a shipped metric, or of the shared library at a path, which then stays loaded.
ws_cover_plugin findPlugin(const std::string& nameOrPath);

}  // namespace warpsheet::covering
