// Says which of the oldest browsers that we serve lack a feature, by MDN's compatibility data.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

// These are stated in docs/play.md.
const OLDEST = { safari_ios: "15.0", chrome_android: "95", firefox_android: "115" };
// This is the latest edition of JavaScript whose syntax all of them read.
export const EDITION = 2021;

const rank = (version) => {
  const [major, minor = 0] = String(version).replace("≤", "").split(".");
  return 100 * major + Number(minor);
};

function has(browser, feature) {
  const oldest = rank(OLDEST[browser]);
  const holds = (way) => rank(way.version_added) <= oldest && !(rank(way.version_removed) <= oldest);
  return [feature.__compat.support[browser]].flat().some((way) => !way.prefix && !way.alternative_name && !way.flags && holds(way));
}

// A feature that the data does not know is taken to be one of our own names.
export function lacking(feature) {
  const browsers = feature?.__compat ? Object.keys(OLDEST).filter((browser) => !has(browser, feature)) : [];
  return browsers.map((browser) => `${data.browsers[browser].name} ${OLDEST[browser]}`).join(", ");
}
