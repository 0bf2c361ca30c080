"""Times the solution's three stages beside PyTorch's attention, and records them in docs/data.

PYTHONPATH=common python3 solutions/21c-attention/measure.py
"""

import ctypes
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from course import HELPERS
from course.book import records
from course.measuring.frameworks import torch_on_gpu
from course.measuring.report import aligned

HEADS, HEAD_SIZE = 32, 32
LENGTHS = (512, 2048, 4096)
PEER, HALF = "PyTorch float", "PyTorch half"

# ctypes can find only functions with C names. This one calls whichever stage is asked for.
WRAPPER = """
#include "attention.cu"

extern "C" int runtime_version() { return CUDART_VERSION; }

extern "C" void launch(const float* q, const float* k, const float* v, float* out, float* weights,
                       float* scratch, cudaStream_t stream, int heads, int n, int fused,
                       int causal) {
  if (fused) return fused_attention(q, k, v, out, heads, n, n, causal, stream);
  (causal ? causal_attention : attention)(q, k, v, out, weights, scratch, heads, n, n, stream);
}
"""


def build(folder: Path, architecture: str) -> ctypes.CDLL:
    source, library = folder / "wrapper.cu", folder / "attention.so"
    source.write_text(WRAPPER, encoding="utf-8")
    flags = ["-std=c++17", "-O2", f"-arch={architecture}", "-shared", "-Xcompiler", "-fPIC"]
    includes = [f"-I{HELPERS}", f"-I{Path(__file__).parent}"]
    subprocess.run(["nvcc", *flags, *includes, str(source), "-o", str(library)], check=True)
    solution = ctypes.CDLL(str(library))
    solution.launch.argtypes = [ctypes.c_void_p] * 7 + [ctypes.c_int] * 4
    solution.launch.restype = None
    return solution


def microseconds(torch: Any, launch: Callable[[], Any]) -> float:
    """The median of 11 replays of a graph of 10 launches, which leaves out Python's own time."""
    launches, graph = 10, torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(launches):
            launch()
    graph.replay()  # Warm up.
    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    milliseconds: list[float] = []
    for _ in range(11):
        start.record()
        graph.replay()
        stop.record()
        stop.synchronize()
        milliseconds.append(start.elapsed_time(stop))
    return 1000 * statistics.median(milliseconds) / launches


def reference(torch: Any, q: Any, k: Any, v: Any, causal: bool) -> Any:
    """In double, and one head at a time, to keep the scores small."""
    outputs = []
    for queries, keys, values in zip(q[0].double(), k[0].double(), v[0].double(), strict=True):
        scores = queries @ keys.T / HEAD_SIZE**0.5
        if causal:
            scores.masked_fill_(torch.ones_like(scores, dtype=torch.bool).triu(1), float("-inf"))
        outputs.append(scores.softmax(dim=1) @ values)
    return torch.stack(outputs)


def time_variants(torch: Any, solution: ctypes.CDLL, n: int, causal: bool) -> dict[str, float]:
    # PyTorch uses its fused kernels only on four dimensions, of which the first is the batch.
    q, k, v, out, scratch = (torch.randn(1, HEADS, n, HEAD_SIZE, device="cuda") for _ in range(5))
    weights = torch.empty(HEADS, n, n, device="cuda")
    halves = q.half(), k.half(), v.half()
    attention = torch.nn.functional.scaled_dot_product_attention

    def ours(fused: bool) -> Any:
        pointers = [array.data_ptr() for array in (q, k, v, out, weights, scratch)]
        solution.launch(*pointers, torch.cuda.current_stream().cuda_stream, HEADS, n, fused, causal)
        return out

    variants: dict[str, Callable[[], Any]] = {
        "composed": lambda: ours(fused=False),
        "fused": lambda: ours(fused=True),
        PEER: lambda: attention(q, k, v, is_causal=causal),
        HALF: lambda: attention(*halves, is_causal=causal),
    }
    expected = reference(torch, q, k, v, causal)
    times = {}
    for name, launch in variants.items():
        out.fill_(float("nan"))
        error = (launch().double() - expected).abs().max().item()
        print(f"n = {n}, causal = {causal}: {name} is off by at most {error:.1e}", flush=True)
        if not error <= (2e-2 if name == HALF else 1e-4):  # NaN fails too.
            sys.exit(f"{name} is wrong")
        times[name] = microseconds(torch, launch)

    # As in docs/measuring.md, the copy is the faster of cudaMemcpyAsync and a kernel.
    source = torch.cat([q, k])
    target = torch.empty_like(source)
    copies = [partial(target.copy_, source), partial(torch.neg, source, out=target)]
    for copy in copies:
        copy()  # A kernel is loaded on its first use, which a graph must not record.
    return times | {"copy": min(microseconds(torch, copy) for copy in copies)}


def tabulate(times: dict[str, float], n: int, causal: bool) -> list[records.Record]:
    float_bytes = 4 * HEADS * n * HEAD_SIZE * 4  # Of q, k, v and out.
    flops = 4 * HEAD_SIZE * HEADS * (n * (n + 1) // 2 if causal else n * n)
    return [
        {
            "table": "causal" if causal else "unmasked",
            "rows": str(n),
            "cols": str(HEAD_SIZE),
            "element bytes": "4",
            "elements": f"in each of {HEADS} heads",
            "variant": name,
            "result": "" if name == "copy" else "correct",
            "microseconds": f"{time:.2f}",
            "GB/s": "" if name == HALF else f"{float_bytes / time / 1e3:.1f}",
            "% of copy": "" if name == HALF else f"{100 * times['copy'] / time:.1f}",
            "TFLOP/s": "" if name == "copy" else f"{flops / time / 1e6:.2f}",
            "peer": PEER,
            "% of peer": f"{100 * times[PEER] / time:.1f}",
        }
        for name, time in times.items()
    ]


def main() -> None:
    torch = torch_on_gpu()
    torch.set_float32_matmul_precision("highest")  # No TF32.
    torch.manual_seed(1)
    with tempfile.TemporaryDirectory() as folder:
        solution = build(Path(folder), "sm_{}{}".format(*torch.cuda.get_device_capability()))
    major, minor = divmod(solution.runtime_version() // 10, 100)
    machine = {"format": "1", "device": torch.cuda.get_device_name(), "cuda": f"{major}.{minor}"}
    rows = [
        machine | row | {"pytorch": str(torch.__version__)}
        for causal in (False, True)
        for n in LENGTHS
        for row in tabulate(time_variants(torch, solution, n, causal), n, causal)
    ]
    records.write(records.DATA / "21c-attention.csv", rows)
    columns = ["table", "rows", "variant", "microseconds", "TFLOP/s", "% of peer"]
    print(aligned([columns, *([row[column] for column in columns] for row in rows)]))


if __name__ == "__main__":
    main()
