"""Writes, runs and reads small studies."""

import atexit
import json
import lzma
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SMALL = {
    "kernels": ["cholesky"],
    "variants": ["reference"],
    "sizes": [48],
    "cells": [5],
    "rounds": 1,
    "repetitions": 1,
    "min_time": 0.001,
    "budget": 0,
    "loops": False,
}
AWKWARD_NAME = """a b:c'd"é%j $x"""
# Most of a small build is the code around the kernels. This g++ compiles that once, without the
# toolchain's flags, and leaves the kernels and the link to the real one.
QUICK_COMPILER = """
source=${*: -3:1}
[[ $source == */core/*.cpp || $source == */interface.cpp ]] || exec %(real)s "$@"
kept=$(dirname "$0")/${source//\\//-}.o root=${source%%/*/*}
if [[ ! -e $kept ]]; then
  parts=()
  for word in "${@:1:$#-3}"; do
    [[ $word != */core/*.cpp ]] || parts+=(-include "$word")
    [[ $word != -I*/generated ]] || parts+=("$word")
  done
  %(real)s -std=c++20 -fPIC -fvisibility=hidden -fopenmp -pipe -I"$root" -I"$root/include" \\
    "${parts[@]}" -c "$source" -o "$kept.$$" && mv "$kept.$$" "$kept" || exit
fi
exec cp "$kept" "${*: -1}"
"""
# Every run of a study compiles again. This one spares even that wait. It looks no further than its
# arguments, the source and the headers in the study's folder.
CACHING_COMPILER = """
PATH=%s:$PATH
[[ ${*: -4:1} == -c ]] || exec g++ "$@"
kept=$(echo "${@:1:$#-4}" | cat - "${*: -3:1}" ./*.h 2>/dev/null | sha1sum)
kept=%s/${kept%%%% *}
[[ ! -e $kept ]] || exec cp "$kept" "${*: -1}"
g++ "$@" && cp "${*: -1}" "$kept.$$" && mv "$kept.$$" "$kept"
"""
# What a run does is up to a variable, which is no part of the toolchain.
FAULTS = """
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>
__attribute__((constructor)) static void misbehave() {
  const char* fault = getenv("FAULT");
  if (fault == nullptr) return;
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  if (*fault == 'c') raise(SIGSEGV);
  if (*fault == 'k') raise(SIGKILL);
  if (*fault == 'e') _exit(0);
  if (*fault != 'h') return;
  fclose(fopen("hanging", "w"));
  pause();
}
"""
SOUND = {"sound": {"cxx": "./cxx", "flags": "-O1"}}
FRAIL = {"frail": {"cxx": "./cxx", "flags": "-O1 -include faults.h"}}
TOOLCHAINS = SOUND | FRAIL


def toml_value(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml_value(item)}" for key, item in value.items()) + "}"
    return json.dumps(value)


def write_script(path, text):
    path.write_text(f"#!/bin/bash\n{text}\n")
    path.chmod(0o755)


@cache
def quick_folder():
    """Holds QUICK_COMPILER as g++."""
    folder = Path(tempfile.mkdtemp(prefix="hotloop-tests-"))
    atexit.register(shutil.rmtree, folder)
    write_script(folder / "g++", QUICK_COMPILER % {"real": shutil.which("g++")})
    return folder


def quick_path():
    return {"PATH": f"{quick_folder()}:{os.environ['PATH']}"}


@dataclass(frozen=True)
class Workspace:
    """A folder with a study's file, and its output in out/."""

    folder: Path

    @property
    def file(self):
        return self.folder / "my study.toml"

    @property
    def out(self):
        return self.folder / "out"

    def define(self, toolchains, kernel=(), variant=(), **settings):
        """`toolchains` maps names to flags, or to a toolchain's keys. The compiler is g++.

        `kernel` and `variant` are lists of those tables. A setting that is None is left out.
        """
        unnamed = dict.fromkeys(["kernels", "variants"] if kernel or variant else [])
        given = SMALL | unnamed | settings
        lines = [f"{key} = {toml_value(one)}" for key, one in given.items() if one is not None]
        for heading, tables in ("kernel", kernel), ("variant", variant):
            for table in tables:
                lines += [f"[[{heading}]]", *(f"{k} = {toml_value(v)}" for k, v in table.items())]
        for name, given in toolchains.items():
            keys = {"name": name, "cxx": "g++"}
            keys |= {"flags": given} if isinstance(given, str) else given
            lines += ["[[toolchain]]", *(f"{key} = {toml_value(v)}" for key, v in keys.items())]
        self.folder.mkdir(exist_ok=True)
        self.file.write_text("\n".join(lines))
        return self

    def kernel(self, name, text, signature=None, suffix=".c", **keys):
        """Writes its source, and returns its table. By default, the first line is its prototype."""
        self.folder.mkdir(exist_ok=True)
        (self.folder / f"{name}{suffix}").write_text(text)
        signature = signature or text.strip().partition("{")[0]
        return {"name": name, "sources": [f"{name}{suffix}"], "signature": signature, **keys}

    def command(self, name, *options):
        return [os.environ["HOTLOOP_PROGRAM"], name, self.file, "--out", self.out, *options]

    def run(self, *options, **variables):
        return subprocess.run(
            self.command("study", *options),
            env={**os.environ, **quick_path(), **variables},
            cwd="/",
            capture_output=True,
            text=True,
            check=False,
        )

    def text(self, path):
        return (self.out / path).read_text()

    def listing(self, path):
        data = (self.out / path).read_bytes()
        return (lzma.decompress(data) if path.endswith(".xz") else data).decode()

    def json(self, path="study.json"):
        return json.loads(self.text(path))

    def toolchain(self, name):
        return next(one for one in self.json()["toolchains"] if one["name"] == name)

    def statuses(self):
        return {one["name"]: one["status"] for one in self.json()["toolchains"]}

    def cell(self, name, prefix):
        return next(c for c in self.toolchain(name)["benchmarks"] if c["name"].startswith(prefix))

    def rows(self, name):
        rows = self.json(f"{name}.json")["benchmarks"]
        return [row for row in rows if row["run_type"] == "iteration"]

    def times(self, name, place="."):
        rows = self.json(f"{place}/{name}.json")["benchmarks"]
        return [row["real_time"] for row in rows if row["run_type"] == "iteration"]

    def earlier(self):
        return sorted(path.name for path in self.out.glob("work/earlier/*"))

    def published_files(self):
        files = (path.relative_to(self.out) for path in self.out.rglob("*") if path.is_file())
        return sorted(str(path) for path in files if path.parts[0] != "work")


def contents(folder):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def timed(result):
    """The toolchains that the run gave any round."""
    return {name for line in progress(result, "round") for name in line.split(": ")[1].split()}


def progress(result, start):
    return [line for line in result.stderr.splitlines() if line.startswith(start)]
