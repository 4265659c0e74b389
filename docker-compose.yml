# The full configuration. docs/operating.md says how to fill .env and start it.
name: bingo-press

x-bingo: &bingo
  build: .
  user: bingo
  env_file: [{path: .env, required: false}]
  restart: unless-stopped
  networks: [default, storage]
  environment:
    BINGO_SECRET_KEY: ${BINGO_SECRET_KEY:?put a long random BINGO_SECRET_KEY in .env}
    BINGO_BASE_URL: ${BINGO_BASE_URL:-http://localhost:8000}
    BINGO_PROXIES: ${BINGO_PROXIES:-0}
    DATABASE_URL: postgres://bingo:${POSTGRES_PASSWORD:?put a random POSTGRES_PASSWORD in .env}@postgres/bingo
    REDIS_URL: redis://redis:6379/0
    BINGO_S3_BUCKET: bingo
    BINGO_S3_ENDPOINT_URL: http://seaweedfs:8333
    BINGO_S3_PUBLIC_URL: ${BINGO_S3_PUBLIC_URL:-http://localhost:8333}
    AWS_ACCESS_KEY_ID: bingo
    AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?put a random S3_SECRET_KEY in .env}
    EMAIL_URL: ${EMAIL_URL:-smtp://mailpit:1025}
    # Another server for guests' mail, so that it cannot use up the allowance for sign-in codes.
    BINGO_GUEST_EMAIL_URL: ${BINGO_GUEST_EMAIL_URL:-}
  # The web role migrates the database, so the others wait for it.
  depends_on:
    web: {condition: service_healthy}

services:
  web:
    <<: *bingo
    command: bingo web --host 0.0.0.0
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 5s
      start_period: 60s
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
      seaweedfs: {condition: service_healthy}

  worker:
    <<: *bingo
    command: bingo worker --queue orders

  mail-worker:
    <<: *bingo
    command: bingo worker --queue mail
    # A webhook has 15 seconds to answer, and Docker would kill the worker after 10.
    stop_grace_period: 20s

  postgres:
    image: postgres:17
    user: postgres
    restart: unless-stopped
    environment:
      POSTGRES_USER: bingo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, bingo]
      interval: 5s
      start_period: 60s

  # Nothing is saved: the database holds the work, and the workers refill the queues.
  redis:
    image: redis:7
    user: redis
    restart: unless-stopped
    command: [redis-server, --save, ""]

  # Only the S3 port checks keys. The others listen inside the container, except for S3's gRPC port
  # (18333), which cannot be bound apart from it. So only the roles, which hold the keys anyway,
  # share this network.
  seaweedfs:
    image: chrislusf/seaweedfs:4.18
    user: "1000:1000"
    restart: unless-stopped
    networks: [storage]
    # It can take 30 seconds to stop, and Docker would kill it after 10.
    stop_grace_period: 1m
    command: >-
      server -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false
      -master.volumeSizeLimitMB=256 -volume.max=0 -volume.preStopSeconds=0
      -s3 -s3.ip.bind=0.0.0.0 -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: bingo
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY}
    ports: ["127.0.0.1:8333:8333"]
    volumes: ["files:/data"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      start_period: 60s

  # For trials. It shows everyone's sign-in codes, so never publish it beyond this machine.
  mailpit:
    image: axllent/mailpit:v1.34
    user: "65534"
    restart: unless-stopped
    ports: ["127.0.0.1:8025:8025"]

  # Puts the site and its downloads on https. docs/small-server.md says what .env needs for that.
  # On the host's network it sees each visitor's own address, which a published port can hide. It
  # reaches the others by the ports that they publish on loopback.
  caddy:
    profiles: [https]
    image: caddy:2.11
    user: "65534"
    restart: unless-stopped
    network_mode: host
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    environment:
      BINGO_BASE_URL: ${BINGO_BASE_URL:-https://localhost}
      BUCKET_UPSTREAM: 127.0.0.1:8333
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

networks:
  storage:

volumes:
  database:
  files:
  certificates:
