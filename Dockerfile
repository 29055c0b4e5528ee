FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements.txt /src \
    && useradd --system umpire \
    && install -d -o umpire -m 700 /data

USER umpire
WORKDIR /data
VOLUME /data
ENV UMPIRE_DB=/data/umpire.db
ENTRYPOINT ["wargame-umpire"]
