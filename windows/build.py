"""Builds dist/sel-audit-windows.zip, on any system: `uv run windows/build.py`.

Python comes from conda-forge, and the dependencies from uv.lock.
"""

# /// script
# requires-python = ">=3.11"
# dependencies = ["py-rattler>=0.30,<0.31"]
# ///

import argparse
import asyncio
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import rattler

CHECKOUT = Path(__file__).resolve().parent.parent
PYTHON = "3.11"
FOR_WINDOWS = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON)

#: What is taken from each conda package. Windows 10 has the C runtime; nothing needs Tk or SQLite.
TAKEN = {
    "python": ("python.exe", "python3*.dll", "DLLs", "Lib"),
    "vc14_runtime": ("vcruntime140*.dll", "msvcp140*.dll"),
    "bzip2": ("Library/bin/libbz2.dll",),
    "libexpat": ("Library/bin/libexpat.dll",),
    "libffi": ("Library/bin/ffi-*.dll",),
    "liblzma": ("Library/bin/liblzma.dll",),
    "libzlib": ("zlib.dll",),
    "openssl": ("Library/bin/lib*.dll",),
}
UNUSED = shutil.ignore_patterns(
    *("__pycache__", "test", "_test*", "*_test.pyd", "xxlimited*", "*tkinter*", "turtle*"),
    *("*sqlite3*", "idlelib", "ensurepip", "lib2to3", "distutils", "pydoc_data", "venv"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out-dir", type=Path, default=CHECKOUT / "dist")
    out_dir = parser.parse_args().out_dir.resolve()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        folder = shutil.copytree(CHECKOUT / "windows" / "launchers", scratch / "sel-audit")
        asyncio.run(add_python(folder, scratch))
        add_product(folder, scratch)
        print(shutil.make_archive(str(out_dir / "sel-audit-windows"), "zip", folder))


async def add_python(folder: Path, scratch: Path) -> None:
    records = await rattler.solve(
        ["conda-forge"], [f"python {PYTHON}.*"], platforms=["win-64", "noarch"]
    )
    records = [record for record in records if record.name.normalized in TAKEN]
    cache, windows = scratch / "packages", rattler.Platform("win-64")
    await rattler.install(
        records, scratch / "unused", cache_dir=cache, platform=windows, show_progress=False
    )
    (folder / "python").mkdir()
    for record in records:
        name = record.name.normalized
        package = cache / f"{name}-{record.version}-{record.build}"
        for pattern in TAKEN[name]:
            _take(package, pattern, folder / "python")
        licences = folder / "licences" / f"{name}-{record.version}"
        shutil.copytree(package / "info" / "licenses", licences)


def _take(package: Path, pattern: str, python: Path) -> None:
    if not (paths := list(package.glob(pattern))):
        raise SystemExit(f"{package.name} no longer holds {pattern}")
    for path in paths:
        if path.is_dir():
            shutil.copytree(path, python / path.name, ignore=UNUSED)
        else:
            shutil.copy(path, python)


def add_product(folder: Path, scratch: Path) -> None:
    packages, locked = folder / "python" / "Lib" / "site-packages", scratch / "locked.txt"
    _uv("export", "--locked", "--no-dev", "--no-emit-project", "--output-file", locked)
    _uv("build", "--wheel", "--out-dir", scratch)
    install = ("pip", "install", *FOR_WINDOWS, "--only-binary", ":all:", "--target", packages)
    _uv(*install, "--require-hashes", "--requirements", locked)
    _uv(*install, "--no-deps", *scratch.glob("*.whl"))
    shutil.rmtree(packages / "bin")  # scripts for the system that builds
    for info in packages.glob("*.dist-info"):
        (info / "direct_url.json").unlink(missing_ok=True)  # a path of that system
        if not info.name.startswith("sel_audit-"):
            _copy_licences(info, folder / "licences" / info.stem)


def _copy_licences(info: Path, target: Path) -> None:
    """The metadata names the licence, where the wheel has no file for it."""
    shutil.copytree(
        info,
        target,
        ignore=shutil.ignore_patterns(
            "RECORD", "WHEEL", "INSTALLER", "REQUESTED", "entry_points.txt", "top_level.txt"
        ),
    )


def _uv(*arguments: str | Path) -> None:
    subprocess.run(["uv", "--quiet", *arguments], cwd=CHECKOUT, check=True)


if __name__ == "__main__":
    main()
