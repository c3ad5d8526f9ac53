# TILESIGHT_API_KEY=choose-a-key docker compose up --build

x-replica: &replica
  build: .
  environment:
    TILESIGHT_API_KEY: ${TILESIGHT_API_KEY:?choose a key for the service}
  volumes:
    - data:/data
  mem_limit: 1g
  restart: unless-stopped
  stop_grace_period: 30s

services:
  replica-1: *replica
  replica-2: *replica
  nginx:
    image: nginx:stable-alpine
    depends_on:
      replica-1: { condition: service_healthy }
      replica-2: { condition: service_healthy }
    ports:
      - "127.0.0.1:8080:8080" # "8080:8080" opens it to the network
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
    restart: unless-stopped

volumes:
  data:
