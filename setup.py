"""Has CMake build the package's binaries. CMAKE_ARGS adds to its options, and SHOAL_BUILD names its folder."""

import contextlib
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        if not shutil.which("cmake"):
            sys.exit("Shoal is built with CMake, which is missing. On Debian: packaging/quickstart install core python")
        build = Path(os.getenv("SHOAL_BUILD", self.build_temp)).resolve()
        options = {
            "SHOAL_GUI": "OFF",
            "SHOAL_PYTHON": "ON",
            "Python_EXECUTABLE": sys.executable,
            "CMAKE_UNITY_BUILD": "ON",
            "CMAKE_UNITY_BUILD_BATCH_SIZE": "24",
            "CMAKE_BUILD_WITH_INSTALL_RPATH": "ON",
            "CMAKE_INSTALL_RPATH_USE_LINK_PATH": "ON",
        }
        with contextlib.suppress(ImportError):  # the system's will do
            import pybind11

            options["pybind11_DIR"] = pybind11.get_cmake_dir()
        definitions = [f"-D{name}={value}" for name, value in options.items()]
        definitions += shlex.split(os.getenv("CMAKE_ARGS", ""))
        # The folder may remember another Python.
        self.spawn(["cmake", "-S", str(ROOT), "-B", str(build), "-U*Python*", *definitions])
        jobs = os.getenv("CMAKE_BUILD_PARALLEL_LEVEL") or str(min(os.cpu_count() or 1, 8))
        self.spawn(["cmake", "--build", str(build), "--target", "shoal_python", "--parallel", jobs])

        module = Path(self.get_ext_fullpath("shoal._core"))
        package = module.parent
        package.mkdir(parents=True, exist_ok=True)
        for pattern in (module.name, "libshoal.*", "shoal-cli"):
            for binary in (build / "python" / "shoal").glob(pattern):
                shutil.copy(binary, package)


setup(
    version=re.findall(r"project\(Shoal VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[0],
    ext_modules=[Extension("shoal._core", [])],
    cmdclass={"build_ext": BuildWithCMake},
)
