// The panel's part of the route table, and a site on which each of its addresses opens.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import routes from "../../app/routes";
import { addAccount, openDashboard } from "./panel.js";

/** Every route with its whole path. `screen` is the path of the route that it is a child of, if that has one. */
export const flatten = (entries = routes, parent = "") =>
  entries.flatMap(({ id, file, path, children = [] }) => {
    const whole = path ? `${parent}/${path.replace(/^\//, "")}` : parent;
    return [
      { id: id ?? file.replace(/\.tsx?$/, ""), file, path: whole, screen: parent },
      ...flatten(children, whole),
    ];
  });

// By address or by folder, so that a route put outside the shell is caught too.
export const PANEL_ROUTES = flatten().filter(
  ({ file, path }) =>
    path && (/^\/admin/i.test(path) || file.startsWith("routes/admin/")) && !file.endsWith("/login.tsx"),
);

export const hasAction = ({ file }) =>
  /^export (const|async function|\{) action\b/m.test(
    readFileSync(new URL(`../../app/${file}`, import.meta.url), "utf8"),
  );

/** Adds one of everything, each with `name` in its name. Returns the function that makes an address of a path. */
export async function fillPanel(makara, name) {
  const panel = await openDashboard(makara);
  const game = await makara.addGame({ title: name, isFavorite: true, oldAddresses: [`/${name}`] });
  await makara.admin("DELETE", `/api/games/${(await makara.addGame({ title: `${name}2` }))._id}`);
  const days = (count) => new Date(Date.now() + count * 86_400_000).toISOString();
  const terms = { name, advertiser: name, startsAt: days(-1), endsAt: days(9), slots: ["home"], price: 100 };
  const campaign = (await makara.admin("POST", "/api/campaigns", terms)).body.data;
  const ad = await makara.addAd({ name, campaignId: campaign._id });
  const page = (await makara.admin("POST", "/api/pages", { title: name, article: name, inFooter: true })).body
    .data;
  const account = await addAccount(makara, { username: name, password: "uzun-adın-şifresi" });
  await panel.post("/admin/games/categories/new", { name: name.slice(0, 60) });
  const [{ slug }] = makara.sql("select slug from categories order by place desc limit 1");
  await makara.admin("PUT", `/api/games/${game._id}`, { categories: [slug] });
  await panel.post("/admin/settings/ai", { aiAddress: `${makara.url}/v1`, aiModel: name, apiKey: "sk-1" });
  const [{ address: remove }] = makara.sql("select address from old_addresses where item_id = ?", game._id);

  const ids = { accounts: account, games: game._id, pages: page._id };
  const idFor = (path) => Object.entries(ids).find(([part]) => path.includes(part))?.[1] ?? ad._id;
  const backup = "elle.tar.gz";
  copyFileSync(
    new URL("../fixtures/format-3/backup.tar.gz", import.meta.url),
    join(makara.folder, "db/backups", backup),
  );
  const queries = {
    "addresses/delete": { remove },
    "games/delete": { id: game._id },
    "backup/restore": { name: backup },
    "backup/delete": { name: backup },
  };
  const queryFor = (path) => Object.entries(queries).find(([end]) => path.endsWith(end))?.[1];
  function addressOf(path) {
    const pathname = path
      .replace(":campaign", campaign._id)
      .replace(":id", idFor(path))
      .replace(":slug", slug)
      .replace(":month", days(0).slice(0, 7))
      .replace("*", "anything");
    if (pathname.includes(":")) throw new Error(`Give fillPanel an item for ${path}.`);
    return { pathname, search: `?${new URLSearchParams(queryFor(path) || {})}` };
  }
  return { game, slug, page, campaign, addressOf };
}
