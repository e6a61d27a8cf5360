"""The invoice reader. `reading` needs onnxruntime, `teaching` torch too, and `trial` scores readers."""

import os

# Read when onnxruntime loads. It would keep an id for this machine and report its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
