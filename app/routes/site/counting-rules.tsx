import { CEILING_PERCENT, DEFAULT_COUNT_LIMIT, limitsOf } from "~/features/counts/count";
import { AdvertiserFrame, RuleList } from "~/features/reports/AdvertiserFrame";
import { getSite } from "~/features/settings/site.server";
import { formatNumber } from "~/lib/input/format";
import { settings } from "~/lib/runtime/settings.server";
import { Page } from "~/ui/Panel";
import type { Route } from "./+types/counting-rules";

const TITLE = "Sayım Kuralları";

/** A ceiling that has grown would give the site's traffic away, so the page has only its least value and its rule. */
export const loader = async () => ({
  siteName: (await getSite()).name,
  limits: limitsOf(settings.COUNT_LIMIT ?? DEFAULT_COUNT_LIMIT),
  grows: settings.COUNT_LIMIT === undefined,
});

export const meta = ({ loaderData }: Route.MetaArgs) => [{ title: `${TITLE} · ${loaderData?.siteName}` }];

/** Outside the portal, so that it opens on a desktop too. */
export default function CountingRules({ loaderData: { siteName, limits, grows } }: Route.ComponentProps) {
  const isLimited = limits.perMinute > 0;
  const growth = ` Çok ziyaret edilen bir sitede bu iki sınır kendiliğinden yükselir: gösterim sınırı, olağan bir günde reklam alanlarının görülme sayısının yaklaşık yüzde ${CEILING_PERCENT} kadarı, tıklama sınırı da bunun onda biri olur.`;
  return (
    <AdvertiserFrame heading={siteName}>
      <Page title={TITLE}>
        <RuleList
          title="Neyi Sayıyoruz?"
          rules={[
            "Gösterim: resminiz yüklenip en az yarısı, öndeki sekmede aralıksız bir saniye ekranda kaldığında sayılır. Tıklama reklamın görüldüğünü kanıtladığı için, daha erken gelen bir tıklama gösterimini de getirir.",
            "Tıklama: biri reklamınıza tıkladığında sayılır. Kaç kez dokunulursa dokunulsun, bir gösterimin en çok bir tıklaması olur; bir reklamın tıklaması gösteriminden çok olamaz.",
            "Ziyaretçi: bir IP adresindeki bir tarayıcı, günde bir kez sayılır. Kimseyi bir günden ötekine izlemeyiz; ertesi gün gelen yeniden sayılır.",
            "Erişim: reklamınızı ya da kampanyanızı bir günde gören farklı ziyaretçilerin sayısıdır. Günlerin erişimi toplanamaz. Aynı adresten aynı tarayıcıyla gelen iki kişi bir, gün içinde adresi değişen kişi iki ziyaretçi sayılır.",
            "Tıklama oranı: tıklamanın gösterime bölümüdür.",
            "Günler İstanbul saatiyle gece yarısında değişir. Bir reklamı değiştirmek, silmek ya da başka kampanyaya almak geçmiş günlerin sayılarını değiştirmez. Kampanya raporu, sonradan değiştirilen bir resmi de kendi sayılarıyla saklar.",
            "Gece yarısını geçerken açık kalan bir sayfanın gösterimi ya da tıklaması yeni güne yazılır. Bu yüzden kampanyanın bitişinden sonraki günde küçük bir satır görebilirsiniz.",
          ]}
        />
        <RuleList
          title="Neyi Saymıyoruz?"
          rules={[
            "Gönderilen ama görülmeyen reklamı: ekranın dışında, tam ekran bir reklamın ya da oyunun altında, arkadaki sekmede kalanı ya da resmi yüklenmeyeni.",
            "Ziyaretçi arama yaptığında ya da daha çok oyun yüklediğinde yerinde duran aynı gösterimi.",
            "Kendini tanıtan arama motorlarını ve botları, sohbet uygulamalarının bağlantı önizlemelerini, tarayıcının ön yüklemelerini.",
            "Site yöneticilerinin, panele giriş yapmış bir tarayıcıdan yaptığı ziyaretleri.",
            "Reklamın yayında olmadığı, son bir saat içinde de yayınlanmadığı bir alandan gelen sayımları.",
            isLimited &&
              `Bir ziyaretçiden, bir reklam için dakikada ${formatNumber(limits.perMinute)} gösterimin ya da tıklamanın fazlasını.`,
            isLimited &&
              `Hangi tarayıcı adlarını kullanırsa kullansın bir IP adresinden, günde bir reklam ya da kampanya için ${formatNumber(limits.views)} gösterimin, bir reklam için ${formatNumber(limits.clicks)} tıklamanın fazlasını.${grows ? growth : ""}`,
            "Sayılmayan bir tıklama da ziyaretçiyi sayfanıza ulaştırır.",
          ]}
        />
        <RuleList
          title="Hedefler ve Sınırlar"
          rules={[
            "Pay alan kampanya, her alanında o alanın görüldüğü seferlerin anlaşılan yüzdesini öteki reklamlardan önce alır. Gerçekleşen pay, gösterimlerinin kampanyanın tarihleri içinde alanlarının görülme sayısına oranıdır.",
            "Hedefi olan kampanya günlerine yaklaşık eşit, gün içinde de ziyaretçilerin geldiği saatlere göre dağıtılır. Sakin bir dönemden ya da kesintiden sonra açığını kapatır. Yer hepsine yetmezse her kampanya hedefinin aynı oranını alır.",
            "Hedefine ya da gösterim sınırına ulaşan reklam artık seçilmez. O anda açık olan sayfalar sayılmayı sürdürdüğü için toplam biraz üstünde bitebilir.",
            "Başka uygulamaların API üzerinden bildirdiği sayılar doğrulanamaz. Raporda ayrı durur; toplamlara, hedeflere ve sayfalarımızdaki sınırlara katılmaz. Kampanyaların reklamları bu yolla gösterilmez.",
          ]}
        />
        <RuleList
          title="Sayılar Neyi Söyleyemez?"
          rules={[
            "Sayımlar ziyaretçilerin tarayıcılarından gelir. Kendini bot olarak tanıtmayan bir program, yukarıdaki sınırlar içinde sayılır. Bağımsız bir denetim yoktur.",
            "Bazı gerçek gösterimler kaçar: reklam engelleyiciler ve kopan bağlantılar sayımı düşürür. JavaScript kapalıysa yalnızca tıklanan reklam, bir gösterim ve bir tıklama olarak sayılır.",
            "Kuşku varsa tıklamayı saymayız. Mobil operatörler birçok kişiyi tek adreste toplar; sınırlar onlara birlikte uygulanır. JavaScript’i olmayan bir ziyaretçinin aynı saatte aynı reklama ikinci tıklaması da yineleme sayılır.",
            "Kendi ölçümünüz farklı çıkar: biz ziyaretçi ayrılırken sayarız, siz sayfanız yüklenince. Karşılaştırmak için bağlantınıza UTM parametreleri ekleyin; olduğu gibi iletilir.",
            "Ziyaretçilere çerez bırakmayız ve IP adreslerini saklamayız.",
          ]}
        />
      </Page>
    </AdvertiserFrame>
  );
}
