import fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import { nameText, pictureAddress, validate, webAddress, wholeNumber } from "./validation.server";

const read = (schema) => (value) => validate(z.object({ value: schema }), { value }).value;
const [link, picture, cap] = [webAddress("Adres"), pictureAddress("Resim"), wholeNumber("Sınır", 1, 1e9)].map(
  read,
);
const ADDRESS = "https://sponsor.example/kampanya?a=1&b=2";

test.each([
  `${ADDRESS}\u200b`,
  `\u200e${ADDRESS}\u200f \n`,
  `\u202a${ADDRESS}\u202c\u00a0`,
  `\ufeff ${ADDRESS}\u200d`,
  ADDRESS.replace("kam", "kam\u00ad"),
  ...["\ufe0f", "\ufffc", "\u2800", "\u3164", "\u200d\u200b", '"', '">'].map((end) => ADDRESS + end),
  ADDRESS.replace("://", ":// "),
  `Kod: <iframe src="${ADDRESS}">`,
  `<${ADDRESS}>`,
  `“${ADDRESS}”`,
  `[Kampanya](${ADDRESS})`,
  ADDRESS.replace("https://", ""),
  ADDRESS.replace("://", "//"),
  ADDRESS.replace("://", ":/"),
  `https://${ADDRESS}`,
  ADDRESS + ADDRESS,
  `<div>\n<IFRAME data-src="x" width=100% src="${ADDRESS.replace("&", "&amp;")}"></IFRAME><a href="https://other.example">`,
  `<iframe src='${ADDRESS.replace("https:", "")}'>`,
  `<a href="${ADDRESS}"><img src="https://cdn.example/a.png"></a>`,
])("%j is the address", (pasted) => expect(link(pasted)).toBe(ADDRESS));

test("a picture's field takes the picture from a banner's code", () =>
  expect(picture(`<a href="${ADDRESS}"><img alt="" src="https://cdn.example/a.png"></a>`)).toBe(
    "https://cdn.example/a.png",
  ));

test("a picture's name may have spaces, but no text may follow it", () => {
  for (const address of ["https://cdn.example/Yeni Kapak (1).PNG", "/images/yeni kapak.webp"]) {
    expect(picture(address)).toBe(address);
    expect(() => picture(`${address} bu olsun`)).toThrow("adresten sonra başka metin");
  }
});

test("a picture's file name is no host", () =>
  expect(() => picture("kapak.heic")).toThrow("geçerli bir adres olmalı"));

test.each([
  [`${ADDRESS} ${ADDRESS}&c`, "birden fazla adres"],
  [`https://a.example${ADDRESS}`, "birden fazla adres"],
  [`${ADDRESS}\nKampanya`, "birden fazla satır"],
  [`Şuna bak: ${ADDRESS}`, "başka metin de içeriyor"],
  [`${ADDRESS},${ADDRESS}&c`, "birden fazla adres"],
  ...[" bunu ekleyin", " (yeni)", ", teşekkürler", " olur mu?", '" width="100%"', "\u00a07/24 açık"].map(
    (rest) => [ADDRESS + rest, "adresten sonra başka metin"],
  ),
  ["https://sponsor.example/kamp…", "kısaltılarak"],
  ['<iframe src="https://a.example"></iframe><iframe src="https://b.example">', "tek bir adres bulunamadı"],
  ['<iframe src="javascript:alert(1)">', "geçerli bir adres olmalı"],
  ["kapak.png", "geçerli bir adres olmalı"],
  ["ali@sponsor.example", "geçerli bir adres olmalı"],
  ["<a ".repeat(300_000), "en fazla 2.000"],
])("an address without one meaning is refused with its cause (%#)", (pasted, cause) =>
  expect(() => link(pasted)).toThrow(cause),
);

test("an address that is valid stays byte for byte", () => {
  const valid = fc.oneof(
    fc.webUrl({ withQueryParameters: true, withFragments: true }),
    fc.constantFrom(
      "HTTP://Örnek.example:443/Ş e?a=%2f&amp;b=(1).",
      "https://a.example/?u=https://b.example",
      "https://a.example/👨‍👩‍👧",
      "https://a.example/❤️",
    ),
  );
  fc.assert(
    fc.property(valid, (address) => link(address) === address),
    { seed: 1, numRuns: 500 },
  );
});

test.each([10_000, "10000", "10.000", "10 000", "10\u202f000", " 10\u00a0000\u200e"])(
  "%j is ten thousand",
  (pasted) => expect(cap(pasted)).toBe(10_000),
);

test.each([
  ["10,000", "virgülle değil"],
  ["10.00", "tam sayı"],
  ["10 bin", "tam sayı"],
])("%s is no whole number", (pasted, cause) => expect(() => cap(pasted)).toThrow(cause));

test("a name that is too long is refused for that alone, and gets no other check", () => {
  const { error } = nameText("Ad").safeParse(`\0${"\u0301\u0316".repeat(60_000)}`);
  expect(error.issues.map(({ message }) => message)).toEqual(["Ad en fazla 120 karakter olabilir"]);
});
