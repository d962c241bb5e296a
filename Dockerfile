FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/prisma/migrations prisma/migrations
RUN install -d -o node -g node -m 700 /data /keys /models && ln -s /app/dist/apps/cli/src/main.js /usr/local/bin/trails
USER node
ENV HOST=0.0.0.0 PORT=4650 METRICS_PORT=9464 LOG_LEVEL=info \
    TRAILS_DATA_DIR=/data TRAILS_KEY_FILE=/keys/signing-keys.json
EXPOSE 4650
HEALTHCHECK --interval=10s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:9464/ready').then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["trails"]
CMD ["serve"]
