"""Checks many programs, groups what is found, and reduces what no probe explains."""

import re
import shlex
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from .difference import Difference, Tools
from .reducer import reduce
from .source import ENVIRONMENT, Source
from .toolchain import BuildError, Compiler, digest
from .tree import Program
from .verdict import HARMS, Checker, Finding, Outcome, Verdict

CONFIRMATIONS = 10


@dataclass(frozen=True)
class Trial:
    """One program on one runtime."""

    program: Source
    compiler: Compiler
    runtime: Path
    verdict: Verdict
    differences: tuple[Difference, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.program.name}, {self.compiler.name}"

    @property
    def setup(self) -> str:
        return f"{self.compiler.name}{' offloading' * self.program.offloads} on {self.runtime}"


@dataclass(frozen=True)
class Cause:
    """All findings of one rule and probe, with the best example first."""

    sightings: list[tuple[Finding, Trial]]

    @property
    def finding(self) -> Finding:
        return self.sightings[0][0]

    @property
    def example(self) -> Trial:
        return self.sightings[0][1]


def causes_of(trials: list[Trial]) -> list[Cause]:
    """The worst and then the most frequent come first."""
    causes: dict[tuple[str, str], Cause] = {}
    sightings = [(finding, trial) for trial in trials for finding in trial.verdict.findings]
    sightings.sort(key=lambda sighting: (not sighting[0].is_first, len(sighting[1].program.text)))
    for finding, trial in sightings:
        causes.setdefault(finding.cause, Cause([])).sightings.append((finding, trial))
    return sorted(
        causes.values(), key=lambda cause: (HARMS.index(cause.finding.harm), -len(cause.sightings))
    )


@dataclass(frozen=True)
class Campaign:
    checker: Checker
    runtimes: list[Path]
    tools: Tools | None
    folder: Path
    reduce_seconds: float

    def prepare(self) -> None:
        (self.folder / "programs").mkdir(parents=True, exist_ok=True)
        (self.folder / "minimal").mkdir(exist_ok=True)

    def trial(self, program: Source, compiler: Compiler, runtime: Path) -> Trial:
        try:
            executable = compiler.build(program, runtime, self.folder / "programs")
        except BuildError:
            return Trial(program, compiler, runtime, Verdict(Outcome.NOT_BUILT))
        verdict = self.checker.check(executable)
        if self.tools is None or verdict.outcome is Outcome.FAILS_ALONE:
            return Trial(program, compiler, runtime, verdict)
        differences = self.tools.compare(executable, verdict.is_sound)
        # Whether such a program works is then the luck of the heap, which the layer shifts.
        if differences and self.checker.fails_alone(executable):
            return Trial(program, compiler, runtime, Verdict(Outcome.FAILS_ALONE))
        return Trial(program, compiler, runtime, verdict, differences)

    def trials(self, program: Source, compiler: Compiler) -> list[Trial]:
        # libomptarget works only with the libomp that it came with.
        runtimes = [compiler.runtime] if program.offloads else self.runtimes
        return [self.trial(program, compiler, runtime) for runtime in runtimes]

    def sightings(self, cause: Cause, tree: Program, runs: int) -> list[Finding]:
        """The cause's finding from each run that has it. A first cause has to stay first."""
        wanted, trial = cause.finding, cause.example
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            try:
                executable = trial.compiler.build(Source.of_tree(tree), trial.runtime, Path(folder))
            except BuildError:
                return []
            return [
                finding
                for _ in range(runs)
                for finding in self.checker.check(executable).findings
                if finding.cause == wanted.cause and (finding.is_first or not wanted.is_first)
            ]

    def write_minimal(self, cause: Cause, tree: Program) -> Path:
        trial, deadline = cause.example, time.monotonic() + self.reduce_seconds
        # A finding that depends on timing gets more chances.
        runs = 1 if len(self.sightings(cause, tree, 3)) == 3 else CONFIRMATIONS
        tree = reduce(
            tree,
            lambda smaller: time.monotonic() < deadline
            and bool(self.sightings(cause, smaller, runs)),
        )
        cut_short = time.monotonic() >= deadline
        seen = self.sightings(cause, tree, CONFIRMATIONS)
        program = Source.of_tree(tree)
        finding = seen[0] if seen else cause.finding
        notes = [
            f"{finding.rule} ({finding.harm}): {finding.message}",
            f"Seen in {len(seen)} of {CONFIRMATIONS} runs. Reduced from {program.name}"
            + (", until time ran out." if cut_short else "."),
            *([] if finding.is_first else ["It may follow from an earlier finding."]),
            shlex.join([*trial.compiler.command, *trial.compiler.flags(program), "-c", "a.c"]),
            shlex.join(
                [*trial.compiler.command, "a.o", *trial.compiler.link_flags(program, trial.runtime)]
            ),
            " ".join(f"{name}={value}" for name, value in ENVIRONMENT.items())
            + f" {shlex.join(self.checker.command)} --check -- ./a.out",
        ]
        # A backslash at the end of a line would continue the comment.
        header = "".join("// " + " ".join(note.split()).rstrip("\\") + "\n" for note in notes)
        name = re.sub(r"[^\w.-]", "", finding.rule)
        path = self.folder / "minimal" / f"{name}-{digest(finding.cause[1])[:4]}.c"
        path.write_text(header + program.text)
        return path
