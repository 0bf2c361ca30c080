// A translation unit's tokens, ways to move among them, and the edits to make to them.
#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/tokenizer.hpp"

namespace steps_simcc {

/// A token's position. Any value may be looked at: those out of range hold an empty token.
using Index = std::ptrdiff_t;
inline constexpr Index kNowhere = -1;

/// Where the names that rewritten code calls live.
inline const std::string kDetail = " ::steps_sim::detail::";

class Source {
 public:
  explicit Source(std::string_view text);

  Index size() const { return static_cast<Index>(tokens_.code.size()); }
  const Token& token(Index at) const {
    return at >= 0 && at < size() ? tokens_.code[at] : kNoToken;
  }
  std::string_view operator[](Index at) const { return token(at).text; }
  /// Every pass asks this of every token, and inlined it compares with constants.
  __attribute__((always_inline)) bool is_any(Index at,
                                             std::initializer_list<std::string_view> texts) const {
    const std::string_view own = (*this)[at];
#pragma GCC unroll 4
    for (const std::string_view text : texts) {
      if (text.size() == own.size() && text == own) return true;
    }
    return false;
  }
  /// A word that is not one of the keywords that can stand before an expression or a statement.
  bool is_name(Index at) const;
  /// Whether `count` tokens of `text` start here. nvcc too allows spaces, as in `<< <`.
  bool is_run(Index at, std::string_view text, int count) const;
  bool starts_statement(Index at) const;

  /// The bracket that matches a (, [ or {, or their closers; else kNowhere.
  Index partner(Index at) const;
  /// The next token, or the one after the group that opens here.
  Index skip(Index at) const { return std::max(at, partner(at)) + 1; }
  /// The same, but it also steps over a name's template arguments.
  Index skip_group(Index at) const;
  /// The angle bracket that would match this one if they held template arguments; else kNowhere.
  Index angle_partner(Index at) const;
  /// The token after an attribute, `alignas` or the like that starts here; else `at`.
  Index skip_attribute(Index at) const;
  /// The tokens in [first, last) as edited so far, on one line.
  std::string spelled(Index first, Index last) const;
  /// `"file", line` as C++ arguments.
  std::string place(Index at) const;

  // Edits hold no line breaks, so every token stays on its line.
  void replace(Index at, std::string text);
  void erase(Index first, Index last);
  /// A later insertion goes nearer to the token, so edit outer constructs first.
  void insert_before(Index at, const std::string& text) { edits_[at].before += text; }
  void insert_after(Index at, const std::string& text) { edits_[at].after.insert(0, text); }
  std::string edited_text() const;

  void error(Index at, const std::string& message);
  const std::string& errors() const { return errors_; }

 private:
  struct Edit {
    std::string before, replacement, after;
    bool replaced = false;
  };
  std::string edited(Index at) const;

  static constexpr Token kNoToken{};
  std::string_view text_;
  Tokens tokens_;
  std::vector<Index> partners_;
  std::map<Index, Edit> edits_;
  std::string errors_;
};

}  // namespace steps_simcc
