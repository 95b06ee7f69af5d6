FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY cogs cogs
COPY data data
RUN python -m venv /opt/warpost \
    && /opt/warpost/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data warpost \
    && install --directory --owner warpost --group warpost --mode 700 /data
COPY --from=build /opt/warpost /opt/warpost
# The SQLite database, the backups and the heartbeat go to /data/warpost.
ENV PATH=/opt/warpost/bin:$PATH XDG_DATA_HOME=/data
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=120s CMD ["warpost", "health"]
ENTRYPOINT ["warpost"]
CMD ["run"]
