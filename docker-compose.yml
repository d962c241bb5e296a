# Put the three secrets in .env, each made with `openssl rand -hex 24`. See docs/operators.md.
name: pheromone-trails

x-trails: &trails
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  volumes: ['keys:/keys', 'models:/models']
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  environment:
    DATABASE_URL: postgres://trails:${POSTGRES_PASSWORD:?set it in .env}@postgres/trails
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis
    LITELLM_BASE_URL: http://litellm:4000
    LITELLM_API_KEY: sk-${LITELLM_SECRET:?set it in .env}
    LITELLM_TIMEOUT_SECONDS:
    TRAILS_MODELS_DIR: /models
    HF_ENDPOINT:
    HTTPS_PROXY:
    NO_PROXY: litellm,${NO_PROXY:-}
    FIRECRAWL_API_KEY:
    FIRECRAWL_BASE_URL:
    PUBLIC_URL:
    TRUSTED_PROXIES:
    OPEN_SIGN_UP:
    OIDC_NAME:
    OIDC_ISSUER:
    OIDC_CLIENT_ID:
    OIDC_CLIENT_SECRET:
    S3_URL:
    S3_REGION:
    S3_ACCESS_KEY_ID:
    S3_SECRET_ACCESS_KEY:
    S3_SESSION_TOKEN:
    TRAILS_OCR_DATA:
    TRAILS_SWEEP_SECONDS:
    TRAILS_WEBHOOK_NETWORKS:

services:
  api:
    <<: *trails
    command: [serve, --role, api]
    ports: ['127.0.0.1:4650:4650']

  worker:
    <<: *trails
    command: [serve, --role, worker]
    deploy: { replicas: 2 }

  postgres:
    image: postgres:17
    restart: unless-stopped
    # Failed statements and their details would quote evidence.
    command:
      [
        postgres,
        -c,
        max_connections=200,
        -c,
        autovacuum_naptime=10s,
        -c,
        log_min_error_statement=panic,
        -c,
        log_error_verbosity=terse,
      ]
    shm_size: 256m
    environment:
      POSTGRES_USER: trails
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, trails]
      interval: 5s
      start_period: 30s

  # It keeps nothing on disk: Postgres holds every job that is not done yet.
  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, '', --requirepass, '${REDIS_PASSWORD:?set it in .env}']
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD-SHELL, 'redis-cli ping | grep -q PONG']
      interval: 5s

  litellm:
    image: litellm/litellm:v1.108.22
    restart: unless-stopped
    command: [--config, /etc/litellm.yaml, --port, '4000']
    volumes: ['./docs/litellm.yaml:/etc/litellm.yaml:ro']
    environment:
      LITELLM_MASTER_KEY: sk-${LITELLM_SECRET:?set it in .env}
      OPENAI_API_KEY:
      ANTHROPIC_API_KEY:
      GEMINI_API_KEY:
      FIREWORKS_AI_API_KEY:
      OLLAMA_API_BASE:
      HTTPS_PROXY:
      NO_PROXY:
    healthcheck:
      test:
        [
          CMD,
          python,
          -c,
          "import urllib.request; urllib.request.urlopen('http://127.0.0.1:4000/health/liveliness')",
        ]
      interval: 10s
      start_period: 60s

volumes:
  keys:
  models:
  postgres:
