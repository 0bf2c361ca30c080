#include "api/copy_arguments.hpp"

#include "api/calls.hpp"
#include "api/host_heap.hpp"

namespace steps_sim {
namespace {

thread_local std::array<Argument, 2> noted_arguments;  // The source, and the destination.

cudaError_t refuse_copy(const Copy& copy, const Buffer* buffer, const std::string& what,
                        const char* hint, cudaError_t error = cudaErrorInvalidValue) {
  Fault fault = copy.from           ? Fault::bad_copy
                : buffer == nullptr ? Fault::host_pointer
                                    : Fault::out_of_bounds;
  if (buffer != nullptr && buffer->freed) fault = Fault::use_after_free;
  Report report(fault, copy.site, text(copy.function, " ", what));
  (buffer != nullptr ? buffer->add_notes(report) : report).hint(hint).print();
  the<Context>().has_refused_work = true;
  return error;
}

/// Checks that `span` bytes fit in pageable memory, if its size is known.
cudaError_t check_host_side(const Copy& copy, const Side& side, const char* role,
                            std::size_t span) {
  if (!is_checked()) return cudaSuccess;
  const platform::Range block = heap_block_around(side.address);
  const bool on_heap = block.end != 0;
  const std::size_t room = on_heap ? block.end - side.address : side.argument.room;
  if (span <= room) return cudaSuccess;
  const std::string where =
      on_heap
          ? text(" at offset ", side.address - block.begin, " of its ", role,
                 ", a block on the host's heap that has ", counted(block.end - block.begin, "byte"))
          : text(", but its ", role, " is a host variable with room for ", room);
  return refuse_copy(
      copy, nullptr, text("would go out of bounds: it needs ", counted(span, "byte"), where),
      "the host's memory must be as large as the copy, whose size is in bytes; sizeof "
      "a pointer is not the size of what it points to.");
}

/// Finds the side's buffer, and checks that the copy fits it. `device_expected` is what the
/// direction says, if anything.
cudaError_t check_side(const Copy& copy, Side& side, const char* role,
                       std::optional<bool> device_expected) {
  const auto refuse = [&](const std::string& what, const char* hint,
                          cudaError_t error = cudaErrorInvalidValue) {
    return refuse_copy(copy, side.buffer, what, hint, error);
  };
  if (side.is_symbol) {
    if (find_symbol(pointer_to(side.address)) == nullptr)
      return refuse(text("was given a ", role, " that is not a device variable"),
                    "pass the __device__ or __constant__ variable itself, with no & and no quotes; "
                    "it must not be const.",
                    cudaErrorInvalidSymbol);
    if (device_expected == false)
      return refuse(text("was told that its ", role, ", a device variable, is on the host"),
                    "leave the direction out.", cudaErrorInvalidMemcpyDirection);
  }
  if (side.address == 0) {
    Report report(copy.from ? Fault::bad_copy : Fault::host_pointer, copy.site,
                  text(copy.function, " was given a null ", role));
    the<Context>().explain_null_pointer(report).print();
    the<Context>().has_refused_work = true;
    return cudaErrorInvalidValue;
  }
  side.buffer = the<Buffers>().owner(side.address);
  side.address += side.symbol_offset;
  if (copy.width > side.pitch && (copy.rows > 1 || (copy.from && side.pitch != 0)))
    return refuse(
        text("was given rows of ", copy.width, " bytes, but a ", role, " pitch of ", side.pitch),
        "widths and pitches are both in bytes.",
        copy.from && copy.rows > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue);
  if (side.buffer != nullptr && side.buffer->freed)
    return refuse(text("was given a ", role, " that has been freed"),
                  "free a buffer only after its last use.");
  if (device_expected == true && side.buffer == nullptr)
    return refuse(
        text("needs a ", role, " on the device, but was given host memory"),
        copy.from
            ? "the destination comes first, then the source, and the direction must match them."
            : "use memset for host memory; pass the device pointer itself, not its address.");
  std::size_t span = 0;
  if (__builtin_mul_overflow(copy.rows - 1, side.pitch, &span) ||
      __builtin_add_overflow(span, copy.width, &span))
    span = ~std::size_t{0};
  if (side.buffer == nullptr) return check_host_side(copy, side, role, span);
  // A GPU lets this pass.
  if (is_checked() && device_expected == false && !side.buffer->host_can_use())
    return refuse(
        text("needs a ", role, " on the host, but was given device memory"),
        "the destination comes first, then the source, and the direction must match them.");
  if (!side.is_symbol && !side.buffer->address_known)
    return refuse(text("was given a device variable as its ", role),
                  "use cudaMemcpyToSymbol or cudaMemcpyFromSymbol, or get the address with "
                  "cudaGetSymbolAddress.");
  if (side.buffer->holds(side.address, span)) return cudaSuccess;
  return refuse(text("would go out of bounds: it needs ", counted(span, "byte"), " at offset ",
                     static_cast<std::ptrdiff_t>(side.offset(0)), " of its ", role, ", which has ",
                     counted(side.buffer->bytes, "byte")),
                "sizes are in bytes, while pointer arithmetic is in elements.");
}

}  // namespace

void take_noted_arguments(Copy& copy) {
  const auto [source, destination] = std::exchange(noted_arguments, {});
  if (copy.from && copy.from->address == source.address) copy.from->argument = source;
  if (copy.to.address == destination.address) copy.to.argument = destination;
}

cudaError_t check_arguments(Copy& copy) {
  if (!copy.from) return check_side(copy, copy.to, "destination", true);
  if (copy.kind < cudaMemcpyHostToHost || copy.kind > cudaMemcpyDefault)
    return refuse_copy(copy, nullptr, "was given no valid direction",
                       "the last argument is a cudaMemcpyKind, such as cudaMemcpyHostToDevice.",
                       cudaErrorInvalidMemcpyDirection);
  const auto expects = [&](cudaMemcpyKind one_way) {
    return copy.kind == cudaMemcpyDefault
               ? std::nullopt
               : std::optional(copy.kind == one_way || copy.kind == cudaMemcpyDeviceToDevice);
  };
  const auto check_to = [&] {
    return check_side(copy, copy.to, "destination", expects(cudaMemcpyHostToDevice));
  };
  const auto check_from = [&] {
    return check_side(copy, *copy.from, "source", expects(cudaMemcpyDeviceToHost));
  };
  const cudaError_t error = copy.from->is_symbol ? check_from() : check_to();
  return error != cudaSuccess ? error : copy.from->is_symbol ? check_to() : check_from();
}

const void* detail::copy_source(const void* pointer, std::size_t room) {
  noted_arguments[0] = {address_of(pointer), room};
  return pointer;
}

void* detail::copy_destination(void* pointer, std::size_t room) {
  noted_arguments[1] = {address_of(pointer), room};
  return pointer;
}

void detail::note_destination(const volatile void* pointer, std::size_t room,
                              std::size_t element_bytes) {
  noted_arguments[1] = {address_of(pointer), room, element_bytes};
}

void detail::check_fill_value(double value) {
  if (value == 0) return;  // All bytes zero is the float 0 too.
  const HostCall call;
  const Site site = the<Sites>().here();
  if (!the<Reports>().is_new(Fault::warning, site)) return;
  Report(Fault::warning, site,
         "cudaMemset was given a floating-point value, but it sets bytes, each to the same integer")
      .hint(
          "only 0 comes out right; for any other value, fill the array with a kernel, or copy it "
          "from the host.")
      .print();
}

}  // namespace steps_sim
