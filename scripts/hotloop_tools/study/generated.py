"""The two sources that are written for each build."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from hotloop_tools.study.machine_code import dynamic_symbols
from hotloop_tools.support.installation import library_folder
from hotloop_tools.support.manifest import Manifest

_IN_BUILD_INFO = {"hotloop_version", "hotloop_build_info"}
_LEFT_OUT_HEADER = """\
// What this study does not need was not compiled. Calling it must not pass for a result.
#include <stdio.h>
#include <stdlib.h>

static void left_out(const char* name) {
  fprintf(stderr, "hotloop: %s was left out of this study's library\\n", name);
  abort();
}
"""

# Clang's -fopenmp=libgomp, for one, compiles every parallel region for one thread without a word.
NEEDS_OPENMP = """\
#ifndef _OPENMP
#error these flags leave OpenMP off, and the study has more than one thread
#endif
"""


def _literal(text: str) -> str:
    plain = re.sub(rb"[^\w =,+./-]", lambda found: b"\\%03o" % found[0][0], os.fsencode(text))
    return f'"{plain.decode()}"'


def build_info_source(manifest: Manifest, version: str, facts: Mapping[str, str]) -> str:
    template = (manifest.root / "core/build_info.cpp.in").read_text(encoding="utf-8")
    variants = {"reference": ""} | {name: " ".join(manifest.isas[name]) for name in manifest.built}
    lines = [f'{{"{key}", {_literal(value)}}},\n' for key, value in {**facts, **variants}.items()]
    return template.replace("@hotloop_VERSION@", version).replace("@build_facts@", "".join(lines))


def left_out_source(manifest: Manifest, partial_library: Path) -> str:
    """Defines every function of ours that neither the library nor build_info_source has."""
    lacking = dynamic_symbols(library_folder() / manifest.soname, "hotloop_", defined=True)
    lacking -= dynamic_symbols(partial_library, "hotloop_", defined=True) | _IN_BUILD_INFO
    lacking |= dynamic_symbols(partial_library, "_ZNK?7hotloop", defined=False)
    exported = 'extern "C" __attribute__((visibility("default")))'
    stubs = [f'{exported} void {name}() {{ left_out("{name}"); }}\n' for name in sorted(lacking)]
    return "".join([_LEFT_OUT_HEADER, *stubs])
