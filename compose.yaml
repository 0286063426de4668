# Floorline on Postgres. Put the two secrets in .env first, as docs/operations.md shows.
services:
  floorline:
    build: .
    init: true
    restart: unless-stopped
    # Longer than the 20 seconds that it may take to drain.
    stop_grace_period: 30s
    ports:
      - 127.0.0.1:3000:3000
    env_file: .env
    environment:
      DATABASE_URL: postgres://floorline:${POSTGRES_PASSWORD:?Set it in .env}@postgres/floorline
      FLOORLINE_SECRET: ${FLOORLINE_SECRET:?Set it in .env}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: floorline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that initialises a new volume listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, floorline]
      interval: 2s
      retries: 30

volumes:
  postgres:
