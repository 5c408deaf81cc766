# The bot with PostgreSQL. Put DISCORD_TOKEN and POSTGRES_PASSWORD in .env, then:
#   docker compose up --detach --build
services:
  bot:
    build: .
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Set DISCORD_TOKEN in .env}
      DATABASE_URL: postgresql://fullround@database/fullround
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      LOG_LEVEL: ${LOG_LEVEL:-INFO}
      SHARD_COUNT: ${SHARD_COUNT:-}
      SHARD_IDS: ${SHARD_IDS:-}
      NARRATOR_URL: ${NARRATOR_URL:-}
      NARRATOR_MODEL: ${NARRATOR_MODEL:-}
      NARRATOR_KEY: ${NARRATOR_KEY:-}
      NARRATOR_SECONDS: ${NARRATOR_SECONDS:-}
      NARRATOR_DAILY_CALLS: ${NARRATOR_DAILY_CALLS:-}
    volumes:
      - backups:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: fullround
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fullround]
      interval: 5s
      retries: 12

volumes:
  backups:
  database:
