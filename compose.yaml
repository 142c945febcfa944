# docs/operating/operations.md says how to start this. Settings come from a file named .env beside it.
services:
  procura:
    build: .
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      DATABASE_URL: postgresql://procura:${POSTGRES_PASSWORD:?Put a password of letters and digits in .env}@postgres/procura
      PROCURA_URL: ${PROCURA_URL:-http://localhost:3000}
    ports: ["127.0.0.1:3000:3000"]
    volumes: ["data:/data", "backups:/backups"]
    # Time for payments that are under way to settle.
    stop_grace_period: 60s
    healthcheck:
      test: ["CMD", "node", "-e", "fetch('http://127.0.0.1:3000/readyz').then((r) => process.exit(+!r.ok))"]
      start_period: 60s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: procura
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "procura"]
      interval: 2s
      retries: 30

  # On this host it notices a restored database. Only one that somebody else runs holds the operator to account.
  witness:
    build: .
    restart: unless-stopped
    command: ["witness", "--data", "/data", "--host", "0.0.0.0", "--port", "7380", "--log", "${LOG_KEY:-}"]
    volumes: ["witness:/data"]

volumes:
  data:
  backups:
  postgres:
  witness:
