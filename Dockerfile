FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts && node scripts/prepare.js && npm pack --ignore-scripts --pack-destination /tmp

FROM node:22-bookworm-slim
COPY --from=build /tmp/nearboard-*.tgz /tmp/
RUN npm install --global /tmp/nearboard-*.tgz && rm /tmp/nearboard-*.tgz && install -d -o node /data
USER node
ENV NEARBOARD_DATA=/data PORT=3000
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=90s CMD ["node", "-e", "fetch('http://127.0.0.1:3000/api/ready').then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["nearboard"]
CMD ["serve", "--host", "0.0.0.0"]
