services:
  app:
    build: .
    init: true
    restart: unless-stopped
    ports:
      # For a proxy on this machine, which gives it HTTPS.
      - "127.0.0.1:3000:3000"
    environment:
      # The app does not start without a password, a token or company sign-in.
      NEARBOARD_PASSWORD: ${NEARBOARD_PASSWORD:-}
      NEARBOARD_TOKEN: ${NEARBOARD_TOKEN:-}
      NEARBOARD_PUBLIC_URL: ${NEARBOARD_PUBLIC_URL:-}
      NEARBOARD_OIDC_ISSUER: ${NEARBOARD_OIDC_ISSUER:-}
      NEARBOARD_OIDC_CLIENT_ID: ${NEARBOARD_OIDC_CLIENT_ID:-}
      NEARBOARD_OIDC_CLIENT_SECRET: ${NEARBOARD_OIDC_CLIENT_SECRET:-}
      NEARBOARD_ADMINS: ${NEARBOARD_ADMINS:-}
      NEARBOARD_PEOPLE: ${NEARBOARD_PEOPLE:-}
      NEARBOARD_PROXIES: ${NEARBOARD_PROXIES:-}
      NEARBOARD_PRIVATE_PHOTOS: ${NEARBOARD_PRIVATE_PHOTOS:-}
      NEARBOARD_BASEMAP: ${NEARBOARD_BASEMAP:-}
      NEARBOARD_GEOCODER: ${NEARBOARD_GEOCODER:-}
      NEARBOARD_GEOCODER_URL: ${NEARBOARD_GEOCODER_URL:-}
      NEARBOARD_GEOCODER_RATE: ${NEARBOARD_GEOCODER_RATE:-}
      NEARBOARD_OVERTURE_URL: ${NEARBOARD_OVERTURE_URL:-}
      CLICKHOUSE_URL: http://nearboard:${CLICKHOUSE_PASSWORD:?Set CLICKHOUSE_PASSWORD in .env}@clickhouse:8123/nearboard
    volumes:
      - app:/data
    depends_on:
      clickhouse:
        condition: service_healthy

  clickhouse:
    image: clickhouse/clickhouse-server:26.8
    restart: unless-stopped
    environment:
      CLICKHOUSE_DB: nearboard
      CLICKHOUSE_USER: nearboard
      CLICKHOUSE_PASSWORD: ${CLICKHOUSE_PASSWORD}
    volumes:
      - clickhouse:/var/lib/clickhouse
    ulimits:
      nofile: 262144
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://clickhouse:8123/ping"]
      interval: 5s
      retries: 30

volumes:
  app:
  clickhouse:
