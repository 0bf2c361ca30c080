// Loads, stores and multiplies the matrices that a warp holds. A matrix is made of 8 x 8 squares,
// and each lane has two neighbouring elements of each square.
#include <algorithm>
#include <cstring>

#include "checks/kernel_access.hpp"
#include "steps_sim/wmma_calls.hpp"

namespace steps_sim::detail {
namespace {

constexpr unsigned kWholeWarp = ~0U;
constexpr int kSquare = 8, kLongestSide = 32;
constexpr std::size_t kPointerAlignment = 32, kStrideAlignment = 16;

struct Cell {
  int row, column;
};

std::size_t element_bytes(const Fragment& fragment) { return fragment.is_float ? 4 : 2; }
char* element_at(const Fragment& fragment, int index) {
  return static_cast<char*>(fragment.elements) + index * element_bytes(fragment);
}
/// Any elements after these repeat them.
int distinct_elements(const Fragment& fragment) {
  return fragment.rows * fragment.columns / static_cast<int>(kWarpSize);
}

/// A local variable starts full of these bytes, which no data is likely to be.
bool is_unwritten(const Fragment& fragment) {
  return std::all_of(element_at(fragment, 0), element_at(fragment, fragment.count),
                     [](char byte) { return byte == '\xfe'; });
}

/// Whether a lane's two neighbours are in one row, rather than in one column.
bool pairs_share_a_row(const Fragment& fragment) {
  return fragment.matrix == Matrix::a ||
         (fragment.matrix == Matrix::accumulator && fragment.rows >= fragment.columns);
}

/// Which element of the matrix a lane has in x[index], as on a GPU of compute capability 9.0.
Cell cell_of(const Fragment& fragment, unsigned lane, int index, bool pairs_in_rows) {
  const int square = index % distinct_elements(fragment) / 2;
  const int line = static_cast<int>(lane / 4), along = static_cast<int>(lane % 4) * 2 + index % 2;
  // The squares are numbered down the columns of a part that has at most 16 x 16 elements.
  const int down = std::min(fragment.rows / kSquare, 2);
  Cell corner{square % down, square / down};
  if (fragment.matrix == Matrix::b && fragment.columns == kLongestSide)
    corner = {square / 2 % 2, square % 2 + square / 4 * 2};
  if (fragment.rows == kLongestSide) {
    const int across = fragment.columns / kSquare;
    corner = {corner.row + corner.column / across * 2, corner.column % across};
  }
  return {corner.row * kSquare + (pairs_in_rows ? line : along),
          corner.column * kSquare + (pairs_in_rows ? along : line)};
}

/// One call of a WMMA function, by the running thread.
class MatrixCall {
 public:
  MatrixCall(const char* name, const void* code) : name_(name), code_(address_of(code)) {
    if (running == nullptr) give_up(text("host code called ", name, ", which only a kernel can"));
  }

  /// Waits for the lanes that come this way, and returns whether that is all of them. The first
  /// lane to go on finds each one's `offer` in its call.value.
  bool gather_warp(Address offer = 1) const {
    // The optimiser may copy a call, so that an unchecked program's lanes make it at two places.
    const WarpOp op = is_checked() ? WarpOp::converge : WarpOp::ballot;
    const auto lanes = static_cast<unsigned>(join_warp_call({op, kWholeWarp, 0, 0, offer}, code_));
    if (lanes == kWholeWarp) return true;
    complain(
        Fault::barrier, text("without lane ", *Lanes{~lanes}, " of its warp"),
        "all 32 lanes must make the call together; test the warp's number and not the thread's, "
        "and give each block a multiple of 32 threads.");
    return false;
  }

  /// Like a vote, this also proves that the lanes' earlier reads are over.
  bool all_have(std::uint64_t value) const {
    return join_warp_call({WarpOp::match, kWholeWarp, 0, 0, value}, code_) == kWholeWarp;
  }

