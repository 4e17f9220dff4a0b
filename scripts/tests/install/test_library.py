"""The installed library, as another project sees it."""

import itertools
import os
import re
import shlex
import subprocess

import pytest
from install.installing import EXAMPLES, check_examples, install_and_move, output_of


@pytest.fixture(scope="module")
def library(build, tmp_path_factory):
    return install_and_move(build, tmp_path_factory.mktemp("library"), "--component", "library")


@pytest.fixture(scope="module")
def folder(library):
    return next(library.rglob("libhotloop.so")).parent


def exports(path):
    listing = output_of("nm", "--dynamic", "--defined-only", path)
    return {line.split()[-1] for line in listing.splitlines()}


def test_the_library_component_has_no_programs(library):
    assert not (library / "bin").exists() and not (library / "share/hotloop").exists()


def test_the_library_exports_just_what_its_header_declares(library, folder):
    declared = re.findall(r"\b(hotloop_\w+)\(", (library / "include/hotloop/hotloop.h").read_text())
    assert exports(folder / "libhotloop.so") == set(declared)


def test_the_lapack_library_exports_just_its_routines(folder):
    routines = "potrf potrs posv potri getrf getrs gesv getri trtrs".split()
    parts = itertools.product(("", "scipy_"), "sd", routines, ("_", "_64_"))
    assert exports(folder / "libhotloop_lapack.so") == set(map("".join, parts))


@pytest.mark.parametrize("name", ["libhotloop.so", "libhotloop_lapack.so"])
def test_sonames(folder, name):
    assert re.search(rf"SONAME +{name}\.1\n", output_of("objdump", "-p", folder / name))


@pytest.mark.parametrize("name", ["bin/hotloop", "lib/libhotloop.so", "lib/libhotloop_lapack.so"])
def test_no_library_is_looked_for_in_the_current_folder(build, name):
    (path,) = re.findall(r"R(?:UN)?PATH +(.*)", output_of("objdump", "-p", build / name))
    assert all(entry.startswith(("$ORIGIN", "/")) for entry in path.split(":"))


def test_the_examples_with_find_package(library, tmp_path):
    output_of("cmake", "-S", EXAMPLES, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={library}")
    output_of("cmake", "--build", tmp_path)
    check_examples(tmp_path)


def test_find_package_in_c_alone_and_its_versions(library, tmp_path):
    (tmp_path / "lapack.c").write_text("""
        void dpotrf_(const char*, const int*, double*, const int*, int*);
        int main(void) {
          int n = 1, info = -1;
          double a = 9;
          dpotrf_("L", &n, &a, &n, &info);
          return info != 0 || a != 3;
        }""")
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.22)
        project(user C)
        find_package(hotloop ${{WANTED}} REQUIRED)
        add_executable(solve "{EXAMPLES}/solve.c")
        target_link_libraries(solve hotloop::hotloop)
        add_executable(lapack lapack.c)
        target_link_libraries(lapack hotloop::lapack)""")
    configure = ["cmake", "-S", tmp_path, "-B", tmp_path / "b", f"-DCMAKE_PREFIX_PATH={library}"]
    output_of(*configure, "-DWANTED=0.9")
    output_of("cmake", "--build", tmp_path / "b")
    assert output_of(tmp_path / "b/solve") == "x = 1 2 3\n"
    output_of(tmp_path / "b/lapack")
    refused = subprocess.run([*configure, "-DWANTED=99"], capture_output=True, text=True)
    assert "requested version" in " ".join(refused.stderr.split())


def test_the_examples_with_pkg_config(folder, tmp_path):
    env = {**os.environ, "PKG_CONFIG_PATH": str(folder / "pkgconfig")}
    flags = shlex.split(output_of("pkg-config", "--cflags", "--libs", "hotloop", env=env))
    flags.append(f"-Wl,-rpath,{folder}")
    strict = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
    output_of("cc", "-std=c99", *strict, EXAMPLES / "solve.c", *flags, "-o", tmp_path / "solve_c")
    cpp = [EXAMPLES / "solve.cpp", *flags, "-o", tmp_path / "solve_cpp"]
    output_of("c++", "-std=c++20", *strict, *cpp)
    check_examples(tmp_path)
    assert "-lhotloop_lapack" in output_of("pkg-config", "--libs", "hotloop-lapack", env=env)
