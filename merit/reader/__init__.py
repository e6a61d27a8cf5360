"""The reader behind `merit read`. It needs onnxruntime, and only `train` needs torch."""

import os

# Read when onnxruntime loads. It would keep an id for this machine and report its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
