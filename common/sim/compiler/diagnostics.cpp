// The compiler's messages are about rewritten code. This makes them fit the program as written.
#include <charconv>
#include <set>
#include <sstream>

#include "compiler/rewriter.hpp"
#include "compiler/syntax.hpp"
#include "compiler/text.hpp"
#include "platform/platform.hpp"

namespace steps_simcc {
namespace {

/// A line that reads "FILE:LINE:COLUMN: TEXT", and the excerpt under it. Others have only a text.
struct Message {
  std::string file, column, text, excerpt;
  int line = 0;

  std::string place() const { return file + ":" + std::to_string(line); }
};

Message parse_message(const std::string& line) {
  Message message;
  const std::size_t end = line.find(": "), column = line.rfind(':', end - 1),
                    number = line.rfind(':', column - 1);
  if (end != std::string::npos && column < end && number < column)
    std::from_chars(&line[number + 1], &line[column], message.line);
  if (message.line == 0) return {"", "", line, ""};
  return {line.substr(0, number), line.substr(column, end - column), line.substr(end), "",
          message.line};
}

std::vector<Message> parse_messages(const std::string& output) {
  std::vector<Message> messages;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    const bool has_excerpt = !messages.empty() && messages.back().line != 0;
    const bool is_caret_line = contains(line, "^") && line.find_first_not_of(" |~^") == line.npos;
    if (has_excerpt && (has_prefix(line, " ") || is_caret_line) && !contains(line, "  from ")) {
      messages.back().excerpt += line + "\n";
    } else if (is_caret_line && messages.size() > 1) {  // clang++ 14 quotes with no margin.
      const std::string quoted = messages.back().text;
      messages.pop_back();
      messages.back().excerpt.append(quoted).append("\n").append(line).append("\n");
    } else {
      messages.push_back(parse_message(line));
    }
  }
  return messages;
}

/// The first token on the message's line, or kNowhere.
Index find_line(const Source& source, const Message& message) {
  for (Index at = 0; at < source.size(); ++at) {
    if (source.token(at).line == message.line && unquoted(source.token(at).file) == message.file)
      return at;
  }
  return kNowhere;
}

/// Whether the compiler saw the line as it is in the file, so that its columns hold.
bool is_unchanged(const Source& rewritten, const Message& message, std::string_view written) {
  const Index first = find_line(rewritten, message);
  if (first == kNowhere) return true;
  Index last = first;
  while (rewritten.token(last + 1).line == message.line) ++last;
  const std::string_view compiled(rewritten[first].begin(),
                                  rewritten[last].end() - rewritten[first].begin());
  const std::size_t indent = std::min(written.find_first_not_of(" \t"), written.size());
  return has_prefix(written.substr(indent), compiled);
}

/// The rewriter puts a kernel's body in a lambda, which g++ then names.
void name_kernel(Message& context, const Message& next, const Source& source) {
  constexpr std::string_view kLambda = "In lambda function";
  const std::size_t at = context.text.find(kLambda);
  if (at == std::string::npos) return;
  const Index token = find_line(source, next);
  for (const DeviceFunction& function : find_device_functions(source)) {
    const bool shares_line = source.token(function.open).line == next.line &&
                             source.token(function.open).file == source.token(token).file;
    if (!function.is_kernel || !(function.contains(token) || shares_line)) continue;
    const std::string name(source[function_name(source, function.qualifier)]);
    context.text.replace(at, kLambda.size(), "In kernel '" + name + "'");
    return;
  }
}

bool calls_built_in_atomic(const std::vector<Message>& messages, std::size_t error) {
  const auto note =
      std::find_if(messages.begin() + static_cast<std::ptrdiff_t>(error) + 1, messages.end(),
                   [](const Message& message) { return message.line != 0; });
  return contains(messages[error].text, {"‘atomic", "'atomic"}) && note != messages.end() &&
         contains(note->file, "/steps_sim/");
}

}  // namespace

std::string fit_messages(const std::string& output, std::string_view preprocessed,
                         std::string_view rewritten_text) {
  constexpr std::size_t kMostFitted = 200;
  const Source source(preprocessed), rewritten(rewritten_text);
  std::vector<Message> messages = parse_messages(output);
  std::set<std::string> removed_names;
  std::string result;
  for (std::size_t i = 0; i < messages.size(); ++i) {
    Message& message = messages[i];
    const bool is_last = i + 1 == messages.size();
    for (const std::string_view lambda : {"::<lambda()> mutable", "::<lambda()>"}) {
      if (const std::size_t at = message.text.find(lambda);
          at != std::string::npos && contains(message.text, {"In instantiation", "required from"}))
        message.text.erase(at, lambda.size());
    }
    if (message.line == 0) {
      if (!is_last && i < kMostFitted) name_kernel(message, messages[i + 1], source);
      const bool only_leads_to_note =
          contains(message.text, {"In file included", "  from "}) && !removed_names.empty();
      if (!only_leads_to_note) result += message.text + "\n";
    } else if (const std::size_t at = message.text.find("CUDA 13 removed");
               at != std::string::npos) {
      const std::string warning = message.place() + ": warning: " +
                                  message.text.substr(at, message.text.rfind(" [-W") - at) + "\n";
      if (removed_names.insert(warning).second) result += warning;
    } else if (!removed_names.empty() && contains(message.file, "/steps_sim/runtime_")) {
      continue;  // Where the removed name is declared.
    } else if (const std::string written =
                   i < kMostFitted ? steps_sim::platform::source_text({message.file, message.line})
                                   : "";
               written.empty() || is_unchanged(rewritten, message, written)) {
      result += message.place() + message.column + message.text + "\n" + message.excerpt;
    } else {
      const std::string number = std::to_string(message.line);
      result += message.place() + message.text + "\n";
      if (message.excerpt.empty()) continue;
      result.append(5 - std::min<std::size_t>(number.size(), 5), ' ').append(number);
      result.append(" | ").append(written).append("\n");
      // The errors after this one are about what the rewriter made of the declaration.
      if (contains(message.text, "error: static") && contains(message.text, "a __shared__ array"))
        break;
    }
    // The candidates that would follow are the simulator's templates, which explain nothing.
    if (contains(message.text, "error: no matching function") &&
        calls_built_in_atomic(messages, i)) {
      return result +
             "hint: an atomic takes an address and a value. All have forms for int and unsigned, "
             "and most "
             "for unsigned long long, but none for long or size_t. Only atomicAdd and atomicExch "
             "take a float.\n";
    }
  }
  return result;
}

}  // namespace steps_simcc
