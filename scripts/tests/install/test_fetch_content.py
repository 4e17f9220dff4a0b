"""A project in C alone, with no build type, takes the library from a git URL."""

import json
import os
import shlex
import shutil
import sys

import pytest
from install.installing import EXAMPLES, ROOT, check_examples, install_and_move, output_of

pytestmark = pytest.mark.slow

PARENT = """
cmake_minimum_required(VERSION 3.22)
project(parent C)
include(FetchContent)
FetchContent_Declare(hotloop GIT_REPOSITORY ${HOTLOOP_GIT_URL} GIT_TAG main)
FetchContent_MakeAvailable(hotloop)
add_executable(parent "%(examples)s/solve.c")
target_link_libraries(parent hotloop::hotloop)
add_subdirectory("%(examples)s" examples)
"""


@pytest.fixture(scope="module")
def parent(tmp_path_factory):
    """Its build folder, once configured."""
    folder = tmp_path_factory.mktemp("a parent")
    repository = folder / "repository"
    for name in ("cmake", "kernels"):
        shutil.copytree(ROOT / name, repository / name)
    for name in ("CMakeLists.txt", "LICENSE"):
        shutil.copy(ROOT / name, repository)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for action in ("init --initial-branch=main", "add .", "commit --no-gpg-sign -m Test"):
        output_of(*git, *action.split())

    (folder / "CMakeLists.txt").write_text(PARENT % {"examples": EXAMPLES})
    env = {name: value for name, value in os.environ.items() if name != "CMAKE_BUILD_TYPE"}
    options = [f"-DHOTLOOP_GIT_URL={repository.as_uri()}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    output_of("cmake", "-S", folder, "-B", folder / "build", *options, env=env)
    return folder / "build"


def test_the_kernels_are_optimized_and_the_parent_is_left_alone(parent):
    entries = json.loads((parent / "compile_commands.json").read_text())
    ours = [entry for entry in entries if "/_deps/hotloop-" in entry["file"]]
    assert any(entry["file"].endswith("cholesky/tuned.cpp") for entry in ours)
    for entry in entries:
        for flag in ("-O3", "-DNDEBUG"):
            assert (flag in entry["command"].split()) == (entry in ours), entry
        if entry not in ours:
            assert not any(flag.startswith(("-f", "-W", "-m")) for flag in entry["command"].split())
    assert "\nCMAKE_BUILD_TYPE:STRING=\n" in (parent / "CMakeCache.txt").read_text()


def test_nothing_but_openmp_is_looked_for(parent):
    lines = (parent / "CMakeCache.txt").read_text().splitlines()
    assert not [line for line in lines if "_DIR:PATH=" in line and "FETCHCONTENT" not in line]
    found = [line.partition(":")[0] for line in lines if line.startswith("FIND_PACKAGE_MESSAGE")]
    assert found and all("OpenMP" in name for name in found)


FAST_MATH = """
add_compile_options(-ffinite-math-only -funsafe-math-optimizations)
add_link_options(-Ofast)
"""


@pytest.fixture(scope="module")
def quick(parent, tmp_path_factory):
    """A built parent that wants fast math. At -O3 the kernels would take minutes to compile."""
    folder = tmp_path_factory.mktemp("quick") / "a b"
    shutil.copytree(parent.parent, folder, ignore=shutil.ignore_patterns("build"))
    lists = folder / "CMakeLists.txt"
    lists.write_text(lists.read_text().replace("(parent C)", "(parent C)" + FAST_MATH))
    url = f"-DHOTLOOP_GIT_URL={(folder / 'repository').as_uri()}"
    flags = "-DCMAKE_CXX_FLAGS=-O0 -ffast-math"
    left_out = "-DHOTLOOP_LEAVE_OUT=avx2;avx512;neon"
    output_of("cmake", "-S", folder, "-B", folder / "build", url, flags, left_out)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", 2)
    output_of("cmake", "--build", folder / "build", "--parallel", jobs)
    return folder


def test_the_examples_run_and_the_library_is_installed_only_if_asked(quick, tmp_path):
    assert output_of(quick / "build/parent") == "x = 1 2 3\n"
    check_examples(quick / "build/examples")
    output_of("cmake", "--install", quick / "build", "--prefix", tmp_path / "prefix")
    assert not (tmp_path / "prefix").exists()

    folder = "lib/any-linux-gnu"
    output_of("cmake", quick / "build", "-DHOTLOOP_INSTALL=ON", f"-DCMAKE_INSTALL_LIBDIR={folder}")
    output_of("cmake", "--build", quick / "build")
    prefix = install_and_move(quick / "build", tmp_path)
    assert f"{prefix / folder}/" in output_of("ldd", prefix / folder / "libhotloop_lapack.so")
    env = {**os.environ, "PKG_CONFIG_PATH": str(prefix / folder / "pkgconfig")}
    (flag,) = shlex.split(output_of("pkg-config", "--cflags", "hotloop", env=env))
    assert (prefix / "include").samefile(flag.removeprefix("-I"))


HOST = """
import ctypes, math, sys
lapack = ctypes.CDLL(sys.argv[1])
one, info, entry = ctypes.c_int(1), ctypes.c_int(), ctypes.c_double(math.nan)
lapack.dpotrf_(b"L", *map(ctypes.byref, (one, entry, one, info)))
print(info.value, sys.float_info.min / 2 > 0)
"""


def test_a_parents_fast_math_reaches_neither_the_kernels_nor_their_hosts(quick):
    (library,) = quick.glob("build/_deps/**/libhotloop_lapack.so")
    # The NaN pivot is reported, and the host still has its subnormal numbers.
    assert output_of(sys.executable, "-c", HOST, library) == "1 True\n"
