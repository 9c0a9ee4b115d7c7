// Gives deploy/upgrade.sh a package, on an install without nginx and with a Node from elsewhere. Only what needs root and
// systemd is a stand-in. e2e/try/installer.js tries the rest on a real system.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { documented, inSandbox, installPackage } from "./installs.js";
import { freePort } from "./ports.js";

const standIns = (folder) => ({
  runuser: `shift 3; exec "$@"`,
  systemctl: `
    cd "${folder}/state"
    case "$*" in
      *FragmentPath) echo "${folder}/makara.service" ;;
      *User) id -un ;;
      *WorkingDirectory) pwd ;;
      *MainPID) cat ../pid ;;
      # Without the upgrade's lock, which a real service doesn't inherit.
      start*) env -i PATH="$PATH" ../bin/makara serve >>../journal 2>&1 8<&- 9<&- & echo $! >../pid ;;
      stop*) pid=$(cat ../pid); kill $pid; while ps -o stat= $pid | grep -qv Z; do sleep 0.1; done ;;
    esac`,
});

export const tryUpgrade = () =>
  inSandbox(async (sandbox) => {
    const { folder, sh, env } = sandbox;
    await installPackage(sandbox);
    const read = (path) => readFileSync(join(folder, path), "utf8");
    for (const [name, script] of Object.entries(standIns(folder)))
      writeFileSync(join(folder, "bin", name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    env.PATH = join(folder, "bin") + delimiter + env.PATH;
    env.NGINX_SITE = join(folder, "no-site");
    const port = await freePort();
    mkdirSync(join(folder, "state"));
    writeFileSync(join(folder, "state/.env"), `PORT=${port}\n`);

    await sh(
      `tar -xf makara-*.tgz && cp -r package/deploy package/package.json . && cp deploy/makara.service .`,
    );
    await sh(`echo "# Newer" >> package/deploy/makara.service && tar -czf makara-good.tgz package`);
    await sh(
      `sed -i 's/From("games"/From("gone"/g' package/build/server/index.js package/build/server/assets/*.js`,
    );
    await sh(`tar -czf makara-broken.tgz package`);

    const upgrade = (name) => sh(`sh deploy/upgrade.sh ./makara-${name}.tgz`);
    const goBack = () => sh(documented("sh deploy/upgrade.sh --back"));
    const isNewer = (path) => read(path).includes("# Newer");
    async function expectServing({ newer }) {
      const home = await sh(`curl -sf --noproxy '*' --retry 5 --retry-connrefused 127.0.0.1:${port}`);
      assert.match(home, /Gates of Olympus/);
      assert.equal(isNewer("makara.service"), newer);
      assert.equal(isNewer("lib/node_modules/makara/deploy/makara.service"), newer);
      assert.deepEqual(readdirSync(join(folder, "lib")), [
        ...(newer ? ["makara-previous"] : []),
        "node_modules",
      ]);
      if (newer) assert.equal(isNewer("lib/makara-previous/makara/deploy/makara.service"), false);
    }

    await sh("systemctl start makara");
    try {
      await expectServing({ newer: false });
      const firstServer = read("pid");
      await assert.rejects(upgrade("broken"), /no such table: gone[^]*failed its check/);
      await expectServing({ newer: false });
      assert.equal(read("pid"), firstServer);

      assert.match(await upgrade("good"), /Makara \S+ is running/);
      await expectServing({ newer: true });
      assert.notEqual(read("pid"), firstServer);

      await goBack();
      await expectServing({ newer: false });
    } finally {
      await sh("systemctl stop makara");
    }
  });
