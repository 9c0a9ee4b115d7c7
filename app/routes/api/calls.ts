// Every call of the API, by its route's pattern and its method.
import type { LoaderFunctionArgs } from "react-router";
import { logIn } from "~/features/admins/login.server";
import { endSession, findSession, type Session } from "~/features/admins/sessions.server";
import { AD, type AdFormat } from "~/features/ads/ad";
import { createAd, listAds, toggleActive, toggleSplash, updateAd } from "~/features/ads/ads.server";
import { CAMPAIGN } from "~/features/ads/campaigns/campaign";
import {
  changeCampaign,
  createCampaign,
  getCampaign,
  listCampaigns,
} from "~/features/ads/campaigns/campaigns.server";
import { withEarnings, withItsEarnings } from "~/features/ads/campaigns/earnings.server";
import { getLineup, toPublicAd } from "~/features/ads/delivery.server";
import { AD_MESSAGES } from "~/features/ads/messages";
import { describeGame } from "~/features/ai/describe.server";
import { countFromApi, serveApiAd } from "~/features/counts/counting.server";
import { getStats } from "~/features/counts/stats.server";
import { GAME } from "~/features/games/game";
import { allGamesInChunks, getGame } from "~/features/games/games.server";
import { createGame, updateGame } from "~/features/games/store.server";
import type { ItemType } from "~/features/items/item";
import { notFound } from "~/features/items/items.server";
import { PAGE } from "~/features/pages/page";
import { getPage, listPages } from "~/features/pages/pages.server";
import { changePage, createPage } from "~/features/pages/store.server";
import { exportAds } from "~/features/reports/export.server";
import { readFilter } from "~/features/reports/report";
import { deleteItems } from "~/features/trash/trash.server";
import { storePicture } from "~/features/uploads/pictures.server";
import { endpoint, failure, json, jsonOfBytes, success } from "~/lib/http/api.server";
import { readJson, readUploadForm } from "~/lib/http/body.server";
import { callerContext } from "~/lib/http/caller.server";
import { AppError } from "~/lib/http/errors";
import { longList } from "~/lib/http/long-list.server";
import { MESSAGES } from "~/lib/http/messages";
import { shareableWithoutToken } from "~/lib/http/sharing.server";
import { fileOf } from "~/lib/input/form";
import type { ApiPattern } from "~/routes";

type Args = LoaderFunctionArgs & { pattern: ApiPattern; params: { id: string } };

/** The session of the token in the Authorization header, if the token is valid. */
async function findBearer({ headers }: Request) {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("Authorization") ?? "")?.[1];
  return token ? findSession(token, "bearer") : undefined;
}

/** Refuses a request without a valid token, and otherwise passes the token's session to the handler. */
const withToken = (handle: (args: Args, actor: Session) => Promise<Response>) => async (args: Args) => {
  const session = await findBearer(args.request);
  if (!session) throw new AppError("unauthorized", "Oturum bilgisi eksik. Lütfen tekrar giriş yapın.");
  return handle(args, session);
};

const createCall = (create: (actor: Session, input: unknown) => Promise<unknown>) =>
  withToken(async ({ request }, actor) =>
    success(await create(actor, await readJson(request)), { status: 201 }),
  );

const updateCall = (update: (actor: Session, id: string, input: unknown) => Promise<unknown>) =>
  withToken(async ({ request, params }, actor) =>
    success(await update(actor, params.id, await readJson(request))),
  );

const deleteCall = (type: ItemType) =>
  withToken(async ({ params }, actor) => {
    if (!(await deleteItems(actor, type, [params.id])).count) throw notFound(type);
    return success({ _id: params.id });
  });

const countCall = (kind: "play" | "click") => async (args: Args) => {
  await countFromApi(kind, args.params.id, args.context.get(callerContext));
  return success(null);
};

/** Counts one impression of the ad that it returns. */
const slotCall = (format: AdFormat) => async (args: Args) => {
  const ad = await serveApiAd(format, args.context.get(callerContext));
  return ad ? success(toPublicAd(ad)) : json({ success: false, error: AD_MESSAGES.notFound });
};

/** A few games at a time: a large library as one string would stall visitors. */
async function* gamesAsJson(withHidden: boolean) {
  yield '{"success":true,"data":[';
  let separator = "";
  for await (const games of allGamesInChunks()) {
    const listed = games.filter((game) => withHidden || !(game.isHidden || game.isClosed));
    if (listed.length === 0) continue;
    yield separator + JSON.stringify(listed).slice(1, -1);
    separator = ",";
  }
  yield "]}";
}

