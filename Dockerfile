FROM python:3.11-slim-bookworm

# The built-in model needs OpenMP.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/*

RUN --mount=type=bind,target=/src \
    python -m venv /opt/chimein \
    && /opt/chimein/bin/pip install --no-cache-dir /src \
    && install -m 755 /src/deploy/entrypoint.sh /opt/chimein/bin/entrypoint

# The user has no home, so no key file can be made and then lost with the container: CHIMEIN_DB_KEY must be set.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /nonexistent chimein \
    && install -d -o chimein -g chimein -m 700 /data /cache /backups

ENV PATH=/opt/chimein/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    XDG_DATA_HOME=/data \
    XDG_CACHE_HOME=/cache

WORKDIR /config
VOLUME ["/data", "/cache"]
USER 10001:10001
ENTRYPOINT ["entrypoint"]
CMD ["run"]
