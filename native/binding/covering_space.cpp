#include "native/binding/covering_space.hpp"

#include <algorithm>

#include "native/binding/arguments.hpp"
#include "native/covering/ball_size.hpp"

namespace warpsheet::binding {
namespace {

Napi::Value describeSpace(const Napi::CallbackInfo& info) {
  const Napi::Env env = info.Env();
  const covering::Space space = spaceOf(info[0]);
  Napi::Array axes = Napi::Array::New(env);
  for (const covering::Axis& axis : space.axes) {
    const auto alike = std::ranges::find_if(space.axes, [&](const auto& other) { return axis.alike(other); });
    Napi::Object described = Napi::Object::New(env);
    described.Set("size", axis.size);
    described.Set("wraps", axis.wraps);
    described.Set("flat", axis.flat);
    described.Set("kind", static_cast<uint32_t>(alike - space.axes.begin()));
    axes.Set(axes.Length(), described);
  }
  Napi::Object described = Napi::Object::New(env);
  described.Set("axes", axes);
  described.Set("points", static_cast<double>(space.points));
  described.Set("ballSize", static_cast<double>(space.ballSize));
  described.Set("cornerBallSize", static_cast<double>(covering::ballSizeOf(space, covering::Centre::Corner)));
  described.Set("fewestWords", static_cast<double>(space.fewestWords));
  return described;
}

}  // namespace

covering::Space spaceOf(const Napi::Value& cell) {
  const Napi::Object object = objectOf(cell, "cell");
  const Napi::Array axes = arrayOf(object.Get("axes"), "axes");
  const Napi::Value plugin = object.Get("plugin");
  if (!plugin.IsString()) throw Napi::TypeError::New(cell.Env(), "The plugin must be a name or a path.");
  ws_cover_cell described{axes.Length(), {}, 0};
  described.radius = integerIn(object.Get("radius"), 0, INT32_MAX, "radius");
  for (uint32_t axis = 0; axis < std::min<uint32_t>(described.axes, WS_COVER_MAX_AXES); ++axis) {
    described.sizes[axis] = integerIn(axes.Get(axis), 0, INT32_MAX, "size of an axis");
  }
  return withRefusals(cell.Env(), [&] {
    return covering::describe(covering::findPlugin(plugin.As<Napi::String>().Utf8Value()), described);
  });
}

void exportCoveringSpace(Napi::Env env, Napi::Object exports) {
  exports.Set("describeSpace", Napi::Function::New(env, describeSpace));
}

}  // namespace warpsheet::binding
