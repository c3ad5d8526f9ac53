"""Opens ONNX files with onnxruntime: quietly, on a GPU where its build offers one."""

import os
from pathlib import Path
from typing import Any

from tilesight.models.manifest import unusable

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import

import onnxruntime  # type: ignore[import-untyped]

# Named one by one because onnxruntime also lists a provider that sends work to a remote service.
_PROVIDERS = (
    "CUDAExecutionProvider",
    "ROCMExecutionProvider",
    "DmlExecutionProvider",
    "CPUExecutionProvider",
)
_MAX_USEFUL_THREADS = 4


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def open_session(path: Path, threads: int | None) -> Any:
    if not path.is_file():
        raise unusable(path, "there is no such file")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or min(usable_cores(), _MAX_USEFUL_THREADS)
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # inputs change shape, and each shape would keep its own plan
    options.enable_cpu_mem_arena = False  # it would keep what the largest input ever needed
    # Idle threads must not take the cores from the other network, from decoding or from teaching.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    available = onnxruntime.get_available_providers()
    try:
        return onnxruntime.InferenceSession(path, options, [name for name in _PROVIDERS if name in available])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise unusable(path, "onnxruntime cannot load it") from error
