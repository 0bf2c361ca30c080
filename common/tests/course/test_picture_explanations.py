"""What a picture says about a request, and which expression it marks, against real traces."""

import html
import os
import random
import re
import subprocess
from itertools import pairwise

from course.picture.expressions import made_by
from course.picture.reasons import conflicts, explain
from course.picture.traffic import Request, read_trace
from support import CommandTest

# Each line, and what the card of its costly access marks. `w` is a wide stride.
MARKED = {
    "out[i] = in[i] + in[w];": ["in[w]"],
    "out[i] = in[w] * 2 + in[i] - in[i + 32];  // in[0]": ["in[w]"],
    "out[w] = in[i];": ["out[w]"],
    "out[i] += in[i] * in[w];": ["in[w]"],
    "out[w] += in[i];": ["out[w]"],
    "own[0] += in[w] * own[1];": ["in[w]"],
    "out[i] = in[index[i] + w];": ["in[index[i] + w]"],
    "out[i] = in[index[w] + i];": ["index[w]"],
    "out[i] = fmaxf(in[i], tile[w]);": ["tile[w]"],
    "out[i] = tile[i] + *(in + w) * scale;": ["*(in + w)"],
    "out[i] = reinterpret_cast<const int*>(in)[w];": ["reinterpret_cast<const int*>(in)[w]"],
    "out[i] = __ldg(&in[w]);": ["in[w]"],
    "if (in[i] < 1 && in[w] < 1) out[i] = 0;": ["in[w]"],
    # Here g++ and clang++ load in different orders.
    "out[i] = fmaxf(in[w], in[i]);": ["in[w]", "in[i]"],
    "out[i] = -in[w] + in[i];": ["in[w]", "in[i]"],
    # One expression can make several requests.
    "const Point point = points[8 * i];": ["points[8 * i]"],
    "out[i] = SQUARE(in[w]);": ["in[w]"],
    # The costly access does not show in the text, and the one that does is innocent.
    "out[i] = AT(w) + in[i];": [],
    "out[i] = in[i] + AT(i + 1);": [],
    "out[i] = in[i] + in[i + 32] + AT(w);": [],
    "out[i] = far + in[i];": [],
}
LINES = "\n".join(MARKED)
PROGRAM = f"""#include <cstdio>
#define AT(k) in[k]
#define SQUARE(x) ((x) * (x))
struct Point {{ float x, y, z; }};
__device__ float scale = 2;
__global__ void lines(const float* in, const int* index, float* out) {{
__shared__ float tile[1024];
float own[2] = {{}};
const int i = threadIdx.x, w = 32 * i;
const float& far = in[w];
const auto* points = reinterpret_cast<const Point*>(in);
for (int k = i; k < 1024; k += 32) tile[k] = 0;
__syncthreads();
{LINES}
}}
struct Lanes {{ int element[32]; }};
__device__ float4 global[1 << 14];
template <typename T> __global__ void touch(Lanes lanes, bool stores) {{
  __shared__ float4 shared[2048];
  const int at = lanes.element[threadIdx.x];
  for (T* array : {{reinterpret_cast<T*>(shared), reinterpret_cast<T*>(global)}}) {{
    T value{{}};
    if (at >= 0 && stores) array[at] = value;
    if (at >= 0 && !stores) value = array[at];
  }}
}}
int main(int argc, char**) {{
  float* data;
  cudaMalloc(&data, 1 << 16);
  cudaMemset(data, 0, 1 << 16);
  if (argc == 1) lines<<<1, 32>>>(data, reinterpret_cast<int*>(data), data + 2048);
  const decltype(&touch<char>) kernels[] = {{
      touch<char>, touch<short>, touch<float>, touch<double>, touch<float4>}};
  for (int size, stores; argc > 1 && std::scanf("%d %d", &size, &stores) == 2;) {{
    Lanes lanes;
    for (int& element : lanes.element) std::scanf("%d", &element);
    const auto kernel = kernels[size];
    kernel<<<1, 32>>>(lanes, stores);
  }}
  return cudaFree(data);
}}
"""