const CALLS: Record<ApiPattern, (args: Args) => Promise<Response>> = {
  "api/auth/login": endpoint({
    async POST({ request, context }) {
      const token = await logIn(await readJson(request, "anonymous"), context.get(callerContext));
      return json({ success: true, token });
    },
  }),
  "api/auth/logout": endpoint({
    POST: withToken((_, { token }) => endSession(token).then(() => success(null))),
  }),

  "api/games": endpoint({
    async GET({ request }) {
      const body = await longList(gamesAsJson(Boolean(await findBearer(request))));
      return jsonOfBytes(body, { headers: shareableWithoutToken(request.headers, ["games"]) });
    },
    POST: createCall(createGame),
  }),
  "api/games/gpt-description": endpoint({
    POST: withToken(async ({ request }) =>
      json({ success: true, description: await describeGame(await readJson(request), request.signal) }),
    ),
  }),
  "api/games/:id": endpoint({
    async GET({ request, params }) {
      const game = await getGame(params.id, { withHidden: Boolean(await findBearer(request)) });
      return success(game, { headers: shareableWithoutToken(request.headers, [`game:${game._id}`]) });
    },
    PUT: updateCall(updateGame),
    DELETE: deleteCall(GAME),
  }),
  "api/games/:id/view": endpoint({ POST: countCall("play") }),

  "api/ads": endpoint({
    async GET({ request }) {
      if (await findBearer(request)) return success(await listAds());
      const { forApi, goodUntil } = await getLineup();
      const headers = shareableWithoutToken(request.headers, ["ads"], goodUntil);
      return success(forApi.map(toPublicAd), { headers });
    },
    POST: createCall(createAd),
  }),
  "api/ads/banner": endpoint({ GET: slotCall("banner") }),
  "api/ads/splash-square": endpoint({ GET: slotCall("splash") }),
  "api/ads/home-splash": endpoint({ GET: slotCall("splash") }),
  "api/ads/:id": endpoint({ PUT: updateCall(updateAd), DELETE: deleteCall(AD) }),
  "api/ads/:id/toggle-active": endpoint({
    PATCH: withToken(async ({ params }, actor) => success(await toggleActive(actor, params.id))),
  }),
  "api/ads/:id/toggle-splash": endpoint({
    PATCH: withToken(async ({ params }, actor) => success(await toggleSplash(actor, params.id))),
  }),
  "api/ads/:id/click": endpoint({ POST: countCall("click") }),

  "api/campaigns": endpoint({
    GET: withToken(async () => success(await withEarnings(await listCampaigns()))),
    POST: createCall((actor, input) => createCampaign(actor, input).then(withItsEarnings)),
  }),
  "api/campaigns/:id": endpoint({
    GET: withToken(async ({ params }) => success(await getCampaign(params.id).then(withItsEarnings))),
    PUT: updateCall((actor, id, input) => changeCampaign(actor, id, () => input).then(withItsEarnings)),
    DELETE: deleteCall(CAMPAIGN),
  }),

  "api/pages": endpoint({
    GET: withToken(async () => success(await listPages())),
    POST: createCall(createPage),
  }),
  "api/pages/:id": endpoint({
    GET: withToken(async ({ params }) => success(await getPage(params.id))),
    PUT: updateCall((actor, id, input) => changePage(actor, id, () => input)),
    DELETE: deleteCall(PAGE),
  }),

  "api/upload/ad": endpoint({
    POST: withToken(async ({ request }) => {
      const { address } = await storePicture(fileOf(await readUploadForm(request), "image"), "ad");
      return json({ success: true, imageUrl: address }, { status: 201 });
    }),
  }),
  "api/stats": endpoint({ GET: withToken(async () => success(await getStats())) }),
  "api/reports/ads.csv": endpoint({
    GET: withToken(({ request }) => {
      // A form sends an impossible date as an empty one; from a client, empty means the default.
      const given = [...new URL(request.url).searchParams].filter(([, value]) => value);
      return exportAds(readFilter(new URLSearchParams(given)));
    }),
  }),
  "api/*": async () => failure(new AppError("notFound", MESSAGES.addressNotFound)),
};

export const loader = (args: Args) => CALLS[args.pattern](args);
export const action = loader;
