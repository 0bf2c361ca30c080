"""Draws this chapter's figures."""

from course.book.diagrams import name_host_and_gpu
from course.book.programs import Programs
from course.book.svg import Figure


def late_error(_: Programs) -> Figure:
    figure = Figure("A kernel's fault is reported late, and then by every call", 270)
    name_host_and_gpu(figure, 110, 205)
    calls = [
        (70, 130, "launch", "returns at once", "plain"),
        (206, 170, "cudaGetLastError", "success", "plain"),
        (382, 226, "cudaDeviceSynchronize waits...", "illegal address", "t1"),
        (614, 126, "cudaMalloc", "illegal address", "t1"),
    ]
    for x, width, call, answer, style in calls:
        figure.box(x, 90, width, 40, style, call)
        figure.text(x + width / 2, 74, answer, "bold" if style == "t1" else "faint")
    figure.box(390, 185, 150, 40, "t0", "the kernel runs")
    figure.box(540, 185, 60, 40, "t1 thick", "fault")
    figure.arrow((135, 130), (386, 203), "dashed")
    figure.text(210, 180, "queued", "faint")
    figure.arrow((575, 185), (590, 134), "orange thick")
    figure.arrow((70, 248), (740, 248))
    figure.note(70, 236, "time", "faint")
    return figure


DIAGRAMS = {"late-error.svg": late_error}
