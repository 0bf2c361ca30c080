"""PyTorch's softmax, which ./course bench times where it is installed."""

from typing import Any

from course.book.records import Record
from course.measuring.frameworks import Timings, time_in_torch, torch_on_gpu


def _time_torch(case: Record) -> Timings:
    torch = torch_on_gpu()
    scores = 16 * torch.rand(int(case["rows"]), int(case["cols"]), device="cuda") - 8

    def softmax(tensor: Any) -> Any:
        return torch.softmax(tensor, dim=1)

    def is_right(result: Any) -> bool:
        return bool(torch.allclose(result.double(), softmax(scores.double()), 1e-4, 0))

    return time_in_torch(softmax, scores, is_right)


FRAMEWORKS = {"torch": _time_torch}