  void complain(Fault fault, const std::string& how, const char* hint) const {
    report_once(fault, site_of(code_), *running, hint, [&] { return called(how); });
  }

  Report make_report(Fault fault, const std::string& how) const {
    return the<Grid>().report(fault, site_of(code_), *running, called(how));
  }

  Address code() const { return code_; }

 private:
  std::string called(const std::string& how) const { return text("called ", name_, " ", how); }

  const ModeScope busy_;
  const char* name_;
  Address code_;
};

/// A matrix in memory.
struct Tile {
  Address start;
  std::size_t stride, element_bytes;
  bool by_rows;

  Address at(Cell cell) const {
    return start + element_bytes * (by_rows ? cell.row * stride + cell.column
                                            : cell.column * stride + cell.row);
  }
};

/// A GPU moves squares of 16-bit numbers as they lie in memory, and transposes them in registers.
bool moves_in_rows(const Fragment& fragment, const Tile& tile) {
  return fragment.is_float ? pairs_share_a_row(fragment) : tile.by_rows;
}

/// Gathers the warp and checks its arguments. Returns whether the load or store can be made.
bool begin_transfer(const MatrixCall& call, const Tile& tile) {
  if (running_stack.contains(tile.start)) {
    Report report = call.make_report(Fault::out_of_bounds, "on its own local variable");
    abandon_launch(report.hint("the matrix must be in global or shared memory."),
                   cudaErrorIllegalAddress);
  }
  if (!call.gather_warp()) return false;
  if (!call.all_have(mix(mix(tile.start, tile.by_rows), tile.stride))) {
    call.complain(
        Fault::barrier, "with a pointer, ldm or layout that differs between the lanes of its warp",
        "the warp moves one matrix together, so work its address out from the warp's number, such "
        "as threadIdx.x / 32.");
    return false;
  }
  if (const std::size_t bytes = tile.stride * tile.element_bytes; bytes % kStrideAlignment != 0) {
    Report report = call.make_report(
        Fault::misaligned,
        text("with an ldm of ", tile.stride, ", whose ", bytes, " bytes are not a multiple of 16"));
    abandon_launch(report.hint("pad the rows to a multiple of 8 halves or 4 floats."),
                   cudaErrorMisalignedAddress);
  }
  const Buffer* buffer = the<Buffers>().owner(tile.start);
  if (buffer != nullptr && tile.start % kPointerAlignment != 0) {
    Report report = call.make_report(
        Fault::misaligned,
        text("with a pointer at offset ", static_cast<std::ptrdiff_t>(tile.start - buffer->base),
             ", which is not a multiple of 32 bytes"));
    abandon_launch(
        buffer->add_notes(report).hint("start the matrix at a multiple of 16 halves or 8 floats."),
        cudaErrorMisalignedAddress);
  }
  return true;
}

/// Checks and counts the access of x[index], which takes x[index + 1] along if it is next in
/// memory.
void check_element(const MatrixCall& call, const Fragment& fragment, const Tile& tile, int index,
                   bool pairs_in_rows, Use use) {
  const int count = pairs_in_rows == tile.by_rows ? 2 : 1;
  if (index % count != 0 || !is_checked()) return;
  check_elements(tile.at(cell_of(fragment, running->lane(), index, pairs_in_rows)), count,
                 tile.element_bytes, use, call.code());
}

/// A lane's arguments to mma_sync.
struct Product {
  const Fragment &d, &a, &b, &c;
  bool is_done = false;
};

Product& product_of(unsigned lane) {
  Grid& grid = the<Grid>();
  return *static_cast<Product*>(
      pointer_to(grid.thread_at(grid.warp_of(*running), lane).call.value));
}

using WholeMatrix = std::array<std::array<float, kLongestSide>, kLongestSide>;

void collect(const Fragment& fragment, unsigned lane, WholeMatrix& matrix) {
  for (int i = 0; i < distinct_elements(fragment); ++i) {
    const auto [row, column] = cell_of(fragment, lane, i, pairs_share_a_row(fragment));
    if (fragment.is_float) {
      std::memcpy(&matrix[row][column], element_at(fragment, i), sizeof(float));
    } else {
      std::uint16_t bits = 0;
      std::memcpy(&bits, element_at(fragment, i), sizeof bits);
      matrix[row][column] = widen(fragment.format, bits);
    }
  }
}

void multiply_for_warp() {
  ++the<Grid>().counts->mma_calls;
  WholeMatrix a, b, c;
  for (const unsigned lane : Lanes{kWholeWarp}) {
    const Product& product = product_of(lane);
    collect(product.a, lane, a), collect(product.b, lane, b), collect(product.c, lane, c);
  }
  for (const unsigned lane : Lanes{kWholeWarp}) {
    Product& product = product_of(lane);
    const Fragment& d = product.d;
    for (int i = 0; i < d.count; ++i) {
      const auto [row, column] = cell_of(d, lane, i, pairs_share_a_row(d));
      double sum = c[row][column];
      for (int k = 0; k < product.a.columns; ++k) sum += double{a[row][k]} * b[k][column];
      if (d.is_float) {
        const auto rounded = static_cast<float>(sum);
        std::memcpy(element_at(d, i), &rounded, sizeof rounded);
      } else {
        const auto bits = static_cast<std::uint16_t>(narrow(d.format, sum));
        std::memcpy(element_at(d, i), &bits, sizeof bits);
      }
    }
    product.is_done = true;
  }
}

}  // namespace

void load_fragment(const Fragment& fragment, const void* memory, unsigned stride, bool by_rows) {
  const MatrixCall call("load_matrix_sync", __builtin_return_address(0));
  const Tile tile{address_of(memory), stride, element_bytes(fragment), by_rows};
  if (!begin_transfer(call, tile)) return;
  const bool held_in_rows = pairs_share_a_row(fragment);
  const bool read_in_rows = moves_in_rows(fragment, tile);
  for (int i = 0; i < distinct_elements(fragment); ++i)
    check_element(call, fragment, tile, i, read_in_rows, Use::read);
  if (read_in_rows != held_in_rows) call.all_have(0);  // Other lanes check this one's elements.
  for (int i = 0; i < fragment.count; ++i) {
    const Address element = tile.at(cell_of(fragment, running->lane(), i, held_in_rows));
    std::memcpy(element_at(fragment, i), pointer_to(element), tile.element_bytes);
  }
  call.all_have(0);  // Now any lane may overwrite the tile.
}

void store_fragment(const Fragment& fragment, void* memory, unsigned stride, bool by_rows) {
  const MatrixCall call("store_matrix_sync", __builtin_return_address(0));
  const Tile tile{address_of(memory), stride, element_bytes(fragment), by_rows};
  if (!begin_transfer(call, tile)) return;
  const bool held_in_rows = pairs_share_a_row(fragment);
  for (int i = 0; i < fragment.count; ++i) {
    check_element(call, fragment, tile, i, moves_in_rows(fragment, tile), Use::write);
    const Address element = tile.at(cell_of(fragment, running->lane(), i, held_in_rows));
    std::memcpy(pointer_to(element), element_at(fragment, i), tile.element_bytes);
  }
}

void multiply_fragments(const Fragment& d, const Fragment& a, const Fragment& b,
                        const Fragment& c) {
  const MatrixCall call("mma_sync", __builtin_return_address(0));
  if (is_unwritten(c))
    call.complain(Fault::uninitialized, "with an accumulator that nothing has written",
                  "start it with fill_fragment(accumulator, 0.0f).");
  Product product{d, a, b, c};
  if (call.gather_warp(address_of(&product)) && !product.is_done) multiply_for_warp();
}

}  // namespace steps_sim::detail
