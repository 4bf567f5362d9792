#include "native/covering/plugins/plugins.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "native/device/host.hpp"

namespace warpsheet::covering {
namespace {

const ws_cover_plugin* loadPlugin(const std::string& path) {
  std::string failure;
  void* entry = device::librarySymbol(path, "warpsheet_cover_plugin", failure);
  if (entry == nullptr) throw Refusal("The plugin cannot be loaded: " + failure + ".");
  return reinterpret_cast<decltype(&warpsheet_cover_plugin)>(entry)();
}

}  // namespace

ws_cover_plugin findPlugin(const std::string& nameOrPath) {
  const bool isPath = nameOrPath.find('/') != std::string::npos;
  const ws_cover_plugin* offered = isPath ? loadPlugin(nameOrPath) : builtInPlugin(nameOrPath);
  if (offered == nullptr) throw Refusal("There is no metric in " + nameOrPath + ".");
  if (offered->abi != WS_COVER_ABI) {
    throw Refusal("The plugin " + nameOrPath + " was built for version " + std::to_string(offered->abi) +
                  " of the interface, and this is version " + std::to_string(WS_COVER_ABI) + ".");
  }
  ws_cover_plugin plugin{};
  const size_t known = std::min<size_t>(offered->size, sizeof plugin);
  std::memcpy(&plugin, offered, known - known % alignof(ws_cover_plugin));
  if (plugin.init == nullptr || plugin.bands == nullptr) {
    throw Refusal("The plugin " + nameOrPath + " must supply both init and bands.");
  }
  return plugin;
}

}  // namespace warpsheet::covering
