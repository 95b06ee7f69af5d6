# PostgreSQL, and two processes with one gateway shard each. From the checkout's root:
#   docker compose --env-file .env -f deploy/compose.yaml up --detach --build
name: warpost

x-settings: &settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:?Set it in .env}
  DATABASE_URL: postgresql://warpost@database/warpost
  # Apart from the URL, so that it needs no escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
  SHARD_COUNT: "2"
  LOG_LEVEL: ${LOG_LEVEL:-}
  LOG_FORMAT: ${LOG_FORMAT:-}
  BACKUP_HOURS: ${BACKUP_HOURS:-}
  BACKUP_KEEP: ${BACKUP_KEEP:-}
  COMMANDS_PER_MINUTE: ${COMMANDS_PER_MINUTE:-}

x-bot: &bot
  build: ..
  restart: unless-stopped
  init: true
  stop_grace_period: 60s
  cap_drop: [ALL]
  volumes:
    - files:/data
  depends_on:
    database:
      condition: service_healthy
  healthcheck:
    test: [CMD, warpost, health]
    interval: 60s
    timeout: 20s
    start_period: 120s

services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: warpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the server does not offer until it has finished setting itself up.
      test: [CMD, pg_isready, --host, localhost, --username, warpost]
      interval: 5s
      retries: 24

  shard-0:
    <<: *bot
    environment:
      <<: *settings
      SHARD_IDS: "0"

  shard-1:
    <<: *bot
    environment:
      <<: *settings
      SHARD_IDS: "1"

volumes:
  database:
  files:
