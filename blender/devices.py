"""Which processor Cycles renders on."""

import bpy

CPU = "CPU"
BACKENDS = ("OPTIX", "CUDA", "HIP", "METAL", "ONEAPI")  # best first


def choose(wanted: str, worker: int) -> str | None:
    """Switch on one GPU, a different one for each worker in turn, and name it. None: there is none."""
    if wanted == "cpu":
        return CPU
    preferences = bpy.context.preferences.addons["cycles"].preferences
    for backend in BACKENDS if wanted in ("auto", "gpu") else [wanted.upper()]:
        try:
            preferences.compute_device_type = backend
        except TypeError:  # not in this build
            continue
        gpus = [device for device in preferences.get_devices_for_type(backend) if device.type == backend]
        if gpus:
            number = worker % len(gpus)
            for device in preferences.devices:
                device.use = device.id == gpus[number].id
            return f"{backend} {number}: {gpus[number].name}"
    preferences.compute_device_type = "NONE"
    return CPU if wanted == "auto" else None
