// Applies a 5 x 5 filter in five ways, and blurs a picture.
#include <cuda_runtime.h>

#include <cstddef>
#include <cstdio>
#include <steps/harness/image.hpp>
#include <steps/problems/convolution.hpp>

#include "blur.cuh"
#include "convolve_columns.cuh"
#include "convolve_constant.cuh"
#include "convolve_naive.cuh"
#include "convolve_tile.cuh"
#include "convolve_vectors.cuh"

using steps::Convolution;

constexpr Convolution::Contract kLimits = {{steps::kMostRows, steps::kMostCols}};

const steps::Variants<Convolution> kVariants = {
    {"naive", steps::convolve_naive, kLimits},
    {"constant weights", steps::convolve_constant, kLimits},
    {"shared tile", steps::convolve_tile, kLimits},
    {"14 outputs per thread", steps::convolve_columns, kLimits},
    {"vectorized", steps::convolve_vectors, kLimits},
};

void blur_picture(const steps::ImageOptions& picture) {
  steps::Image image = picture.load();
  std::printf("\nBlurring a picture of %zu x %zu pixels\n", image.cols, image.rows);
  for (steps::Plane& channel : image.channels) steps::blur(channel, image.rows, image.cols);
  picture.save(image);
}

/// Times the last variant on smaller squares, and on sides that are off by one.
void run_sides(steps::Bench& bench, std::size_t largest) {
  const auto run = [&](std::size_t side) {
    steps::run_variants<Convolution>(bench, "sides", {kVariants.back()}, {{side, side}});
  };
  for (std::size_t side = 256; side < largest; side *= 4) run(side);
  for (const std::size_t side : {largest - 1, largest, largest + 1}) run(side);
}

int main(int argc, char** argv) try {
  steps::Options options(argc, argv, "Applies a 5 x 5 filter in five ways, and blurs a picture.");
  steps::Bench bench(options, "docs/data/17-convolution.csv");
  const std::size_t side = bench.default_side();
  const steps::Shape usual = bench.timed() ? steps::Shape{side, side} : steps::Shape{42, 756};
  const steps::Shape shape = {
      options.number("--rows", "rows of the image", usual.rows, 0, steps::kMostRows),
      options.number("--cols", "columns of the image", usual.cols, 0, steps::kMostCols)};
  const steps::ImageOptions picture(options, "filtered");
  bench.start();

  blur_picture(picture);
  if (picture.wanted()) return 0;

  steps::sweep_variants<Convolution>(bench, kVariants);
  if (bench.timed() && shape.rows == side && shape.cols == side) run_sides(bench, side);
  steps::run_variants<Convolution>(bench, "convolution", kVariants, {shape});
} catch (const std::exception& error) {
  return steps::report(error);
}
