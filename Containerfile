# The arena on any system that runs containers; docs/students/laptops.md has the commands.
FROM debian:12-slim
COPY . /tmp/arena
RUN /tmp/arena/.devcontainer/setup.sh && rm -rf /tmp/arena /var/lib/apt/lists/*
USER student
WORKDIR /work
CMD ["bash"]
