# The engine's HTTP API. docs/http.md has the options, which come from the environment.
FROM python:3.12 AS build
COPY . /source
RUN python -m venv /app && /app/bin/pip install --no-cache-dir "/source[web,png]"

FROM python:3.12-slim
# The labels of PNG pictures need a font.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /app
USER nobody
ENV BLOKUS_FAST_SERVE_HOST=0.0.0.0 BLOKUS_FAST_SERVE_PORT=8123 BLOKUS_FAST_SERVE_API_ONLY=1
EXPOSE 8123
HEALTHCHECK CMD python -c "from urllib.request import urlopen; urlopen('http://127.0.0.1:$BLOKUS_FAST_SERVE_PORT/healthz')"
ENTRYPOINT ["/app/bin/blokus-fast", "serve"]
