"""The invoice reader. `reading` needs onnxruntime, `teaching` torch too, and `trial` scores readers."""
