// A kernel's printf. A GPU packs the arguments into a buffer, each at a multiple of its size, and
// the format is applied to that later. So an argument that does not fit shifts those after it.
#include <cstdarg>
#include <cstdio>
#include <cstring>

#include "api/calls.hpp"
#include "threads/grid.hpp"

namespace steps_sim {
namespace {

using detail::Printed;

constexpr std::size_t kMostPrinted = 32;

const char* in_words(Printed type) {
  constexpr std::array kWords = {
      "an int",   "a 64-bit integer", "a floating-point number",          "a floating-point number",
      "a string", "a pointer",        "an object that printf cannot show"};
  return kWords.at(static_cast<std::size_t>(type));
}

/// Whether the conversion shows what the argument holds. An address may be shown as a number.
bool fits(Printed given, Printed wanted) {
  const auto is_word = [](Printed type) {
    return type == Printed::wide_integer || type == Printed::pointer || type == Printed::string;
  };
  if (wanted == Printed::string) return given == Printed::string || given == Printed::pointer;
  return given == wanted || (is_word(given) && is_word(wanted));
}

class Printer {
 public:
  Printer(const Printed* types, std::size_t count, std::va_list values) {
    for (std::size_t i = 0; i < std::min(count, kMostPrinted); ++i) {
      if (types[i] == Printed::integer) {
        pack(types[i], va_arg(values, int));
      } else if (types[i] == Printed::real) {
        pack(types[i], va_arg(values, double));
      } else if (types[i] == Printed::long_real) {
        pack(Printed::real, static_cast<double>(va_arg(values, long double)));
      } else {
        pack(types[i], va_arg(values, std::uint64_t));
      }
    }
    if (count > kMostPrinted)
      object(text("was given ", count, " arguments, but a GPU prints only ", kMostPrinted),
             "split the call in two.");
  }

  void print(std::string_view format) {
    for (std::size_t start = 0; (start = format.find('%')) != std::string_view::npos;) {
      output += format.substr(0, start);
      const std::size_t last = format.find_first_not_of("-+ #0123456789.*hlLzjt", start + 1);
      const std::string_view conversion =
          format.substr(start, std::min(last, format.size()) + 1 - start);
      convert(std::string(conversion));
      format.remove_prefix(start + conversion.size());
    }
    output += format;
    if (used < arguments_.size())
      object(text("was given ", counted(arguments_.size(), "argument"), ", but its format uses ",
                  used),
             "give each argument a % conversion of its own.");
  }

  std::string output, problem, cure;
  std::size_t used = 0;

 private:
  struct Packed {
    Printed type;
    std::size_t offset;
  };

  void object(const std::string& what, const char* hint) {
    if (!problem.empty()) return;
    problem = what;
    cure = hint;
  }

  template <class T>
  void pack(Printed type, T value) {
    const std::size_t offset = (bytes_.size() + sizeof value - 1) / sizeof value * sizeof value;
    bytes_.resize(offset + sizeof value);
    std::memcpy(&bytes_[offset], &value, sizeof value);
    arguments_.push_back({type, offset});
  }

  template <class T>
  T unpack(Printed wanted, const std::string& conversion) {
    if (used >= arguments_.size()) {
      object(text("has no argument for ", conversion),
             "give each conversion an argument, and write %% for a percent sign.");
    } else if (!fits(arguments_[used].type, wanted)) {
      object(text("was given ", in_words(arguments_[used].type), " for ", conversion,
                  ", which takes ", in_words(wanted)),
             "use %d or %u for an int, %lld or %llu for a long or a size_t, %f for a float and %p "
             "for a pointer; on a GPU, one misfit can spoil the values after it too.");
    }
    ++used;
    T value{};
    const std::size_t offset = (read_ + sizeof value - 1) / sizeof value * sizeof value;
    read_ = offset + sizeof value;
    if (read_ <= bytes_.size())
      std::memcpy(static_cast<void*>(&value), &bytes_[offset], sizeof value);
    return value;
  }

  template <class T>
  void show(const std::string& conversion, T value) {
    const int length = std::snprintf(nullptr, 0, conversion.c_str(), value);
    if (length <= 0) return;
    output.resize(output.size() + length);
    std::snprintf(&output[output.size() - length], length + 1, conversion.c_str(), value);
  }

  /// Whether the word that was just read was passed as a pointer.
  bool read_a_pointer() const {
    return std::any_of(arguments_.begin(), arguments_.end(), [&](const Packed& argument) {
      return argument.offset + sizeof(Address) == read_ && fits(argument.type, Printed::string);
    });
  }

  void convert(const std::string& conversion) {
    const auto has = [&](const char* part) { return conversion.find(part) != std::string::npos; };
    const auto is_any = [&](const char* letters) {
      return std::strchr(letters, conversion.back()) != nullptr;
    };
    if (conversion == "%%") {
      output += '%';
      return;
    }
    if (!is_any("diouxXcspaAeEfgG") || has("z") || has("j") || has("t") || has("L") || has(".*")) {
      object(text("was given ", conversion, ", which a GPU's printf lacks"),
             has(".*") ? "write the precision in the format, as in %.2f."
                       : "use %llu for a size_t, %lld for other 64-bit integers, and %% for a "
                         "percent sign.");
      output += conversion;
      return;
    }
    std::string host = conversion;
    if (has("*")) host.replace(host.find('*'), 1, text(unpack<int>(Printed::integer, "*")));
    if (host.find('*') != std::string::npos) return;
    if (is_any("s")) {
      const char* string = unpack<const char*>(Printed::string, conversion);
      show(host, read_a_pointer() ? string : nullptr);
    } else if (is_any("p")) {
      show(host, unpack<void*>(Printed::pointer, conversion));
    } else if (is_any("aAeEfgG")) {
      show(host, unpack<double>(Printed::real, conversion));
    } else if (has("l") && !is_any("c")) {
      show(host, unpack<long long>(Printed::wide_integer, conversion));
    } else {
      show(host, unpack<int>(Printed::integer, conversion));
    }
  }

  std::vector<Packed> arguments_;
  std::vector<unsigned char> bytes_;
  std::size_t read_ = 0;
};

/// Gives the number of arguments, not of characters.
int print_later(const char* format, Printer printer, Address code) {
  if (format == nullptr) return -1;
  printer.print(format);
  the<Context>().hold_output(printer.output);
  if (!printer.problem.empty()) {
    const Site site = site_of(code);
    if (the<Reports>().is_new(Fault::warning, site))
      Report(Fault::warning, site,
             text("printf in ", the<Grid>().kernel->name, "() ", printer.problem))
          .hint(printer.cure)
          .print();
  }
  return static_cast<int>(std::min(printer.used, kMostPrinted));
}

}  // namespace

// NOLINTNEXTLINE(modernize-avoid-variadic-functions)
int detail::print(const Printed* types, std::size_t count, const char* format, ...) {
  const bool on_device = mode == Mode::device;
  const ModeScope busy;
  const Address code = address_of(__builtin_return_address(0));
  // A warp prints one call for all its lanes before the next.
  if (on_device) join_warp_call({WarpOp::converge, ~0U}, code);
  std::va_list values;
  va_start(values, format);
  const int result = on_device ? print_later(format, Printer(types, count, values), code)
                               : std::vprintf(format, values);
  va_end(values);
  return result;
}

}  // namespace steps_sim
