FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/tilesight && /opt/tilesight/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/tilesight /opt/tilesight
RUN useradd --uid 10001 tilesight && install -d -o tilesight /data
USER 10001
ENV PATH=/opt/tilesight/bin:$PATH TILESIGHT_HOME=/data TILESIGHT_HOST=0.0.0.0 TILESIGHT_PORT=8000
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['TILESIGHT_PORT'])); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["tilesight", "serve"]