def random_elements(rng):
    """Each lane's element, or -1 if it is idle."""
    start, row = rng.choice((0, rng.randrange(40))), rng.choice((1, 2, 4, 16, 32, 32, 32))
    stride, pitch = (rng.choice((0, 1, 1, 1, 2, 16, 32, rng.randrange(64))) for _ in range(2))
    elements = [start + lane % row * stride + lane // row * pitch for lane in range(32)]
    order = rng.choice(("up", "up", "up", "down", "any"))
    if order != "up":
        elements = elements[::-1] if order == "down" else rng.sample(range(2000), 32)
    active = rng.choice((range(32), range(32), range(0, 32, 2), range(rng.randint(1, 31))))
    return [element if lane in active else -1 for lane, element in enumerate(elements)]


class Claims:
    """Each method's docstring is a sentence, and the method says whether it is true."""

    def __init__(self, request):
        self.request, self.at = request, request.offsets
        self.bytes = {at + i for at in self.at.values() for i in range(request.width)}
        self.starts = sorted(byte for byte in self.bytes if byte - 1 not in self.bytes)

    def stride(self, most, active, step, words):
        r"(Most n|N)eighbouring (active )?lanes are (\d+) bytes apart(?:, which is (\d+) words)?"
        pairs = list(pairwise(self.at))
        share = sum(abs(self.at[a] - self.at[b]) == step for a, b in pairs) / len(pairs)
        return (
            (share == 1 if most == "N" else 0.5 < share < 1)
            and (active or all(b == a + 1 for a, b in pairs))
            and words in (None, step / 4)
        )

    def misaligned(self, length, byte):
        r"The lanes want (\d+) bytes in a row but the start is misaligned at byte (\d+) of a sector"
        return self.runs(1, length, 0, None) and self.starts[0] % 32 == byte > 0

    def runs(self, count, length, pitch, misaligned):
        r"The lanes want (\d+) runs of (\d+) bytes? (\d+) bytes apart(?: with .* (\d+) of them)?"
        starts = [self.starts[0] + run * pitch for run in range(count)]
        is_exact = self.bytes == {start + i for start in starts for i in range(length)}
        return is_exact and misaligned in (None, sum(start % 32 > 0 for start in starts))

    def scattered(self, places, span):
        r"The lanes want (\d+) separate places scattered over (\d+) bytes"
        return (places, span) == (len(self.starts), max(self.bytes) - min(self.bytes) + 1)

    def partly_used(self, wanted, fetched):
        r"Only (\d+) of the (\d+) bytes in these sectors are wanted"
        return wanted == len(self.bytes) < fetched == 32 * len({byte // 32 for byte in self.bytes})

    def bank(self, first, second, more, bank):
        r"Lanes (\d+)(?: and)? (\d+)(?: and (\d+) more)? want different words of bank (\d+) .*"
        a, b = self.at[first] // 4, self.at[second] // 4
        words = {byte // 4 for byte in self.bytes if byte // 4 % 32 == bank}
        turns = 2 + (more or 0)
        is_exact = self.request.width > 4 or turns == self.request.cost
        fits = turns <= min(len(words), self.request.cost)
        return a != b and a % 32 == b % 32 == bank and fits and is_exact

    def few_lanes(self, active):
        r"Only (\d+) of the 32 lanes (?:is|are) active"
        return active == len(self.at) < 32


class Explanations(CommandTest):
    def test_marks_and_sentences_are_true(self):
        """One test, because both halves need the same program."""
        words = ["run", self.write("a.cu", PROGRAM), "-o", "program", "--picture", "out.html"]
        result = self.course(*words)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.check_marks((self.folder / "out.html").read_text(encoding="utf-8"))
        self.check_sentences(self.trace_random_requests())

    def check_marks(self, page):
        def text(markup):
            return html.unescape(re.sub("<.*?>", "", markup))

        marked = {}
        for line in re.findall(r'class="wasteful"><h2>.*?<pre>(.*?)</pre>', page):
            marks = re.findall(r"<mark(.*?)>(.*?)</mark>", line)
            marked[text(line)] = [text(expression) for _, expression in marks]
            dashed = [style for style, _ in marks if "maybe" in style]
            self.assertEqual(len(dashed), len(marks) if len(marks) > 1 else 0, line)
        self.assertEqual(marked, MARKED)
        self.assertIn("Also on this line, <code>in[i + 32]</code>: 4 sectors.", page)

    def trace_random_requests(self):
        rng = random.Random(3)
        cases = [[rng.randrange(5), rng.randrange(2), *random_elements(rng)] for _ in range(600)]
        trace = self.folder / "trace.csv"
        subprocess.run(  # It reports races and unwritten bytes, which do not stop it.
            [self.folder / "program", "from-stdin"],
            input=" ".join(str(number) for case in cases for number in case).encode(),
            env=os.environ | {"STEPS_SIM_TRACE": str(trace)},
            capture_output=True,
            check=False,
        )
        requests = [request for _, request in read_trace(trace)]
        self.assertEqual(len(requests), 2 * len(cases))
        return requests

    def check_sentences(self, requests):
        claims = {
            c.__doc__.replace(",", ""): c
            for c in vars(Claims).values()
            if callable(c) and c.__doc__
        }
        used = set()
        for request in requests:
            *sentences, _ = explain(request).replace(",", "").split(".")
            self.assertGreaterEqual(len(sentences), request.is_wasteful, request)
            if request.is_shared:
                self.assertEqual(bool(conflicts(request)), request.is_wasteful, request)
            for sentence in sentences:
                [found] = filter(None, (re.fullmatch(claim, sentence.strip()) for claim in claims))
                facts = (int(fact) if fact and fact.isdigit() else fact for fact in found.groups())
                self.assertTrue(claims[found.re.pattern](Claims(request), *facts), (found, request))
                used.add(found.re.pattern)
        self.assertEqual(used, set(claims))

    def test_part_of_a_statement_is_not_blamed_for_the_rest(self):
        loads = [Request("global load", 4, {0: 0}, 1, 1, site=site) for site in (1, 2)]
        self.assertEqual(made_by(loads[0], "out[i] = fmaxf(in[i],", loads, set()), [])

    def test_offsets_in_different_arrays_are_not_compared(self):
        request = Request("global load", 4, dict.fromkeys(range(32), 0), 2, 1, variable="*")
        self.assertEqual(explain(request), "The lanes use more than one array.")
