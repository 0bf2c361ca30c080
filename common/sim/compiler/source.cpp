#include "compiler/source.hpp"

#include <algorithm>
#include <charconv>

#include "compiler/text.hpp"

namespace steps_simcc {
namespace {

/// clang++ writes a file name's non-ASCII bytes as octal escapes, which its newer versions refuse
/// to read back. This gives the marker with the bytes themselves, padded to the same length.
std::string without_octal_escapes(std::string_view marker) {
  std::string plain;
  for (std::size_t at = 0; at < marker.size(); ++at) {
    plain += marker[at];
    if (marker[at] != '\\') continue;
    const std::string_view digits = marker.substr(at + 1, 3);
    unsigned byte = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), byte, 8);
    if (byte >= 0x80) {
      plain.back() = static_cast<char>(byte);
      at += digits.size();
    } else {
      plain += marker.substr(++at, 1);  // It may be a second backslash, which escapes nothing.
    }
  }
  plain.resize(marker.size(), ' ');
  return plain;
}

}  // namespace

Source::Source(std::string_view text)
    : text_(text), tokens_(tokenize(text)), partners_(tokens_.code.size(), kNowhere) {
  std::vector<Index> open;
  for (Index at = 0; at < size(); ++at) {
    if (token(at).kind != Token::Kind::punctuation) continue;
    const char c = (*this)[at][0];
    if (c == '(' || c == '[' || c == '{') open.push_back(at);
    const char opener = c == ')' ? '(' : c == ']' ? '[' : c == '}' ? '{' : '\0';
    if (opener == '\0' || open.empty() || (*this)[open.back()][0] != opener) continue;
    partners_[at] = open.back();
    partners_[open.back()] = at;
    open.pop_back();
  }
}

bool Source::is_name(Index at) const {
  return token(at).kind == Token::Kind::word &&
         !is_any(at, {"if", "else", "for", "while", "do", "switch", "case", "return", "constexpr",
                      "new", "delete", "throw", "sizeof", "alignof", "decltype", "operator", "auto",
                      "goto"});
}

bool Source::is_run(Index at, std::string_view text, int count) const {
  for (int i = 0; i < count; ++i) {
    if ((*this)[at + i] != text) return false;
  }
  return true;
}

bool Source::starts_statement(Index at) const {
  if ((*this)[at - 1] == ")")
    return is_any(partner(at - 1) - 1, {"if", "constexpr", "for", "while"});
  return is_any(at - 1, {";", "{", "}", "else", "do"});
}

Index Source::partner(Index at) const { return at >= 0 && at < size() ? partners_[at] : kNowhere; }

Index Source::skip_group(Index at) const {
  const bool opens_arguments = (*this)[at] == "<" && is_name(at - 1);
  return opens_arguments ? std::max(at, angle_partner(at)) + 1 : skip(at);
}

Index Source::angle_partner(Index at) const {
  constexpr int kLongestArguments = 256;
  const std::string_view same = (*this)[at];
  const Index step = same == "<" ? 1 : -1;
  int depth = 0;
  for (int seen = 0; seen < kLongestArguments && !(*this)[at].empty(); ++seen, at += step) {
    if (is_any(at, {"<", ">"})) depth += (*this)[at] == same ? 1 : -1;
    if (depth == 0) return seen == 0 ? kNowhere : at;
    if (partner(at) == kNowhere) {
      if ((*this)[at] == ";") break;
    } else if ((partner(at) > at) == (step > 0)) {
      at = partner(at);
    } else {
      break;
    }
  }
  return kNowhere;
}

Index Source::skip_attribute(Index at) const {
  if ((*this)[at] == "[" && (*this)[at + 1] == "[") return skip(at);
  return is_any(at, {"__attribute__", "alignas", "__launch_bounds__"}) && (*this)[at + 1] == "("
             ? skip(at + 1)
             : at;
}

std::string Source::edited(Index at) const {
  const auto found = edits_.find(at);
  if (found == edits_.end()) return std::string((*this)[at]);
  const Edit& edit = found->second;
  return edit.before + (edit.replaced ? edit.replacement : std::string((*this)[at])) + edit.after;
}

std::string Source::spelled(Index first, Index last) const {
  std::string text;
  for (Index at = first; at < last; ++at) {
    if (at > first && (*this)[at - 1].end() != (*this)[at].begin()) text += ' ';
    text += edited(at);
  }
  std::replace(text.begin(), text.end(), '\n', ' ');
  return text;
}

std::string Source::place(Index at) const {
  return std::string(token(at).file) + ", " + std::to_string(token(at).line);
}

void Source::replace(Index at, std::string text) {
  const std::string_view old = (*this)[at];
  text.append(std::count(old.begin(), old.end(), '\n'), '\n');  // Raw strings span lines.
  edits_[at].replacement = std::move(text);
  edits_[at].replaced = true;
}

void Source::erase(Index first, Index last) {
  for (Index at = first; at < last; ++at) {
    edits_.erase(at);
    replace(at, std::string((*this)[at].size(), ' '));
  }
}

std::string Source::edited_text() const {
  std::string text(text_);
  for (const std::string_view pragma : tokens_.pragmas) {
    // A hint for a loop changes no result, and would be parted from its loop by a mark.
    if (has_prefix(
            pragma.substr(std::min(pragma.size(), sizeof "#pragma")),
            {"nv_", "unroll", "nounroll", "GCC unroll", "GCC ivdep", "GCC novector", "clang loop"}))
      text.replace(pragma.data() - text_.data(), pragma.size(), pragma.size(), ' ');
  }
  for (const std::string_view marker : tokens_.line_markers)
    text.replace(marker.data() - text_.data(), marker.size(), without_octal_escapes(marker));
  std::string result;
  std::size_t copied = 0;
  for (const auto& entry : edits_) {
    const std::string_view old = (*this)[entry.first];
    if (old.empty()) continue;
    const std::size_t start = old.data() - text_.data();
    result.append(text, copied, start - copied).append(edited(entry.first));
    copied = start + old.size();
  }
  return result.append(text, copied);
}

void Source::error(Index at, const std::string& message) {
  errors_ += unquoted(token(at).file) + ":" + std::to_string(token(at).line) +
             ": error: " + message + "\n";
}

}  // namespace steps_simcc
