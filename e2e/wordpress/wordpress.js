// Debian's WordPress, with a MariaDB and a PHP server of its own on loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ensureFile, ensureProgram } from "../../scripts/system-tools.js";
import { newFolder } from "../support/makara.js";
import { picture } from "../support/stand-ins.js";
import { freePort } from "../support/ports.js";

const SOURCE = "/usr/share/wordpress";

/** A type of post with categories of its own, as a slot theme adds. */
const THEME_PLUGIN = `<?php
function register_slots() {
  register_post_type('slot', ['public' => true, 'supports' => ['title', 'editor', 'thumbnail']]);
  register_taxonomy('slot_category', 'slot', ['public' => true, 'hierarchical' => true]);
}
add_action('init', 'register_slots');`;

/** Returns the running site, its export, and what `fill.php` says of its posts. */
export async function startWordPress({ withTexts }) {
  const [php, mariadb] = [ensureProgram("php", "php-cli"), ensureProgram("mariadbd", "mariadb-server")];
  ensureFile(SOURCE, "wordpress");
  ensureFile(join(SOURCE, "wp-content/themes/twentytwentythree"), "wordpress-theme-twentytwentythree");
  const folder = newFolder();
  const [site, socket, host] = [
    join(folder, "site"),
    join(folder, "db.sock"),
    `127.0.0.1:${await freePort()}`,
  ];
  const children = [];
  async function stop() {
    for (const child of children.splice(0)) if (child.kill()) await once(child, "close");
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    const database = ["--no-defaults", `--datadir=${folder}/db`, `--user=${userInfo().username}`];
    execFileSync("mariadb-install-db", database, { stdio: "ignore" });
    children.push(
      spawn(mariadb, [...database, `--socket=${socket}`, "--skip-networking", "--skip-grant-tables"], {
        stdio: "ignore",
      }),
    );
    while (!existsSync(socket) && children[0].exitCode === null) await sleep(100);
    execFileSync("mariadb", [
      "--no-defaults",
      `--socket=${socket}`,
      "-e",
      "create database wp character set utf8mb4",
    ]);

    execFileSync("cp", ["-rL", SOURCE, site]);
    const constants = {
      DB_NAME: "wp",
      DB_USER: "wp",
      DB_PASSWORD: "",
      DB_HOST: `localhost:${socket}`,
      DB_CHARSET: "utf8mb4",
    };
    Object.assign(constants, {
      WP_HOME: `http://${host}`,
      WP_CONTENT_URL: `http://${host}/wp-content`,
      WP_SITEURL: `http://${host}`,
      DISABLE_WP_CRON: "1",
      WP_HTTP_BLOCK_EXTERNAL: "1",
    });
    const defines = Object.entries(constants).map(([name, value]) => `define('${name}', '${value}');`);
    writeFileSync(
      join(site, "wp-config.php"),
      `<?php ${defines.join("")} $table_prefix = 'wp_'; require ABSPATH . 'wp-settings.php';`,
    );
    mkdirSync(join(site, "wp-content/mu-plugins"));
    writeFileSync(join(site, "wp-content/mu-plugins/slots.php"), THEME_PLUGIN);
    await picture(900, 600, "Eski site").png().toFile(join(site, "picture.png"));
    for (const name of ["fill.php", "texts.php"]) cpSync(join(import.meta.dirname, name), join(site, name));
    cpSync(join(import.meta.dirname, "builder.php"), join(site, "wp-content/mu-plugins/builder.php"));
    execFileSync(php, ["fill.php"], {
      cwd: site,
      stdio: "inherit",
      env: { ...process.env, HTTP_HOST: host, WITH_TEXTS: withTexts ? "1" : "" },
    });

    children.push(spawn(php, ["-S", host], { cwd: site, stdio: "ignore" }));
    while (!(await fetch(`http://${host}`).catch(() => {}))) await sleep(100);
    const read = (name) => readFileSync(join(site, name), "utf8");
    return { url: `http://${host}`, xml: read("export.xml"), expected: JSON.parse(read("posts.json")), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
