// For the tests of /reklam-ver.
import { openDashboard } from "./panel.js";

export const ADVERTISE_TAB = "/admin/settings/advertise";

/** Saves the tab, with the page published unless `fields` say otherwise. */
export const publish = async (makara, fields) =>
  (await openDashboard(makara)).save(ADVERTISE_TAB, { hasAdvertisePage: "on", ...fields });

const SLOT_VIEWS = {
  home: 4000,
  gameTop: 9000,
  gameBottom: 5200,
  grid: 2600,
  homeSplash: 1500,
  gameSplash: 2100,
};
const VISITS = { Google: 1800, "": 700, Instagram: 400, "rakip-site.example": 200, Telegram: 100 };

/** Gives the site 40 equal days of traffic, the last of which is `lastDay`. */
export function seedTraffic(makara, lastDay) {
  const insert = (into, row, ...values) =>
    makara.sql(
      `with recursive ago(n) as (select 0 union all select n + 1 from ago where n < 39)
      insert into ${into} select date(?, -n || ' days'), ${row} from ago`,
      lastDay,
      ...values,
    );
  insert("site_days (day, visitors, plays, api_plays)", "3000, 8500, 77");
  for (const slot of Object.entries(SLOT_VIEWS)) insert("slot_days (day, slot, inventory)", "?, ?", ...slot);
  for (const source of Object.entries(VISITS))
    insert("audience_days (day, kind, name, count, players)", "'source', ?, ?, 0", ...source);
}
