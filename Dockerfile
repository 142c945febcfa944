FROM node:24-bookworm AS build
WORKDIR /app
COPY . .
RUN npm ci --no-audit --no-fund && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/next.config.mjs ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/.next .next
COPY --from=build /app/dist dist
COPY --from=build /app/public public
COPY --from=build /app/prisma/migrations prisma/migrations
COPY --from=build /app/prisma/models prisma/models
RUN ln -s /app/dist/procura.js /usr/local/bin/procura && install -d -o node -g node -m 700 /data /backups

USER node
ENV PROCURA_LISTEN=0.0.0.0 NODE_OPTIONS=--max-old-space-size=1536
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["procura"]
CMD ["start", "--data", "/data"]
