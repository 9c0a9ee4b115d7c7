import { InfoPage } from "~/features/portal/frame/InfoPage";
import { INFO_PAGES, pageMeta } from "~/features/portal/portal";
import { shareable } from "~/lib/http/sharing.server";
import type { Route } from "./+types/responsible";

export const headers = () => shareable(["site"]);

export const meta: Route.MetaFunction = ({ matches }) =>
  pageMeta(matches, {
    ...INFO_PAGES.responsible,
    description: "Oyunlar ücretsiz demodur ve 18 yaş üzeri içindir. Kumarla ilgili destek için YEDAM 115.",
  });

export default function Responsible() {
  return (
    <InfoPage title={INFO_PAGES.responsible.title}>
      <p>
        Bu sitedeki oyunlar eğlence amaçlı demolardır ve yalnızca 18 yaş ve üzeri içindir. Oyunda gördüğünüz
        bakiye, TL olarak yazılsa da sanaldır: para yatıramaz, kazanamaz ve çekemezsiniz.
      </p>
      <h2>Aklınızda Bulunsun</h2>
      <ul>
        <li>Slot oyunlarında sonuç tümüyle şansa bağlıdır; taktiği yoktur.</li>
        <li>Demoda kazanmak, gerçek parayla da kazanacağınızı göstermez.</li>
        <li>Kendinize bir süre koyun ve ara verin.</li>
        <li>Oyun uykunuzu, işinizi ya da yakınlarınızı etkiliyorsa bırakın.</li>
      </ul>
      <h2>Destek Alın</h2>
      <p>
        Kendiniz ya da bir yakınınız için endişeleniyorsanız Yeşilay Danışmanlık Merkezi (YEDAM) ücretsiz ve
        gizli destek verir: <a href="tel:115">115 Danışma Hattı</a>.
      </p>
    </InfoPage>
  );
}
