#include "native/ising/semantics/dense.hpp"

#include <bit>
#include <vector>

#include "native/ising/cpu/passes.hpp"

namespace warpsheet::ising {
namespace {

// The local fields of a group's 32 reads. A row is unpacked once for all the reads that add it.
template <class Field>
class LocalFields {
 public:
  LocalFields(const Ensemble& ensemble, const Group& group)
      : problem_(group.problem),
        row_(denseColumns(ensemble.spinCount)),
        fields_(reinterpret_cast<Field*>(ensemble.localFields) + group.firstRead * row_.size()) {}

  Field* of(int lane) const { return fields_ + lane * row_.size(); }

  void addRow(uint32_t spin, uint32_t lanes, uint32_t ups, Field times) {
    unpack(spin, times);
    const Field* row = row_.data();
    const size_t columns = row_.size();
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      Field* fields = of(lane);
      if ((ups >> lane & 1) != 0) {
        for (size_t i = 0; i < columns; ++i) fields[i] += row[i];
      } else {
        for (size_t i = 0; i < columns; ++i) fields[i] -= row[i];
      }
    }
  }

 private:
  void unpack(uint32_t spin, Field times) {
    Field* row = row_.data();
    const size_t columns = row_.size();
    const uint8_t* packed = problem_.couplings + spin * columns * bitsOf(problem_.precision) / 8;
    if (problem_.precision == Precision::Binary) {
      for (size_t first = 0; first < columns; first += 16) {
        const uint32_t word = reinterpret_cast<const uint32_t*>(packed)[first / 16];
        WS_LANES
        for (int i = 0; i < 16; ++i) row[first + i] = times * Problem::signedPart<2>(word, i);
      }
    } else if (problem_.precision == Precision::Int8) {
      for (size_t i = 0; i < columns; ++i) row[i] = times * reinterpret_cast<const int8_t*>(packed)[i];
    } else {
      for (size_t i = 0; i < columns; ++i) row[i] = times * reinterpret_cast<const Field*>(packed)[i];
    }
  }

  Problem problem_;
  std::vector<Field> row_;
  Field* fields_;
};

template <class Action>
void withLocalFields(const Ensemble& ensemble, const Group& group, Action action) {
  if (group.problem.precision == Precision::Float32) return action(LocalFields<float>(ensemble, group));
  action(LocalFields<int32_t>(ensemble, group));
}

}  // namespace

WS_EVERY_VECTOR_WIDTH
void primeDense(const Ensemble& ensemble, const Group& group, Span span) {
  withLocalFields(ensemble, group, [&]<class Field>(LocalFields<Field> fields) {
    for (int lane = 0; span.begin == 0 && lane < kLanes; ++lane)
      for (uint32_t spin = 0; spin < ensemble.spinCount; ++spin)
        fields.of(lane)[spin] = sameBits<Field>(group.problem.sites[spin].field);
    for (uint32_t spin = span.begin; spin < span.end; ++spin) fields.addRow(spin, ~0U, group.spins[spin], 1);
  });
}

WS_EVERY_VECTOR_WIDTH
void sweepDense(const Ensemble& ensemble, const Group& group, std::span<const Step> steps, Span span) {
  withLocalFields(ensemble, group, [&]<class Field>(LocalFields<Field> fields) {
    for (const Step& step : steps) {
      const Dice dice = ensemble.dice(group, step);
      for (uint32_t spin = span.begin; spin < span.end; ++spin) {
        int32_t allowed[kLanes];
        denseAllowances(ensemble.method, dice, group.firstWord, spin, 0, allowed);
        const uint32_t ups = group.spins[spin];
        uint32_t flips = 0;
        for (int lane = 0; lane < kLanes; ++lane)
          flips |= uint32_t{denseFlips((ups >> lane & 1) != 0, fields.of(lane)[spin], allowed[lane])} << lane;
        if (flips != 0) fields.addRow(spin, flips, group.spins[spin] ^= flips, 2);
      }
    }
  });
}

void measureDense(const Ensemble& ensemble, const Group& group, Span span) {
  withLocalFields(ensemble, group, [&]<class Field>(LocalFields<Field> fields) {
    for (int lane = 0; lane < kLanes; ++lane) {
      double total = 0;
      for (uint32_t spin = span.begin; spin < span.end; ++spin)
        total += denseEnergy((group.spins[spin] >> lane & 1) != 0, fields.of(lane)[spin], group.problem.sites[spin]);
      ensemble.energies[group.firstRead + lane] += total;
    }
  });
}

}  // namespace warpsheet::ising
