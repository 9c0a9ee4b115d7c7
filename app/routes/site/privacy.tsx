import { TERMS_KEPT_DAYS } from "~/features/counts/audience";
import { InfoPage } from "~/features/portal/frame/InfoPage";
import { INFO_PAGES, pageMeta } from "~/features/portal/portal";
import { shareable } from "~/lib/http/sharing.server";
import type { Route } from "./+types/privacy";

export const headers = () => shareable(["site"]);

export const meta: Route.MetaFunction = ({ matches }) =>
  pageMeta(matches, {
    ...INFO_PAGES.privacy,
    description:
      "Ziyaretçilere çerez bırakmıyor, IP adreslerini saklamıyoruz. Neyi, nasıl saydığımız bu sayfada.",
  });

export default function Privacy() {
  return (
    <InfoPage title={INFO_PAGES.privacy.title}>
      <p>Üyelik istemiyoruz, size çerez bırakmıyoruz ve IP adresinizi saklamıyoruz.</p>
      <h2>Neyi sayıyoruz?</h2>
      <p>
        Her gün için ziyaretçi sayısını, oyunların kaç kez açıldığını, reklamların kaç kez görüldüğünü ve
        tıklandığını toplam olarak tutuyoruz. Açılmadığı bildirilen oyunların da yalnızca bildirim sayısını
        saklıyoruz.
      </p>
      <p>
        Ziyaretlerin hangi siteden ya da etiketli bağlantıdan geldiğini, hangi sayfada başladığını, aranan
        sözcükleri, bulunamayan adresleri ve geniş bir pencereden gelip siteye giremeyenleri de yalnızca
        günlük toplamlar olarak tutuyoruz. E-posta adresine ya da telefon numarasına benzeyen aramaları
        saklamıyoruz. Aranan sözcükler {TERMS_KEPT_DAYS} gün sonra siteden silinir; daha önce alınmış
        yedeklerde kalabilir.
      </p>
      <p>
        Sizi aynı gün iki kez saymamak için IP adresinizden ve tarayıcınızın adından, her gün değişen gizli
        bir anahtarla kısa bir özet üretiyoruz. Bu özetin yanında, son ziyaretinizin nereden geldiği, hangi
        sayfada başladığı ve oyun açıp açmadığınız durur. Aynı tıklamayı, aramayı ya da bulunamayan adresi iki
        kez saymamak, bir reklamı o gün kaç farklı ziyaretçinin gördüğünü bulmak için onlarla birlikte de
        böyle bir özet üretiriz. Reklamveren yalnızca toplamları görür. Özetlerin hepsi ve anahtar gün bitince
        silinir; sizi bir günden ötekine izlemeyiz.
      </p>
      <h2>Telefonunuzda kalanlar</h2>
      <p>
        Son oynadığınız oyunlar, listede kaldığınız yer ve tam ekran reklamı en son ne zaman gördüğünüz
        tarayıcınızda durur; geldiğiniz sayfanın adresi de ziyaretiniz sayılana dek orada bekler. Ana sayfayı
        açtığınızda son oynadığınız oyunların adları, hâlâ sitede olup olmadıklarını öğrenmek için sunucuya
        gönderilir ama kaydedilmez.
      </p>
      <p>
        Bazı tam ekran reklamlar bir kişiye günde yalnızca belirli sayıda gösterilir. Bunları o gün kaç kez
        gördüğünüzü de tarayıcınız sayar; bu sayı bize gönderilmez ve her gün sıfırdan başlar. Tarayıcınızın
        site verilerini temizleyerek hepsini silebilirsiniz.
      </p>
      <h2>Başka siteler</h2>
      <p>
        Oyunlar, kapak resimleri ve bazı reklam resimleri başka şirketlerin sunucularından yüklenir. Bu
        şirketler IP adresinizi görür ve kendi çerezlerini kullanabilir. Bir reklama dokunduğunuzda
        reklamverenin sitesine gidersiniz; orada onun kuralları geçerlidir.
      </p>
    </InfoPage>
  );
}
