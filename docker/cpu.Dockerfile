# From the repository's root: docker build -f docker/cpu.Dockerfile -t merit .
FROM python:3.11-slim-bookworm

COPY . /opt/merit
RUN /opt/merit/setup.sh ray && rm -rf /var/lib/apt/lists/* /root/.cache/uv

ENV PATH=/opt/merit/.venv/bin:$PATH
WORKDIR /data
ENTRYPOINT ["merit"]
