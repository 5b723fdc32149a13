FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir /source \
    && useradd --uid 10001 --no-create-home pokerbot \
    && install --directory --owner pokerbot --mode 700 /data

USER pokerbot
WORKDIR /data
VOLUME /data

HEALTHCHECK --interval=1m --start-period=2m CMD ["pokerbot", "doctor", "--health"]

ENTRYPOINT ["pokerbot"]
CMD ["run"]
