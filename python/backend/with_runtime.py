"""Maturin's build backend, after putting ONNX Runtime and its licence into the package."""

import os
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import maturin
from maturin import build_sdist, get_requires_for_build_wheel

__all__ = ["build_editable", "build_sdist", "build_wheel", "get_requires_for_build_wheel"]

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def copy_runtime() -> None:
    runtime = distribution("onnxruntime")
    source, name = {
        "win32": ("onnxruntime.dll", "onnxruntime.dll"),
        "darwin": (f"libonnxruntime.{runtime.version}.dylib", "libonnxruntime.dylib"),
    }.get(sys.platform, (f"libonnxruntime.so.{runtime.version}", "libonnxruntime.so"))
    folder = Path("python/whyclust/runtime")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for member, copy in [
        (f"capi/{source}", name),
        ("LICENSE", "onnxruntime-LICENSE"),
        ("ThirdPartyNotices.txt", "onnxruntime-ThirdPartyNotices.txt"),
    ]:
        shutil.copyfile(str(runtime.locate_file(f"onnxruntime/{member}")), folder / copy)


def build_wheel(*args: Any, **kwargs: Any) -> str:
    copy_runtime()
    return str(maturin.build_wheel(*args, **kwargs))


def build_editable(*args: Any, **kwargs: Any) -> str:
    copy_runtime()
    return str(maturin.build_editable(*args, **kwargs))
