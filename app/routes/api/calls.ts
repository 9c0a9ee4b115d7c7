// Every call of the API, by its route's pattern and its method.
import type { LoaderFunctionArgs } from "react-router";
import { requireRole } from "~/features/admins/admins.server";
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
import { isShown } from "~/features/items/publishing";
import { watchSchedule } from "~/features/items/publishing.server";
import { PAGE } from "~/features/pages/page";
import { getPage, listPages } from "~/features/pages/pages.server";
import { changePage, createPage } from "~/features/pages/store.server";
import { exportAds } from "~/features/reports/export.server";
import { readFilter } from "~/features/reports/report";
import { deleteItems } from "~/features/trash/trash.server";
import { storePicture } from "~/features/uploads/pictures.server";
import { endpoint, failure, json, jsonOfBytes, success, type Method } from "~/lib/http/api.server";
import { readJson, readUploadForm } from "~/lib/http/body.server";
import { callerContext } from "~/lib/http/caller.server";
import { AppError } from "~/lib/http/errors";
import { longList } from "~/lib/http/long-list.server";
import { MESSAGES } from "~/lib/http/messages";
import { maySee, SCREENS, type ScreenName } from "~/lib/http/screens";
import { shareableWithoutToken } from "~/lib/http/sharing.server";
import { fileOf } from "~/lib/input/form";
import type { ApiPattern } from "~/routes";

type Args = LoaderFunctionArgs & { pattern: ApiPattern; params: { id: string } };

/** The session of the token in the Authorization header, if the token is valid. */
async function findBearer({ headers }: Request) {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("Authorization") ?? "")?.[1];
  return token ? findSession(token, "bearer") : undefined;
}

/** A call says who may make it, so a bare handler in `CALLS` is a type error. */
interface Call {
  answer(args: Args): Promise<Response>;
}

const forAnyone = (answer: Call["answer"]): Call => ({ answer });

/** Takes the token of an account that may open the screen, and passes the token's session to the handler. */
const withToken = (screen: ScreenName, handle: (args: Args, actor: Session) => Promise<Response>): Call => ({
  async answer(args) {
    const session = await findBearer(args.request);
    if (!session) throw new AppError("unauthorized", "Oturum bilgisi eksik. Lütfen tekrar giriş yapın.");
    requireRole(session, SCREENS[screen].roles);
    return handle(args, session);
  },
});

/** For a public call that tells more to an account that may open the screen. */
async function hasTokenFor(screen: ScreenName, request: Request) {
  const session = await findBearer(request);
  return session !== undefined && maySee(session.admin.role, screen);
}

const createCall = (screen: ScreenName, create: (actor: Session, input: unknown) => Promise<unknown>) =>
  withToken(screen, async ({ request }, actor) =>
    success(await create(actor, await readJson(request)), { status: 201 }),
  );

const updateCall = (
  screen: ScreenName,
  update: (actor: Session, id: string, input: unknown) => Promise<unknown>,
) =>
  withToken(screen, async ({ request, params }, actor) =>
    success(await update(actor, params.id, await readJson(request))),
  );

const deleteCall = (screen: ScreenName, type: ItemType) =>
  withToken(screen, async ({ params }, actor) => {
    if (!(await deleteItems(actor, type, [params.id])).count) throw notFound(type);
    return success({ _id: params.id });
  });

const countCall = (kind: "play" | "click") =>
  forAnyone(async (args) => {
    await countFromApi(kind, args.params.id, args.context.get(callerContext));
    return success(null);
  });

/** Counts one impression of the ad that it returns. */
const slotCall = (format: AdFormat) =>
  forAnyone(async (args) => {
    const ad = await serveApiAd(format, args.context.get(callerContext));
    return ad ? success(toPublicAd(ad)) : json({ success: false, error: AD_MESSAGES.notFound });
  });

/** A few games at a time: a large library as one string would stall visitors. */
async function* gamesAsJson(withHidden: boolean) {
  await watchSchedule("games");
  yield '{"success":true,"data":[';
  let separator = "";
  for await (const games of allGamesInChunks()) {
    const listed = games.filter((game) => withHidden || (isShown(game) && !game.isClosed));
    if (listed.length === 0) continue;
    yield separator + JSON.stringify(listed).slice(1, -1);
    separator = ",";
  }
  yield "]}";
}

