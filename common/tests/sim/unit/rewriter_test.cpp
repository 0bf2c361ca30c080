#include "compiler/rewriter.hpp"

#include <gtest/gtest.h>

#include <regex>

namespace steps_simcc {
namespace {

/// The rewritten text with no spaces, and without the simulator's namespace and marks of spaces.
std::string squeezed(const std::string& source, Marks marks = Marks::loops_and_structs) {
  const Rewritten result = rewrite(source, marks);
  EXPECT_EQ(result.errors, "");
  static const std::regex noise(R"(::steps_sim::detail::(mark_\w+\(\);)?|\s)");
  return std::regex_replace(result.text, noise, "");
}

std::string in_device_function(const std::string& body, Marks marks = Marks::loops_and_structs) {
  const std::string text = squeezed("__device__ void f() {" + body + "}", marks);
  return text.substr(text.find('{') + 1, text.size() - text.find('{') - 2);
}

std::string only_error(const std::string& source) {
  const Rewritten result = rewrite("# 1 \"a.cu\"\n" + source);
  return std::count(result.errors.begin(), result.errors.end(), '\n') == 1
             ? result.errors
             : "not exactly one error";
}

#define EXPECT_CONTAINS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

TEST(Rewriter, LeavesPlainCodeAlone) {
  const std::string plain =
      "A<B<C<int>>> x; friend O& operator<<<T>(O&); auto s = \"k<<<1,1>>>()\"; for (;;) a[i] = 1;";
  EXPECT_EQ(rewrite(plain).text, plain);
}

TEST(Rewriter, SpellsOutNonAsciiFileNames) {
  EXPECT_EQ(rewrite(R"(# 1 "\"\\303\303\251.cu" 2)"
                    "\nauto s = \"\\303\";")
                .text,
            "# 1 \"\\\"\\\\303\303\251.cu\" 2      \nauto s = \"\\303\";");
}

TEST(Rewriter, FindsTheWholeCallee) {
  for (const std::string callee :
       {"k", "::a::b<int>::k<T,(1>2)>", "(*p)", "table[i].k", "get()", "p->k"}) {
    EXPECT_EQ(squeezed("if (x) " + callee + "<<<g, b>>>(y);"),
              "if(x)(LaunchConfig(g,b)," + callee + "(y));");
  }
}

TEST(Rewriter, FindsTheEndOfAConfiguration) {
  EXPECT_EQ(squeezed("k<<<n >> 4, size<int>>>>();"), "(LaunchConfig(n>>4,size<int>),k());");
}

TEST(Rewriter, AcceptsTheSpacesThatEditorsPutInALaunch) {
  EXPECT_EQ(squeezed("k << <g, b >> > (x);"), "(LaunchConfig(g,b),k(x));");
}

TEST(Rewriter, KeepsTokensOnTheirLines) {
  const std::string text = rewrite("k\n<<<1,\n2>>>\n(first);\n#pragma unroll 4\nlast").text;
  const auto line_of = [&](const char* word) {
    return std::count(text.c_str(), text.c_str() + text.find(word), '\n');
  };
  EXPECT_EQ(line_of("first"), 3);
  EXPECT_EQ(line_of("last"), 5);
  EXPECT_EQ(text.find("unroll"), std::string::npos);
}

TEST(Rewriter, NamesTheLineOfAMalformedLaunch) {
  EXPECT_CONTAINS(only_error("\nk<<<1, 2>>(x);"), "a.cu:2: error: this <<< has no matching >>>");
  EXPECT_CONTAINS(only_error("k<<<1>>>(x);"), "a.cu:1: error: <<< >>> needs both");
  EXPECT_CONTAINS(only_error("k<<<1, 2>>>;"), "a.cu:1: error: the arguments");
  EXPECT_CONTAINS(only_error("; <<<1, 2>>>();"), "a.cu:1: error: no kernel");
}

TEST(Rewriter, RefusesWhatDeviceCodeCannotDoHere) {
  EXPECT_CONTAINS(only_error("__global__ void k() { j<<<1, 1>>>(); }"), "dynamic parallelism");
  EXPECT_CONTAINS(only_error("__device__ void f() { asm volatile(\"exit;\"); }"), "inline PTX");
  EXPECT_CONTAINS(only_error("void* operator new(size_t); __device__ void f() { p = new int; }"),
                  "beside a global operator new");
  EXPECT_CONTAINS(only_error("__device__ void f() { __shared__ int n = 0; }"), "initializer");
}

TEST(Rewriter, PlacesEveryDeclarator) {
  const std::string text = in_device_function("static __shared__ Pair<int, 2> a[N], *b, (*c)[4];");
  for (const char* name : {"&a__", "&b__", "&c__"}) EXPECT_CONTAINS(text, name);
  EXPECT_EQ(text.find("&N__"), std::string::npos);
}

TEST(Rewriter, TellsDeviceVariablesFromFunctions) {
  EXPECT_CONTAINS(squeezed("__device__ float (*op)(float) = f;"),
                  "place_variable(Space::device,\"op\"");
  EXPECT_EQ(squeezed("__device__ A<int> f(int);"), "A<int>f(int);");
  EXPECT_EQ(squeezed("__device__ A& operator=(A);"), "A&operator=(A);");
  EXPECT_EQ(squeezed("__constant__ constexpr int n = 1;"), "constexprintn=1;");
}

TEST(Rewriter, KeepsAKernelsReferenceParameters) {
  const std::string text =
      squeezed("template <class T, class... A> __global__ void k(int& a, T b, A... c) {}");
  EXPECT_CONTAINS(text, "[=,&a]");
  EXPECT_CONTAINS(text, "decltype(b)");
  EXPECT_EQ(text.find("decltype(c)"), std::string::npos);
}

TEST(Rewriter, MarksEachLoopOnce) {
  const std::string text = in_device_function("do while (a) if (b) c; else d; while (e); f;");
  EXPECT_EQ(std::regex_replace(text, std::regex("steps_sim_loop_\\d+"), ""),
            "{Loop(true);do{next_iteration();{Loop(true);while(a){next_iteration();if(b)c;elsed;}}}"
            "while(e);}f;");
}

TEST(Rewriter, WrapsPossibleStructCopies) {
  EXPECT_EQ(in_device_function("*(P*)p = q->m[i];"), "assigned(*(P*)p)=named(q->m[i]);");
  EXPECT_CONTAINS(squeezed("__device__ void g(P a, P& b) { g(x[0], x[1]); }"),
                  "g(copied(x[0]),named(x[1]))");
}

TEST(Rewriter, WrapsNoDeclarator) {
  for (const std::string declaration : {"Ta[2],b[3],*c,d;", "T(*rows)[4];", "auto[x,y]=z;"}) {
    const std::string spaced = declaration[0] == 'T' ? "T " + declaration.substr(1) : declaration;
    EXPECT_EQ(in_device_function(spaced), declaration);
  }
}

TEST(Rewriter, PoisonsOnlyLocalsWithoutAValue) {
  EXPECT_EQ(in_device_function("n::T<1, 2> a, b = f<x, y, z>(), c, d{};", Marks::all),
            "n::T<1,2>a,b=f<x,y,z>(),c,d{};poison(a);poison(c);");
  for (const char* body : {"struct S { int m; };", "using U = int;", "typedef int U;", "return x;",
                           "goto end;", "n::f(x);", "a < b;", "for (int i; i < n;) {}"})
    EXPECT_EQ(in_device_function(body, Marks::all).find("poison"), std::string::npos) << body;
}

TEST(Rewriter, TakesNoConditionalForABitField) {
  EXPECT_CONTAINS(in_device_function("x = c ? a[i] : z; y = b[j];"), "named(b[j])");
}

TEST(Unsupported, NamesAMissingHeader) {
  const std::string expected =
      "a.cu:3: error: the CPU simulator does not support Thrust ('thrust/sort.h')\n";
  EXPECT_EQ(explain_unsupported("a.cu:3:10: fatal error: thrust/sort.h: No such file\n"), expected);
  EXPECT_EQ(explain_unsupported("a.cu:3:10: fatal error: 'thrust/sort.h' file not found\n"),
            expected);
  EXPECT_TRUE(explain_unsupported("a.cu:3:10: fatal error: mine.h: No such file\n").empty());
}

TEST(Unsupported, NamesWhatEitherCompilerLacked) {
  const char* const cases[][2] = {
      {"unknown type name 'cudaGraph_t'", "does not support CUDA graphs ('cudaGraph_t')"},
      {"\u2018cuInit\u2019 was not declared in this scope; did you mean \u2018uint\u2019?",
       "the driver API ('cuInit')"},
      {"variable or field 'k' declared void\na.cu:2:9: error: 'curandState' was not declared",
       "cuRAND ('curandState')"},
      {"'thrust' has not been declared", "Thrust"},
      {"'barrier' is not a member of 'cuda'",
       "libcu++, apart from cuda::atomic_ref ('cuda::barrier')"},
      {"no member named 'this_cluster' in namespace 'cooperative_groups'", "thread block clusters"},
      {"'struct cudaDeviceProp' has no member named 'cores'; did you mean 'major'?",
       "cudaDeviceProp has no 'cores'"},
      {"no member named 'isManaged' in 'cudaPointerAttributes'", "use the member called type"},
      {"use of undeclared identifier 'cudaProfilerStart'", "#include <cuda_profiler_api.h>"},
      {"'helper_cuda.h' file not found", "pass -I with the Common folder"}};
  for (const auto& [error, words] : cases) {
    const std::string message =
        explain_unsupported(std::string("a.cu:2:1: error: ") + error + "\n");
    EXPECT_CONTAINS(message, "a.cu:2: error: ");
    EXPECT_CONTAINS(message, words);
  }
}

TEST(Unsupported, NamesAGridSyncThatTheLinkerMissed) {
  const std::string symbol = "cooperative_groups::grid_group::sync() const";
  for (const std::string& output : {"a.cu:2: undefined reference to `" + symbol + "'\n",
                                    "Undefined symbols for architecture arm64:\n  \"" + symbol})
    EXPECT_CONTAINS(explain_unsupported(output), "does not support grid.sync()");
}

TEST(Unsupported, LeavesTheProgramsOwnMistakesToTheCompiler) {
  for (const char* error :
       {"'textureWidth' was not declared in this scope",
        "'struct Particle' has no member named 'texture'",
        "'count' was not declared in this scope; did you mean 'cuInit'?",
        "cuda_helpers.h: No such file or directory", "cuda/common.h: No such file or directory",
        "expected ';' before 'cudaFree'"})
    EXPECT_TRUE(explain_unsupported(std::string("a.cu:2:1: error: ") + error + "\n").empty())
        << error;
}

}  // namespace
}  // namespace steps_simcc
