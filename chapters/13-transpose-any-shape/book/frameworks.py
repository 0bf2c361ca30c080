"""The transposes of PyTorch and JAX, which ./course bench times where they are installed."""

import importlib
import sys
from typing import Any

from course.book.records import Record
from course.measuring.frameworks import Timings, microseconds_per_call, time_in_torch, torch_on_gpu


def _size(case: Record) -> tuple[int, int, int]:
    return int(case["rows"]), int(case["cols"]), int(case["element bytes"])


def _time_torch(case: Record) -> Timings:
    rows, cols, element_bytes = _size(case)
    torch = torch_on_gpu()
    kind = {1: torch.uint8, 2: torch.float16, 4: torch.float32, 8: torch.float64}[element_bytes]
    matrix = (255 * torch.rand(rows, cols, device="cuda")).to(kind)

    def transpose(tensor: Any) -> Any:
        return tensor.t().clone(memory_format=torch.contiguous_format)

    def is_right(result: Any) -> bool:
        return bool(result.is_contiguous() and torch.equal(result, matrix.t()))

    return time_in_torch(transpose, matrix, is_right)


def _time_jax(case: Record) -> Timings:
    rows, cols, element_bytes = _size(case)
    jax = importlib.import_module("jax")
    if jax.default_backend() != "gpu":
        sys.exit("  this JAX cannot use the GPU")
    jax.config.update("jax_enable_x64", True)
    matrix = jax.random.bits(jax.random.key(1), (rows, cols), f"uint{8 * element_bytes}")
    transpose = jax.jit(lambda array: array.T)
    if not jax.jit(lambda a, b: (a == b.T).all())(transpose(matrix), matrix):
        sys.exit("  JAX's transpose is wrong")
    yield "JAX", microseconds_per_call(lambda: transpose(matrix), jax.block_until_ready)


FRAMEWORKS = {"torch": _time_torch, "jax": _time_jax}
