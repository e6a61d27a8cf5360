# From the repository's root: docker build -f docker/gpu.Dockerfile -t merit-gpu .
# Run it with --gpus all. Blender brings its own CUDA and OptiX kernels, and NVIDIA's container
# toolkit mounts the driver; OptiX and EGL come with the `graphics` capability.
FROM python:3.11-slim-bookworm

COPY . /opt/merit
RUN /opt/merit/setup.sh ray && rm -rf /var/lib/apt/lists/* /root/.cache/uv

ENV PATH=/opt/merit/.venv/bin:$PATH \
    NVIDIA_VISIBLE_DEVICES=all \
    NVIDIA_DRIVER_CAPABILITIES=compute,graphics,utility
WORKDIR /data
ENTRYPOINT ["merit"]
