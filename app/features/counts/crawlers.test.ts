import { expect, test } from "vitest";
import { isCrawler } from "./crawlers.server";

const android = (model, app = "") =>
  `Mozilla/5.0 (Linux; Android 13; ${model}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36 ${app}`.trim();
const iphone = (app) =>
  `Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) ${app}`;

test.each([
  "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
  android("Nexus 5X Build/MMB29P", "(compatible; Googlebot/2.1; +http://www.google.com/bot.html)"),
  android("Nexus 5X Build/MMB29P", "(compatible; Google-InspectionTool/1.0;)"),
  android("Nexus 5X Build/MMB29P", "(compatible; GoogleOther)"),
  android("moto g power (2022)", "Chrome-Lighthouse"),
  android("CUBOT X30", "(compatible; bingbot/2.0)"),
  "Googlebot",
  "Mediapartners-Google",
  "AdsBot-Google (+http://www.google.com/adsbot.html)",
  "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)",
  "Mozilla/5.0 (compatible; YandexImages/3.0; +http://yandex.com/bots)",
  "Mozilla/5.0 (compatible; Baiduspider/2.0; +http://www.baidu.com/search/spider.html)",
  "Mozilla/5.0 (compatible; Yahoo! Slurp; http://help.yahoo.com/help/us/ysearch/slurp)",
  "Mozilla/5.0 (compatible; AhrefsBot/7.0; +http://ahrefs.com/robot/)",
  "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2; +https://openai.com/gptbot)",
  "Mozilla/5.0 (compatible; UptimeRobot/2.0; http://www.uptimerobot.com/)",
  "Scrapy/2.11.0 (+https://scrapy.org)",
  "ia_archiver",
  "facebookexternalhit/1.1 (+http://www.facebook.com/externalhit_uatext.php)",
  "meta-externalagent/1.1",
  "WhatsApp/2.23.20.0 A",
  "TelegramBot (like TwitterBot)",
  "Twitterbot/1.0",
  "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)",
  "Mozilla/5.0 (compatible; Discordbot/2.0; +https://discordapp.com)",
  "Mozilla/5.0 (Windows NT 6.1; WOW64) SkypeUriPreview Preview/0.5",
])("left out: %s", (userAgent) => expect(isCrawler(userAgent)).toBe(true));

test.each([
  android("SM-A156B"),
  android("CUBOT X30"),
  android("CUBOT_NOTE_7"),
  android("Cubot KingKong 9"),
  android("CUBOT KINGKONG 5 Pro Build/RP1A.200720.011; wv"),
  android("M bot 60"),
  android("POWER BOT"),
  android("Google Pixel 8"),
  android(
    "Pixel 8",
    "Instagram 350.0.0.0 Android (34/14; 420dpi; 1080x2400; Google/google; Pixel 8; shiba; tr_TR)",
  ),
  android("SM-A156B", "[FB_IAB/FB4A;FBAV/480.0.0.0;]"),
  android("SM-A156B", "YaBrowser/24.10.0.0"),
  android("SM-A156B", "YandexSearch/24.10 YandexSearchBrowser/24.10"),
  android("SM-A156B", "Viber/23.5.0.0"),
  android("SM-A156B", "WhatsApp/2.24.20.89"),
  android("SM-A156B", "Snapchat/13.10.0.40 (SM-A156B; Android 14; gzip)"),
  android("Pixel 8", "Telegram-Android/11.2.2 (Google Pixel 8; Android 14; SDK 34; HIGH)"),
  android("Pixel 8", "musical_ly_2023 JsSdk/1.0 NetType/WIFI Channel/googleplay AppName/musical_ly"),
  iphone("Version/18.1 Mobile/15E148 Safari/604.1"),
  iphone("GSA/340.0.0 Mobile/15E148 Safari/604.1"),
  iphone("Version/18.1 Mobile/15E148 Snapchat/13.10.0.40 (like Safari/8619.2.8, panda)"),
  "Dalvik/2.1.0 (Linux; U; Android 10; CUBOT X30 Build/QP1A.190711.020)",
  "Dalvik/2.1.0 (Linux; U; Android 14; Google Pixel 8 Build/AP2A)",
  "curl/8.5.0",
  "node",
  "undici",
  "node-fetch/1.0 (+https://github.com/bitinn/node-fetch)",
  "axios/1.7.7",
  "okhttp/4.12.0",
  "python-requests/2.32.3",
  "",
])("counted: %s", (userAgent) => expect(isCrawler(userAgent)).toBe(false));