const CALLS: Record<Exclude<ApiPattern, "api/*">, Partial<Record<Method, Call>>> = {
  "api/auth/login": {
    POST: forAnyone(async ({ request, context }) => {
      const token = await logIn(await readJson(request, "anonymous"), context.get(callerContext));
      return json({ success: true, token });
    }),
  },
  "api/auth/logout": {
    POST: withToken("account", (_, { token }) => endSession(token).then(() => success(null))),
  },

  "api/games": {
    GET: forAnyone(async ({ request }) => {
      const body = await longList(gamesAsJson(await hasTokenFor("games", request)));
      return jsonOfBytes(body, { headers: shareableWithoutToken(request.headers, ["games"]) });
    }),
    POST: createCall("games", createGame),
  },
  "api/games/gpt-description": {
    POST: withToken("games", async ({ request }) =>
      json({ success: true, description: await describeGame(await readJson(request), request.signal) }),
    ),
  },
  "api/games/:id": {
    GET: forAnyone(async ({ request, params }) => {
      const game = await getGame(params.id, { withHidden: await hasTokenFor("games", request) });
      return success(game, { headers: shareableWithoutToken(request.headers, [`game:${game._id}`]) });
    }),
    PUT: updateCall("games", updateGame),
    DELETE: deleteCall("games", GAME),
  },
  "api/games/:id/view": { POST: countCall("play") },

  "api/ads": {
    GET: forAnyone(async ({ request }) => {
      if (await hasTokenFor("campaigns", request)) return success(await listAds());
      const { forApi, goodUntil } = await getLineup();
      const headers = shareableWithoutToken(request.headers, ["ads"], goodUntil);
      return success(forApi.map(toPublicAd), { headers });
    }),
    POST: createCall("campaigns", createAd),
  },
  "api/ads/banner": { GET: slotCall("banner") },
  "api/ads/splash-square": { GET: slotCall("splash") },
  "api/ads/home-splash": { GET: slotCall("splash") },
  "api/ads/:id": { PUT: updateCall("campaigns", updateAd), DELETE: deleteCall("campaigns", AD) },
  "api/ads/:id/toggle-active": {
    PATCH: withToken("campaigns", async ({ params }, actor) => success(await toggleActive(actor, params.id))),
  },
  "api/ads/:id/toggle-splash": {
    PATCH: withToken("campaigns", async ({ params }, actor) => success(await toggleSplash(actor, params.id))),
  },
  "api/ads/:id/click": { POST: countCall("click") },

  "api/campaigns": {
    GET: withToken("campaigns", async () => success(await withEarnings(await listCampaigns()))),
    POST: createCall("campaigns", (actor, input) => createCampaign(actor, input).then(withItsEarnings)),
  },
  "api/campaigns/:id": {
    GET: withToken("campaigns", async ({ params }) =>
      success(await getCampaign(params.id).then(withItsEarnings)),
    ),
    PUT: updateCall("campaigns", (actor, id, input) =>
      changeCampaign(actor, id, () => input).then(withItsEarnings),
    ),
    DELETE: deleteCall("campaigns", CAMPAIGN),
  },

  "api/pages": {
    GET: withToken("pages", async () => success(await listPages())),
    POST: createCall("pages", createPage),
  },
  "api/pages/:id": {
    GET: withToken("pages", async ({ params }) => success(await getPage(params.id))),
    PUT: updateCall("pages", (actor, id, input) => changePage(actor, id, () => input)),
    DELETE: deleteCall("pages", PAGE),
  },

  "api/upload/ad": {
    POST: withToken("campaigns", async ({ request }) => {
      const { address } = await storePicture(fileOf(await readUploadForm(request), "image"), "ad");
      return json({ success: true, imageUrl: address }, { status: 201 });
    }),
  },
  "api/stats": { GET: withToken("reports", async () => success(await getStats())) },
  "api/reports/ads.csv": {
    GET: withToken("reports", ({ request }) => {
      // A form sends an impossible date as an empty one; from a client, empty means the default.
      const given = [...new URL(request.url).searchParams].filter(([, value]) => value);
      return exportAds(readFilter(new URLSearchParams(given)));
    }),
  },
};

const ENDPOINTS = new Map(
  Object.entries(CALLS).map(([pattern, calls]) => [
    pattern,
    endpoint<Args>(Object.fromEntries(Object.entries(calls).map(([method, { answer }]) => [method, answer]))),
  ]),
);

export const loader = async (args: Args) =>
  ENDPOINTS.get(args.pattern)?.(args) ?? failure(new AppError("notFound", MESSAGES.addressNotFound));
export const action = loader;
