"""Reads the command line, and hands it to a command's module."""

import argparse
import os
import sys
from importlib import import_module
from types import ModuleType

from . import COMMAND, PREFIX
from .console import complain, say
from .errors import CourseError, ToolError, UsageError, explained
from .nvcc.request import host_flag_hint

# Each module has main(args), and add_arguments(parser) if it takes any. Importing them all would
# take longer than many commands do.
COMMANDS = {
    "tour": ("tour", "build and run every chapter, in order"),
    "run": ("run", "build and run one chapter, or files of your own"),
    "nvcc": ("nvcc.stand_in", "stand in for nvcc, as in a Makefile, and build for the simulator"),
    "doctor": ("machine.doctor", "say what this machine has, and what to fix"),
    "list": ("exercises.listing", "show the exercises, and which are solved"),
    "check": ("exercises.check", "mark an exercise"),
    "watch": ("exercises.watch", "mark an exercise again on every save"),
    "hint": ("exercises.hint", "show one more hint"),
    "reset": ("exercises.reset", "start an exercise again, keeping a backup"),
    "submit": ("teaching.submit", "pack your edited exercises into a zip to hand in"),
    "update": ("teaching.update", "apply a corrected handout, keeping your answers"),
    "handout": ("teaching.handout", "for instructors: write a student's copy, with no solutions"),
    "grade": ("teaching.grade", "for instructors: mark a class's submissions"),
    "gradescope": ("teaching.gradescope", "for instructors: write a Gradescope autograder"),
    "slides": ("slides.decks", "for instructors: write a PowerPoint deck for each chapter"),
    "bench": ("measuring.bench", "measure the chapters on this GPU, and redraw their plots"),
    "docs": ("site.docs", "build the course as a web site, in build/docs/html"),
    "test": ("testing", "build and run the tests"),
    "refresh": (
        "book.refresh",
        "for authors: update the lessons' code, output, tables and figures",
    ),
}
_WITHOUT_A_CHECKOUT = ("tour", "run", "nvcc", "doctor")


def _module(command: str) -> ModuleType:
    return import_module(f".{COMMANDS[command][0]}", __package__)


def _make_parser(chosen: str | None) -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument(
        "--backend",
        choices=("auto", "sim", "cuda"),
        default=argparse.SUPPRESS,  # So that it may come before the command or after it.
        help="default auto: CUDA if nvcc and a GPU are usable, else the CPU simulator",
    )
    parser = argparse.ArgumentParser(
        prog=COMMAND,
        parents=[shared],
        description=f"CUDA Steps. New here? Try {COMMAND} tour",
        epilog="Exit status: 0 passed, 1 failed, 2 wrong usage.",
        allow_abbrev=False,
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (_, summary) in COMMANDS.items():
        if PREFIX and name not in _WITHOUT_A_CHECKOUT:
            commands.add_parser(name, add_help=False).set_defaults(needs_checkout=True)
            continue
        command = commands.add_parser(
            name, parents=[shared], help=summary, description=summary, allow_abbrev=False
        )
        command.set_defaults(parser=command)
        if name == chosen and hasattr(_module(name), "add_arguments"):
            _module(name).add_arguments(command)
    return parser


def parse(words: list[str]) -> argparse.Namespace:
    """Whatever follows `--` is for the program that is run."""
    command = next((word for word in words if word in COMMANDS), None)
    parser = _make_parser(command)
    if command == "nvcc":  # argparse cannot read nvcc's spellings.
        end = words.index(command) + 1
        return parser.parse_args(words[:end], argparse.Namespace(backend="auto", words=words[end:]))
    split = words.index("--") if "--" in words else len(words)
    options, own = [], words[:split]
    if command == "run":
        options, own = _module("run").take_nvcc_options(own)
    args, unknown = parser.parse_known_args(own, argparse.Namespace(backend="auto"))
    if hasattr(args, "needs_checkout"):
        parser.error(f"{args.command} needs a checkout of the course, as ./course {args.command}")
    if unknown and args.command:  # Perhaps plain arguments, with an option among them.
        own.remove(args.command)
        chosen = argparse.Namespace(backend="auto", command=args.command)
        args, unknown = args.parser.parse_known_intermixed_args(own, chosen)
    args.nvcc_options = options
    args.program_arguments = words[split + 1 :]
    if not getattr(args, "takes_program_arguments", False):
        unknown += args.program_arguments
    elif unknown:
        hint = host_flag_hint(unknown[0]) or "; a program's own options go after --"
        parser.error(f"unknown option {unknown[0]}{hint}")
    if unknown:
        parser.error(f"unknown argument {unknown[0]}")
    if args.command is None:
        parser.print_help(sys.stderr)
        parser.exit(2)
    return args


def main(words: list[str]) -> int:
    try:
        args = parse(words)
        status: int = _module(args.command).main(args)
    except CourseError as error:
        if isinstance(error, ToolError) and error.messages:
            say(error.messages)
        complain(str(error) if isinstance(error, UsageError) else explained(error))
        return error.exit_status
    except BrokenPipeError:  # Such as `./course tour | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        complain(explained(error))
        return 1
    except KeyboardInterrupt:
        say("\nInterrupted.")
        return 130
    return status
